//! H at one state, as a function of the angle θ of the unit costate λ.
//!
//! With f = f₀ + Σ Gu, H = λ·f₀ + Σ ε|σ|, where σ = Gᵀλ, and ε is +1 for E and −1 for P. A root of H is the normal of
//! a semipermeable direction. H has a kink wherever an interval's σ is zero.

use super::motion::COLUMNS;
use crate::model::custom::MAX_CONTROLS;
use crate::numerics::geometry::{Point, heading, left_of, sides};
use crate::numerics::roots::{evenly, root_between};
use std::f64::consts::{FRAC_PI_2, TAU};
use std::ops::Range;

/// H is sampled at so many angles, besides those at which it bends sharply.
const ANGLES: usize = 32;
/// In radians: far enough from a kink for rounding not to choose the side.
const BESIDE_KINK: f64 = 1e-12;
/// An H within this fraction of the greatest speed is zero but for rounding.
pub const ROUNDING: f64 = 1e-13;
/// An extreme is sought within these angles of a guess, in turn.
const BRACKETS: [f64; 4] = [1e-9, 1e-3, 0.05, 0.5];

/// One control.
#[derive(Clone, Debug)]
pub struct Block {
    /// ε.
    pub sense: f64,
    pub columns: Range<usize>,
}

/// For each interval, whether it is at its upper bound. A disc always lies along εσ.
pub type Mode = [bool; MAX_CONTROLS];

/// The weight of each column in f: 1 for the drift, and then the scaled controls.
pub type Weights = [f64; COLUMNS];

#[derive(Clone, Copy)]
pub struct Hamiltonian<'a> {
    pub blocks: &'a [Block],
    pub columns: [Point; COLUMNS],
}

pub fn angle_of(v: Point) -> f64 {
    v.y.atan2(v.x)
}

impl Hamiltonian<'_> {
    fn used(&self) -> &[Point] {
        &self.columns[..self.blocks.last().map_or(1, |block| block.columns.end)]
    }

    /// A bound on the speed, and so the scale of H.
    pub fn strength(&self) -> f64 {
        self.used().iter().map(Point::norm).sum()
    }

    /// εσ of an interval, which is positive where its upper bound is best. `None` for a disc.
    pub fn switching(&self, control: usize, costate: Point) -> Option<f64> {
        let block = &self.blocks[control];
        (block.columns.len() == 1).then(|| block.sense * self.columns[block.columns.start].dot(&costate))
    }

    pub fn mode(&self, costate: Point) -> Mode {
        std::array::from_fn(|control| control < self.blocks.len() && self.switching(control, costate) > Some(0.0))
    }

    /// A disc that makes no difference is at its centre.
    pub fn weights(&self, costate: Point, mode: Mode) -> Weights {
        let mut weights = [0.0; COLUMNS];
        weights[0] = 1.0;
        for (block, is_high) in self.blocks.iter().zip(mode) {
            let (parts, columns) = (&mut weights[block.columns.clone()], &self.columns[block.columns.clone()]);
            if let [only] = parts {
                *only = if is_high { 1.0 } else { -1.0 };
                continue;
            }
            let size = columns.iter().map(|column| column.dot(&costate).powi(2)).sum::<f64>().sqrt();
            for (part, column) in parts.iter_mut().zip(columns).filter(|_| size > 0.0) {
                *part = block.sense * column.dot(&costate) / size;
            }
        }
        weights
    }

    pub fn velocity(&self, weights: &Weights) -> Point {
        self.used().iter().zip(weights).map(|(column, weight)| column * *weight).sum()
    }

    fn best_velocity(&self, costate: Point) -> Point {
        self.velocity(&self.weights(costate, self.mode(costate)))
    }

    pub fn value(&self, costate: Point) -> f64 {
        costate.dot(&self.best_velocity(costate))
    }

    /// ∂H/∂θ.
    fn slope(&self, angle: f64) -> f64 {
        let costate = heading(angle);
        left_of(costate).dot(&self.best_velocity(costate))
    }

    /// The angles at which H turns, in order round the circle.
    pub fn extremes(&self) -> Vec<f64> {
        let square =
            self.used()[1..].iter().flat_map(|&column| [-FRAC_PI_2, FRAC_PI_2].map(|by| angle_of(column) + by));
        let kinks = square.flat_map(|kink| [kink - BESIDE_KINK, kink + BESIDE_KINK]);
        let angles = evenly(0.1, 0.1 + TAU, ANGLES).skip(1).chain(kinks).map(|angle| angle.rem_euclid(TAU));
        let mut angles: Vec<_> = angles.map(|angle| (angle, self.slope(angle) > 0.0)).collect();
        angles.sort_by(|a, b| a.0.total_cmp(&b.0));
        let turns = sides(&angles).filter(|(a, b)| a.1 != b.1);
        turns.map(|((a, _), (b, _))| root_between(|at| self.slope(at), a, a + (b - a).rem_euclid(TAU))).collect()
    }

    pub fn extreme_near(&self, angle: f64) -> Option<f64> {
        let turns = |by: &f64| (self.slope(angle - by) > 0.0) != (self.slope(angle + by) > 0.0);
        BRACKETS.into_iter().find(turns).map(|by| root_between(|at| self.slope(at), angle - by, angle + by))
    }

    /// The angle at which H is least, and H there.
    pub fn least(&self) -> (f64, f64) {
        let valued = |angle: f64| (angle, self.value(heading(angle)));
        self.extremes().into_iter().map(valued).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_else(|| valued(0.0))
    }

    /// Whether E can hold the state still.
    pub fn can_be_held(&self) -> bool {
        self.least().1 >= -ROUNDING * self.strength()
    }

    /// How often H changes sign. An extreme that is zero but for rounding makes no change.
    pub fn count_of_roots(&self) -> usize {
        let values = self.extremes().into_iter().map(|angle| self.value(heading(angle)));
        let signs: Vec<bool> =
            values.filter(|value| value.abs() > ROUNDING * self.strength()).map(|value| value > 0.0).collect();
        sides(&signs).filter(|(a, b)| a != b).count()
    }

    /// The angles at which H changes sign, or turns within `slack` of zero.
    pub fn roots(&self, slack: f64) -> Vec<f64> {
        let extremes: Vec<_> = self.extremes().into_iter().map(|angle| (angle, self.value(heading(angle)))).collect();
        let root = |((a, from), (b, to)): ((f64, f64), (f64, f64))| match from * to < 0.0 && to.abs() > slack {
            _ if from.abs() <= slack => Some(a),
            true => Some(root_between(|angle| self.value(heading(angle)), a, a + (b - a).rem_euclid(TAU))),
            false => None,
        };
        sides(&extremes).filter_map(root).collect()
    }

    /// The least and the greatest H as the costate turns from `from` by `turn`.
    pub fn bounds_over(&self, from: f64, turn: f64) -> [f64; 2] {
        let is_within = |angle: &f64| (turn.signum() * (angle - from)).rem_euclid(TAU) < turn.abs();
        let angles = self.extremes().into_iter().filter(is_within).chain([from, from + turn]);
        let values = angles.map(|angle| self.value(heading(angle)));
        values.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], value| [least.min(value), most.max(value)])
    }
}
