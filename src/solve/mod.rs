//! From a scenario to its solution: picks the method for the regime, and judges the result.

mod custom;
mod method;
mod planar;
mod referee;
mod solution;
mod views;

pub use referee::Referee;
pub use solution::{Section, Solution, Verdict};

use crate::game::{Game, Slice, Station};
use crate::geometry::Rect;
use crate::scenario::{Request, Scenario};
use crate::surface::{Characteristic, Surface, natural::Natural};
use crate::trace::TraceError;
use method::{Finding, Method};
use planar::PlanarMethod;
use rayon::prelude::*;

/// Beyond this estimated error, relative to the scene, a picture could mislead, so none is made.
const USELESS: f64 = 1e-2;

#[derive(Debug, thiserror::Error)]
pub enum SolveError {
    #[error("tracing failed: {0}")]
    Trace(#[from] TraceError),
    #[error("tracing lost its accuracy: the estimated error is {0:.0e} of the scene's size")]
    Inaccurate(f64),
}

/// A scenario with its method prepared and its sections chosen.
pub struct Solver<'a> {
    scenario: &'a Scenario,
    method: Box<dyn Method>,
    stations: Vec<Station>,
    window: Rect,
}

impl<'a> Solver<'a> {
    pub fn new(scenario: &'a Scenario) -> Result<Self, SolveError> {
        let method: Box<dyn Method> = match &scenario.game {
            Game::Planar(game) => Box::new(PlanarMethod::prepare(game, scenario.tolerance)?),
            Game::Custom(game) => Box::new(custom::trace(game, scenario)),
        };
        let (stations, window) = method.choose(&scenario.sections)?;
        Ok(Self { scenario, method, stations, window })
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

    pub fn surface(&self) -> Result<Option<Surface>, SolveError> {
        Ok(self.method.surface(&self.stations, &self.window)?)
    }
}

fn solve(method: &dyn Method, stations: &[Station], window: Rect, tolerance: f64) -> Result<Solution, SolveError> {
    let estimated_error = method.estimated_error(stations, &window)?;
    if estimated_error.is_nan() || estimated_error > USELESS {
        return Err(SolveError::Inaccurate(estimated_error));
    }
    let sections: Vec<_> = stations.par_iter().map(|&station| method.section(station, &window)).collect();
    let sections = sections.into_iter().collect::<Result<Vec<_>, _>>()?;
    let Finding { barrier, mut verdict, mut reason, landmarks } = method.finding();
    if let Some(shortfall) =
        sections.iter().find_map(|section| section.shortfall.clone()).filter(|_| verdict != Verdict::Incomplete)
    {
        (verdict, reason) = (Verdict::Incomplete, shortfall);
    }
    let mut warnings = Vec::new();
    if estimated_error > 10.0 * tolerance {
        warnings.push(format!(
            "the tolerance {tolerance:e} is not met: the estimated error is {estimated_error:.0e} of the scene's size"
        ));
    }
    Ok(Solution { barrier, verdict, reason, landmarks, window, sections, estimated_error, warnings })
}

impl Solution {
    /// One section of a barrier that is already traced.
    pub fn of_slice(natural: &Natural, slice: Slice, window: Rect) -> Result<Self, SolveError> {
        solve(natural, &[Station::Slice(slice)], window, USELESS)
    }
}
