//! The pursuer's aim for least time, by a grid.
//!
//! The time to go jumps at an open barrier, and a grid puts that jump about a cell too far towards the slow side. A pursuer
//! who trusts it turns in too soon, and is sent round again for ever. So it aims as if it were at the worst state within
//! some cells. That may in turn shut a narrow way, so the number changes whenever the time to go fails to fall.

use crate::methods::course::Guide;
use crate::methods::level_set::GridBarrier;
use crate::methods::problem::Vector;
use crate::solution::Barrier;

/// With best play the time to go falls as fast as time passes. Less than this fraction of that is a stall.
const STALL: f64 = 0.4;
/// In cells, one after another and then from the start again.
const CAUTIONS: [f64; 4] = [0.0, 1.5, 2.5, 1.0];

pub struct Haste {
    /// The time of the last review, and the time to go then.
    review: Option<(f64, f64)>,
    stalls: usize,
}

impl Haste {
    pub fn new(has_open_barrier: bool) -> Self {
        Self { review: None, stalls: has_open_barrier.into() }
    }

    /// A costate in the grid's cells. `None` outside the pursuer's zone.
    pub fn aim(&mut self, grid: &GridBarrier, at: &Vector, time: f64) -> Option<Vector> {
        if self.review.is_none_or(|(then, _)| time - then > grid.clock().crossing)
            && let Some(to_go) = grid.value(&at.as_slice()[..grid.stated().ranges.len()])
        {
            self.stalls +=
                usize::from(self.review.is_some_and(|(then, before)| before - to_go < STALL * (time - then)));
            self.review = Some((time, to_go));
        }
        grid.haste(&grid.slowest_near(at, CAUTIONS[self.stalls % CAUTIONS.len()])).or_else(|| grid.haste(at))
    }
}
