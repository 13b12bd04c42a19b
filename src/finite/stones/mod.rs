//! Games in which two players take turns to change piles of stones, as rules for backward induction.
//!
//! The arithmetic is in whole numbers and exact. A pile that passes `MAX_PILE` while the game goes on is an error.

mod rule;
mod table;
mod tree;

pub use rule::{MAX_PILE, Move, Test, whole};
pub use table::{Census, Group, Table};
pub use tree::{Node, Tree};

use super::induction::{Rules, TooLarge, Value};
use rule::Change;
use std::ops::RangeInclusive;

/// It lets a position be built on the stack. Positions multiply with each pile, so few games with more could be solved.
pub const MAX_PILES: usize = 6;
/// A position is the piles, and then the moves that may not be repeated: the last, and before it the one before.
const MAX_WIDTH: usize = MAX_PILES + 2;
/// A product is capped here: above `MAX_PILE`, so that it still counts as too large, and low enough for piles to be
/// summed.
const MAX_SCALED_PILE: u128 = 1000 * MAX_PILE as u128;
/// A move's signature is its amount, above these bits for its number. They tell 256 moves apart.
const MOVE_BITS: u32 = 8;

/// Whose last move may not be repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoRepeat {
    Nobody,
    Opponent,
    Own,
}

#[derive(Clone, Debug)]
pub struct Stones {
    /// The starting sizes.
    pub piles: Vec<RangeInclusive<u64>>,
    pub moves: Vec<Move>,
    /// On the sum of the piles. Whoever meets it wins.
    pub ends: Option<Test>,
    /// Whoever takes the sum past this loses.
    pub overshoot: Option<u64>,
    pub misere: bool,
    pub no_repeat: NoRepeat,
}

#[derive(Debug, thiserror::Error)]
pub enum StonesError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error("play never ends: the move \"{0}\" takes a pile past {MAX_PILE:e} while the game goes on")]
    Overflow(String),
    #[error(transparent)]
    Cancelled(#[from] crate::progress::Cancelled),
}

impl Stones {
    /// Why the game could not be solved, and help on what to change.
    pub fn explain(&self, error: &StonesError) -> (String, &'static str) {
        const BOUND: &str = "make `ends` stop the growth, or limit the move, as in \"+1 if n < 100\"";
        let largest =
            self.piles.iter().map(|range| *range.end()).chain(self.ends.map(|test| test.number)).max().unwrap_or(0);
        match error {
            StonesError::TooLarge(TooLarge::Positions(last))
                if last[..self.piles.len()].iter().any(|&pile| pile > largest) =>
            {
                (format!("{error}, and the piles are still growing, so it may never end"), BOUND)
            }
            StonesError::TooLarge(_) => (error.to_string(), "use smaller or fewer piles"),
            StonesError::Overflow(_) | StonesError::Cancelled(_) => (error.to_string(), BOUND),
        }
    }

    /// Whether overshooting a limit means falling below it.
    /// If the ending does not tell, the limit's side of it or the moves do.
    fn is_downward(&self, limit: u64) -> bool {
        let grows = |rule: &Move| match rule.change {
            Change::Scale(above, below) => above > below,
            change => matches!(change, Change::Add(_)),
        };
        let by_ending =
            self.ends.and_then(|test| test.is_downward().or((limit != test.number).then_some(limit < test.number)));
        by_ending.unwrap_or_else(|| !self.moves.iter().any(grows))
    }

    pub fn position(&self, piles: &[u64]) -> Vec<u64> {
        piles.iter().copied().chain(std::iter::repeat(0)).take(self.width()).collect()
    }

    /// The starting positions, with the last pile changing fastest.
    pub fn starts(&self) -> impl Iterator<Item = Vec<u64>> {
        let first: Vec<u64> = self.piles.iter().map(|range| *range.start()).collect();
        std::iter::successors(Some(self.position(&first)), move |before| {
            let (mut next, pile) =
                (before.clone(), self.piles.iter().zip(before).rposition(|(range, size)| size < range.end())?);
            next[pile] += 1;
            next[pile + 1..first.len()].copy_from_slice(&first[pile + 1..]);
            Some(next)
        })
    }

