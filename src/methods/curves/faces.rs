//! Finds the curves of each face, from that face's own inequality.

use super::domain::Domain;
use super::sets::{Face, Sets};
use super::spline::{Knot, Spline};
use super::walk::{SAME_CURVE, Walker};
use crate::numerics::expr::Id;
use crate::numerics::geometry::{Point, heading};
use crate::numerics::roots::evenly;
use rayon::prelude::*;
use std::f64::consts::TAU;

/// Newton's method starts from so many points at each of three scales.
const STARTS: usize = 64;
const MAX_CURVES: usize = 64;
/// Beyond a corner inside one face, the curve is sought at this distance, in so many directions.
const HOP: f64 = 1e-6;
const HOPS: usize = 12;
/// A point this near to a set's boundary is on it.
const ON_BOUNDARY: f64 = 1e-7;
/// A gradient that has shrunk this much within `HOP` of the curve is zero on it, so that the set has no inside there.
const VANISHING: f64 = 1e-3;

#[derive(Default)]
pub struct Faces {
    pub curves: Vec<(Id, Spline)>,
    /// A point of a set's boundary from which it could not be followed.
    pub lost: Option<Point>,
}

fn curves_of(id: Id, face: &Face, sets: &Sets, domain: &Domain, tolerance: f64) -> Faces {
    let walker = Walker { settle: &|guess| face.settle(guess.position()), domain, tolerance };
    let (mut starts, mut found, mut ends): (Vec<_>, _, Vec<Point>) =
        (domain.starts(STARTS).collect(), Faces::default(), Vec::new());
    starts.reverse();
    while let Some(start) = starts.pop() {
        let Some(start) = face.settle(start).filter(|knot| domain.room(knot.position()) > 0.0) else { continue };
        let at = start.position();
        let passes =
            |(_, curve): &(Id, Spline)| curve.passing(at, SAME_CURVE, f64::INFINITY, |v| domain.frame.wrapped(v));
        if found.curves.iter().any(|curve| passes(curve).is_some()) {
            continue;
        }
        let is_regular = face.level(at).1.norm() > VANISHING * face.level(at + HOP * start.normal()).1.norm();
        match (is_regular && found.curves.len() < MAX_CURVES).then(|| walker.curve(start)).flatten() {
            Some((curve, is_closed)) => {
                let tips = [&curve.knots[0], curve.last()].map(Knot::position);
                for tip in tips.into_iter().filter(|&tip| !is_closed && domain.room(tip) > 0.0) {
                    starts.extend(evenly(0.1, 0.1 + TAU, HOPS).map(|angle| tip + HOP * heading(angle)));
                    ends.push(tip);
                }
                found.curves.push((id, curve));
            }
            None => ends.push(at),
        }
    }
    let is_joined = |index: usize| {
        let mut others = ends.iter().enumerate().filter(|(other, _)| *other != index);
        let is_tip =
            |(_, curve): &(Id, Spline)| [&curve.knots[0], curve.last()].map(Knot::position).contains(&ends[index]);
        found.curves.iter().any(is_tip)
            && others.any(|(_, end)| domain.frame.wrapped(end - ends[index]).norm() < SAME_CURVE)
    };
    let mut loose = (0..ends.len()).filter(|&index| !is_joined(index)).map(|index| ends[index]);
    Faces { lost: loose.find(|&end| sets.clearance(end).abs() < ON_BOUNDARY), ..found }
}

impl Faces {
    pub fn find(sets: &Sets, domain: &Domain, tolerance: f64) -> Self {
        let all: Vec<_> =
            sets.faces.par_iter().map(|(&id, face)| curves_of(id, face, sets, domain, tolerance)).collect();
        Self { lost: all.iter().find_map(|one| one.lost), curves: all.into_iter().flat_map(|one| one.curves).collect() }
    }
}
