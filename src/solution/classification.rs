//! Who wins from one state.

use crate::model::Player;

/// Who wins from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winner {
    /// The pursuer can force a win.
    Pursuer,
    /// The evader can force a win.
    Evader,
    /// The state is on the barrier, within the tolerance.
    Barrier,
    /// The solution does not settle it.
    Unknown,
}

impl Winner {
    /// As `barrier classify` prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Pursuer => "pursuer",
            Self::Evader => "evader",
            Self::Barrier => "barrier",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) const fn of(player: Player) -> Self {
        match player {
            Player::Pursuer => Self::Pursuer,
            Player::Evader => Self::Evader,
        }
    }

    pub(crate) fn player(self) -> Option<Player> {
        [Player::Pursuer, Player::Evader].into_iter().find(|&player| Self::of(player) == self)
    }
}

/// The answer for one state, as `barrier classify` gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Classification {
    /// Who wins.
    pub winner: Winner,
    /// Positive on the evader's side. `None` if the game is over or has no closed barrier.
    pub margin: Option<f64>,
}

impl Classification {
    pub(crate) const UNKNOWN: Self = Self { winner: Winner::Unknown, margin: None };

    pub(crate) const fn won_by(player: Player, margin: Option<f64>) -> Self {
        Self { winner: Winner::of(player), margin }
    }
}

/// A traced barrier's nearest point, as seen from a state.
#[derive(Clone, Debug, PartialEq)]
pub struct Foot {
    /// The distance to it, with each state in widths of its range. Positive on the evader's side.
    pub margin: f64,
    /// Towards the evader's side, as a covector in the user's units. Its length means nothing.
    pub normal: Vec<f64>,
}

/// What an answer rests on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// A traced barrier, a closed form or a proof.
    Exact,
    /// A grid, which is good to a few cells.
    Grid,
}

impl Basis {
    /// As `barrier classify --with basis` prints it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Grid => "grid",
        }
    }
}
