//! The lifeline's characteristics through one position of the pursuer.
//!
//! P runs straight at its goal C on L, so each C seeds exactly one such path, of duration τ = |PC| − l.
//! Whether another goal serves E better is not tested here.

use super::flow::{StraightRun, seed};
use crate::methods::simple_motion::players::{DIM, Players};
use crate::numerics::geometry::{Point, unit_or};
use crate::numerics::trace::{Knot, Span, TraceError, Trajectory};
use crate::solution::BarrierPoint;

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub w: f64,
    pub l: f64,
    pub pursuer: Point,
    pub tolerance: f64,
}

impl Aim {
    /// The path that ends at `goal`, where L has the normal `inward`, traced back until P is at its position.
    pub fn path(&self, goal: Point, inward: Point) -> Result<Trajectory<StraightRun, DIM>, TraceError> {
        let to_goal = goal - self.pursuer;
        let z = seed(self.w, self.l, goal, inward, unit_or(to_goal, -inward)).pack();
        let duration = (to_goal.norm() - self.l).max(0.0);
        let span = Span { duration, first_step: duration, tolerance: self.tolerance };
        Trajectory::trace(StraightRun { w: self.w, bounds: None }, Knot { tau: 0.0, z }, span)
    }

    /// Where the evader starts on that path.
    pub fn start(&self, goal: Point, inward: Point) -> Result<BarrierPoint, TraceError> {
        Ok(Players::unpack(&self.path(goal, inward)?.end.z).into())
    }
}
