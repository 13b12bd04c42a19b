//! The coordinates (a, b, c) in which a game is solved. O is the circle's centre, and d = |PE|.

use super::GridError;
use crate::model::View;
use crate::model::planar::{Planar, Rule, pursuer_in};
use crate::numerics::geometry::{Point, Point3, angle_between, heading, point, turned, unit_or};
use crate::numerics::roots::evenly;
use std::f64::consts::PI;

/// Of each coordinate, with whether it is periodic.
pub type Ranges = Vec<([f64; 2], bool)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Chart {
    /// A custom game's own states.
    States,
    /// (x, y₁, y₂): P is at (0, y₁) and E at (x, y₂).
    Line,
    /// (ln(d/l), ξ, η), where (ξ, η) is OE in a frame whose first axis is along PE. It holds the capture radius.
    Centred(f64),
    /// (ln(d/l), θ, r), with OE in polar form. It resolves a thin zone along the circle, but cannot hold O.
    Polar(f64),
}

impl Chart {
    /// A chart, and ranges that hold the sections and the play that starts in them.
    pub fn choose(game: &Planar, View { planes, window }: &View) -> Result<(Self, Ranges), GridError> {
        let l = Some(game.l).filter(|&l| l > 0.0).ok_or(GridError::NoRadius)?;
        let evaders = evenly(0.0, 1.0, 40).flat_map(|x| evenly(0.0, 1.0, 40).map(move |y| point(x, y)));
        let evaders = evaders.map(|f| window.at(f));
        let evaders: Vec<Point> = evaders.filter(|&at| game.boundary.depth(at) > -0.04 * window.size()).collect();
        let pairs = || planes.iter().map(pursuer_in).flat_map(|p| evaders.iter().map(move |&e| (p, e)));
        let most = |least: f64, f: &dyn Fn(Point, Point) -> f64| pairs().map(|(p, e)| f(p, e)).fold(least, f64::max);
        if game.boundary.outline().is_none() {
            let (across, top) = (most(1.4 * l, &|p, e| (e.x - p.x).abs()), most(1.5 * l, &|_, e| e.y));
            return Ok((
                Self::Line,
                [[-across, across], [0.0, most(top, &|p, _| p.y)], [0.0, top]].map(|range| (range, false)).into(),
            ));
        }
        let radius = game.boundary.radius().ok_or(GridError::Shape)?;
        let (wall, is_lifeline) = (radius.abs(), game.rule == Rule::Lifeline);
        let apart = most(3.0 * l + if is_lifeline { 2.0 * wall } else { 0.0 }, &|p, e| (e - p).norm());
        let (spacing, depth) = (([0.0, (apart / l).ln()], false), most(3.0 * l, &|_, e| game.boundary.depth(e)));
        Ok(match radius > 0.0 {
            true if is_lifeline || depth > 0.7 * wall => {
                (Self::Centred(l), vec![spacing, ([-wall, wall], false), ([-wall, wall], false)])
            }
            true => (Self::Polar(l), vec![spacing, ([-PI, PI], true), ([wall - depth, wall], false)]),
            false => (Self::Polar(l), vec![spacing, ([-PI, PI], true), ([wall, wall + depth], false)]),
        })
    }

    /// The three rates, the clearance from capture, and E's depth. P's velocity is p and E's is w·e, both in the
    /// frame of PE on a circle. R is negative if the arena is outside.
    pub(super) fn formulas(self) -> [String; 5] {
        const TURN: &str = "(w*e2 - p2)/(l*exp(a))";
        let (spacing, clearance) = ("(w*e1 - p1)/(l*exp(a))", "l*(exp(a) - 1)");
        match self {
            Self::States | Self::Line => ["w*e1 - p1", "p2", "w*e2", "hypot(a, b - c) - l", "c"],
            Self::Centred(_) => [spacing, "w*e1 + c*TURN", "w*e2 - b*TURN", clearance, "R - hypot(b, c)"],
            // The spare cells may reach past O, where θ must still turn at a finite rate.
            Self::Polar(_) => [
                spacing,
                "w*(e2*cos(b) - e1*sin(b))/max(c, abs(R)/5) - TURN",
                "w*(e1*cos(b) + e2*sin(b))",
                clearance,
                "R - c*R/abs(R)",
            ],
        }
        .map(|text| text.replace("TURN", TURN))
    }

    /// Of a state as `classify` reads it.
    pub fn coordinates(self, state: &[f64]) -> Point3 {
        let at = |index: usize| state.get(index).copied().unwrap_or(0.0);
        let (evader, offset) = (point(at(2), at(3)), point(at(2) - at(0), at(3) - at(1)));
        let (along, spacing) = (unit_or(offset, Point::x()), |l: f64| (offset.norm() / l).max(1e-9).ln());
        match self {
            Self::States => Point3::new(at(0), at(1), at(2)),
            Self::Line => Point3::new(offset.x, at(1), at(3)),
            Self::Centred(l) => Point3::new(spacing(l), along.dot(&evader), along.perp(&evader)),
            Self::Polar(l) => Point3::new(spacing(l), angle_between(along, evader), evader.norm()),
        }
    }

    /// A state with these coordinates. On a circle P is put on the y axis.
    pub fn state(self, at: Point3) -> Vec<f64> {
        let (l, evader) = match self {
            Self::States => return at.as_slice().to_vec(),
            Self::Line => return vec![0.0, at.y, at.x, at.z],
            Self::Centred(l) => (l, at.yz()),
            Self::Polar(l) => (l, at.z * heading(at.y)),
        };
        let pursuer = evader - point(l * at.x.exp(), 0.0);
        let evader = turned(evader, angle_between(pursuer, Point::y()));
        vec![0.0, pursuer.norm(), evader.x, evader.y]
    }

    /// The length of a small offset at a point.
    pub fn length(self, at: Point3, offset: Point3) -> f64 {
        let scale = match self {
            Self::States | Self::Line => Point3::repeat(1.0),
            Self::Centred(l) => Point3::new(l * at.x.exp(), 1.0, 1.0),
            Self::Polar(l) => Point3::new(l * at.x.exp(), l * at.x.exp(), 1.0),
        };
        offset.component_mul(&scale).norm()
    }

    /// `None` for a custom game.
    pub const fn names(self) -> Option<[&'static str; 3]> {
        match self {
            Self::States => None,
            Self::Line => Some(["x", "y1", "y2"]),
            Self::Centred(_) => Some(["ln(d/l)", "xi", "eta"]),
            Self::Polar(_) => Some(["ln(d/l)", "theta", "r"]),
        }
    }
}
