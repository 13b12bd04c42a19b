//! Narrower ranges for the grids of a game in which the pursuer's zone would fill only a few cells.

use super::{Tracing, custom};
use crate::model::custom::{Custom, scattered};
use crate::model::{Scenario, View};
use crate::solution::{Verdict, Winner};
use std::sync::Arc;

/// The barrier's box is grown by its own size on each side. A range is narrowed to that if it is less than this fraction.
const SMALL: f64 = 1.0 / 3.0;
/// The pursuer must win from none of so many states outside the narrower ranges.
const PROBES: usize = 256;

/// `None` if the scenario's own ranges are to be kept.
pub fn of(scenario: &Scenario, view: &View, tracing: &Tracing) -> Option<Scenario> {
    if scenario.grid.is_some() || tracing.summary.verdict != Verdict::Closed {
        return None;
    }
    let (game, paths) = (custom(scenario), tracing.barrier.characteristics(view).ok()?);
    let mut near: Custom = game.clone();
    for (axis, state) in near.states.iter_mut().enumerate().filter(|(_, state)| !state.periodic) {
        let values = paths.iter().flat_map(|path| &path.samples).map(|sample| sample.state[axis]);
        let (low, high, [from, to]) = (values.clone().reduce(f64::min)?, values.reduce(f64::max)?, state.range);
        let range = [from.max(2.0 * low - high), to.min(2.0 * high - low)];
        if (f64::EPSILON.cbrt()..SMALL).contains(&((range[1] - range[0]) / (to - from))) {
            state.range = range;
        }
    }
    let probe = |index: usize| {
        let part =
            |axis: usize, [from, to]: [f64; 2]| from + (0.5 + scattered(game.states.len(), index, axis)) * (to - from);
        game.states.iter().enumerate().map(|(axis, state)| part(axis, state.range)).collect::<Vec<_>>()
    };
    let is_outside =
        |at: &Vec<f64>| at.iter().zip(&near.states).any(|(x, state)| *x < state.range[0] || *x > state.range[1]);
    let outside: Vec<_> = (1..=PROBES).map(probe).filter(is_outside).collect();
    let is_enough =
        !outside.is_empty() && outside.iter().all(|at| tracing.barrier.classify(at).winner == Winner::Evader);
    is_enough.then(|| Scenario { game: Arc::new(near), ..scenario.clone() })
}
