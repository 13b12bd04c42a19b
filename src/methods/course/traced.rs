//! A traced barrier as the guide of play.
//!
//! The evader's zone is bounded by the barrier and the target, and the pursuer's by the barrier and the avoid set. At
//! the nearest point of its zone's border a player can always hold the normal rate at zero or better, so a player who
//! pushes along that normal keeps its distance d to within d′ ≥ −L·d, where L is the equations' Lipschitz constant.
//! That wins for the evader. The pursuer must also arrive, so it makes for the target as far as the border allows.

use super::{Clock, Course, Guard, Guide, Lead, STEP};
use crate::methods::problem::{Problem, Vector, vector};
use crate::model::Player;
use crate::model::custom::{Custom, scattered};
use crate::solution::play::{Play, Rules};
use crate::solution::{Barrier, SolveError, Verdict, Winner};
use crate::text::InputError;

/// A cell is this fraction of each range.
const CELL: f64 = 0.01;
/// Their median sets only the unit of time, so a rough one will do. An odd count has a middle.
const SPEED_SAMPLES: usize = 63;
/// Play lasts for this many crossings of the ranges. Too few stop a pursuer short; too many only lengthen an escape.
const AMPLE: f64 = 10.0;
/// Within this many cells of the barrier both players push along its normal. Farther from one that is not closed, its
/// sides say nothing.
const NEAR: f64 = 1.0;
/// The pursuer keeps this many cells from the avoid set. More would close narrow passages.
const BERTH: f64 = 0.25;
/// A step is this fraction of the distance to the nearest border, so what a held control loses is small against that.
const STRIDE: f64 = 0.15;
/// In cells: the shortest step, and the longest, which only an evader that is safe may take.
const STEPS: [f64; 2] = [0.01, 0.4];
/// A foot is costly, so it serves until the steps add up to `STRIDE` of its distance, kept within these numbers of cells.
const FOOT_INTERVALS: [f64; 2] = [0.04, 0.4];
/// It also serves while the state has moved by less than this fraction of its distance, as at an equilibrium.
const AT_REST: f64 = 0.01;
/// An open barrier ends where play along it stands still. It is not heeded where that is slower than this fraction of
/// the greatest speed there, or the pursuer would wait at its end for ever.
const STALLED: f64 = 0.15;
/// A state this fraction of a range outside it is on its edge but for rounding.
const ON_THE_EDGE: f64 = 1e-12;

/// A distance in cells, and the unit normal along which it grows.
type Border = (f64, Vector);

pub struct Traced<'a> {
    barrier: &'a dyn Barrier,
    problem: Problem,
    cells: Vector,
    verdict: Verdict,
    foot: Option<Border>,
    /// How many more cells of steps that foot serves for.
    credit: f64,
    /// The state from which it was found.
    seen_from: Vector,
}

/// What a tracer's [`Barrier::play`] gives. It steers by [`Barrier::foot`].
pub fn play<'a>(
    game: &'a Custom,
    barrier: &'a dyn Barrier,
    start: &[f64],
    rules: Rules,
) -> Result<Box<dyn Play + 'a>, SolveError> {
    let guide = Traced::new(game, barrier, barrier.summary()?.verdict);
    guide.admit(start)?;
    Ok(Box::new(Course::new(game, guide, start, rules)))
}

impl<'a> Traced<'a> {
    /// The `verdict` says how far the barrier's sides are to be believed.
    pub fn new(game: &Custom, barrier: &'a dyn Barrier, verdict: Verdict) -> Self {
        let problem = Problem::custom(game);
        let cells = vector(&problem.ranges.iter().map(|range| CELL * range.width()).collect::<Vec<_>>());
        Self { barrier, problem, cells, verdict, foot: None, credit: 0.0, seen_from: Vector::zeros() }
    }

    fn admit(&self, start: &[f64]) -> Result<(), InputError> {
        let outside = || InputError::new("the start is outside the states' ranges", "move it, or widen them");
        self.covers(&vector(start)).then_some(()).ok_or_else(outside)
    }

    /// Whose side of the barrier the state of the last lead was on, where that means anything.
    pub fn side(&self) -> Option<Player> {
        let by_foot = self.foot.map(|(margin, _)| if margin < 0.0 { Player::Pursuer } else { Player::Evader });
        self.verdict.sole_winner().or(by_foot)
    }

    /// Whether it was so near the barrier that only the normal matters.
    pub fn is_near(&self) -> bool {
        self.foot.is_some_and(|(margin, _)| margin.abs() < NEAR)
    }

    pub fn is_open(&self) -> bool {
        self.verdict == Verdict::Open
    }

    fn find_foot(&self, at: &Vector) -> Option<Border> {
        let foot = self.barrier.foot(&at.as_slice()[..self.problem.ranges.len()])?;
        let normal = vector(&foot.normal).component_mul(&self.cells).try_normalize(0.0)?;
        (foot.margin + normal.sum()).is_finite().then_some((foot.margin / CELL, normal))
    }

    fn is_heeded(&self, at: &Vector, (margin, normal): Border) -> bool {
        let is_moving = || {
            let local = self.problem.dynamics.at(at, 0.0).in_cells(&self.cells);
            local.velocity(&local.best(&normal, 0.0)).norm() > STALLED * local.speeds().norm()
        };
        self.verdict == Verdict::Closed || (margin.abs() < NEAR && is_moving())
    }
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

    fn lead(&mut self, at: &Vector, time: f64) -> Lead {
        let moved = (at - self.seen_from)
            .iter()
            .zip(&self.cells)
            .take(self.problem.ranges.len())
            .map(|(by, cell)| (by / cell).abs())
            .sum::<f64>();
        if self.credit <= 0.0 && self.foot.is_none_or(|(margin, _)| moved >= AT_REST * margin.abs()) {
            self.seen_from = *at;
            let foot = self.find_foot(at);
            let distance = foot.map_or(f64::INFINITY, |(margin, _)| margin.abs());
            self.credit = (STRIDE * distance).clamp(FOOT_INTERVALS[0], FOOT_INTERVALS[1]);
            self.foot = foot.filter(|&foot| self.is_heeded(at, foot));
        }
        let [target, avoid] = [&self.problem.goal, &self.problem.hazard].map(|set| set.distance(at, &self.cells, time));
        let is_safe = self.side() == Some(Player::Evader) && self.verdict != Verdict::Open;
        let room = self.foot.map_or(f64::INFINITY, |(margin, _)| margin.abs()).min(target.0).min(avoid.0);
        let step = (STRIDE * room).clamp(STEPS[0], if is_safe { STEPS[1] } else { STEP });
        self.credit -= step;

        let off_avoid = Guard { normal: avoid.1, slack: avoid.0 - BERTH };
        let (aims, guards) = match self.foot {
            Some((margin, normal)) if margin < 0.0 => {
                let off_barrier = Guard { normal: -normal, slack: -margin - NEAR };
                let nearest = if avoid.0 < -margin { off_avoid } else { off_barrier };
                ([self.is_near().then_some(normal), Some(normal)], [Some(nearest), None])
            }
            Some((margin, normal)) if margin <= target.0 => ([Some(normal); 2], [Some(off_avoid), None]),
            _ => ([None, is_safe.then_some(target.1)], [Some(off_avoid), None]),
        };
        Lead { aims, guards, step }
    }

    fn covers(&self, at: &Vector) -> bool {
        self.problem.excess(at) <= ON_THE_EDGE
    }

    fn departure(&self, at: &Vector) -> (Winner, &'static str) {
        super::leaving(self.barrier.classify(&self.problem.clamped(at)).winner)
    }
}
