//! Follows the curves of a [`Locus`] by pseudo-arclength continuation: a step along the tangent, then Newton's method.
//!
//! Every point handed out is a root to rounding. A curve stops at a corner, and goes straight on where two cross. Only
//! curves that can be reached from the given starts are found.

use super::locus::{Locus, Unknowns};
use crate::methods::characteristics::sets::least_step;
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::{fraction_along, hermite};
use crate::numerics::roots::root_between;
use nalgebra::Matrix3;
use std::sync::Arc;

/// The greatest turn of the curve or of the costate between two nodes, in radians.
const TURN: f64 = 0.1;
const LONGEST_STEP: f64 = 0.05;
/// Steps shrink to this near another face, so a part of a set that is any wider is not stepped over.
const FINEST_FEATURE: f64 = 3e-3;
/// A curve that allows no longer step has come to a corner.
const SHORTEST_STEP: f64 = 1e-11;
const MAX_NODES: usize = 5000;
const MAX_CURVES: usize = 64;
/// Newton's method is quadratic, so after a step this small only rounding is left.
const LAST_STEP: f64 = 1e-12;
/// With a shorter tangent than this, the roots near a point are no regular curve.
const LEAST_FIRMNESS: f64 = 1e-6;
/// Two roots this close are one.
const SAME_POINT: f64 = 1e-7;

/// A locus in a game.
#[derive(Clone, Copy)]
struct Equations<'a> {
    system: &'a System,
    locus: Locus,
}

impl Equations<'_> {
    /// The cross product of the three gradients. Its length, the firmness, is zero where two curves cross.
    fn tangent(self, y: Unknowns) -> Unknowns {
        let rows = self.locus.equations(self.system, &y);
        let minor = |left_out: usize| Matrix3::from_fn(|row, at| rows[row].1[at + usize::from(at >= left_out)]);
        Unknowns::from_fn(|axis, _| minor(axis).determinant() * if axis % 2 == 0 { 1.0 } else { -1.0 })
    }

    /// A point near `y` where the first two equations hold, with the third's residual and gradient.
    fn onto_carrier(self, mut y: Unknowns) -> Option<(Unknowns, [(f64, Unknowns); 3])> {
        for _ in 0..30 {
            let rows = self.locus.equations(self.system, &y);
            let step = least_step([rows[0], rows[1]]);
            if step.norm() < 0.01 * LAST_STEP {
                return Some((y, rows));
            }
            y += Some(step.cap_magnitude(0.5)).filter(|step| step.sum().is_finite())?;
        }
        None
    }

    /// A root near `y`.
    fn settle(self, mut y: Unknowns) -> Option<Unknowns> {
        for _ in 0..40 {
            let (on, rows) = self.onto_carrier(y)?;
            if rows[2].0.abs() <= 1e-15 + 1e-14 * rows[2].1.norm() {
                return Some(on);
            }
            y = on + least_step(rows).cap_magnitude(0.2);
        }
        None
    }

    /// The root in the plane through `guess` that is square to `across`.
    fn correct(self, guess: Unknowns, across: Unknowns) -> Option<Unknowns> {
        let mut y = guess;
        for _ in 0..10 {
            let step = least_step(self.locus.equations(self.system, &y).into_iter().chain([(0.0, across)]));
            y += step;
            if step.norm() < LAST_STEP {
                return Some(y);
            }
        }
        None
    }

    fn node(self, point: Unknowns, onward: Unknowns) -> Node {
        let tangent = self.tangent(point);
        Node { t: 0.0, point, direction: tangent.normalize() * tangent.dot(&onward).signum(), firmness: tangent.norm() }
    }

    fn step(self, from: &Node, length: f64) -> Option<Node> {
        let guess = from.point + length * from.direction;
        let to = self.node(self.correct(guess, from.direction)?, from.direction);
        let turn = (self.locus.costate(self.system, &to.point) - self.locus.costate(self.system, &from.point)).norm();
        let smooth =
            (to.direction - from.direction).norm() < TURN && turn < TURN && (to.point - guess).norm() < TURN * length;
        // The tangent reverses where two curves cross, but also in a leap between two that only come close.
        let sense = |fraction: f64| self.tangent(between(from, &to, fraction)).dot(&from.direction);
        let joined = || {
            let saddle = self.onto_carrier(between(from, &to, root_between(sense, 0.0, 1.0)));
            saddle.is_some_and(|(_, rows)| rows[2].0.abs() < 1e-9 * length * from.firmness)
        };
        (smooth && to.firmness > 0.05 * from.firmness && (sense(0.0) * sense(1.0) > 0.0 || joined())).then_some(to)
    }

    fn longest_step(self, from: &Node) -> f64 {
        let (at, own) = (self.locus.place(&from.point), self.locus.faces());
        let others =
            self.system.sets.faces.iter().enumerate().filter(|(index, _)| own.len() < 3 && !own.contains(index));
        others.map(|(_, face)| face.clearance(at).0.abs()).fold(LONGEST_STEP, f64::min).max(FINEST_FEATURE)
    }

    /// The nodes from `start` on, and whether they come back to it.
    fn walk(self, start: Node, reach: f64) -> (Vec<Node>, bool) {
        let (mut nodes, mut last, mut length) = (vec![start], start, FINEST_FEATURE);
        while length > SHORTEST_STEP && nodes.len() < MAX_NODES && self.locus.is_within(self.system, &last.point, reach)
        {
            let Some(next) = self.step(&last, length) else {
                length *= 0.4;
                continue;
            };
            let home = self.locus.wrapped(self.system, start.point - last.point);
            let ahead = home.dot(&last.direction);
            let arrives = |end: Node| (end.point - last.point - home).norm() < 0.1 * SAME_POINT;
            if ahead > 0.0 && home.norm() < 1.2 * length && self.step(&last, ahead).is_some_and(arrives) {
                nodes.push(Node { point: last.point + home, ..start });
                return (nodes, true);
            }
            nodes.push(next);
            (last, length) = (next, (1.5 * length).min(self.longest_step(&next)));
        }
        (nodes, false)
    }

    fn both_ways(self, point: Unknowns, reach: f64) -> (Vec<Node>, bool) {
        let start = self.node(point, self.tangent(point));
        let (ahead, closed) = self.walk(start, reach);
        let turned = |node: &Node| Node { direction: -node.direction, ..*node };
        let behind = if closed { Vec::new() } else { self.walk(turned(&start), reach).0 };
        (behind.iter().skip(1).rev().map(turned).chain(ahead).collect(), closed)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The length of the chords before it.
    pub t: f64,
    pub point: Unknowns,
    direction: Unknowns,
    firmness: f64,
}

