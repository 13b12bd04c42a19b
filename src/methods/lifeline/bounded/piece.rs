//! The families of seeds on a bounded lifeline: one along each edge, and a fan at each corner or end.
//!
//! A seed is a goal with L's normal there. Every seed that gives a path is listed, whether or not another beats it.

use crate::methods::lifeline::aim::Aim;
use crate::model::planar::boundary::{Edge, Outline};
use crate::numerics::geometry::{Point, angle_between, left_of, turned, unit_or};
use crate::numerics::roots::{evenly, root_between};
use crate::solution::End;
use std::f64::consts::PI;

/// In radians. A smaller turn between edges is the rounding of their tangents, and gets no fan.
const LEAST_CORNER: f64 = 1e-12;
/// The most that L's normal turns between a fan's knots, in radians: well below the right angle that sampling allows.
const FAN_STEP: f64 = 0.5;
/// At equal speeds, an approach whose cosine with L's normal is below this runs along L but for rounding.
const PARALLEL: f64 = 1e-13;

/// Its parameter runs from 0 to 1 with the evader's side of L on the left.
#[derive(Clone, Copy, Debug)]
pub enum Piece {
    Along(Edge),
    /// L's normal swings clockwise from `inward` through `turn`, which is negative.
    Fan {
        corner: Point,
        inward: Point,
        turn: f64,
    },
}

/// A range of a piece's parameter in which the seeds give paths.
pub struct Live {
    /// In order, ends included.
    pub knots: Vec<f64>,
    pub ends: [End; 2],
}

impl Piece {
    /// In order round L. If the evader may be on either side, they go out along one and back along the other.
    pub fn all(outline: &Outline) -> Vec<Self> {
        let (out, back) = (outline.edges.clone(), outline.edges.iter().rev().map(Edge::reversed).collect());
        let rounds = match (outline.arena, outline.closed) {
            (Some(_), _) => vec![out],
            (None, true) => vec![out, back],
            (None, false) => vec![[out, back].concat()],
        };
        let mut pieces = Vec::new();
        for (edge, next) in rounds.iter().flat_map(|round| round.iter().zip(round.iter().cycle().skip(1))) {
            pieces.push(Self::Along(*edge));
            // An end of L is a full reversal, whose angle has no sign of its own.
            let turn = if next.tangents[0] == -edge.tangents[1] {
                -PI
            } else {
                angle_between(edge.tangents[1], next.tangents[0])
            };
            if turn < -LEAST_CORNER {
                pieces.push(Self::Fan { corner: edge.ends[1], inward: left_of(edge.tangents[1]), turn });
            }
        }
        pieces
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Along(_) => "edge",
            Self::Fan { .. } => "fan",
        }
    }

    /// The goal, and L's normal there on the evader's side.
    pub fn seed(&self, outline: &Outline, at: f64) -> (Point, Point) {
        match *self {
            Self::Along(edge) => {
                let (goal, tangent) = edge.at(outline.track.as_ref(), at);
                (goal, left_of(tangent))
            }
            Self::Fan { corner, inward, turn } => (corner, turned(inward, at * turn)),
        }
    }

    /// Parameters between which the distance from P is monotonic, and the evader's heading turns one way by little.
    fn knots(&self, aim: &Aim, outline: &Outline) -> Vec<f64> {
        let Self::Fan { turn, .. } = self else {
            let receding = |at: f64| {
                let (goal, inward) = self.seed(outline, at);
                (goal - aim.pursuer).perp(&inward)
            };
            let foot = (receding(0.0) * receding(1.0) < 0.0).then(|| root_between(receding, 0.0, 1.0));
            return [0.0].into_iter().chain(foot).chain([1.0]).collect();
        };
        evenly(0.0, 1.0, (-turn / FAN_STEP).ceil() as usize).collect()
    }

    /// How far the goal is outside the capture disc.
    fn clear_of_disc(&self, aim: &Aim, outline: &Outline, at: f64) -> f64 {
        (self.seed(outline, at).0 - aim.pursuer).norm() - aim.l
    }

    pub fn capture_crossings(&self, aim: &Aim, outline: &Outline) -> Vec<f64> {
        roots(&self.knots(aim, outline), |at| self.clear_of_disc(aim, outline, at))
    }

    /// A goal in the capture disc seeds nothing. Nor at equal speeds does one that P approaches from E's side,
    /// since the players would run in parallel. Both limits put E on the capture circle.
    pub fn live(&self, aim: &Aim, outline: &Outline) -> Vec<Live> {
        let from_behind = |at: f64| {
            let (goal, inward) = self.seed(outline, at);
            if aim.w < 1.0 { 1.0 } else { unit_or(goal - aim.pursuer, inward).dot(&inward) - PARALLEL }
        };
        let mut knots = self.knots(aim, outline);
        knots.extend([self.capture_crossings(aim, outline), roots(&knots, from_behind)].concat());
        knots.sort_by(f64::total_cmp);
        knots.dedup();
        let mut ranges: Vec<Live> = Vec::new();
        for pair in knots.windows(2) {
            let middle = 0.5 * (pair[0] + pair[1]);
            if self.clear_of_disc(aim, outline, middle) <= 0.0 || from_behind(middle) <= 0.0 {
                continue;
            }
            let ends = [pair[0] == 0.0, pair[1] == 1.0].map(|whole| if whole { End::Seam } else { End::Capture });
            match ranges.last_mut() {
                Some(range) if range.knots.last() == Some(&pair[0]) => {
                    range.knots.push(pair[1]);
                    range.ends[1] = ends[1];
                }
                _ => ranges.push(Live { knots: pair.to_vec(), ends }),
            }
        }
        ranges
    }
}

/// A root in each interval over which `f` changes sign.
fn roots(knots: &[f64], f: impl Fn(f64) -> f64) -> Vec<f64> {
    let changes = knots.windows(2).filter(|pair| (f(pair[0]) < 0.0) != (f(pair[1]) < 0.0));
    changes.map(|pair| root_between(&f, pair[0], pair[1])).collect()
}
