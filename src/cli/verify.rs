//! `barrier verify`.

use super::Failure;
use super::options::{Destination, Input, positive};
use super::output::Output;
use barrier::Agreement;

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
    let (mut output, mut scenario) = (Output::new(input, destination, false)?, input.open()?);
    if let Some(grid) = grid {
        scenario.set("--grid", &format!("solver.grid={grid}"))?;
    }
    let verification = scenario.game()?.verify(*horizon, &input.progress())?;
    let report = verification.write(&mut output)?;
    output.finish("verify", &report)?;
    match verification.agreement() {
        Agreement::Agrees => Ok(()),
        _ => Err(Failure::Check(verification.reason().to_owned())),
    }
}
