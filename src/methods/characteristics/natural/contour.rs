//! Curves on the target's boundary along which a second function is zero.

use crate::methods::characteristics::system::System;
use crate::numerics::geometry::{Point3, fraction_along, hermite};
use crate::numerics::roots::root_between;
use nalgebra::Matrix3;
use std::sync::Arc;

/// The greatest turn of the curve or of the target's normal between two nodes, in radians.
const TURN: f64 = 0.1;
const LONGEST_STEP: f64 = 0.05;
/// A curve that allows no longer step has come to a corner.
const SHORTEST_STEP: f64 = 1e-11;
const MAX_NODES: usize = 5000;
const MAX_CURVES: usize = 64;
/// With two states the curves run along the idle third one, and a short piece is enough.
const FLAT_HALF_LENGTH: f64 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Condition {
    /// h = 0: the boundary of the usable part.
    Usability,
    /// One coordinate has one value.
    Plane(usize, f64),
    /// A corner of the target.
    Kink(usize),
}

impl Condition {
    fn at(self, system: &System, p: Point3) -> (f64, Point3) {
        match self {
            Self::Usability => system.usability(p),
            Self::Plane(axis, value) => (p[axis] - value, Point3::ith(axis, 1.0)),
            Self::Kink(index) => {
                let [value, x, y, z] = system.kinks[index].values(p.as_slice());
                (value, Point3::new(x, y, z))
            }
        }
    }

    /// A tangent of the curve. Its length tells how well the curve is defined, and is zero where two cross.
    fn tangent(self, system: &System, p: Point3) -> Point3 {
        system.clearance(p).1.cross(&self.at(system, p).1)
    }

    /// A point of the curves near a point of the target's boundary.
    pub fn settle(self, system: &System, mut p: Point3) -> Option<Point3> {
        for _ in 0..40 {
            let ((value, slope), normal) = (self.at(system, p), system.clearance(p).1);
            let along = slope - slope.dot(&normal) * normal;
            if value.abs() <= 1e-15 + 1e-14 * slope.norm() {
                return Some(p);
            }
            p = onto_target(system, p - (value / along.norm_squared() * along).cap_magnitude(0.2))?;
        }
        None
    }

    /// The curve's point in the plane through `guess` that is square to `across`.
    fn correct(self, system: &System, guess: Point3, across: Point3) -> Option<Point3> {
        let mut p = guess;
        for _ in 0..10 {
            let ((clearance, normal), (value, slope)) = (system.clearance(p), self.at(system, p));
            let rows = Matrix3::from_columns(&[normal, slope, across]).transpose();
            let step = rows.try_inverse()? * Point3::new(clearance, value, 0.0);
            p -= step;
            if step.norm() < 1e-12 {
                return Some(p);
            }
        }
        None
    }
}

/// A point of the target's boundary near `p`.
pub fn onto_target(system: &System, mut p: Point3) -> Option<Point3> {
    for _ in 0..60 {
        let (clearance, normal) = system.clearance(p);
        p -= clearance.clamp(-0.5, 0.5) * normal;
        if !p.sum().is_finite() || clearance.abs() < 1e-12 {
            return p.sum().is_finite().then_some(p);
        }
    }
    None
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The length of the chords before it.
    pub t: f64,
    pub point: Point3,
    direction: Point3,
    firmness: f64,
}

pub struct Contour {
    system: Arc<System>,
    condition: Condition,
    /// At least two.
    pub nodes: Vec<Node>,
    /// Whether the last node is the first again, but for whole periods.
    pub closed: bool,
}

fn between(a: &Node, b: &Node, fraction: f64) -> Point3 {
    let length = (b.point - a.point).norm();
    hermite([a.point, b.point], [length * a.direction, length * b.direction], fraction)
}

struct Walker<'a> {
    system: &'a System,
    condition: Condition,
    /// How far beyond the ranges to go.
    reach: f64,
}

impl Walker<'_> {
    fn node(&self, point: Point3, onward: Point3) -> Node {
        let tangent = self.condition.tangent(self.system, point);
        Node { t: 0.0, point, direction: tangent.normalize() * tangent.dot(&onward).signum(), firmness: tangent.norm() }
    }

    fn step(&self, from: &Node, length: f64) -> Option<Node> {
        let Self { system, condition, .. } = *self;
        let guess = from.point + length * from.direction;
        let to = self.node(condition.correct(system, guess, from.direction)?, from.direction);
        let turn = (system.clearance(to.point).1 - system.clearance(from.point).1).norm();
        let smooth =
            (to.direction - from.direction).norm() < TURN && turn < TURN && (to.point - guess).norm() < TURN * length;
        // The tangent reverses where two curves cross, but also in a leap between two that only come close.
        let sense = |fraction: f64| condition.tangent(system, between(from, &to, fraction)).dot(&from.direction);
        let joined = || {
            let saddle = onto_target(system, between(from, &to, root_between(sense, 0.0, 1.0)));
            saddle.is_some_and(|p| condition.at(system, p).0.abs() < 1e-9 * length * from.firmness)
        };
        (smooth && to.firmness > 0.05 * from.firmness && (sense(0.0) * sense(1.0) > 0.0 || joined())).then_some(to)
    }

    /// The nodes from `start` on, and whether they come back to it.
    fn walk(&self, start: Node) -> (Vec<Node>, bool) {
        let (mut nodes, mut last, mut length) = (vec![start], start, 0.1 * LONGEST_STEP);
        while length > SHORTEST_STEP && nodes.len() < MAX_NODES && self.system.frame.excess(last.point) < self.reach {
            let Some(next) = self.step(&last, length) else {
                length *= 0.4;
                continue;
            };
            let home = self.system.frame.wrapped(start.point - last.point);
            let ahead = home.dot(&last.direction);
            let arrives = |end: Node| (end.point - last.point - home).norm() < 1e-8;
            if ahead > 0.0 && home.norm() < 1.2 * length && self.step(&last, ahead).is_some_and(arrives) {
                nodes.push(Node { point: last.point + home, ..start });
                return (nodes, true);
            }
            nodes.push(next);
            (last, length) = (next, (1.5 * length).min(LONGEST_STEP));
        }
        (nodes, false)
    }

    fn both_ways(&self, point: Point3) -> (Vec<Node>, bool) {
        let start = self.node(point, self.condition.tangent(self.system, point));
        if self.system.frame.is_flat() && self.condition == Condition::Usability {
            let moved = |by: f64| Node { point: point + by * FLAT_HALF_LENGTH * start.direction, ..start };
            return (vec![moved(-1.0), moved(1.0)], false);
        }
        let (ahead, closed) = self.walk(start);
        let turned = |node: &Node| Node { direction: -node.direction, ..*node };
        let behind = if closed { Vec::new() } else { self.walk(turned(&start)).0 };
        (behind.iter().skip(1).rev().map(turned).chain(ahead).collect(), closed)
    }
}

