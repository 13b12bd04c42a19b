//! A game as it was played, and what to make of it.

use super::ending::Ending;
use super::pace::scene_size;
use super::{Moment, Setup, Strategy};
use crate::game::{Planar, Player, Rule};
use crate::judge::{Judge, Judgement, Winner};

#[derive(Clone, Debug)]
pub struct Record {
    /// As played: its capture radius is never 0.
    pub game: Planar,
    /// The first, the last, and evenly many steps apart between.
    pub moments: Vec<Moment>,
    pub ending: Ending,
    pub horizon: f64,
    /// Who wins from the start with best play.
    pub forecast: Judgement,
    pub setup: Setup,
}

impl Record {
    pub fn winner(&self) -> Player {
        match (self.ending, self.game.rule) {
            (Ending::Boundary, Rule::Lifeline) | (Ending::Horizon, Rule::Deadline) => Player::Evader,
            _ => Player::Pursuer,
        }
    }

    pub fn outcome(&self) -> &'static str {
        match (self.ending, self.game.rule) {
            (Ending::Capture, _) => "The pursuer captures the evader",
            (Ending::Boundary, Rule::Lifeline) => "The evader reaches the lifeline",
            (Ending::Boundary, Rule::Deadline) => "The evader crosses the deadline",
            (Ending::Horizon, Rule::Lifeline) => "The evader has not reached the lifeline",
            (Ending::Horizon, Rule::Deadline) => "The evader is still free",
        }
    }

    /// Why the outcome should not be trusted, if it should not.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.forecast.winner {
            Winner::Unknown if self.setup.strategies.contains(&Strategy::Optimal) => Some(
                "Best play is not known from this start: \"optimal\" is only a good guess, and the outcome proves nothing.",
            ),
            Winner::Player(player)
                if player != self.winner() && self.setup.strategies[player as usize] == Strategy::Optimal =>
            {
                Some(match self.ending {
                    Ending::Horizon => "The horizon came too soon: given longer, the other player wins.",
                    _ => {
                        "The start is too near the barrier for the steps of this simulation: with exact play the other player wins."
                    }
                })
            }
            _ => None,
        }
    }

    pub fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    /// The moments worth a picture: an escape is shown only until soon after the last danger.
    pub fn highlights(&self) -> &[Moment] {
        let (game, first) = (&self.game, &self.moments[0]);
        if self.ending != Ending::Horizon {
            return &self.moments;
        }
        let gauge = Judge::new(game, 0.0).gauge;
        let in_danger =
            |at: &&Moment| gauge.as_ref().is_some_and(|gauge| gauge.clearance(at.pursuer, at.evader).urgency > 0.0);
        let size = scene_size(game, first.pursuer, first.evader);
        let until = self.moments.iter().rfind(in_danger).map_or(2.0 * size, |at| 1.3 * at.t + 1.5 * game.l / game.w);
        // In a closed arena the chase goes round and round; about one lap is enough.
        let lap = game
            .boundary
            .outline()
            .filter(|_| game.boundary.encloses_arena())
            .map(|outline| 2.5 * outline.bounds.size() / game.w);
        let until = lap.map_or(until, |lap| until.min(lap));
        &self.moments[..self.moments.partition_point(|at| at.t <= until).max(1)]
    }
}
