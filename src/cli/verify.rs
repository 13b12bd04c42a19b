//! `barrier verify`.

use super::Failure;
use super::options::{Destination, Input, positive};
use super::output::Output;
use crate::export::summary;
use crate::figure::{self, sections::Sections};
use crate::scenario::Scenario;
use crate::verify::{Outcome, Verification, verify};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier verify deadline.toml\n  \
                        barrier verify two-cars.toml --grid 51x40x50 --horizon 2.8 --formats pdf,npy")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The number of nodes along each axis: N or NxNxN [default: 61, or 401 for two states]
    #[arg(long, value_name = "N")]
    grid: Option<String>,
    /// The time to go at which to stop [default: when the zero level has settled]
    #[arg(long, value_name = "T", value_parser = positive, allow_negative_numbers = true)]
    horizon: Option<f64>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Arguments { input, grid, horizon, destination }: &Arguments) -> Result<(), Failure> {
    destination.check()?;
    let mut document = input.open()?;
    if let Some(grid) = grid {
        document.set("--grid", &format!("solver.grid={grid}"))?;
    }
    let scenario = Scenario::read(&document)?;
    let Verification { traced, on_grid, comparison } = verify(&scenario, *horizon, &input.progress())?;

    let mut output = Output::open(input, destination)?;
    let report = format!("{}. {}", comparison.outcome.name(), comparison.reason);
    output.say("verdict", &report);
    if let Some(method) = on_grid.grid() {
        output.folder.write("verify.json", |out| {
            summary::write_verify(out, &on_grid.scenario, traced.verdict, &comparison, method)
        })?;
        output.value(destination, "verify.npy", method)?;
        output.say("grid", method.label());
        if !output.pictures.is_empty() {
            let sections = Sections::new(&scenario.game, &traced, &scenario.style);
            let drawing =
                figure::verify::draw(&sections, &on_grid.solve()?, [format!("Check: {report}"), method.label()])?;
            output.figures(&[("verify".to_owned(), drawing)], scenario.style.dpi)?;
        }
    }
    output.finish("verify", &on_grid.scenario.to_json().to_string())?;
    if comparison.outcome == Outcome::Agrees { Ok(()) } else { Err(Failure::Check(comparison.reason)) }
}
