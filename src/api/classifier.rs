//! Who wins, from one state or from a table of them.

use super::game::{OUTSIDE, check_horizon};
use super::{Classification, Error, Game, Observer, Play, Rules};
use crate::io::export::tables::Table;
use crate::io::states::{StateFile, StateRow};
use crate::solution::Barrier;
use crate::study;
use rayon::prelude::*;
use std::fmt;
use std::io::{self, Read, Write};
use std::sync::Arc;

/// States are read, classified and written this many at a time, so memory does not grow with the file.
const BATCH: usize = 4096;
/// Fewer states than this are not worth handing to another thread.
const LEAST_SHARE: usize = 256;
const ADDED_COLUMNS: [&str; 2] = ["winner", "margin"];

/// A game that is solved far enough to say who wins and to be played. It is cheap to clone.
#[derive(Clone)]
pub struct Classifier {
    pub(super) game: Game,
    pub(super) barrier: Arc<dyn Barrier>,
}

impl Classifier {
    /// Says who wins from a state, given in the order of [`Game::state_names`].
    pub fn classify(&self, state: &[f64]) -> Result<Classification, Error> {
        self.game.check_state(state)?;
        Ok(self.barrier.classify(state))
    }

    /// What must be said with any of its answers.
    pub fn warnings(&self) -> Vec<String> {
        self.barrier.warnings()
    }

    /// Plays the game forward from a state.
    pub fn play(&self, start: &[f64], rules: Rules, observer: &dyn Observer) -> Result<Play, Error> {
        self.game.check_state(start)?;
        check_horizon(rules.horizon)?;
        Ok(Play { classifier: self.clone(), record: study::play::play(&*self.barrier, start, rules, observer)? })
    }

    /// Finds the states' columns in a table such as `barrier classify` reads. Errors call the source by its `name`.
    pub fn table<'a>(&'a self, name: &str, source: impl Read + 'a) -> Result<StateTable<'a>, Error> {
        Ok(StateTable {
            classifier: self,
            rows: Rows::File(Box::new(StateFile::open(name, source, &self.game.state_names())?)),
        })
    }

    /// A table of one state.
    pub fn table_of(&self, state: &[f64]) -> Result<StateTable<'_>, Error> {
        self.game.check_state(state)?;
        Ok(StateTable { classifier: self, rows: Rows::One(state.to_vec()) })
    }
}

impl fmt::Debug for Classifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Classifier").field("game", &self.game).finish_non_exhaustive()
    }
}

enum Rows<'a> {
    One(Vec<f64>),
    File(Box<StateFile<'a>>),
}

/// States that are yet to be classified.
pub struct StateTable<'a> {
    classifier: &'a Classifier,
    rows: Rows<'a>,
}

impl StateTable<'_> {
    /// What is odd about the table's header.
    pub fn warnings(&self) -> Vec<String> {
        let Rows::File(file) = &self.rows else { return Vec::new() };
        let taken = ADDED_COLUMNS.iter().find(|name| file.header().iter().any(|cell| cell == name.as_bytes()));
        let warning = |name| format!("the file already has a column `{name}`; the new one is the later of the two");
        taken.map(warning).into_iter().collect()
    }

    /// Writes the rows as CSV, with the answers added. The rows before a bad one are still written.
    pub fn write(self, out: impl Write, observer: &dyn Observer) -> Result<(), Error> {
        let Classifier { game, barrier } = self.classifier;
        let mut file = match self.rows {
            Rows::File(file) => file,
            Rows::One(state) => {
                let write = || {
                    let mut table = Table::with_header(out, game.state_names().iter().chain(&ADDED_COLUMNS))?;
                    end_row(table.numbers(&state)?, &barrier.classify(&state))?;
                    table.finish()
                };
                return write().map_err(Error::output);
            }
        };
        let header = file.header().iter().chain(ADDED_COLUMNS.map(str::as_bytes));
        let mut table = Table::with_header(out, header).map_err(Error::output)?;
        let classify = |row: &StateRow| {
            game.scenario.game.objection(&row.state).map_or_else(|| Ok(barrier.classify(&row.state)), Err)
        };
        let (mut rows, mut done) = (vec![StateRow::default(); BATCH], 0);
        loop {
            let (count, fault) = file.read(&mut rows);
            let answers: Vec<_> = rows[..count].par_iter().with_min_len(LEAST_SHARE).map(classify).collect();
            for (row, answer) in rows.iter().zip(answers) {
                let answer = answer.map_err(|help| file.error(row, OUTSIDE, help))?;
                let cells = row.cells.iter().try_for_each(|cell| table.text(cell).map(drop));
                cells.and_then(|()| end_row(&mut table, &answer)).map_err(Error::output)?;
            }
            fault?;
            if count == 0 {
                return table.finish().map_err(Error::output);
            }
            done += count;
            observer.reached(done, done, "rows")?;
        }
    }
}

fn end_row(table: &mut Table<impl Write>, answer: &Classification) -> io::Result<()> {
    table.text(answer.winner.name())?.optional(answer.margin)?.end_row()
}
