//! From a scenario to its solution: picks the method for the regime, and judges the result.

mod custom;
mod grid;
mod method;
mod planar;
mod referee;
mod solution;
mod views;

pub use grid::GridMethod;
pub use referee::{Referee, Ruling};
pub use solution::{Section, Solution, Verdict};

use crate::game::{Game, Slice, Station};
use crate::geometry::Rect;
use crate::grid::{Grid, GridError, Model, Value};
use crate::scenario::{Approach, Request, Scenario};
use crate::surface::{Characteristic, Surface, natural::Natural};
use crate::trace::TraceError;
use indicatif::ProgressBar;
use method::{Finding, Method};
use planar::PlanarMethod;
use rayon::prelude::*;
use std::{ops::ControlFlow, sync::Arc};

/// Beyond this estimated error, relative to the scene, a picture could mislead, so none is made.
const USELESS: f64 = 1e-2;

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("tracing failed: {0}")]
    Trace(#[from] TraceError),
    #[error("tracing lost its accuracy: the estimated error is {0:.0e} of the scene's size")]
    Inaccurate(f64),
    #[error("{0}; {mend}", mend = .0.mend())]
    Grid(#[from] GridError),
}

/// A scenario with its method prepared and its sections chosen.
pub struct Solver {
    pub scenario: Scenario,
    method: Arc<dyn Method>,
    stations: Vec<Station>,
    window: Rect,
}

impl Solver {
    pub fn new(scenario: &Scenario, progress: &ProgressBar) -> Result<Self, SolveError> {
        match scenario.approach {
            Approach::Exact => Self::exact(scenario),
            Approach::Grid => Ok(Self::with_grid(scenario, GridMethod::solve(scenario, progress)?)),
        }
    }

    pub fn with_grid(scenario: &Scenario, method: GridMethod) -> Self {
        let (stations, window) = method.sections.clone();
        Self { scenario: scenario.clone(), method: Arc::new(method), stations, window }
    }

    pub fn grid(&self) -> Option<&GridMethod> {
        self.method.grid()
    }

    pub fn exact(scenario: &Scenario) -> Result<Self, SolveError> {
        let method: Arc<dyn Method> = match &scenario.game {
            Game::Planar(game) => Arc::new(PlanarMethod::prepare(game, scenario.tolerance)?),
            Game::Custom(game) => Arc::new(custom::trace(game, scenario)),
        };
        Self::with_method(scenario, method)
    }

    fn with_method(scenario: &Scenario, method: Arc<dyn Method>) -> Result<Self, SolveError> {
        let (stations, window) = method.choose(&scenario.sections)?;
        Ok(Self { scenario: scenario.clone(), method, stations, window })
    }

    /// For a scenario that differs only in its sections. A planar game's grid is fitted to those, and is solved again.
    pub fn recut(&self, scenario: &Scenario) -> Result<Self, SolveError> {
        match (&scenario.game, self.grid()) {
            (Game::Planar(_), Some(_)) => Self::new(scenario, &ProgressBar::hidden()),
            _ => Self::with_method(scenario, self.method.clone()),
        }
    }

    pub fn judge(&self, state: &[f64]) -> Ruling {
        self.method.rule(state, self.scenario.tolerance)
    }

    /// The sections that are cut, with nothing left open.
    pub fn request(&self) -> Request {
        Request { stations: Some(self.stations.clone()), window: Some(self.window) }
    }

    pub fn solve(&self) -> Result<Solution, SolveError> {
        solve(&*self.method, &self.stations, self.window, self.scenario.tolerance)
    }

    pub fn characteristics(&self, solution: &Solution) -> Result<Vec<Characteristic>, SolveError> {
        let of_sections = solution.sections.iter().flat_map(|section| section.paths.clone());
        Ok(self.method.characteristics(&self.stations, &self.window)?.into_iter().chain(of_sections).collect())
    }

    /// All of the ranges, if the game has two states.
    pub fn whole_section(&self) -> Result<Option<Section>, SolveError> {
        let game = self.scenario.game.custom().filter(|game| game.states.len() == 2);
        Ok(game
            .map(|game| self.method.section(Station::Slice(Slice::WHOLE), &game.window(Slice::WHOLE)))
            .transpose()?)
    }

    pub fn surface(&self) -> Result<Option<Surface>, SolveError> {
        Ok(self.method.surface(&self.stations, &self.window)?)
    }
}

impl GridMethod {
    pub fn solve(scenario: &Scenario, progress: &ProgressBar) -> Result<Self, SolveError> {
        Self::watched(scenario, progress, |_| ControlFlow::Continue(()))
    }

    /// `watch` sees the value along the way, and may stop it.
    pub fn watched(
        scenario: &Scenario,
        progress: &ProgressBar,
        watch: impl FnMut(&Value) -> ControlFlow<()>,
    ) -> Result<Self, SolveError> {
        let (stations, window) = match &scenario.sections {
            Request { stations: Some(stations), window: Some(window) } => (stations.clone(), *window),
            _ => Solver::exact(scenario).map(|solver| (solver.stations, solver.window))?,
        };
        let model = Model::new(&scenario.game, &stations, &window)?;
        let grid = Grid::solve(model, scenario.grid.as_deref(), scenario.horizon, progress, watch)?;
        Ok(Self::new(&scenario.game, grid, (stations, window)))
    }
}

fn solve(method: &dyn Method, stations: &[Station], window: Rect, tolerance: f64) -> Result<Solution, SolveError> {
    let Finding { barrier, mut verdict, mut reason, landmarks, is_approximate, caveat } = method.finding();
    let estimated_error = method.estimated_error(stations, &window)?;
    if estimated_error.is_nan() || (estimated_error > USELESS && !is_approximate) {
        return Err(SolveError::Inaccurate(estimated_error));
    }
    let sections: Vec<_> = stations.par_iter().map(|&station| method.section(station, &window)).collect();
    let sections = sections.into_iter().collect::<Result<Vec<_>, _>>()?;

    if let Some(shortfall) =
        sections.iter().find_map(|section| section.shortfall.clone()).filter(|_| verdict != Verdict::Incomplete)
    {
        (verdict, reason) = (Verdict::Incomplete, shortfall);
    }
    let mut warnings = Vec::new();
    if estimated_error > 10.0 * tolerance && !is_approximate {
        warnings.push(format!(
            "the tolerance {tolerance:e} is not met: the estimated error is {estimated_error:.0e} of the scene's size"
        ));
    }
    Ok(Solution {
        barrier,
        verdict,
        reason,
        landmarks,
        window,
        sections,
        estimated_error,
        is_approximate,
        caveat,
        warnings,
    })
}

impl Solution {
    /// One section of a barrier that is already traced.
    pub fn of_slice(natural: &Natural, slice: Slice, window: Rect) -> Result<Self, SolveError> {
        solve(natural, &[Station::Slice(slice)], window, USELESS)
    }
}
