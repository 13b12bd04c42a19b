//! A player who follows a strategy in the plane.

use super::{Motion, optimal};
use crate::methods::planar::classifier::Classifier;
use crate::model::Player;
use crate::model::planar::{Planar, Rule};
use crate::numerics::geometry::{Point, heading, unit_or};
use crate::solution::play::{Rules, Strategy};
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::f64::consts::TAU;

/// The time between random headings, in sizes of the scene. Much less goes nowhere; much more is a straight run.
const THROW_INTERVAL: f64 = 0.1;

pub struct Pilot {
    player: Player,
    strategy: Strategy,
    held: Point,
    dice: ChaCha8Rng,
    next_throw: f64,
    interval: f64,
}

impl Pilot {
    pub(super) fn new(game: &Planar, player: Player, start: &Motion, rules: &Rules, size: f64) -> Self {
        let held = match (player, game.rule) {
            (Player::Evader, Rule::Lifeline) => -game.boundary.inward(start.evader),
            _ => unit_or(start.evader - start.pursuer, Point::x()),
        };
        let dice = rules.dice(player);
        Self {
            player,
            strategy: rules.strategies[player as usize],
            held,
            dice,
            next_throw: 0.0,
            interval: THROW_INTERVAL * size,
        }
    }

    /// The heading for the next `step`. If this player chooses second, `at` holds the other's new velocity.
    pub(super) fn heading(&mut self, classifier: &Classifier, at: &Motion, step: f64) -> Point {
        match (self.strategy, self.player) {
            (Strategy::Optimal, Player::Pursuer) => optimal::pursuit(classifier, at),
            (Strategy::Optimal, Player::Evader) => optimal::evasion(classifier, at, step),
            (Strategy::Pure, _) => unit_or(at.evader - at.pursuer, self.held),
            (Strategy::Straight, _) => self.held,
            (Strategy::Random, _) => {
                if at.t >= self.next_throw {
                    (self.held, self.next_throw) = (heading(TAU * self.dice.random::<f64>()), at.t + self.interval);
                }
                self.held
            }
        }
    }
}
