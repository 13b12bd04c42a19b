//! What a solved scenario consists of.

use crate::game::{Player, Station};
use crate::geometry::Rect;
use crate::surface::{Characteristic, Curve, Cut, Kind, Target, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The barrier separates the two zones.
    Closed,
    /// Every piece ends for a known reason, and they enclose nothing.
    Open,
    /// A piece is missing, or there is no method.
    Incomplete,
    Everywhere(Player),
}

impl Verdict {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Open => "open",
            Self::Incomplete => "incomplete",
            Self::Everywhere(Player::Pursuer) => "pursuer-everywhere",
            Self::Everywhere(Player::Evader) => "evader-everywhere",
        }
    }
}

/// A plane of states, inside the window.
#[derive(Clone, Debug)]
pub struct Section {
    pub station: Station,
    pub curves: Vec<Curve>,
    /// `None` if it is not known.
    pub zone: Option<Zone>,
    /// The area of the pursuer's zone outside the capture disc or the target.
    pub area: Option<f64>,
    pub target: Target,
    pub paths: Vec<Characteristic>,
    /// A sentence on what is missing from this section alone.
    pub shortfall: Option<String>,
}

impl Section {
    pub fn new(station: Station, Cut { curves, zone, target, paths }: Cut, area: impl FnOnce(&Zone) -> f64) -> Self {
        Self { station, curves, area: zone.as_ref().map(area), zone, target, paths, shortfall: None }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub barrier: Option<Kind>,
    pub verdict: Verdict,
    /// A sentence that explains the verdict.
    pub reason: String,
    pub landmarks: Vec<(&'static str, f64)>,
    pub window: Rect,
    pub sections: Vec<Section>,
    /// Relative to the scene's size.
    pub estimated_error: f64,
    /// Whether it comes from a grid.
    pub is_approximate: bool,
    /// The part of a closed verdict's reason that a figure must repeat.
    pub caveat: Option<&'static str>,
    pub warnings: Vec<String>,
}

impl Solution {
    /// How many sections the barrier passes through.
    pub fn sections_cut(&self) -> usize {
        self.sections.iter().filter(|section| !section.curves.is_empty()).count()
    }

    pub fn barrier_name(&self) -> &'static str {
        Kind::name_or_none(self.barrier)
    }
}
