//! A solved game of stones, start by start and class by class.

use super::{Stones, StonesError};
use crate::finite::induction::{Rules, Solved, TooLarge, Value};
use crate::progress::Observer;
use std::collections::BTreeMap;

pub struct Table {
    pub game: Stones,
    pub solved: Solved,
}

/// A legal move.
pub struct Choice {
    pub number: usize,
    pub after: Vec<u64>,
    /// For the opponent.
    pub value: Value,
}

pub struct Row {
    pub piles: Vec<u64>,
    pub value: Value,
    /// The numbers of the moves that win, each once.
    pub winning: Vec<usize>,
    /// The piles after a best move.
    pub best: Option<Vec<u64>>,
    /// Whether some move lets the opponent win at once.
    pub blunder: bool,
}

/// Some of the starts.
#[derive(Clone, Debug)]
pub struct Group {
    pub least: Vec<u64>,
    pub greatest: Vec<u64>,
    /// Each pile's own least and greatest size.
    pub spans: Vec<[u64; 2]>,
    pub count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// In the order W0, L0, W1, L1, W2, …, D.
    pub classes: BTreeMap<Value, Group>,
    pub blunders: Option<Group>,
}

impl Group {
    fn from(piles: &[u64]) -> Self {
        Self {
            least: piles.to_vec(),
            greatest: piles.to_vec(),
            spans: piles.iter().map(|&pile| [pile; 2]).collect(),
            count: 0,
        }
    }

    /// Starts must come in rising order.
    fn add(&mut self, piles: &[u64]) {
        self.greatest.copy_from_slice(piles);
        self.spans.iter_mut().zip(piles).for_each(|(span, &pile)| *span = [span[0].min(pile), span[1].max(pile)]);
        self.count += 1;
    }
}

impl Census {
    pub fn add(&mut self, row: &Row) {
        self.classes.entry(row.value).or_insert_with(|| Group::from(&row.piles)).add(&row.piles);
        if row.blunder {
            self.blunders.get_or_insert_with(|| Group::from(&row.piles)).add(&row.piles);
        }
    }

    pub fn count(&self, outcome: &str) -> usize {
        self.classes.iter().filter(|(value, _)| value.outcome() == outcome).map(|(_, group)| group.count).sum()
    }
}

impl Table {
    /// `extra` is one more start to solve from.
    pub fn solve(game: &Stones, extra: Option<&[u64]>, observer: &dyn Observer) -> Result<Self, StonesError> {
        let starts = game.starts().chain(extra.map(|piles| game.position(piles)));
        Ok(Self { game: game.clone(), solved: Solved::new(game, starts, observer)? })
    }

    /// Of a position that play reaches.
    pub fn value(&self, position: &[u64]) -> Value {
        match self.solved.value(&self.game, position).unwrap_or(Value::Draw) {
            Value::WON if self.game.ending(position).is_some() || (self.game.misere && self.is_over(position)) => {
                Value::AlreadyWon
            }
            value => value,
        }
    }

    /// By the rules, or for want of a move.
    pub fn is_over(&self, position: &[u64]) -> bool {
        // The first move that is found stops the listing.
        self.game.ending(position).is_some() || self.game.options(position, |_, _| Err(TooLarge::Moves.into())).is_ok()
    }

    pub fn choices(&self, position: &[u64]) -> Vec<Choice> {
        let mut choices = Vec::new();
        if self.game.ending(position).is_none() {
            // Solving has made every one of these moves already, so none fails.
            let _ = self.game.options(position, |number, after| {
                choices.push(Choice { number, after: after.to_vec(), value: self.value(after) });
                Ok(())
            });
        }
        choices
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        self.game.starts().map(|mut piles| {
            let (value, choices, count) = (self.value(&piles), self.choices(&piles), self.game.piles.len());
            let mut winning: Vec<usize> =
                choices.iter().filter(|choice| choice.value.is_loss()).map(|choice| choice.number).collect();
            winning.dedup();
            piles.truncate(count);
            let blunder = choices.iter().any(|choice| matches!(choice.value, Value::WON | Value::AlreadyWon));
            Row { piles, value, winning, blunder, best: best(choices).map(|choice| choice.after[..count].to_vec()) }
        })
    }
}

/// The first of the best.
pub fn best(choices: Vec<Choice>) -> Option<Choice> {
    choices.into_iter().min_by_key(|choice| -choice.value.appeal())
}
