//! The equations of the curves on which seeds lie.
//!
//! One rule gives them all. Where faces meet, H(x, λ) = 0 for λ = Σ αᵢnᵢ with all αᵢ ≥ 0, where each normal nᵢ points to
//! the evader's side. On one face, on an edge and at a vertex alike, the roots form curves.

use super::path::phase;
use crate::methods::characteristics::law::DIM;
use crate::methods::characteristics::plane::Slice;
use crate::methods::characteristics::sets::Edge;
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::Point3;
use crate::numerics::trace::Phase;
use nalgebra::Vector4;

/// The state and the weight α of an edge's second face. At a vertex: the weights of its second and third faces, and zeros.
pub type Unknowns = Vector4<f64>;

/// A curve is followed to weights this far below zero, so that its admissible part has clean ends.
const SPARE_WEIGHT: f64 = 0.1;
/// A weight or a value of H no farther than this below zero is zero.
const ROUNDING: f64 = 1e-10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Locus {
    /// The boundary of one face's usable part (BUP).
    Face([usize; 1]),
    Edge([usize; 2]),
    Vertex([usize; 3], Point3),
    /// No seeds, but a face's curve in a section.
    Outline([usize; 1], Slice),
}

impl Locus {
    pub fn faces(&self) -> &[usize] {
        match self {
            Self::Face(faces) | Self::Outline(faces, _) => faces,
            Self::Edge(faces) => faces,
            Self::Vertex(faces, _) => faces,
        }
    }

    pub fn place(&self, y: &Unknowns) -> Point3 {
        if let Self::Vertex(_, place) = self { *place } else { y.xyz() }
    }

    /// How the state and the weights change with the unknowns.
    fn changes(&self, dy: &Unknowns) -> (Point3, [f64; 3]) {
        match self {
            Self::Vertex(..) => (Point3::zeros(), [-dy.x - dy.y, dy.x, dy.y]),
            Self::Edge(_) => (dy.xyz(), [-dy.w, dy.w, 0.0]),
            _ => (dy.xyz(), [0.0; 3]),
        }
    }

    /// Each face with its weight.
    fn weights(&self, y: &Unknowns) -> impl Iterator<Item = (usize, f64)> {
        let [first, second, third] = self.changes(y).1;
        self.faces().iter().copied().zip([1.0 + first, second, third])
    }

    pub fn costate(&self, system: &System, y: &Unknowns) -> Point3 {
        self.weights(y).map(|(face, weight)| weight * system.sets.faces[face].normal(self.place(y))).sum()
    }

    /// Three residuals with their gradients. The first two say where the curve lies, and the last is H or the plane.
    pub fn equations(&self, system: &System, y: &Unknowns) -> [(f64, Unknowns); 3] {
        let (at, faces) = (self.place(y), &system.sets.faces);
        let zero = |axis: usize| (y[axis], Unknowns::ith(axis, 1.0));
        let on = |face: usize| {
            let (value, slope) = faces[face].clearance(at);
            (value, slope.push(0.0))
        };
        if let Self::Outline([face], Slice { axis, value }) = *self {
            return [on(face), zero(3), (y[axis] - value, Unknowns::ith(axis, 1.0))];
        }
        let (value, force, velocity) = system.slopes(at, self.costate(system, y));
        let slope =
            || self.weights(y).fold(force, |sum, (face, weight)| sum + weight * faces[face].bend(at).tr_mul(&velocity));
        let gain = |to: usize| (faces[to].normal(at) - faces[self.faces()[0]].normal(at)).dot(&velocity);
        match *self {
            Self::Edge([a, b]) => [on(a), on(b), (value, slope().push(gain(b)))],
            Self::Vertex([_, b, c], _) => [zero(2), zero(3), (value, Unknowns::new(gain(b), gain(c), 0.0, 0.0))],
            _ => [on(self.faces()[0]), zero(3), (value, slope().push(0.0))],
        }
    }

    /// The seed at a point of the curve, given the curve's tangent.
    pub fn seed(&self, system: &System, [y, dy]: &[Unknowns; 2]) -> Phase<DIM> {
        let (at, (spread, gains)) = (self.place(y), self.changes(dy));
        let turn = |((face, weight), gain): ((usize, f64), f64)| {
            let face = &system.sets.faces[face];
            weight * face.bend(at) * spread + gain * face.normal(at)
        };
        phase([at, self.costate(system, y)], [spread, self.weights(y).zip(gains).map(turn).sum()])
    }

    /// Of all the differences by whole periods, the shortest.
    pub fn wrapped(&self, system: &System, offset: Unknowns) -> Unknowns {
        if let Self::Vertex(..) = self { offset } else { system.frame.wrapped(offset.xyz()).push(offset.w) }
    }

    pub fn least_weight(&self, y: &Unknowns) -> f64 {
        self.weights(y).map(|(_, weight)| weight).fold(1.0, f64::min)
    }

    /// Whether the curve is worth following here.
    pub fn is_within(&self, system: &System, y: &Unknowns, reach: f64) -> bool {
        self.least_weight(y) > -SPARE_WEIGHT && system.window.overreach(self.place(y), reach) < 0.0
    }

    /// +1 if all its faces are the target's, −1 if all are the avoid set's, and otherwise `None`.
    pub fn sense(&self, system: &System) -> Option<f64> {
        let mut senses = self.faces().iter().map(|&face| system.sets.faces[face].sense());
        senses.next().filter(|&first| senses.all(|sense| sense == first))
    }

    /// Whether a root borders the region of play, with no weight negative.
    pub fn admits(&self, system: &System, y: &Unknowns) -> bool {
        let (at, sets) = (self.place(y), &system.sets);
        self.least_weight(y) > -ROUNDING
            && match *self {
                Self::Face([face]) | Self::Outline([face], _) => sets.is_exposed(face, at),
                Self::Edge(faces) => match sets.edge(faces, at) {
                    Some(Edge::Convex) => self.covers_usable_face(system, y),
                    edge => edge.is_some(),
                },
                Self::Vertex(..) => true,
            }
    }

    /// The path from a convex edge runs back over one face. The wedge between them must be that face's owner's.
    fn covers_usable_face(&self, system: &System, y: &Unknowns) -> bool {
        let (at, costate) = (self.place(y), self.costate(system, y));
        let velocity = system.slopes(at, costate).2;
        let mut faces = self.faces().iter().map(|&face| &system.sets.faces[face]);
        faces.all(|face| {
            face.clearance(at).1.dot(&velocity) > -ROUNDING
                || system.firmness(at, [costate, face.normal(at)], -face.sense()) > -ROUNDING
        })
    }
}
