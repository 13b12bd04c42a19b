//! The border of a set of cells, as loops of edges that have the set on their left.

use super::candidate::{Candidate, Origin};
use super::cells::{Cells, Stretch, Trapezoid, Wall};
use super::motion::Frame;
use super::piece::TOUCHING;
use super::sets::Ground;
use super::spline::Knot;
use crate::numerics::geometry::{Point, angle_between};
use std::f64::consts::PI;

/// An edge shorter than this is what rounding leaves where three curves meet in a point.
const SHORTEST_EDGE: f64 = 10.0 * TOUCHING;
/// Edges whose ends are this near may follow one another. Curves that part at a tangent are one over a far greater length.
const JOINED: f64 = 100.0 * TOUCHING;
/// In radians. A turn less than this is no corner, and one this near to a half turn is a cusp.
pub const SMOOTH: f64 = 1e-6;
/// The side of a cusp is sought from this many halvings of an edge's length outwards.
const PARTING_HALVINGS: i32 = 20;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    /// Its parameter runs along the border.
    pub stretch: Stretch,
    /// On its left and on its right.
    pub grounds: [Ground; 2],
    /// The cell on its right, at its start and at its end.
    pub beyond: [usize; 2],
}

impl Stretch {
    pub const fn reversed(self) -> Self {
        Self { s: [self.s[1], self.s[0]], ..self }
    }

    /// Whether the curve's own normal is on the right.
    pub fn faces_right(&self, curves: &[Candidate]) -> bool {
        (self.s[1] - self.s[0]) * curves[self.curve].spline.hand > 0.0
    }

    /// A knot of the curve, moved to where this stretch is, and with its normal on the right.
    pub fn placed(&self, curves: &[Candidate], mut knot: Knot) -> Knot {
        knot.z += self.shift.push(if self.faces_right(curves) { 0.0 } else { PI }).push(0.0);
        knot
    }

    pub fn at(&self, curves: &[Candidate], s: f64) -> Knot {
        self.placed(curves, curves[self.curve].spline.at(s))
    }

    pub fn ends(&self, curves: &[Candidate]) -> [Knot; 2] {
        self.s.map(|s| self.at(curves, s))
    }

    pub fn middle(&self, curves: &[Candidate]) -> Knot {
        self.at(curves, 0.5 * (self.s[0] + self.s[1]))
    }

    pub fn knots(&self, curves: &[Candidate]) -> Vec<Knot> {
        curves[self.curve]
            .spline
            .stretch(self.s[0], self.s[1])
            .into_iter()
            .map(|knot| self.placed(curves, knot))
            .collect()
    }
}

impl Edge {
    /// Whether play goes on at both sides of it.
    pub fn is_barrier(&self) -> bool {
        self.grounds == [Ground::Play; 2]
    }

    /// Whether it lies on the cut of a periodic state, which is no border.
    pub fn is_seam(&self, curves: &[Candidate], frame: &Frame) -> bool {
        self.grounds[1] == Ground::Outside && frame.periodic[self.stretch.middle(curves).normal().iamax()]
    }

    /// The angle by which the border turns left from this edge to the next. At a cusp, the side that the next lies on decides.
    pub fn turn(&self, next: &Self, curves: &[Candidate]) -> f64 {
        let (end, start) = (self.stretch.ends(curves)[1], next.stretch.ends(curves)[0]);
        let turn = angle_between(end.normal(), start.normal());
        if turn.abs() < PI - SMOOTH { turn } else { -PI.copysign(self.parting(next, curves)) }
    }

    /// How far to the right of this edge the next lies, where the two have just parted after a cusp. Curvatures cannot
    /// tell: two curves may close in on each other so fast that both are straight but for rounding.
    fn parting(&self, next: &Self, curves: &[Candidate]) -> f64 {
        let (own, [from, to]) = (self.stretch, next.stretch.s);
        let (mut s, mut offset) = (own.s[1], 0.0);
        for halvings in (1..=PARTING_HALVINGS).rev() {
            let at = next.stretch.at(curves, from + (to - from) * 0.5f64.powi(halvings)).position();
            let foot = own.placed(curves, curves[own.curve].spline.foot(at - own.shift, s, own.s));
            (s, offset) = (foot.s, (at - foot.position()).dot(&foot.normal()));
            if offset.abs() > SHORTEST_EDGE || s == own.s[0] {
                break;
            }
        }
        offset
    }

