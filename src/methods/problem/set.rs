//! A set in which play ends. Its sign is exact, and its distance is good to first order near its boundary.

use super::dynamics::variables;
use super::{Vector, vector};
use crate::model::custom::{FIRST_CONTROL, MAX_STATES};
use crate::model::planar::Boundary;
use crate::numerics::expr::{Condition, Graph, Id, Tape};
use crate::numerics::geometry::point;

/// A boundary with the evader on both its sides has no inside, so on a grid it is given this many cells to each side.
const THICKNESS: f64 = 1.0;
/// Newton's method halves the distance to a set far smaller than that distance, so this many steps find one of 1e-12.
const MAX_STEPS: usize = 40;
/// Each step goes this much too far, so that it ends inside a set that it would only approach.
const OVERSHOOT: f64 = 1.05;

#[derive(Clone)]
pub enum Set {
    /// g ≤ 0. The tape gives g and its gradient.
    Face {
        tape: Tape,
        uses: [bool; FIRST_CONTROL],
    },
    /// The evader, whose position is coordinates 2 and 3, is on or beyond the arena's boundary.
    Beyond(Boundary),
    All(Vec<Set>),
    /// With no parts, it is empty.
    Any(Vec<Set>),
}

/// g/|∇g|. Where that has no value, the boundary is far away unless g is 0.
pub fn in_cells(level: f64, steepness: f64) -> f64 {
    match level {
        _ if steepness > 0.0 && steepness.is_finite() && !level.is_nan() => level / steepness,
        0.0 => 0.0,
        ..0.0 => f64::NEG_INFINITY,
        _ => f64::INFINITY,
    }
}

impl Set {
    pub fn face(graph: &mut Graph, level: Id) -> Self {
        let parts = [vec![level], graph.gradient(level, 0..MAX_STATES)].concat();
        Self::Face { tape: Tape::new(graph, &parts), uses: std::array::from_fn(|variable| graph.uses(level, variable)) }
    }

    pub fn of(graph: &mut Graph, condition: &Condition) -> Self {
        match condition {
            Condition::Face(level) => Self::face(graph, *level),
            Condition::All(parts) => Self::All(parts.iter().map(|part| Self::of(graph, part)).collect()),
            Condition::Any(parts) => Self::Any(parts.iter().map(|part| Self::of(graph, part)).collect()),
        }
    }

    pub fn uses(&self, variable: usize) -> bool {
        match self {
            Self::Face { uses, .. } => uses[variable],
            Self::Beyond(_) => (2..4).contains(&variable),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.uses(variable)),
        }
    }

    /// The sets whose union it is, so that a small one can be sought beside a large one.
    pub fn parts(&self) -> Vec<&Self> {
        if let Self::Any(parts) = self { parts.iter().flat_map(Self::parts).collect() } else { vec![self] }
    }

    /// Where a formula has no value, a state is outside.
    pub fn contains(&self, at: &Vector, time: f64) -> bool {
        match self {
            Self::Face { tape, .. } => tape.values::<1>(&variables(at, time))[0] <= 0.0,
            Self::Beyond(boundary) => boundary.depth(point(at[2], at[3])) <= 0.0,
            Self::All(parts) => parts.iter().all(|part| part.contains(at, time)),
            Self::Any(parts) => parts.iter().any(|part| part.contains(at, time)),
        }
    }

    /// g/|∇g| in cells of these widths, which is negative inside, and the unit normal in those cells.
    pub fn distance(&self, at: &Vector, widths: &Vector, time: f64) -> (f64, Vector) {
        let (level, gradient, thickness) = match self {
            Self::Face { tape, .. } => {
                let values = tape.values::<{ 1 + MAX_STATES }>(&variables(at, time));
                (values[0], vector(&values[1..]), 0.0)
            }
            Self::Beyond(boundary) => {
                let (evader, is_two_sided) =
                    (point(at[2], at[3]), boundary.outline().is_some_and(|outline| outline.arena.is_none()));
                let inward = boundary.inward(evader);
                (
                    boundary.depth(evader),
                    vector(&[0.0, 0.0, inward.x, inward.y]),
                    if is_two_sided { THICKNESS } else { 0.0 },
                )
            }
            Self::All(parts) | Self::Any(parts) => {
                let sign = if matches!(self, Self::All(_)) { -1.0 } else { 1.0 };
                let all = parts.iter().map(|part| part.distance(at, widths, time));
                let nearest = all.min_by(|a, b| (sign * a.0).total_cmp(&(sign * b.0)));
                return nearest.unwrap_or((f64::INFINITY, Vector::zeros()));
            }
        };
        let slope = gradient.component_mul(widths);
        let distance = in_cells(level, slope.norm());
        let normal = slope.try_normalize(0.0).filter(|normal| distance.is_finite() && normal.sum().is_finite());
        (distance - thickness, normal.unwrap_or_default())
    }

    /// A state of the set, by Newton's method from another.
    pub fn find_from(&self, mut at: Vector, widths: &Vector, time: f64) -> Option<Vector> {
        for _ in 0..MAX_STEPS {
            match self.distance(&at, widths, time) {
                (..=0.0, _) => return Some(at),
                (distance, normal) if distance.is_finite() => at -= OVERSHOOT * distance * normal.component_mul(widths),
                _ => break,
            }
        }
        None
    }
}
