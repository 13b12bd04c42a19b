//! States the games: Hamiltonians, modes, seeds and events. Knows nothing of integrators or files.
//!
//! In a planar game the pursuer P has speed 1 and the evader E has speed w. Capture is |PE| < l. The arena's boundary is L.

pub mod boundary;
pub mod critical;
pub mod custom;
pub mod deadline;
pub mod lifeline;
pub mod motion;
mod regime;
mod station;

pub use boundary::Boundary;
pub use custom::Custom;
pub use regime::{RUNS_AWAY, Regime};
pub use station::{Slice, Station};

use crate::geometry::Point;

#[derive(Clone, Debug)]
pub enum Game {
    Planar(Planar),
    Custom(std::sync::Arc<Custom>),
}

impl Game {
    pub fn state_names(&self) -> Vec<&str> {
        match self {
            Self::Planar(_) => vec!["pursuer_x", "pursuer_y", "evader_x", "evader_y"],
            Self::Custom(game) => game.state_names(),
        }
    }

    /// A state in words.
    pub fn spell(&self, state: &[f64]) -> String {
        let at = |index: usize| crate::spelling::short(state[index], 4);
        self.custom()
            .map_or_else(|| format!("P = ({}, {}), E = ({}, {})", at(0), at(1), at(2), at(3)), |game| game.spell(state))
    }

    pub const fn planar(&self) -> Option<&Planar> {
        if let Self::Planar(game) = self { Some(game) } else { None }
    }

    pub fn custom(&self) -> Option<&Custom> {
        if let Self::Custom(game) = self { Some(game) } else { None }
    }

    /// What a section holds fixed, as a key of `[sections]` and its value. `None` if it holds nothing.
    pub fn station_entry(&self, station: &Station) -> Option<(&str, Vec<f64>)> {
        match station {
            Station::Pursuer(at) => Some(("pursuer", vec![at.x, at.y])),
            Station::Slice(slice) => Some((&self.custom()?.states.get(slice.axis)?.name, vec![slice.value])),
        }
    }

    /// Why no section can be cut there, if none can.
    pub fn objection_to(&self, station: &Station) -> Option<&'static str> {
        self.planar()?.objection_to_pursuer(station.pursuer()?)
    }
}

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
