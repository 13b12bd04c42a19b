//! `barrier run`.

use super::Failure;
use super::options::{Destination, Input};
use super::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  barrier run deadline.toml --set speed_ratio=1.2 --formats pdf")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(Arguments { input, destination }: &Arguments) -> Result<(), Failure> {
    let (mut output, scenario) = (Output::new(input, destination, false)?, input.open()?);
    let report = if scenario.is_finite()? {
        let solution = scenario.solve_finite(&input.progress())?;
        solution.write(&mut output)?
    } else {
        let solution = scenario.game()?.solve_observed(&input.progress())?;
        if destination.wants("npy") && solution.is_approximate() {
            solution.classifier().prepare(&input.progress())?;
        }
        solution.write(&mut output)?
    };
    output.finish("run", &report)
}
