//! What a solved scenario consists of.

use crate::game::Player;
use crate::geometry::{Point, Rect};
use crate::surface::{Characteristic, Curve, Kind, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The barrier separates the two zones.
    Closed,
    /// A piece is missing, or there is no method.
    Incomplete,
    Everywhere(Player),
}

impl Verdict {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Incomplete => "incomplete",
            Self::Everywhere(Player::Pursuer) => "pursuer-everywhere",
            Self::Everywhere(Player::Evader) => "evader-everywhere",
        }
    }
}

/// Where the evader may start, for one position of the pursuer, inside the window.
#[derive(Clone, Debug)]
pub struct Section {
    pub pursuer: Point,
    pub curves: Vec<Curve>,
    /// `None` if it is not known.
    pub zone: Option<Zone>,
    /// The area of the pursuer's zone outside the capture disc.
    pub area: Option<f64>,
    pub paths: Vec<Characteristic>,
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
