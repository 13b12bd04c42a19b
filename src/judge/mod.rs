//! Who wins from a state, by exact tests that need no tracing.

pub mod clearance;
pub mod oval;

use crate::game::{Planar, Player, Regime, Rule};
use crate::geometry::Point;
use clearance::Gauge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Winner {
    Player(Player),
    /// The state is on the barrier, within tolerance.
    Barrier,
    Unknown,
}

impl Winner {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Player(player) => player.name(),
            Self::Barrier => "barrier",
            Self::Unknown => "unknown",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Judgement {
    pub winner: Winner,
    /// Positive on the evader's side. `None` if the game is over or has no closed barrier.
    pub margin: Option<f64>,
}

/// The tests for one game.
pub struct Judge<'a> {
    pub game: &'a Planar,
    /// For a deadline with a faster evader.
    pub gauge: Option<Gauge<'a>>,
    tolerance: f64,
}

impl<'a> Judge<'a> {
    /// `tolerance` is the solver's: a margin within ten times that, relative to the state's size, is on the barrier.
    pub fn new(game: &'a Planar, tolerance: f64) -> Self {
        let gauge = (game.rule == Rule::Deadline && game.w > 1.0 && game.l > 0.0).then(|| Gauge::new(game));
        Self { game, gauge, tolerance }
    }

    pub fn judge(&self, pursuer: Point, evader: Point) -> Judgement {
        let (game, l) = (self.game, self.game.l);
        let (distance, depth) = ((evader - pursuer).norm(), game.boundary.depth(evader));
        let rounding = |length: f64| 256.0 * f64::EPSILON * length;
        let blur = game.boundary.outline().map_or(0.0, |outline| rounding(outline.bounds.size()) + 4.0 * outline.blur);
        let slack =
            10.0 * self.tolerance * l.max(distance).max(depth) + rounding(pursuer.amax().max(evader.amax())) + blur;
        let over =
            finished(game, distance, depth).map(|winner| Judgement { winner: Winner::Player(winner), margin: None });
        let without_margin = |winner: Option<Player>| {
            over.unwrap_or(Judgement { winner: winner.map_or(Winner::Unknown, Winner::Player), margin: None })
        };
        let lead = || oval::best_goal(game, pursuer, evader).1;
        let (margin, may_be_barrier) = match (game.regime(), game.rule, &self.gauge) {
            (Regime::Trivial(winner, _), ..) => return without_margin(Some(winner)),
            (Regime::Unsolved(_), rule, _) => {
                return without_margin((rule == Rule::Lifeline && lead() > slack).then_some(Player::Evader));
            }
            (_, Rule::Lifeline, _) => (lead(), true),
            (.., None) => (clearance::static_margin(l, pursuer, evader), true),
            (.., Some(gauge)) if gauge.headroom <= 0.0 => {
                return without_margin(gauge.cornered(pursuer, evader, slack).then_some(Player::Pursuer));
            }
            (.., Some(gauge)) => {
                // An evader on L that can slip away has no clearance, but is not on the barrier. The angle that
                // decides this moves like a square root near the capture circle.
                let clearance = gauge.clearance(pursuer, evader);
                let doubt = 4.0 * slack / (l * (distance - l).max(slack)).sqrt().min(l);
                (clearance.value, clearance.urgency >= -doubt)
            }
        };
        if may_be_barrier && margin.abs() <= slack && distance >= l - slack && depth >= -slack {
            return Judgement { winner: Winner::Barrier, margin: Some(margin) };
        }
        let winner = Winner::Player(if margin >= 0.0 { Player::Evader } else { Player::Pursuer });
        over.unwrap_or(Judgement { winner, margin: Some(margin) })
    }
}

/// The winner, if the game is already over with the players so far apart and the evader so deep. Capture comes first.
pub fn finished(game: &Planar, distance: f64, depth: f64) -> Option<Player> {
    match game.rule {
        _ if distance < game.l || distance == 0.0 => Some(Player::Pursuer),
        Rule::Lifeline if depth <= 0.0 => Some(Player::Evader),
        Rule::Deadline if depth < 0.0 => Some(Player::Pursuer),
        _ => None,
    }
}
