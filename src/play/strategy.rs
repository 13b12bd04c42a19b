//! The strategies that a player can follow.

use super::{Moment, Setup, optimal};
use crate::game::{Planar, Player, Rule};
use crate::geometry::{Point, heading, unit_or};
use crate::judge::Judge;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// The feedback that wins whenever the player can
    Optimal,
    /// Straight at the evader, or straight away from the pursuer
    #[value(alias = "pursuit", alias = "flee")]
    Pure,
    /// Keep the first heading of `pure`; a lifeline's evader makes for the nearest point of the boundary
    Straight,
    /// A new random heading at fixed intervals
    Random,
}

impl Strategy {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Pure => "pure",
            Self::Straight => "straight",
            Self::Random => "random",
        }
    }
}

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
        let mut dice = ChaCha8Rng::seed_from_u64(setup.seed);
        dice.set_stream(player as u64);
        Self { player, strategy: setup.strategies[player as usize], held, dice, next_throw: 0.0, interval: 0.1 * size }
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
