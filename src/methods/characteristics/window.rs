//! How far beyond the ranges the barrier is followed.
//!
//! The ranges are no wall, so what lies beyond them may matter. But if no control can take the state out through one of
//! their sides, then nothing beyond that side does. Whether that is so is judged at scattered points.

use crate::model::custom::{Frame, scatter};
use crate::numerics::geometry::Point3;

/// Seeds are sought this many widths beyond the ranges, since their paths may come in.
pub const REACH: f64 = 1.0;
/// The same beyond a side that cannot be crossed: just enough for sections to reach that side.
const REACH_IF_SEALED: f64 = 2e-3;
/// On each side.
const SAMPLES: usize = 200;
/// An outward speed below this is rounding.
pub const AT_REST: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub struct Window {
    frame: Frame,
    /// For the low and the high side of each axis, whether the state cannot leave through it.
    sealed: [[bool; 2]; 3],
}

impl Window {
    /// `fastest` is the greatest speed in a direction, with all the controls helping.
    pub fn new(frame: Frame, fastest: impl Fn(Point3, Point3) -> f64) -> Self {
        let mut window = Self { frame, sealed: frame.periodic.map(|periodic| [!periodic; 2]) };
        loop {
            // A side need hold only within the other sealed sides, so opening one may open others.
            let leaks = |&(axis, side): &(usize, usize)| {
                let (sign, [low, high]) = (2.0 * side as f64 - 1.0, window.corners(REACH, 0.0));
                let far = scatter(SAMPLES).map(|p| 0.5 * (low + high) + p.component_mul(&(high - low)));
                let on_side = far.chain(scatter(SAMPLES)).map(|p| p + Point3::ith(axis, 0.5 * sign - p[axis]));
                window.sealed[axis][side] && { on_side }.any(|p| fastest(p, Point3::ith(axis, sign)) > AT_REST)
            };
            match (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]).find(leaks) {
                Some((axis, side)) => window.sealed[axis][side] = false,
                None => return window,
            }
        }
    }

    fn corners(&self, open: f64, sealed: f64) -> [Point3; 2] {
        let reach = |axis: usize, side: usize| 0.5 + if self.sealed[axis][side] { sealed } else { open };
        [Point3::from_fn(|axis, _| -reach(axis, 0)), Point3::from_fn(|axis, _| reach(axis, 1))]
    }

    /// Whether a point is beyond a side that the state cannot cross.
    pub fn is_cut_off(&self, point: Point3) -> bool {
        let [low, high] = self.corners(f64::INFINITY, 0.0);
        (0..3).any(|axis| point[axis] < low[axis] || point[axis] > high[axis])
    }

    /// How far a point is beyond the ranges grown by `reach`, or by a little at sealed sides. Negative inside.
    pub fn overreach(&self, point: Point3, reach: f64) -> f64 {
        let [low, high] = self.corners(reach, reach.min(2.0 * REACH) * REACH_IF_SEALED);
        let beyond = |axis: usize| (low[axis] - point[axis]).max(point[axis] - high[axis]);
        (0..3).filter(|&axis| !self.frame.periodic[axis]).map(beyond).fold(-1.0, f64::max)
    }
}
