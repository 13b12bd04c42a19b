//! Steers play by a traced barrier and a grid together.
//!
//! Near the barrier, and for an evader on its own side, the exact normal decides. Elsewhere the pursuer plays for least
//! time by the grid, as far as the barrier allows, and the evader for most. The ranges are only a window: play goes on
//! beyond them, unless it leaves them on the evader's side.

use super::Tracing;
use super::haste::Haste;
use crate::methods::course::{Clock, Course, Guide, Lead, Traced, leaving};
use crate::methods::level_set::GridBarrier;
use crate::methods::problem::{Problem, Vector, vector};
use crate::model::Player;
use crate::model::custom::Custom;
use crate::solution::play::{Play, Rules};
use crate::solution::{Barrier, SolveError, Winner};
use crate::text::InputError;

/// Play is followed this many widths beyond the ranges, and as far as the grid goes.
const FARTHEST: f64 = 1.0;
/// A state this fraction of a range outside it is on its edge but for rounding.
const ON_THE_EDGE: f64 = 1e-12;
/// One that is this far outside is past the place at which leaving is located.
const OUTSIDE: f64 = 1e-9;

pub struct Steering<'a> {
    game: &'a Custom,
    /// Says whose side play leaves the ranges on. Without it, play always goes on.
    judge: Option<&'a dyn Barrier>,
    traced: Option<Traced<'a>>,
    grid: &'a GridBarrier,
    haste: Haste,
    /// Whether the last step began outside the ranges.
    is_outside: bool,
}

impl<'a> Steering<'a> {
    pub fn new(game: &'a Custom, judge: &'a dyn Barrier, tracing: Option<&'a Tracing>, grid: &'a GridBarrier) -> Self {
        let traced = tracing.map(|tracing| Traced::new(game, &*tracing.barrier, tracing.summary.verdict));
        let haste = Haste::new(traced.as_ref().is_some_and(Traced::is_open));
        Self { game, judge: Some(judge), traced, grid, haste, is_outside: false }
    }

    /// For play that is to show whose side a state is on.
    pub fn on_trial(game: &'a Custom, tracing: &'a Tracing, grid: &'a GridBarrier) -> Self {
        Self { judge: None, ..Self::new(game, grid, Some(tracing), grid) }
    }

    pub fn play(self, start: &[f64], rules: Rules) -> Result<Box<dyn Play + 'a>, SolveError> {
        if self.stated().excess(&vector(start)) > ON_THE_EDGE {
            return Err(InputError::new("the start is outside the states' ranges", "move it, or widen them").into());
        }
        Ok(Box::new(Course::new(self.game, self, start, rules)))
    }

    /// Who wins where a step leaves the ranges.
    fn winner_on_leaving(&self, at: &Vector) -> Winner {
        // A judge speaks of starts at the time 0, and later the pursuer has less time, but may have a nearer target.
        let judge = self.judge.filter(|_| !self.is_outside && !self.stated().is_unsteady());
        judge.map_or(Winner::Unknown, |judge| judge.classify(&self.stated().clamped(at)).winner)
    }
}

impl Guide for Steering<'_> {
    /// The grid's ranges may be narrower than the game's.
    fn stated(&self) -> &Problem {
        self.traced.as_ref().map_or(self.grid.stated(), Traced::stated)
    }

    fn clock(&self) -> Clock {
        let by_grid = self.grid.clock();
        let both = |clock: Clock| Clock { ample: clock.ample.max(by_grid.ample), ..clock };
        self.traced.as_ref().map_or(by_grid, |traced| both(traced.clock()))
    }

    fn cells(&self, at: &Vector) -> Vector {
        self.traced.as_ref().map_or_else(|| self.grid.cells(at), |traced| traced.cells(at))
    }

    fn lead(&mut self, at: &Vector, time: f64) -> Lead {
        self.is_outside = self.stated().excess(at) > OUTSIDE;
        let Some(traced) = &mut self.traced else { return self.grid.lead(at, time) };
        let mut lead = traced.lead(at, time);
        let scale =
            traced.cells(at).zip_map(&self.grid.cells(at), |own, other| if other > 0.0 { own / other } else { 0.0 });
        let [pursuers, evaders] = &mut lead.aims;
        if !traced.is_near() || traced.is_open() {
            *pursuers = self.haste.aim(self.grid, at, time).map(|costate| costate.component_mul(&scale)).or(*pursuers);
        }
        if !traced.is_near() && traced.side() != Some(Player::Evader) {
            *evaders = self.grid.costate(at, time).map(|costate| costate.component_mul(&scale)).or(*evaders);
        }
        lead
    }

    fn covers(&self, at: &Vector) -> bool {
        let excess = self.stated().excess(at);
        excess <= ON_THE_EDGE
            || (self.winner_on_leaving(at) != Winner::Evader && (excess <= FARTHEST || Guide::covers(&self.grid, at)))
    }

    fn departure(&self, at: &Vector) -> (Winner, &'static str) {
        leaving(self.winner_on_leaving(at))
    }
}