pub struct Contour {
    system: Arc<System>,
    pub locus: Locus,
    /// At least two.
    pub nodes: Vec<Node>,
    /// Whether the last node is the first again, but for whole periods.
    pub closed: bool,
}

fn between(a: &Node, b: &Node, fraction: f64) -> Unknowns {
    let length = (b.point - a.point).norm();
    hermite([a.point, b.point], [length * a.direction, length * b.direction], fraction)
}

impl Contour {
    /// All the curves that can be reached from `starts`, out to `reach` beyond the ranges. Also the roots from which
    /// no curve could be followed.
    pub fn all(
        system: &Arc<System>,
        locus: Locus,
        starts: impl Iterator<Item = Unknowns>,
        reach: f64,
    ) -> (Vec<Self>, Vec<Unknowns>) {
        let equations = Equations { system, locus };
        let roots = starts.filter_map(|start| equations.settle(start)).filter(|y| locus.is_within(system, y, reach));
        let mut roots: Vec<(Unknowns, f64)> = roots.map(|y| (y, equations.tangent(y).norm())).collect();
        roots.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut contours, mut strays) = (Vec::<Self>::new(), Vec::new());
        for (point, firmness) in roots {
            if contours.iter().any(|contour| contour.find(point).is_some()) {
                continue;
            }
            let is_regular = firmness > LEAST_FIRMNESS && contours.len() < MAX_CURVES;
            let (mut nodes, closed) = if is_regular { equations.both_ways(point, reach) } else { (Vec::new(), false) };
            for index in 1..nodes.len() {
                nodes[index].t = nodes[index - 1].t + (nodes[index].point - nodes[index - 1].point).norm();
            }
            if nodes.len() < 2 || nodes.len() >= MAX_NODES {
                strays.push(point);
            }
            if nodes.len() >= 2 {
                contours.push(Self { system: system.clone(), locus, nodes, closed });
            }
        }
        (contours, strays)
    }

    pub fn length(&self) -> f64 {
        self.nodes[self.nodes.len() - 1].t
    }

    /// The `t` at which it passes through a point, if it does.
    pub fn find(&self, point: Unknowns) -> Option<f64> {
        let from = |on: Unknowns| self.locus.wrapped(&self.system, point - on);
        self.nodes.array_windows().find_map(|[a, b]| {
            let (offset, chord) = (from(a.point), b.point - a.point);
            let t = a.t + fraction_along(offset, chord) * (b.t - a.t);
            let is_near = offset.norm() < 1.1 * chord.norm() + SAME_POINT;
            (is_near && self.at(t).is_some_and(|[on, _]| from(on).norm() < SAME_POINT)).then_some(t)
        })
    }

    /// The point at `t`, and its derivative by `t`. A closed curve goes on for ever.
    pub fn at(&self, t: f64) -> Option<[Unknowns; 2]> {
        let equations = Equations { system: &self.system, locus: self.locus };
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
        let exact = |t: f64| equations.correct(guess(t), across);
        if equations.tangent(guess(t)).norm() > 0.01 * a.firmness.max(b.firmness) {
            let point = exact(t)?;
            let tangent = equations.tangent(point);
            return Some([point + shift, tangent / tangent.dot(&across)]);
        }
        // Newton's method fails where two curves cross, so six points on either side are interpolated.
        let (spacing, mut point, mut tangent) = (0.05 * length, shift, Unknowns::zeros());
        for (steps, value, slope) in [(1.0, 0.75, 0.75), (2.0, -0.3, -0.15), (3.0, 0.05, 1.0 / 60.0)] {
            let (before, after) = (exact(t - steps * spacing)?, exact(t + steps * spacing)?);
            point += value * (after + before);
            tangent += slope * (after - before) / spacing;
        }
        Some([point, tangent])
    }
}
