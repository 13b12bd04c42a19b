//! What a solved scenario consists of.

use crate::game::{Planar, Player, Regime, Rule};
use crate::geometry::{Point, Rect};
use crate::surface::{Curve, Kind, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The barrier separates the two zones.
    Closed,
    Everywhere(Player),
}

impl Verdict {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Closed => "closed",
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
    pub zone: Zone,
    /// The area of the pursuer's zone outside the capture disc.
    pub area: f64,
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
    pub fn barrier_name(&self) -> &'static str {
        Kind::name_or_none(self.barrier)
    }
}

pub(super) fn judge(game: &Planar) -> (Option<Kind>, Verdict, String) {
    let closed = |kind, reason: &str| (Some(kind), Verdict::Closed, reason.to_owned());
    match (game.regime(), game.rule) {
        (Regime::Trivial(winner, reason), _) => (None, Verdict::Everywhere(winner), reason.to_owned()),
        (Regime::Artificial, _) => {
            closed(Kind::Artificial, "The evader is slower, and wins only from between the barrier and the lifeline.")
        }
        (Regime::Envelope, _) => closed(
            Kind::Envelope,
            "The evader is faster, and loses only where it is hemmed in between the capture disc and the deadline.",
        ),
        (Regime::Static, Rule::Lifeline) => {
            closed(Kind::Static, "The speeds are equal, so the pursuer wins only while its disc bars the evader's way.")
        }
        (Regime::Static, Rule::Deadline) => {
            closed(Kind::Static, "The speeds are equal, so the pursuer wins only in the strip below its disc.")
        }
    }
}
