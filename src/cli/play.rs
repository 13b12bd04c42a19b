//! `barrier play`.

use super::Failure;
use super::options::{Destination, Input, position, positive};
use super::output::Output;
use crate::export::{summary, tables};
use crate::figure::{animation, play::Replay};
use crate::geometry::Point;
use crate::play::{Setup, Strategy, play};
use crate::scenario::{InputError, Scenario};
use crate::spelling::short;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  barrier play deadline.toml --pursuer 0,1.9 --evader 0.5,0.6 --pursuer-strategy pure --gif"
)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Where the pursuer starts
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true)]
    pursuer: Point,
    /// Where the evader starts
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true)]
    evader: Point,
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
    let &Arguments { pursuer, evader, horizon, seed, .. } = arguments;
    let scenario = Scenario::read_for_states(&arguments.input.open()?)?;
    let Scenario { game, style, tolerance, .. } = &scenario;
    if let Some(mend) = game.objection_to_pursuer(pursuer) {
        return Err(InputError::new("--pursuer is outside the arena", mend).into());
    }
    let setup =
        Setup { pursuer, evader, strategies: [arguments.pursuer_strategy, arguments.evader_strategy], horizon, seed };
    let record = play(game, &setup, *tolerance)?;
    let forecast = record.forecast;

    let mut output = Output::open(&arguments.input, &arguments.destination)?;
    output.folder.write("play.csv", |out| tables::play(out, &record.moments))?;
    output.folder.write("play.json", |out| summary::write_play(out, &scenario, &record))?;
    let replay = Replay::new(game, &record, style);
    if !output.pictures.is_empty() {
        output.figures(&[("play".to_owned(), replay.draw()?)], style.dpi)?;
    }
    if arguments.gif {
        output.bytes("play.gif", &animation::gif(&replay.frames()?, 4.0)?)?;
    }

    let margin = forecast.margin.map(|margin| format!(", margin {}", short(margin, 6)));
    output.say("forecast", format!("{}{}", forecast.winner.name(), margin.unwrap_or_default()));
    output.say(
        "winner",
        format!("{}. {} at t = {}.", record.winner().name(), record.outcome(), short(record.last().t, 6)),
    );
    output.say("horizon", short(record.horizon, 12));
    if record.game.l != game.l {
        output.say("radius", format!("{}, in place of a capture radius of 0", short(record.game.l, 6)));
    }
    record.caveat().into_iter().for_each(|caveat| super::complain(format!("warning: {caveat}")));
    output.finish("play", &format!("{} {setup:?}", scenario.to_json()))
}