impl Contour {
    /// All the curves that can be reached from `starts`, which lie on the target's boundary, out to `reach` beyond
    /// the ranges. Also a point where the condition holds but no curve could be followed, if there is one.
    pub fn all(
        system: &Arc<System>,
        condition: Condition,
        starts: &[Point3],
        reach: f64,
    ) -> (Vec<Self>, Option<Point3>) {
        let walker = Walker { system, condition, reach };
        let settled = starts.iter().filter_map(|&start| condition.settle(system, start));
        let mut points: Vec<(Point3, f64)> = settled
            .filter(|&point| system.frame.excess(point) < reach)
            .map(|point| (point, condition.tangent(system, point).norm()))
            .collect();
        points.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut contours, mut stray) = (Vec::<Self>::new(), None);
        for (point, firmness) in points {
            if contours.iter().any(|contour| contour.passes_through(point)) {
                continue;
            }
            let (mut nodes, closed) = if firmness > 1e-6 && contours.len() < MAX_CURVES {
                walker.both_ways(point)
            } else {
                (Vec::new(), false)
            };
            for index in 1..nodes.len() {
                nodes[index].t = nodes[index - 1].t + (nodes[index].point - nodes[index - 1].point).norm();
            }
            if nodes.len() < 2 || nodes.len() >= MAX_NODES {
                stray = stray.or(Some(point));
            }
            if nodes.len() >= 2 {
                contours.push(Self { system: system.clone(), condition, nodes, closed });
            }
        }
        (contours, stray)
    }

    pub fn length(&self) -> f64 {
        self.nodes[self.nodes.len() - 1].t
    }

    fn passes_through(&self, point: Point3) -> bool {
        self.nodes.windows(2).any(|pair| {
            let (offset, chord) = (self.system.frame.wrapped(point - pair[0].point), pair[1].point - pair[0].point);
            let t = pair[0].t + fraction_along(offset, chord) * (pair[1].t - pair[0].t);
            let is_here = |[on, _]: [Point3; 2]| self.system.frame.wrapped(on - point).norm() < 1e-7;
            offset.norm() < 1.1 * chord.norm() + 1e-7 && self.at(t).is_some_and(is_here)
        })
    }

    /// The point at `t`, and its derivative by `t`. A closed curve goes on for ever.
    pub fn at(&self, t: f64) -> Option<[Point3; 2]> {
        let laps = if self.closed { (t / self.length()).floor() } else { 0.0 };
        let (t, last) = (t - laps * self.length(), self.nodes.len() - 1);
        let shift = laps * (self.nodes[last].point - self.nodes[0].point).map(f64::round);
        let index = self.nodes.partition_point(|node| node.t <= t).clamp(1, last);
        let (a, b) = (&self.nodes[index - 1], &self.nodes[index]);
        let (length, across) = (b.t - a.t, (b.point - a.point).normalize());
        let guess = |t: f64| {
            let near = between(a, b, (t - a.t) / length);
            near + (t - a.t - (near - a.point).dot(&across)) * across
        };
        let exact = |t: f64| self.condition.correct(&self.system, guess(t), across);
        if self.condition.tangent(&self.system, guess(t)).norm() > 0.01 * a.firmness.max(b.firmness) {
            let point = exact(t)?;
            let tangent = self.condition.tangent(&self.system, point);
            return Some([point + shift, tangent / tangent.dot(&across)]);
        }
        // Newton's method fails where two curves cross, so six points on either side are interpolated.
        let (spacing, mut point, mut tangent) = (0.05 * length, shift, Point3::zeros());
        for (steps, value, slope) in [(1.0, 0.75, 0.75), (2.0, -0.3, -0.15), (3.0, 0.05, 1.0 / 60.0)] {
            let (before, after) = (exact(t - steps * spacing)?, exact(t + steps * spacing)?);
            point += value * (after + before);
            tangent += slope * (after - before) / spacing;
        }
        Some([point, tangent])
    }
}
