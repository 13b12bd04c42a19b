//! `barrier play`.

use super::Failure;
use super::options::{Destination, Input, Start, positive};
use super::output::Output;
use crate::export::{summary, tables};
use crate::figure::animation;
use crate::figure::play::{Chase, Course, Replay};
use crate::geometry::point;
use crate::judge::Winner;
use crate::play::{Rules, Strategy, custom, planar};
use crate::scenario::{Approach, InputError, Scenario};
use crate::solve::Referee;
use crate::spelling::short;
use serde_json::json;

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
    let &Arguments { horizon, seed, pursuer_strategy, evader_strategy, .. } = arguments;
    let rules = Rules { strategies: [pursuer_strategy, evader_strategy], horizon, seed };
    let scenario = Scenario::read_for_states(&arguments.input.open()?)?;
    let start = arguments.start.state(&scenario.game)?;
    if scenario.approach == Approach::Grid {
        return Err(InputError::new("play does not use a grid", "add --set solver.method=exact").into());
    }
    let referee = Referee::new(&scenario);
    let forecast = referee.judge(&start).map_err(|mend| InputError::new("--pursuer is outside the arena", mend))?;
    let output = match &referee {
        Referee::Planar(judge) => {
            let (pursuer, evader) = (point(start[0], start[1]), point(start[2], start[3]));
            let record =
                planar::play(judge.game, &planar::Setup { pursuer, evader, rules }, forecast, scenario.tolerance)?;
            let l = record.game.l;
            let particulars =
                json!({ "pursuer": { "start": start[..2] }, "evader": { "start": start[2..] }, "capture_radius": l });
            let chase = Chase::new(&scenario, judge.game, &record);
            let mut output =
                write(arguments, &scenario, record.moments.iter().map(planar::Moment::row), particulars, &chase)?;
            if l != judge.game.l {
                output.say("radius", format!("{}, in place of a capture radius of 0", short(l, 6)));
            }
            output
        }
        Referee::Custom(natural, _) => {
            let frame = &natural.system().frame;
            if forecast.winner == Winner::Unknown && !frame.contains(frame.point(&start)) {
                return Err(InputError::new("--state is outside the states' ranges", "move it, or widen them").into());
            }
            let record = custom::play(natural, &start, forecast, rules)?;
            let course = Course::new(&scenario, natural, &record);
            write(
                arguments,
                &scenario,
                record.moments.iter().map(custom::Moment::row),
                json!({ "start": start }),
                &course,
            )?
        }
    };
    output.finish("play", &format!("{} {start:?} {rules:?}", scenario.to_json()))
}

fn write(
    arguments: &Arguments,
    scenario: &Scenario,
    rows: impl Iterator<Item = Vec<f64>>,
    particulars: serde_json::Value,
    replay: &impl Replay,
) -> Result<Output, Failure> {
    let (mut output, report) = (Output::open(&arguments.input, &arguments.destination)?, replay.report());
    output.folder.write("play.csv", |out| tables::play(out, &scenario.game, rows))?;
    output.folder.write("play.json", |out| summary::write_play(out, scenario, &report, particulars))?;
    if !output.pictures.is_empty() {
        output.figures(&[("play".to_owned(), replay.draw()?)], scenario.style.dpi)?;
    }
    if arguments.gif {
        output.bytes("play.gif", &animation::gif(&replay.frames()?, 4.0)?)?;
    }

    let margin = report.forecast.margin.map(|margin| format!(", margin {}", short(margin, 6)));
    output.say("forecast", format!("{}{}", report.forecast.winner.name(), margin.unwrap_or_default()));
    output.say("winner", format!("{}. {} at t = {}.", report.winner.name(), report.outcome, short(report.time, 6)));
    output.say("horizon", short(report.horizon, 12));
    report.caveat().into_iter().for_each(|caveat| super::complain(format!("warning: {caveat}")));
    Ok(output)
}
