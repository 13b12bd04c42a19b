//! Building a game.

use super::{Error, Solution};
use crate::scenario::{Document, Scenario};
use std::{fmt, path::Path};

/// A lifeline, deadline or custom game, checked and ready to solve. Finite games are left to the program.
#[derive(Clone)]
pub struct Game {
    document: Document,
    pub(super) scenario: Scenario,
}

impl Game {
    /// The evader wins by reaching the line y = 0. `speed_ratio` is its speed over the pursuer's.
    pub fn lifeline(speed_ratio: f64, capture_radius: f64) -> Result<Self, Error> {
        Self::straight("lifeline", speed_ratio, capture_radius)
    }

    /// The evader loses by crossing the line y = 0. `speed_ratio` is its speed over the pursuer's.
    pub fn deadline(speed_ratio: f64, capture_radius: f64) -> Result<Self, Error> {
        Self::straight("deadline", speed_ratio, capture_radius)
    }

    fn straight(rule: &str, w: f64, l: f64) -> Result<Self, Error> {
        Self::from_toml(
            &format!("speed_ratio = {w:?}\ncapture_radius = {l:?}\nboundary.type = '{rule}'").to_lowercase(),
        )
    }

    /// From the text of a scenario.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::checked(Document::parse("scenario", text.to_owned()).map_err(Error::input)?)
    }

    /// From a scenario file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::checked(Document::read(path.as_ref()).map_err(Error::input)?)
    }

    fn checked(document: Document) -> Result<Self, Error> {
        Ok(Self { scenario: Scenario::read(&document).map_err(Error::input)?, document })
    }

    /// The same game with one key changed, as by `--set KEY=VALUE`.
    pub fn with(&self, key: &str, value: impl fmt::Display) -> Result<Self, Error> {
        let mut document = self.document.clone();
        document.set("Game::with", &format!("{key}={value}")).map_err(Error::input)?;
        Self::checked(document)
    }

    /// The parts of a state, in the order that [`Solution::classify`] takes them.
    pub fn state_names(&self) -> Vec<&str> {
        self.scenario.game.state_names()
    }

    /// Builds the barrier. A result that is incomplete is no error: see [`Solution::verdict`].
    pub fn solve(&self) -> Result<Solution, Error> {
        Solution::new(self)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Game({})", self.scenario.to_json())
    }
}
