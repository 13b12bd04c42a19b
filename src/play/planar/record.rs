//! A game as it was played, and what to make of it.

use super::pace::scene_size;
use super::{Moment, Setup};
use crate::game::{Planar, Player, Rule};
use crate::judge::{Judge, Judgement, Winner};
use crate::play::{Ending, Report};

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
    fn winner(&self) -> Player {
        match (self.ending, self.game.rule) {
            (Ending::Boundary, Rule::Lifeline) | (Ending::Horizon, Rule::Deadline) => Player::Evader,
            _ => Player::Pursuer,
        }
    }

    fn outcome(&self) -> &'static str {
        match (self.ending, self.game.rule) {
            (Ending::Capture, _) => "The pursuer captures the evader",
            (Ending::Boundary, Rule::Lifeline) => "The evader reaches the lifeline",
            (Ending::Boundary, Rule::Deadline) => "The evader crosses the deadline",
            (_, Rule::Lifeline) => "The evader has not reached the lifeline",
            (_, Rule::Deadline) => "The evader is still free",
        }
    }

    pub fn report(&self) -> Report {
        let Self { ending, horizon, forecast, setup, .. } = *self;
        let (winner, outcome, time) = (Winner::Player(self.winner()), self.outcome(), self.last().t);
        Report { rules: setup.rules, forecast, winner, outcome, ending, time, horizon }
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
