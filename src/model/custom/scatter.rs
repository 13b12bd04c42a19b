//! Points spread evenly over a box that line up with no axis and no symmetry: multiples of one irrational step.
//!
//! In d dimensions the step's coordinates are the powers of 1/r, where r^(d+1) = r + 1.

use super::MAX_STATES;
use crate::numerics::geometry::Point3;

/// r, from two dimensions up to all the states and the time.
const ROOTS: [f64; MAX_STATES] = [
    1.324_717_957_244_746,
    1.220_744_084_605_76,
    1.167_303_978_261_418_7,
    1.134_724_138_401_519_4,
    1.112_775_684_278_705_5,
    1.096_981_557_798_559_8,
];

/// A coordinate, from −½ to ½, of the point with this index.
pub fn scattered(dimension: usize, index: usize, axis: usize) -> f64 {
    (0.5 + index as f64 / ROOTS[dimension - 2].powi(axis as i32 + 1)).fract() - 0.5
}

/// The first points in three dimensions.
pub fn scatter(count: usize) -> impl Iterator<Item = Point3> + Clone {
    (1..=count).map(|index| Point3::from_fn(|axis, _| scattered(3, index, axis)))
}