    /// Whether the next edge only goes on along the same curve.
    fn runs_into(&self, next: &Self) -> bool {
        let (own, other) = (self.stretch, next.stretch);
        (own.curve, own.shift, self.grounds) == (other.curve, other.shift, next.grounds)
            && (own.s[1] - other.s[0]).abs() <= JOINED
            && (own.s[1] > own.s[0]) == (other.s[1] > other.s[0])
    }
}

/// The edge along a wall that has the set on one side. Of curves that coincide, the one that explains the border is taken.
fn edge(cells: &Cells, curves: &[Candidate], wall: &Wall, is_above: bool) -> Option<Edge> {
    let [below, above] = cells.sides(wall);
    let [inner, outer] = if is_above { [above, below] } else { [below, above] };
    let grounds = [inner.ground, outer.ground];
    let rank = |stretch: &Stretch| {
        let origin = curves[stretch.curve].origin;
        let is_apt = match grounds {
            [Ground::Play, Ground::Play] => origin.is_semipermeable() && stretch.faces_right(curves),
            _ => matches!(origin, Origin::Face(_)) != grounds.contains(&Ground::Outside) && !origin.is_semipermeable(),
        };
        (!is_apt, stretch.curve, stretch.s[0].to_bits())
    };
    let stretch =
        cells.stretches(wall).map(|stretch| if is_above { stretch } else { stretch.reversed() }).min_by_key(rank)?;
    Some(Edge { stretch, grounds, beyond: [outer.cell; 2] })
}

/// The loops round the trapezoids that are `inside`. Where the set touches itself, each loop keeps to one part of the rest.
pub fn loops(cells: &Cells, curves: &[Candidate], inside: impl Fn(&Trapezoid) -> bool) -> Vec<Vec<Edge>> {
    let on_border = |wall: &Wall| match cells.sides(wall).map(&inside) {
        [below, above] if below != above => edge(cells, curves, wall, above),
        _ => None,
    };
    let mut short: Vec<Edge> = cells.walls.iter().filter_map(on_border).collect();
    let key = |Edge { stretch: Stretch { curve, shift, s }, .. }: &Edge| {
        ((*curve, shift.x as i64, shift.y as i64, s[1] > s[0]), s[0] * (s[1] - s[0]).signum())
    };
    short.sort_by(|a, b| key(a).0.cmp(&key(b).0).then(key(a).1.total_cmp(&key(b).1)));
    let merged = short.chunk_by(Edge::runs_into).map(|run| {
        let (first, last) = (run[0], run[run.len() - 1]);
        let stretch = Stretch { s: [first.stretch.s[0], last.stretch.s[1]], ..first.stretch };
        Edge { stretch, beyond: [first.beyond[0], last.beyond[1]], ..first }
    });
    let tips = |edge: &Edge| edge.stretch.ends(curves).map(|knot| knot.position());
    let is_real = |(edge, [from, to]): &(Edge, [Point; 2])| {
        (to - from).norm().max((edge.stretch.middle(curves).position() - from).norm()) > SHORTEST_EDGE
    };
    let mut waiting: Vec<(Edge, [Point; 2])> = merged.map(|edge| (edge, tips(&edge))).filter(is_real).collect();
    waiting.reverse();

    let mut loops = Vec::new();
    while let Some(first) = waiting.pop() {
        // The first edge waits at the end, and the loop is whole when it is chosen again.
        let (mut chain, mut last) = (vec![first.0], first);
        waiting.push(first);
        loop {
            let turn = |index: usize| last.0.turn(&waiting[index].0, curves);
            let nearest =
                waiting.iter().map(|(_, [start, _])| (start - last.1[1]).norm()).fold(f64::MAX, f64::min).max(JOINED);
            let near = (0..waiting.len()).filter(|&index| (waiting[index].1[0] - last.1[1]).norm() <= nearest);
            let next = near.min_by(|&a, &b| turn(a).total_cmp(&turn(b))).unwrap_or(waiting.len() - 1);
            let is_whole = next + 1 == waiting.len();
            last = waiting.remove(next);
            if is_whole {
                break;
            }
            chain.push(last.0);
        }
        loops.push(chain);
    }
    loops
}
