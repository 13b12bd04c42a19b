//! Who wins from a state, by exact tests that share nothing with the tracing.

pub mod clearance;
pub mod oval;

use crate::game::{Planar, Player, Regime, Rule};
use crate::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Player),
    /// The state is on the barrier, within tolerance.
    Barrier,
}

impl Winner {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Player(player) => player.name(),
            Self::Barrier => "barrier",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub winner: Winner,
    /// Positive on the evader's side. `None` if the game is over or has no barrier.
    pub margin: Option<f64>,
}

/// The winner, if the game is already over. Capture comes first.
pub fn finished(game: &Planar, pursuer: Point, evader: Point) -> Option<Player> {
    let (distance, depth) = ((evader - pursuer).norm(), game.boundary.depth(evader));
    match game.rule {
        _ if distance < game.l || distance == 0.0 => Some(Player::Pursuer),
        Rule::Lifeline if depth <= 0.0 => Some(Player::Evader),
        Rule::Deadline if depth < 0.0 => Some(Player::Pursuer),
        _ => None,
    }
}

/// `tolerance` is the solver's: a margin within ten times that, relative to the state's size, is on the barrier.
pub fn judge(game: &Planar, pursuer: Point, evader: Point, tolerance: f64) -> Judgement {
    let (distance, depth) = ((evader - pursuer).norm(), game.boundary.depth(evader));
    let size = game.l.max(distance).max(depth);
    let slack = 10.0 * tolerance * size + 16.0 * f64::EPSILON * pursuer.amax().max(evader.amax());
    let over = finished(game, pursuer, evader).map(|winner| Judgement { winner: Winner::Player(winner), margin: None });
    let (margin, may_be_barrier) = match (game.regime(), game.rule) {
        (Regime::Trivial(winner, _), _) => {
            return over.unwrap_or(Judgement { winner: Winner::Player(winner), margin: None });
        }
        (_, Rule::Lifeline) => (oval::margin(game, pursuer, evader), true),
        (Regime::Static, Rule::Deadline) => (clearance::static_margin(game.l, pursuer, evader), true),
        (_, Rule::Deadline) => {
            // An evader on L that can slip away has no clearance, but is not on the barrier.
            let clearance = clearance::clearance(game, pursuer, evader);
            (clearance.value, clearance.urgency >= -2.0 * (slack / game.l).sqrt())
        }
    };
    if may_be_barrier && margin.abs() <= slack && distance >= game.l - slack && depth >= -slack {
        return Judgement { winner: Winner::Barrier, margin: Some(margin) };
    }
    let winner = Winner::Player(if margin >= 0.0 { Player::Evader } else { Player::Pursuer });
    over.unwrap_or(Judgement { winner, margin: Some(margin) })
}
