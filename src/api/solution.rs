//! What can be asked of a solved game.

use super::{Error, Game};
use crate::game::{Player, Station};
use crate::scenario::{InputError, MAX_LENGTH};
use crate::solve::{self, Solver};
use crate::{judge, surface};
use indicatif::ProgressBar;
use std::fmt;

/// What a barrier settles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It separates the two players' zones.
    Closed,
    /// Every piece ends for a known reason, and they enclose nothing.
    Open,
    /// A piece is missing, or there is no method for the game.
    Incomplete,
    /// The pursuer wins from every state.
    PursuerEverywhere,
    /// The evader wins from every state in which the game is not over.
    EvaderEverywhere,
}

const fn verdict(verdict: solve::Verdict) -> Verdict {
    match verdict {
        solve::Verdict::Closed => Verdict::Closed,
        solve::Verdict::Open => Verdict::Open,
        solve::Verdict::Incomplete => Verdict::Incomplete,
        solve::Verdict::Everywhere(Player::Pursuer) => Verdict::PursuerEverywhere,
        solve::Verdict::Everywhere(Player::Evader) => Verdict::EvaderEverywhere,
    }
}

/// Who wins from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Winner {
    /// The pursuer can force a win.
    Pursuer,
    /// The evader can force a win.
    Evader,
    /// The state is on the barrier, within the tolerance.
    Barrier,
    /// The solution does not settle it.
    Unknown,
}

/// The answer for one state, as `barrier classify` gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// Who wins.
    pub winner: Winner,
    /// Positive on the evader's side. `None` where it has no meaning.
    pub margin: Option<f64>,
}

/// What a section holds fixed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Plane<'a> {
    /// The pursuer's position, in a lifeline or deadline game. The section's points are the evader's positions.
    Pursuer([f64; 2]),
    /// One of a custom game's three states, by name, with its value. The points are the other two, in their order.
    State(&'a str, f64),
    /// Nothing, in a custom game of two states.
    Whole,
}

/// The barrier in one plane.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Section {
    /// The pieces of the barrier that lie in the window.
    pub curves: Vec<Curve>,
    /// x from, x to, y from, y to.
    pub window: [f64; 4],
    /// Of the pursuer's zone in the window, outside the capture set, if that zone is known.
    pub area: Option<f64>,
    /// It may be `Incomplete` in this plane alone.
    pub verdict: Verdict,
    /// A sentence that explains the verdict.
    pub reason: String,
    /// Any accuracy that was missed.
    pub warnings: Vec<String>,
}

/// A piece of a section.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// In order, with the pursuer's zone on the left.
    pub points: Vec<[f64; 2]>,
}

/// A solved game.
pub struct Solution {
    game: Game,
    solver: Solver,
    whole: solve::Solution,
}

impl Solution {
    pub(super) fn new(game: &Game) -> Result<Self, Error> {
        let solver = Solver::new(&game.scenario, &ProgressBar::hidden()).map_err(Error::solving)?;
        Ok(Self { game: game.clone(), whole: solver.solve().map_err(Error::solving)?, solver })
    }

    /// What the barrier settles.
    pub const fn verdict(&self) -> Verdict {
        verdict(self.whole.verdict)
    }

    /// A sentence that explains the verdict.
    pub fn reason(&self) -> &str {
        &self.whole.reason
    }

    /// Any accuracy that was missed.
    pub fn warnings(&self) -> &[String] {
        &self.whole.warnings
    }

    /// Whether it comes from a grid, and is good only to about a cell.
    pub const fn is_approximate(&self) -> bool {
        self.whole.is_approximate
    }

    /// A landmark of `summary.json`, such as the deadline's `"A"`.
    pub fn landmark(&self, name: &str) -> Option<f64> {
        self.whole.landmarks.iter().find(|landmark| landmark.0 == name).map(|landmark| landmark.1)
    }

    /// Cuts the barrier, in the scenario's window if it has one for such planes.
    pub fn section(&self, plane: Plane<'_>) -> Result<Section, Error> {
        let (game, request) = (&self.game.scenario.game, &self.game.scenario.sections);
        let held = request.stations.iter().flatten().find_map(|station: &Station| game.station_entry(station));
        let (entry, shares_window) = match plane {
            Plane::Pursuer([x, y]) => (Some(format!("pursuer = [['{x:?}', '{y:?}']]")), true),
            Plane::State(name, value) => {
                (Some(format!("{name:?} = '{value:?}'")), held.is_some_and(|(key, _)| key == name))
            }
            Plane::Whole if game.state_names().len() == 2 => (None, true),
            Plane::Whole => {
                return Err(Error::input(InputError::new(
                    "the game has more than two states",
                    "hold one of them fixed",
                )));
            }
        };
        let window = request.window.filter(|_| shares_window).map(|window| format!("window = {:?}", window.limits()));
        let table: Vec<String> = entry.into_iter().chain(window).collect();
        let scenario = self.game.with("sections", format!("{{ {} }}", table.join(", ")))?.scenario;
        let cut = self.solver.recut(&scenario).and_then(|solver| solver.solve()).map_err(Error::solving)?;
        let curve = |curve: &surface::Curve| Curve { points: curve.positions().into_iter().map(Into::into).collect() };
        Ok(Section {
            curves: cut.sections[0].curves.iter().map(curve).collect(),
            window: cut.window.limits(),
            area: cut.sections[0].area,
            verdict: verdict(cut.verdict),
            reason: cut.reason,
            warnings: cut.warnings,
        })
    }

    /// Says who wins from a state, given in the order of [`Game::state_names`].
    pub fn classify(&self, state: &[f64]) -> Result<Judgement, Error> {
        let names = self.game.state_names();
        if state.len() != names.len() || !state.iter().all(|part| part.abs() <= MAX_LENGTH) {
            let mend = format!("give a number below {MAX_LENGTH:e} for each of {}", names.join(", "));
            return Err(Error::input(InputError::new(format!("{state:?} is no state of this game"), mend)));
        }
        let outside = |mend| Error::input(InputError::new("the pursuer is outside the arena", mend));
        let judge::Judgement { winner, margin } = self.solver.judge(state).map_err(outside)?;
        let winner = match winner {
            judge::Winner::Player(Player::Pursuer) => Winner::Pursuer,
            judge::Winner::Player(Player::Evader) => Winner::Evader,
            judge::Winner::Barrier => Winner::Barrier,
            judge::Winner::Unknown => Winner::Unknown,
        };
        Ok(Judgement { winner, margin })
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution").field("game", &self.game).field("verdict", &self.verdict()).finish_non_exhaustive()
    }
}
