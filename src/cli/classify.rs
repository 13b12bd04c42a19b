//! `barrier classify`.

use super::Failure;
use super::options::{Input, position};
use crate::export::tables::{STATE_COLUMNS, Table};
use crate::geometry::{Point, point};
use crate::judge::{Judge, Judgement};
use crate::scenario::{InputError, Scenario, StateFile};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

/// States are read, judged and written this many at a time, so memory does not grow with the file.
const BATCH: usize = 4096;
const ADDED_COLUMNS: [&str; 2] = ["winner", "margin"];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier classify lifeline.toml --pursuer 0,2 --evader 1,0.5\n  \
                        barrier classify lifeline.toml --states states.csv > winners.csv")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// A CSV file with the columns pursuer_x, pursuer_y, evader_x and evader_y; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present_any = ["pursuer", "evader"], conflicts_with_all = ["pursuer", "evader"])]
    states: Option<PathBuf>,
    /// The pursuer's position in a single state
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true, requires = "evader")]
    pursuer: Option<Point>,
    /// The evader's position in a single state
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true, requires = "pursuer")]
    evader: Option<Point>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scenario = Scenario::read_for_states(&arguments.input.open()?)?;
    let judge = Judge::new(&scenario.game, scenario.tolerance);
    let classify = |state: &[f64]| {
        let (pursuer, evader) = (point(state[0], state[1]), point(state[2], state[3]));
        let objection = scenario.game.objection_to_pursuer(pursuer);
        objection.map_or_else(|| Ok(judge.judge(pursuer, evader)), Err)
    };
    let Some(path) = &arguments.states else {
        let state: Vec<f64> = [arguments.pursuer, arguments.evader].iter().flatten().flatten().copied().collect();
        let judgement = classify(&state).map_err(|mend| InputError::new("--pursuer is outside the arena", mend))?;
        let write = || {
            let mut table = Table::with_header(io::stdout(), STATE_COLUMNS.into_iter().chain(ADDED_COLUMNS))?;
            end_row(table.numbers(&state)?, &judgement)?;
            table.finish()
        };
        return write().map_err(Failure::Stdout);
    };

    let mut file = StateFile::open(path, &STATE_COLUMNS)?;
    let header = file.header().iter().chain(ADDED_COLUMNS.map(str::as_bytes));
    let mut table = Table::with_header(io::stdout().lock(), header).map_err(Failure::Stdout)?;
    let mut rows = vec![Default::default(); BATCH];
    loop {
        // The rows before a bad one are still written.
        let (count, fault) = file.read(&mut rows);
        let judgements: Vec<_> = rows[..count].par_iter().with_min_len(256).map(|row| classify(&row.state)).collect();
        for (row, judgement) in rows.iter().zip(judgements) {
            let judgement = judgement.map_err(|mend| file.error(row, "the pursuer is outside the arena", mend))?;
            let cells = row.cells.iter().try_for_each(|cell| table.text(cell).map(drop));
            cells.and_then(|()| end_row(&mut table, &judgement)).map_err(Failure::Stdout)?;
        }
        fault?;
        if count < BATCH {
            return table.finish().map_err(Failure::Stdout);
        }
    }
}

fn end_row(table: &mut Table<impl Write>, judgement: &Judgement) -> io::Result<()> {
    table.text(judgement.winner.name())?.optional(judgement.margin)?.end_row()
}
