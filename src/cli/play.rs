//! `barrier play`.

use super::Failure;
use super::options::{Destination, Input, Start, positive};
use super::output::Output;
use barrier::Rules;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Strategy {
    /// The feedback that wins whenever the player can
    Optimal,
    /// Straight at the evader or the target, or straight away
    #[value(alias = "pursuit", alias = "flee")]
    Pure,
    /// Keep the first heading of `pure`; a lifeline's evader makes for the nearest point of the boundary
    Straight,
    /// A new random heading at fixed intervals
    Random,
}

impl From<Strategy> for barrier::Strategy {
    fn from(strategy: Strategy) -> Self {
        match strategy {
            Strategy::Optimal => Self::Optimal,
            Strategy::Pure => Self::Pure,
            Strategy::Straight => Self::Straight,
            Strategy::Random => Self::Random,
        }
    }
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  barrier play deadline.toml --pursuer 0,1.9 --evader 0.5,0.6 --pursuer-strategy pure --gif\n  \
                  barrier play two-cars.toml --state 12,0,pi"
)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    start: Start,
    /// How the pursuer plays
    #[arg(long, value_name = "NAME", default_value = "optimal", ignore_case = true)]
    pursuer_strategy: Strategy,
    /// How the evader plays
    #[arg(long, value_name = "NAME", default_value = "optimal", ignore_case = true)]
    evader_strategy: Strategy,
    /// When to stop a game that has not ended [default: ample time for the winner to win]
    #[arg(long, value_name = "TIME", value_parser = positive, allow_negative_numbers = true)]
    horizon: Option<f64>,
    /// The seed of the random strategy
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    destination: Destination,
    /// Also write an animation, play.gif
    #[arg(long)]
    gif: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { input, start, destination, .. } = arguments;
    let rules = Rules::new(arguments.pursuer_strategy.into(), arguments.evader_strategy.into());
    let rules = rules.with_horizon(arguments.horizon).with_seed(arguments.seed);
    let (mut output, game) = (Output::new(input, destination, arguments.gif)?, input.open()?.game()?);
    let play = game.play(&start.state(&game)?, rules, &input.progress())?;
    let report = play.write(&mut output)?;
    output.finish("play", &report)
}
