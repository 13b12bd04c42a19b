//! `barrier classify`.

use super::Failure;
use super::options::{Input, Start};
use crate::export::tables::Table;
use crate::judge::Judgement;
use crate::scenario::{Approach, InputError, Scenario, StateFile};
use crate::solve::{GridMethod, Referee, Ruling, Solver};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::PathBuf;

/// States are read, judged and written this many at a time, so memory does not grow with the file.
const BATCH: usize = 4096;
const ADDED_COLUMNS: [&str; 2] = ["winner", "margin"];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier classify lifeline.toml --pursuer 0,2 --evader 1,0.5\n  \
                        barrier classify lifeline.toml --states states.csv > winners.csv\n  \
                        barrier classify two-cars.toml --state 12,0,pi")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// A CSV file with the columns pursuer_x, pursuer_y, evader_x and evader_y, or a custom game's states; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present_any = ["pursuer", "evader", "state"], conflicts_with_all = ["pursuer", "evader", "state"])]
    states: Option<PathBuf>,
    #[command(flatten)]
    start: Start,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let scenario = Scenario::read_for_states(&arguments.input.open()?)?;
    let columns = scenario.game.state_names();
    let classify: &(dyn Fn(&[f64]) -> Ruling + Sync) = match scenario.approach {
        Approach::Exact => {
            let referee = Referee::new(&scenario);
            &move |state| referee.judge(state)
        }
        Approach::Grid => {
            let method = GridMethod::solve(&scenario, &arguments.input.progress())?;
            super::complain(format!("warning: {}", method.label()));
            let solver = Solver::with_grid(&scenario, method);
            &move |state| solver.judge(state)
        }
    };
    let Some(path) = &arguments.states else {
        let state = arguments.start.state(&scenario.game)?;
        let judgement = classify(&state).map_err(|mend| InputError::new("--pursuer is outside the arena", mend))?;
        let write = || {
            let mut table = Table::with_header(io::stdout(), columns.iter().chain(&ADDED_COLUMNS))?;
            end_row(table.numbers(&state)?, &judgement)?;
            table.finish()
        };
        return write().map_err(Failure::Stdout);
    };

    let mut file = StateFile::open(path, &columns)?;
    if let Some(name) = ADDED_COLUMNS.iter().find(|name| file.header().iter().any(|cell| cell == name.as_bytes())) {
        super::complain(format!(
            "warning: the file already has a column `{name}`; the new one is the later of the two"
        ));
    }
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
        if count == 0 {
            return table.finish().map_err(Failure::Stdout);
        }
    }
}

fn end_row(table: &mut Table<impl Write>, judgement: &Judgement) -> io::Result<()> {
    table.text(judgement.winner.name())?.optional(judgement.margin)?.end_row()
}
