//! The target and the avoid set, as smooth faces that are kept apart.

use super::hamiltonian::angle_of;
use super::motion::Frame;
use super::spline::{Knot, Phase};
use crate::model::custom::Custom;
use crate::numerics::expr::{Condition, Id, Tape};
use crate::numerics::geometry::{Point, left_of, point};
use std::collections::BTreeMap;

/// Newton's method halves the distance to a set far smaller than that distance, so this many steps find one of 1e-12.
const MAX_STEPS: usize = 80;
/// In widths of the ranges. A longer step could leap over what is sought.
const LONGEST_STEP: f64 = 1.0;
/// Newton's method is quadratic, so after a step this small only rounding is left.
const LAST_STEP: f64 = 1e-12;

/// What the rules make of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Play,
    Target,
    Avoid,
    /// Beyond the part of the plane that is searched.
    Outside,
}

/// The curve g = 0 of one inequality.
pub struct Face {
    /// g and ∇g.
    level: Tape,
    /// The Hessian, row by row.
    bending: Tape,
}

impl Face {
    /// g and ∇g.
    pub fn level(&self, at: Point) -> (f64, Point) {
        let [level, x, y] = self.level.values(at.as_slice());
        (level, point(x, y))
    }

    /// g/|∇g|. Where g has no value, a state is outside.
    fn clearance(&self, at: Point) -> f64 {
        match self.level(at) {
            (level, _) if level.is_nan() => f64::INFINITY,
            (level, slope) if slope.norm().is_normal() => level / slope.norm(),
            (level, _) => level,
        }
    }

    /// A point of the curve near `at`, whose normal is ∇g. The parameter is the length.
    pub fn settle(&self, mut at: Point) -> Option<Knot> {
        for _ in 0..MAX_STEPS {
            let (level, slope) = self.level(at);
            let step = Some(level / slope.norm_squared() * slope).filter(|step| step.sum().is_finite())?;
            at -= step.cap_magnitude(LONGEST_STEP);
            if step.norm() < LAST_STEP * at.amax().max(1.0) {
                let (slope, hessian) = (self.level(at).1, self.bending.values::<4>(at.as_slice()));
                let tangent = left_of(slope.normalize());
                let curvature = tangent.dot(&(nalgebra::Matrix2::from_row_slice(&hessian) * tangent)) / slope.norm();
                let (z, rate) = (Phase::new(at.x, at.y, angle_of(slope), 0.0), tangent.push(curvature).push(0.0));
                return rate.sum().is_finite().then_some(Knot { s: 0.0, z, rate });
            }
        }
        None
    }
}

pub struct Sets {
    target: Condition,
    avoid: Condition,
    pub faces: BTreeMap<Id, Face>,
}

impl Sets {
    pub fn new(game: &Custom, frame: &Frame) -> Self {
        let mut graph = game.graph.clone();
        let [target, avoid] = [&game.target, game.avoid.as_ref().unwrap_or(&Condition::Any(Vec::new()))]
            .map(|set| graph.unkinked(set).map(&mut |face| frame.express(&mut graph, &[face])[0]));
        let face = |level: Id| {
            let slope = graph.gradient(level, 0..2);
            let hessian: Vec<Id> = slope.iter().flat_map(|&part| graph.gradient(part, 0..2)).collect();
            let face =
                Face { level: Tape::new(&graph, &[level, slope[0], slope[1]]), bending: Tape::new(&graph, &hessian) };
            (level, face)
        };
        let faces = [target.faces(), avoid.faces()].concat().into_iter().map(face).collect();
        Self { target, avoid, faces }
    }

    fn distances(&self, at: Point) -> [f64; 2] {
        [&self.target, &self.avoid].map(|set| set.level(&mut |face| self.faces[&face].clearance(at)))
    }

    /// The distance from the nearer set to first order, negative inside.
    pub fn clearance(&self, at: Point) -> f64 {
        let [target, avoid] = self.distances(at);
        target.min(avoid)
    }

    /// Of a state in both sets, the avoid set counts.
    pub fn ground(&self, at: Point) -> Ground {
        match self.distances(at) {
            [_, ..=0.0] => Ground::Avoid,
            [..=0.0, _] => Ground::Target,
            _ => Ground::Play,
        }
    }

    pub fn is_defined(&self, at: Point) -> bool {
        self.faces.values().all(|face| face.level(at).0.is_finite())
    }
}
