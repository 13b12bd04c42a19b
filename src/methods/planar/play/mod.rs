//! Plays a lifeline or deadline game in short straight steps, within which capture and the crossing of L are located.
//!
//! The faster player chooses second and sees the other's heading; at equal speeds the pursuer does. Headings are held
//! for a step, so from a start very near the barrier the outcome may differ from the classification.

mod chase;
mod ending;
mod optimal;
mod pace;
mod room;
mod strategy;

pub use chase::chase;

use super::classifier::Classifier;
use crate::model::Player;
use crate::model::planar::{Planar, Rule};
use crate::numerics::geometry::Point;
use crate::solution::Winner;
use crate::solution::play::{Chase, Ending, Moment, Play, Rules, Strategy};
use crate::text::spelling::rounded;
use ending::ending_within;
use pace::{default_horizon, scene_size, stride};
use room::Room;
use strategy::Pilot;

/// No velocities are known before the first step, so it is only this fraction of a usual one.
const FIRST_STEP: f64 = 1e-3;
/// In place of a capture radius of 0, this fraction of the starting distance: steps shrink with the distance, so 0 is
/// never reached, and each factor of ten costs as many steps again.
const SMALL_RADIUS: f64 = 1e-4;
/// It bounds the wait for a play whose horizon the user has set, and must be well above `PATIENCE`.
const MAX_STEPS: usize = 30_000_000;
/// After this many steps, a horizon that the user did not set is brought forward to the near future.
const PATIENCE: usize = 3_000_000;
/// The small radius is at most this share of the one that the evader imagines, so that skirting that one is safe.
const ROOM_RADIUS_SHARE: f64 = 0.1;
/// In radii of the room: about three laps at the pursuer's speed, after which nothing new happens.
const TIME_IN_ROOM: f64 = 20.0;
/// The horizon that `PATIENCE` sets, over the time so far. It is still ahead when rounded to two digits.
const NEAR_FUTURE: f64 = 1.1;

#[derive(Clone, Copy, Debug)]
struct Motion {
    t: f64,
    pursuer: Point,
    evader: Point,
    /// The pursuer's and the evader's.
    velocities: [Point; 2],
}

pub struct Pursuit<'a> {
    stated: &'a Planar,
    /// Of the game as played, whose capture radius is never 0.
    played: Classifier,
    /// What the evader takes the game to be, if it keeps to a room, and where that game's origin is.
    imagined: Option<(Classifier, Point)>,
    pilots: [Pilot; 2],
    size: f64,
    horizon: f64,
    is_horizon_set: bool,
    at: Motion,
    step: f64,
    /// How far the evader can go before the boundary needs another look.
    leeway: f64,
    ending: Option<Ending>,
}

impl<'a> Pursuit<'a> {
    pub fn new(classifier: &'a Classifier, [pursuer, evader]: [Point; 2], rules: Rules) -> Self {
        let (game, tolerance, distance) = (&classifier.game, classifier.tolerance, (evader - pursuer).norm());
        let over = game.winner_if_over(distance, game.boundary.depth(evader));
        let over = over.filter(|_| classifier.classify(pursuer, evader).winner != Winner::Barrier || pursuer == evader);
        let caught = distance < game.l || pursuer == evader;

        let room = Room::find(game, pursuer, evader);
        let small_radius = SMALL_RADIUS * if distance > 0.0 { distance } else { 1.0 };
        let small_radius =
            rounded(room.iter().fold(small_radius, |radius, room| radius.min(ROOM_RADIUS_SHARE * room.game.l)), 2);
        let played = Planar { l: if game.l > 0.0 { game.l } else { small_radius }, ..game.clone() };
        let size = scene_size(&played, pursuer, evader);
        // Once the pursuer has arrived, the chase in a room only repeats itself.
        let laps = room
            .as_ref()
            .filter(|_| rules.strategies[1] == Strategy::Optimal)
            .map(|room| rounded(distance + TIME_IN_ROOM * room.radius, 2));
        let at = Motion { t: 0.0, pursuer, evader, velocities: [Point::zeros(); 2] };
        Self {
            stated: game,
            imagined: room.map(|room| (Classifier::new(&room.game, tolerance), room.centre)),
            pilots: [Player::Pursuer, Player::Evader].map(|player| Pilot::new(&played, player, &at, &rules, size)),
            size,
            horizon: rules.horizon.or(laps).unwrap_or_else(|| default_horizon(&played, size)),
            is_horizon_set: rules.horizon.is_some(),
            played: Classifier::new(&played, tolerance),
            at,
            step: 0.0,
            leeway: 0.0,
            ending: over.map(|_| if caught { Ending::Capture } else { Ending::Boundary }),
        }
    }
}

impl Play for Pursuit<'_> {
    fn choose(&mut self, count: usize) {
        if self.ending.is_some() {
            return;
        }
        let (game, at) = (&self.played.game, &mut self.at);
        // The players plan for the step that their last velocities suggest, and it is cut short if the new ones differ.
        let step = stride(game, at, self.size) * if count == 0 { FIRST_STEP } else { 1.0 };
        for index in if game.w > 1.0 { [0, 1] } else { [1, 0] } {
            let (classifier, origin) = match &self.imagined {
                Some((classifier, origin)) if index == Player::Evader as usize => (classifier, *origin),
                _ => (&self.played, Point::zeros()),
            };
            let seen = Motion { pursuer: at.pursuer - origin, evader: at.evader - origin, ..*at };
            at.velocities[index] = [1.0, game.w][index] * self.pilots[index].heading(classifier, &seen, step);
        }
        self.step = step.min(stride(game, at, self.size));
        if count == PATIENCE && !self.is_horizon_set {
            self.horizon = self.horizon.min(rounded(NEAR_FUTURE * at.t, 2));
        }
    }

    fn moment(&self) -> Moment {
        let Motion { t, pursuer, evader, velocities } = self.at;
        let numbers = |pair: [Point; 2]| pair.iter().flatten().copied().collect();
        Moment { time: t, state: numbers([pursuer, evader]), controls: numbers(velocities) }
    }

    fn advance(&mut self) {
        let (left, at) = (self.horizon - self.at.t, &mut self.at);
        let end = ending_within(&self.played.game, at, self.step.min(left), &mut self.leeway)
            .or((left <= self.step).then_some((left, Ending::Horizon)));
        let step = end.map_or(self.step, |(time, _)| time);
        self.ending = end.map(|(_, ending)| ending);
        at.t += step;
        at.pursuer += step * at.velocities[0];
        at.evader += step * at.velocities[1];
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn horizon(&self) -> f64 {
        self.horizon
    }

    fn max_steps(&self) -> usize {
        MAX_STEPS
    }

    fn outcome(&self, ending: Ending) -> (Winner, &'static str) {
        outcome(self.stated.rule, ending)
    }

    fn chase(&self, moments: &[Moment], ending: Ending) -> Option<Chase> {
        Some(chase(self.stated, &self.played.game, moments, ending))
    }
}

/// Who has won, and how, in words.
pub fn outcome(rule: Rule, ending: Ending) -> (Winner, &'static str) {
    match (ending, rule) {
        (Ending::Capture, _) => (Winner::Pursuer, "The pursuer captures the evader"),
        (Ending::Boundary, Rule::Lifeline) => (Winner::Evader, "The evader reaches the lifeline"),
        (Ending::Boundary, Rule::Deadline) => (Winner::Pursuer, "The evader crosses the deadline"),
        (_, Rule::Lifeline) => (Winner::Pursuer, "The evader has not reached the lifeline"),
        (_, Rule::Deadline) => (Winner::Evader, "The evader is still free"),
    }
}