    /// The piles that have more than one starting size.
    pub fn varying(&self) -> Vec<usize> {
        (0..self.piles.len()).filter(|&pile| self.piles[pile].start() < self.piles[pile].end()).collect()
    }

    /// The pile that a strip or a sweep runs along: the last that varies, or else the first.
    pub fn main_pile(&self) -> usize {
        self.varying().pop().unwrap_or(0)
    }

    /// Hands over each legal move's number, and the position after it.
    pub fn options(
        &self,
        position: &[u64],
        mut visit: impl FnMut(usize, &[u64]) -> Result<(), StonesError>,
    ) -> Result<(), StonesError> {
        let (count, width) = (self.piles.len(), position.len());
        for (number, rule) in self.moves.iter().enumerate() {
            let groups = (0..if rule.on_all { 1 } else { count })
                .map(|first| first..if rule.on_all { count } else { first + 1 });
            for changed in
                groups.filter(|changed| position[changed.clone()].iter().all(|&pile| rule.is_allowed_on(pile)))
            {
                let least = position[changed.clone()].iter().copied().min().unwrap_or(0);
                let amounts = match rule.change {
                    Change::TakeAny => 1..=least,
                    Change::Take(amount) => amount..=amount.min(least),
                    _ => 0..=0,
                };
                for amount in amounts {
                    let mut after = [0; MAX_WIDTH];
                    after[..count].copy_from_slice(&position[..count]);
                    for pile in &mut after[changed.clone()] {
                        // Whatever is past the limit is only compared with it.
                        *pile = match rule.change {
                            Change::Add(amount) => *pile + amount,
                            Change::Scale(above, below) => {
                                (u128::from(*pile) * u128::from(above) / u128::from(below)).min(MAX_SCALED_PILE) as u64
                            }
                            _ => *pile - amount,
                        };
                    }
                    let signature = (amount << MOVE_BITS) + number as u64 + 1;
                    if after[..count] == position[..count] || (width > count && position[width - 1] == signature) {
                        continue;
                    }
                    (after[count], after[count + 1]) = (signature, position.get(count).copied().unwrap_or(0));
                    if after[..count].iter().any(|&pile| pile > MAX_PILE) && self.ending(&after).is_none() {
                        return Err(StonesError::Overflow(rule.typed.clone()));
                    }
                    visit(number, &after[..width])?;
                }
            }
        }
        Ok(())
    }
}

impl Rules for Stones {
    type Error = StonesError;

    fn width(&self) -> usize {
        self.piles.len() + self.no_repeat as usize
    }

    fn ending(&self, position: &[u64]) -> Option<Value> {
        let sum = position[..self.piles.len()].iter().sum::<u64>();
        if self.overshoot.is_some_and(|limit| if self.is_downward(limit) { sum < limit } else { sum > limit }) {
            return Some(Value::WON);
        }
        self.ends.is_some_and(|test| test.holds(sum)).then(|| self.stalemate())
    }

    /// A start's place among the starts.
    fn slot(&self, position: &[u64]) -> Option<usize> {
        let (piles, history) = position.split_at(self.piles.len());
        let place = |slot: u64, (range, pile): (&RangeInclusive<u64>, &u64)| {
            range.contains(pile).then(|| slot * (range.end() - range.start() + 1) + pile - range.start())
        };
        let slot = self.piles.iter().zip(piles).try_fold(0, place)?;
        history.iter().all(|&last| last == 0).then_some(slot as usize)
    }

    fn stalemate(&self) -> Value {
        if self.misere { Value::WON } else { Value::LOST }
    }

    fn moves(
        &self,
        position: &[u64],
        mut visit: impl FnMut(&[u64]) -> Result<(), StonesError>,
    ) -> Result<(), StonesError> {
        self.options(position, |_, after| visit(after))
    }
}
