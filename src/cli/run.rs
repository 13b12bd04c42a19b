//! `barrier run`.

use super::options::{Destination, Input, Wanted};
use super::output::Output;
use super::{Failure, complain};
use crate::export::{ply, summary, tables};
use crate::figure::{self, sections::Sections};
use crate::scenario::{Genre, Scenario};
use crate::solve::{Solution, Solver};
use crate::spelling::short;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  barrier run deadline.toml --set speed_ratio=1.2 --formats pdf")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Arguments { input, destination }: &Arguments) -> Result<(), Failure> {
    destination.check()?;
    let document = input.open()?;
    let scenario = match Genre::of(&document.root)? {
        Genre::Stones => return super::stones::run(&document, input, destination),
        Genre::Preferans => return super::preferans::run(&document, input, destination),
        Genre::Planar | Genre::Custom => Scenario::read(&document)?,
    };
    let solver = Solver::new(&scenario, &input.progress())?;
    let solution = solver.solve()?;
    let paths = solver.characteristics(&solution)?;
    let residual = paths.iter().flat_map(|path| &path.samples).map(|at| at.hamiltonian.abs()).fold(0.0, f64::max);

    let mut output = Output::open(input, destination)?;
    let mut filled_in = scenario.clone();
    filled_in.sections = solver.request();
    output.folder.write("summary.json", |out| summary::write(out, &filled_in, &solution, residual, solver.grid()))?;
    output.folder.write("characteristics.csv", |out| tables::characteristics(out, &scenario.game, &paths))?;
    output.folder.write("sections.csv", |out| tables::sections(out, &scenario.game, &solution.sections))?;
    solver.grid().into_iter().try_for_each(|method| output.value(destination, "value.npy", method))?;
    write_figures(&mut output, destination, &scenario, &solver, &solution)?;

    output.say("barrier", solution.barrier_name());
    output.say("verdict", format!("{}. {}", solution.verdict.name(), solution.reason));
    if !solution.landmarks.is_empty() {
        let values = solution.landmarks.iter().map(|(name, value)| format!("{name} = {}", short(*value, 10)));
        output.say("landmarks", values.collect::<Vec<_>>().join(", "));
    }
    if !paths.is_empty() {
        output.say("residual", format!("|H| ≤ {residual:.1e} on {} characteristics", paths.len()));
    }
    solution.warnings.iter().for_each(|warning| complain(format!("warning: {warning}")));
    output.finish("run", &filled_in.to_json().to_string())
}

fn write_figures(
    output: &mut Output,
    destination: &Destination,
    Scenario { game, style, .. }: &Scenario,
    solver: &Solver,
    solution: &Solution,
) -> Result<(), Failure> {
    let sections = Sections::new(game, solution, style);
    if destination.wants(Wanted::Tex) {
        output.bytes("sections.tex", figure::pgfplots::document(&sections)?.as_bytes())?;
    }
    if !output.pictures.is_empty() || destination.wants(Wanted::Ply) {
        let surface = solver.surface()?;
        if let Some(surface) = surface.as_ref().filter(|surface| destination.wants(Wanted::Ply) && !surface.is_empty())
        {
            let axes = game.custom().map_or(vec!["x", "y1", "y2"], |game| game.state_names());
            output.folder.write("surface.ply", |out| ply::write(out, surface, &axes))?;
        }
        if !output.pictures.is_empty() {
            let solid = || surface.map(|surface| figure::surface::draw(game, solution, &surface, style)).transpose();
            let (flat, solid) = rayon::join(|| sections.draw(), solid);
            let drawings: Vec<_> =
                flat?.into_iter().chain(solid?.map(|drawing| ("surface".to_owned(), drawing))).collect();
            output.figures(&drawings, style.dpi)?;
        }
    }
    Ok(())
}
