//! Plays a game forward in time.

pub mod custom;
mod log;
pub mod planar;

use crate::game::Player;
use crate::judge::{Judgement, Winner};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

#[derive(Debug, thiserror::Error)]
#[error("play was still going after {steps} steps, at t = {time:.3e}")]
pub struct TooLong {
    steps: usize,
    time: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// The feedback that wins whenever the player can
    Optimal,
    /// Straight at the evader or the target, or straight away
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

/// How a game is to be played, from whatever start.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The pursuer's and the evader's.
    pub strategies: [Strategy; 2],
    pub horizon: Option<f64>,
    pub seed: u64,
}

impl Rules {
    fn dice(&self, player: Player) -> ChaCha8Rng {
        let mut dice = ChaCha8Rng::seed_from_u64(self.seed);
        dice.set_stream(player as u64);
        dice
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Capture,
    Boundary,
    Horizon,
    /// The state of a custom game has left its ranges.
    Domain,
}

impl Ending {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Capture => "capture",
            Self::Boundary => "boundary",
            Self::Horizon => "horizon",
            Self::Domain => "domain",
        }
    }
}

/// How a game came out.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub rules: Rules,
    /// Who wins from the start with best play.
    pub forecast: Judgement,
    pub winner: Winner,
    /// The ending in words.
    pub outcome: &'static str,
    pub ending: Ending,
    pub time: f64,
    pub horizon: f64,
}

impl Report {
    /// Why the outcome should not be trusted, if it should not.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.forecast.winner {
            Winner::Unknown if self.rules.strategies.contains(&Strategy::Optimal) => Some(
                "Best play is not known from this start: \"optimal\" is only a good guess, and the outcome proves nothing.",
            ),
            Winner::Player(player)
                if self.forecast.winner != self.winner
                    && self.rules.strategies[player as usize] == Strategy::Optimal =>
            {
                match self.ending {
                    Ending::Horizon => Some("The horizon came too soon: given longer, the other player wins."),
                    Ending::Domain => None,
                    _ => Some(
                        "The start is too near the barrier for the steps of this simulation: with exact play the other player wins.",
                    ),
                }
            }
            _ => None,
        }
    }
}
