//! Divides a track into nearly straight edges by adaptive bisection, which also finds its corners and cusps.
//!
//! An edge is tested at its ends and its middle only, so a wiggle that lies wholly between those is missed.

use super::{Edge, OutlineError, Track};
use crate::numerics::geometry::{Point, Rect, distance_to_segment};
use crate::numerics::roots::evenly;

/// The most that a tangent differs from its edge's chord, in radians. Less makes more edges; more, looser bounds.
const TURN: f64 = 0.03;
/// Enough for several hundred full turns. It stops a curve that oscillates without end, such as sin(1/t).
const MAX_EDGES: usize = 100_000;
/// A greater coordinate is taken for a pole. Products of several such lengths are still far from overflow.
const MAX_COORDINATE: f64 = 1e30;
/// What is left out at a corner, relative to the size: below the nine digits of a result, and above rounding.
const NEGLIGIBLE: f64 = 1e-11;
/// The same relative to the distance from the origin, whose rounding limits a small curve that is far away.
const COORDINATE_ROUNDING: f64 = 1e-13;
/// An interval of t this short, relative to the range's ends, has too few numbers in it to be halved.
const PARAMETER_ROUNDING: f64 = 4.0 * f64::EPSILON;
/// A gap that t cannot resolve is bridged up to this fraction of the size: above the √ε of a square root, below a jump.
const LONGEST_BRIDGE: f64 = 1e-6;

/// The edges in order, from `first_count` equal parts of the range.
///
/// Halving closes in on a corner or a cusp until what is left of it is negligible and can be left out.
/// The edges on its two sides then meet at an angle, like a polygon's.
pub fn flatten(track: &Track, [from, to]: [f64; 2], first_count: usize) -> Result<Vec<Edge>, OutlineError> {
    let knot = |t: f64| {
        let (position, velocity) = track.at(t);
        let usable = position.iter().all(|x| x.abs() < MAX_COORDINATE);
        // A tangent that does not exist is NaN, and fails every test below.
        usable.then(|| (t, position, velocity.normalize())).ok_or(OutlineError::NotFinite(t))
    };
    let mut ahead: Vec<(f64, Point, Point)> = evenly(from, to, first_count).map(knot).collect::<Result<_, _>>()?;
    ahead.reverse();
    let bounds = Rect::around(ahead.iter().map(|knot| knot.1));
    let negligible = NEGLIGIBLE * bounds.size() + COORDINATE_ROUNDING * bounds.centre().amax();
    let mut edges = Vec::new();
    while let [.., b, a] = ahead[..] {
        let edge = Edge { ends: [a.1, b.1], tangents: [a.2, b.2], t: [a.0, b.0], straight: false };
        let (middle, length) = (knot(0.5 * (a.0 + b.0))?, edge.chord().norm());
        let aligned = [a.2, middle.2, b.2].iter().all(|tangent| (tangent - edge.chord() / length).norm() < TURN);
        if length.max((middle.1 - a.1).norm()) <= negligible {
            // Left out.
        } else if aligned && distance_to_segment(middle.1, a.1, b.1) <= edge.bulge() + negligible {
            edges.push(edge);
        } else if b.0 - a.0 > PARAMETER_ROUNDING * from.abs().max(to.abs()) {
            ahead.insert(ahead.len() - 1, middle);
            continue;
        } else if length < LONGEST_BRIDGE * bounds.size() {
            // An infinite slope, as at the end of √(1 − t²), outruns the parameter's precision.
            edges.push(Edge::segment(edge.ends, edge.t));
        } else {
            return Err(OutlineError::NotFinite(middle.0));
        }
        if edges.len() > MAX_EDGES {
            return Err(OutlineError::TooIntricate(a.0));
        }
        ahead.pop();
    }
    Ok(edges)
}
