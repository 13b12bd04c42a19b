//! Who wins from a state, in any game, by the exact method.

use super::custom;
use super::method::Method;
use crate::game::{Game, Player};
use crate::geometry::point;
use crate::judge::{Judge, Judgement, Winner};
use crate::scenario::Scenario;
use crate::surface::natural::Natural;

/// Fails, with the mend, if the pursuer may not stand there.
pub type Ruling = Result<Judgement, &'static str>;

pub enum Referee<'a> {
    Planar(Judge<'a>),
    /// With the solver's tolerance.
    Custom(Box<Natural>, f64),
}

impl<'a> Referee<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        match &scenario.game {
            Game::Planar(game) => Self::Planar(Judge::new(game, scenario.tolerance)),
            Game::Custom(game) => Self::Custom(Box::new(custom::trace(game, scenario)), scenario.tolerance),
        }
    }

    pub fn judge(&self, state: &[f64]) -> Ruling {
        match self {
            Self::Planar(judge) => in_plane(judge, state),
            Self::Custom(natural, tolerance) => natural.rule(state, *tolerance),
        }
    }
}

pub(super) fn in_plane(judge: &Judge, state: &[f64]) -> Ruling {
    let (pursuer, evader) = (point(state[0], state[1]), point(state[2], state[3]));
    judge.game.objection_to_pursuer(pursuer).map_or_else(|| Ok(judge.judge(pursuer, evader)), Err)
}

/// The margin is a distance in which each state is measured in widths of its range.
pub(super) fn by_side(natural: &Natural, slack: f64, state: &[f64]) -> Judgement {
    let system = natural.system();
    let point = system.frame.wrapped(system.frame.point(state));
    if !system.frame.contains(point) {
        return Judgement { winner: Winner::Unknown, margin: None };
    }
    let sighting = natural.sight(point);
    match sighting.map(|sighting| sighting.margin) {
        Some(margin) if margin.abs() <= slack => Judgement { winner: Winner::Barrier, margin: Some(margin) },
        _ if system.level(point) <= 0.0 => Judgement { winner: Winner::Player(Player::Pursuer), margin: None },
        margin => match natural.winner(|| sighting) {
            Some(player) => Judgement { winner: Winner::Player(player), margin },
            None => Judgement { winner: Winner::Unknown, margin: None },
        },
    }
}
