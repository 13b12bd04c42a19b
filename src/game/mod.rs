//! States the games: Hamiltonians, modes, seeds and events. Knows nothing of integrators or files.
//!
//! The pursuer P has speed 1 and the evader E has speed w. Capture is |PE| < l. The arena's boundary is L.

pub mod boundary;
pub mod critical;
pub mod deadline;
pub mod lifeline;
pub mod motion;
mod regime;

pub use boundary::Boundary;
pub use regime::{RUNS_AWAY, Regime};

use crate::geometry::Point;

/// What reaching L means for the evader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// E wins by reaching L before capture.
    Lifeline,
    /// E loses by crossing L, and wins by surviving for ever.
    Deadline,
}

impl Rule {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Lifeline => "lifeline",
            Self::Deadline => "deadline",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Pursuer,
    Evader,
}

impl Player {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pursuer => "pursuer",
            Self::Evader => "evader",
        }
    }
}

/// A game of two players in simple motion in the plane.
#[derive(Clone, Debug)]
pub struct Planar {
    /// The evader's speed over the pursuer's.
    pub w: f64,
    /// The capture radius.
    pub l: f64,
    pub rule: Rule,
    pub boundary: Boundary,
}

impl Planar {
    /// Why the pursuer may not start here, if it may not.
    pub fn objection_to_pursuer(&self, pursuer: Point) -> Option<&'static str> {
        let Some(outline) = self.boundary.outline() else {
            return (pursuer.y < 0.0).then_some("the arena is above the line y = 0, so the pursuer needs y ≥ 0");
        };
        let outside = self.rule == Rule::Deadline && self.boundary.depth(pursuer) < -1e-14 * outline.bounds.size();
        outside.then_some("a pursuer must start on the evader's side of a deadline; move it, or change boundary.arena")
    }
}

/// Why a characteristic ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It meets its mirror image.
    Ridge,
    /// E reaches L.
    Boundary,
    /// The sheet turns back on itself.
    Fold,
    /// It leaves the part of the state space that is shown.
    Window,
}

impl Event {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ridge => "ridge",
            Self::Boundary => "boundary",
            Self::Fold => "fold",
            Self::Window => "window",
        }
    }
}
