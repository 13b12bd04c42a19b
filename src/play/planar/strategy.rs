//! A player who follows a strategy in the plane.

use super::{Moment, Setup, optimal};
use crate::game::{Planar, Player, Rule};
use crate::geometry::{Point, heading, unit_or};
use crate::judge::Judge;
use crate::play::Strategy;
use rand::Rng;
use rand_chacha::ChaCha8Rng;
use std::f64::consts::TAU;

pub struct Pilot {
    player: Player,
    strategy: Strategy,
    held: Point,
    dice: ChaCha8Rng,
    next_throw: f64,
    interval: f64,
}

impl Pilot {
    pub fn new(game: &Planar, player: Player, setup: &Setup, size: f64) -> Self {
        let held = match (player, game.rule) {
            (Player::Evader, Rule::Lifeline) => -game.boundary.inward(setup.evader),
            _ => unit_or(setup.evader - setup.pursuer, Point::x()),
        };
        let dice = setup.rules.dice(player);
        Self {
            player,
            strategy: setup.rules.strategies[player as usize],
            held,
            dice,
            next_throw: 0.0,
            interval: 0.1 * size,
        }
    }

    /// The heading for the next `step`. If this player chooses second, `at` holds the other's new velocity.
    pub fn heading(&mut self, judge: &Judge, at: &Moment, step: f64) -> Point {
        match (self.strategy, self.player) {
            (Strategy::Optimal, Player::Pursuer) => optimal::pursuit(judge, at),
            (Strategy::Optimal, Player::Evader) => optimal::evasion(judge, at, step),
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
