//! A traced barrier as the guide of play: each player pushes along the normal at its nearest point.

use super::{Clock, Course, Guide};
use crate::methods::problem::{Problem, Vector, vector};
use crate::model::custom::{Custom, scattered};
use crate::solution::play::{Play, Rules};
use crate::solution::{Barrier, Foot, SolveError, Verdict, Winner};
use crate::text::InputError;

/// A cell is this fraction of each range.
const CELL: f64 = 0.01;
/// Their median sets only the unit of time, so a rough one will do. An odd count has a middle.
const SPEED_SAMPLES: usize = 63;
/// Play lasts for this many crossings of the ranges. Too few stop a pursuer short; too many only lengthen an escape.
const AMPLE: f64 = 10.0;
/// A foot is costly, so each serves for this many steps. More would steer by a stale normal.
const FOOT_INTERVAL: usize = 4;
/// A barrier that is not closed is heeded only within this many cells. Farther off, its sides say nothing.
const NEAR: f64 = 1.0;
/// A state this fraction of a range outside it is on its edge but for rounding.
const ON_THE_EDGE: f64 = 1e-12;

struct Traced<'a> {
    game: &'a Custom,
    barrier: &'a dyn Barrier,
    problem: Problem,
    cells: Vector,
    is_closed: bool,
    foot: Option<Foot>,
    steps: usize,
}

/// What a tracer's [`Barrier::play`] gives. It steers by [`Barrier::foot`].
pub fn play<'a>(
    game: &'a Custom,
    barrier: &'a dyn Barrier,
    start: &[f64],
    rules: Rules,
) -> Result<Box<dyn Play + 'a>, SolveError> {
    let problem = Problem::custom(game);
    let cells = vector(&problem.ranges.iter().map(|range| CELL * range.width()).collect::<Vec<_>>());
    let is_closed = barrier.summary()?.verdict == Verdict::Closed;
    let guide = Traced { game, barrier, problem, cells, is_closed, foot: None, steps: 0 };
    if !guide.covers(&vector(start)) {
        return Err(InputError::new("the start is outside the states' ranges", "move it, or widen them").into());
    }
    Ok(Box::new(Course::new(game, guide, start, rules)))
}

impl Guide for Traced<'_> {
    fn stated(&self) -> &Problem {
        &self.problem
    }

    fn clock(&self) -> Clock {
        let ranges = &self.problem.ranges;
        let speed = |index: usize| {
            let part = |axis: usize| {
                ranges[axis].ends[0] + (0.5 + scattered(ranges.len(), index, axis)) * ranges[axis].width()
            };
            let at = vector(&(0..ranges.len()).map(part).collect::<Vec<_>>());
            let local = self.problem.dynamics.at(&at, 0.0).in_cells(&self.cells);
            local.controls.iter().flat_map(|(_, columns)| columns).chain([&local.drift]).map(Vector::norm).sum()
        };
        let mut speeds: Vec<f64> = (1..=SPEED_SAMPLES).map(speed).filter(|speed: &f64| speed.is_normal()).collect();
        speeds.sort_by(f64::total_cmp);
        let pace = speeds.get(speeds.len() / 2).map_or(CELL, |median| median.recip());
        Clock { pace, crossing: pace / CELL, ample: AMPLE * pace / CELL }
    }

    fn cells(&self, _: &Vector) -> Vector {
        self.cells
    }

    fn costates(&mut self, at: &Vector, time: f64) -> [Option<Vector>; 2] {
        if self.steps.is_multiple_of(FOOT_INTERVAL) {
            let foot = self.barrier.foot(&at.as_slice()[..self.game.states.len()]);
            self.foot = foot.filter(|foot| self.is_closed || foot.margin.abs() < NEAR * CELL);
        }
        self.steps += 1;
        // On the evader's side the nearest danger may be the target itself.
        let is_nearest = |foot: &&Foot| foot.margin <= CELL * self.problem.goal.distance(at, &self.cells, time).0;
        [self.foot.as_ref().filter(is_nearest).map(|foot| vector(&foot.normal).component_mul(&self.cells)); 2]
    }

    fn covers(&self, at: &Vector) -> bool {
        self.problem.ranges.iter().zip(at).all(|(range, part)| {
            let ([from, to], slack) = (range.ends, ON_THE_EDGE * range.width());
            range.periodic || (from - slack..=to + slack).contains(part)
        })
    }

    fn departure(&self, at: &Vector) -> (Winner, &'static str) {
        let inside = |(range, part): (&crate::methods::problem::Range, &f64)| part.clamp(range.ends[0], range.ends[1]);
        match self.barrier.classify(&self.problem.ranges.iter().zip(at).map(inside).collect::<Vec<_>>()).winner {
            Winner::Evader => (Winner::Evader, "The state leaves the ranges on the evader's side"),
            _ => (Winner::Unknown, "The state leaves the ranges"),
        }
    }
}
