//! Coordinates in which every state's range is [−½, ½], so that no result depends on the user's units.

use super::Custom;
use crate::numerics::geometry::Point3;

/// Scaling a state on the edge of a range may put it this far outside.
const ON_THE_EDGE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Point3,
    pub width: Point3,
    pub periodic: [bool; 3],
}

impl Frame {
    /// The game must have three states.
    pub fn of(game: &Custom) -> Self {
        let range = |axis: usize| game.states[axis].range;
        Self {
            centre: Point3::from_fn(|axis, _| 0.5 * (range(axis)[0] + range(axis)[1])),
            width: Point3::from_fn(|axis, _| range(axis)[1] - range(axis)[0]),
            periodic: [0, 1, 2].map(|axis| game.states[axis].periodic),
        }
    }

    pub fn point(&self, state: &[f64]) -> Point3 {
        Point3::from_fn(|axis, _| (state[axis] - self.centre[axis]) / self.width[axis])
    }

    /// `point` in the user's units.
    pub fn unscaled(&self, point: Point3) -> Point3 {
        self.centre + point.component_mul(&self.width)
    }

    pub fn state(&self, point: Point3) -> Vec<f64> {
        self.unscaled(point).as_slice().to_vec()
    }

    /// Of all the vectors that differ from `v` by whole periods, the shortest.
    pub fn wrapped(&self, v: Point3) -> Point3 {
        Point3::from_fn(|axis, _| if self.periodic[axis] { v[axis] - v[axis].round_ties_even() } else { v[axis] })
    }

    /// How far a point is beyond the ranges; negative inside.
    pub fn excess(&self, point: Point3) -> f64 {
        let bounded = (0..3).filter(|&axis| !self.periodic[axis]);
        bounded.map(|axis| point[axis].abs()).fold(0.0, f64::max) - 0.5
    }

    pub fn contains(&self, point: Point3) -> bool {
        self.excess(point) <= ON_THE_EDGE
    }

    /// Zero, and every shift by one period along any of the periodic axes.
    pub fn shifts(&self) -> Vec<Point3> {
        (0..3).filter(|&axis| self.periodic[axis]).fold(vec![Point3::zeros()], |shifts, axis| {
            let moved = |by: f64| shifts.iter().map(move |shift| shift + Point3::ith(axis, by));
            [0.0, -1.0, 1.0].into_iter().flat_map(moved).collect()
        })
    }
}
