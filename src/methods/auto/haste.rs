//! The pursuer's aim for least time, by a grid.
//!
//! A grid misplaces a switch by a cell or so. Where the pursuer must get round the end of an open barrier, a switch that
//! comes too soon sends it back, for ever. So while the time to go does not fall, each aim is held for longer and longer.

use crate::methods::course::Guide;
use crate::methods::level_set::GridBarrier;
use crate::methods::problem::Vector;
use crate::solution::Barrier;

/// Progress is judged after the time to cross this many cells.
const REVIEW: f64 = 40.0;
/// With best play the time to go falls as fast as time passes. Less than this fraction of that is a stall.
const STALL: f64 = 0.25;
/// In the same unit, how long an aim is held after each further stall. Then the list starts again.
const HOLDS: [f64; 6] = [0.0, 2.0, 4.0, 8.0, 16.0, 32.0];

#[derive(Default)]
pub struct Haste {
    /// The time of the last review, and the least time to go at any.
    review: Option<(f64, f64)>,
    stalls: usize,
    /// With the time until which it is held.
    aim: Option<(Vector, f64)>,
}

impl Haste {
    /// A costate in the grid's cells. `None` outside the pursuer's zone.
    pub fn aim(&mut self, grid: &GridBarrier, at: &Vector, time: f64) -> Option<Vector> {
        let pace = grid.clock().pace;
        if self.review.is_none_or(|(then, _)| time - then > REVIEW * pace)
            && let Some(to_go) = grid.value(&at.as_slice()[..grid.stated().ranges.len()])
        {
            let is_stalled = self.review.is_some_and(|(then, before)| before - to_go < STALL * (time - then));
            let least = self.review.map_or(to_go, |(_, before)| before.min(to_go));
            (self.stalls, self.review) = (if is_stalled { self.stalls + 1 } else { 0 }, Some((time, least)));
        }
        if self.aim.is_none_or(|(_, until)| time >= until) {
            self.aim = grid.haste(at).map(|aim| (aim, time + HOLDS[self.stalls % HOLDS.len()] * pace));
        }
        self.aim.map(|(aim, _)| aim)
    }
}
