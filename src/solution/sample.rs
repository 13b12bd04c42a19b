//! Fills in a curve by adaptive bisection, until its chords are close to it. Every point is a true one.
//!
//! In the window a chord strays no more than `CHORD_GAP`, if the curve does not inflect along it. Outside the window
//! only the rough course is kept.

use super::curve::{BarrierPoint, forgiving};
use crate::numerics::geometry::Rect;
use crate::numerics::roots::root;
use crate::numerics::trace::TraceError;

/// The greatest gap between a chord and the curve, as a fraction of the window's shorter side. It is far less than a
/// line's width, and a quarter of it would double the points.
const CHORD_GAP: f64 = 1e-4;
/// The greatest turn of the normal along a chord in the window, in radians, so that small features look smooth.
const TURN: f64 = 0.05;
/// The same where only the rough course matters. It is well below the right angle at which `chord_gap` fails.
pub const ROUGH_TURN: f64 = 0.5;
/// Far more than `CHORD_GAP` and `TURN` ask of a smooth curve. It stops the halving at a jump.
const MAX_POINTS: usize = 200_000;
/// As a fraction of the window's shorter side. It ends the halving at a cusp, where the normal's turn never shrinks.
const SHORTEST_CHORD: f64 = 1e-7;

/// A point of a curve, with the parameters `at` that produce it.
#[derive(Clone, Copy, Debug)]
pub struct Node<A> {
    pub at: A,
    pub point: BarrierPoint,
}

/// `nodes` and as many points between them as the window needs, with one on each crossing of the window's edge.
///
/// `between(a, b, f)` is the curve's point a fraction f of the way from a to b. The normal must turn by
/// less than a right angle between neighbouring `nodes`, or monotonically.
pub fn sample<A: Copy>(
    nodes: &[Node<A>],
    between: impl Fn(A, A, f64) -> Result<Node<A>, TraceError>,
    window: &Rect,
) -> Result<Vec<Node<A>>, TraceError> {
    let inside = |node: &Node<A>| forgiving(window).contains(node.point.position);
    let mut ahead: Vec<Node<A>> = nodes.iter().rev().copied().collect();
    let Some(mut last) = ahead.pop() else { return Ok(Vec::new()) };
    let mut done = vec![last];
    while let Some(&next) = ahead.last() {
        if done.len() + ahead.len() > nodes.len() + MAX_POINTS {
            return Err(TraceError::Lost(last.point.position.x, last.point.position.y));
        }
        if too_coarse(&last.point, &next.point, window) {
            ahead.push(between(last.at, next.at, 0.5)?);
            continue;
        }
        let [from, to] = [last, next].map(|node| window.depth(node.point.position));
        if inside(&last) != inside(&next) && from.max(to) > 0.0 {
            let depth = |f| between(last.at, next.at, f).map(|node| window.depth(node.point.position));
            let mut crossing = between(last.at, next.at, root(depth, (0.0, from), (1.0, to))?)?;
            crossing.point.position = window.onto_edge(crossing.point.position);
            done.push(crossing);
        }
        done.push(next);
        last = next;
        ahead.pop();
    }
    Ok(done)
}

/// A bound on how far the curve strays from a chord: it stays in the triangle of the chord and the end tangents.
pub fn chord_gap(a: &BarrierPoint, b: &BarrierPoint) -> f64 {
    let chord = b.position - a.position;
    0.5 * chord.dot(&a.normal).abs().max(chord.dot(&b.normal).abs())
}

pub fn too_coarse(a: &BarrierPoint, b: &BarrierPoint, window: &Rect) -> bool {
    let side = window.width().min(window.height());
    let chord = b.position - a.position;
    let turn = (b.normal - a.normal).norm();
    if chord.norm() < SHORTEST_CHORD * side {
        return false;
    }
    let gap = chord_gap(a, b);
    if window.grown(2.0 * gap).crossing(a.position, b.position).is_none() {
        return turn > ROUGH_TURN;
    }
    let cuts_corner = !(window.contains(a.position) || window.contains(b.position))
        && window
            .crossing(a.position, b.position)
            .is_some_and(|(from, to)| (to - from) * chord.norm() > SHORTEST_CHORD * side);
    gap > CHORD_GAP * side || turn > TURN || cuts_corner
}

pub fn points_of<A>(nodes: &[Node<A>]) -> Vec<BarrierPoint> {
    nodes.iter().map(|node| node.point).collect()
}
