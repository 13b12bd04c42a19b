//! From a scenario to its solution: picks the method for the regime, and judges the result.

mod method;
mod solution;
mod views;

pub use solution::{Section, Solution, Verdict};

use crate::geometry::{Point, Rect};
use crate::scenario::{Request, Scenario};
use crate::surface::{Characteristic, Surface, envelope::Envelope};
use crate::trace::TraceError;
use method::Method;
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
    method: Method,
    pursuers: Vec<Point>,
    window: Rect,
}

impl<'a> Solver<'a> {
    pub fn new(scenario: &'a Scenario) -> Result<Self, SolveError> {
        let method = Method::prepare(&scenario.game, scenario.tolerance)?;
        let (pursuers, window) =
            views::choose(&scenario.game, method.envelope().map(Envelope::depths), &scenario.sections);
        let mut solver = Self { scenario, method, pursuers, window };
        if scenario.sections.window.is_none()
            && solver.method.envelope().is_some()
            && scenario.game.boundary.radius().is_some()
        {
            let sections =
                solver.pursuers.iter().map(|&pursuer| solver.section(pursuer)).collect::<Result<Vec<_>, _>>()?;
            solver.window = views::closer(&window, sections.iter().flat_map(|section| &section.curves));
        }
        Ok(solver)
    }

    /// The sections that are cut, with nothing left open.
    pub fn request(&self) -> Request {
        Request { pursuers: Some(self.pursuers.clone()), window: Some(self.window) }
    }

    pub fn solve(&self) -> Result<Solution, SolveError> {
        let tolerance = self.scenario.tolerance;
        let estimated_error = self.method.estimated_error(&self.pursuers, &self.window)?;
        if estimated_error.is_nan() || estimated_error > USELESS {
            return Err(SolveError::Inaccurate(estimated_error));
        }
        let sections: Vec<_> = self.pursuers.par_iter().map(|&pursuer| self.section(pursuer)).collect();
        let (barrier, verdict, reason) = self.method.verdict();
        let mut warnings = Vec::new();
        if estimated_error > 10.0 * tolerance {
            warnings.push(format!(
                "the tolerance {tolerance:e} is not met: the estimated error is {estimated_error:.0e} of the scene's size"
            ));
        }
        Ok(Solution {
            barrier,
            verdict,
            reason,
            landmarks: self.method.envelope().map(Envelope::landmarks).unwrap_or_default(),
            window: self.window,
            sections: sections.into_iter().collect::<Result<_, _>>()?,
            estimated_error,
            warnings,
        })
    }

    fn section(&self, pursuer: Point) -> Result<Section, TraceError> {
        let cut = self.method.cut(pursuer, &self.window)?;
        let zone = cut.zone.map(|zone| zone.within(&self.window));
        let curves = cut.curves.iter().flat_map(|curve| curve.within(&self.window)).collect();
        let area = zone.as_ref().map(|zone| zone.area_outside_disc(pursuer, self.scenario.game.l));
        Ok(Section { pursuer, curves, zone, area, paths: cut.paths })
    }

    pub fn characteristics(&self, solution: &Solution) -> Result<Vec<Characteristic>, SolveError> {
        let of_sections = solution.sections.iter().flat_map(|section| section.paths.clone());
        Ok(self.method.characteristics(&self.pursuers, &self.window)?.into_iter().chain(of_sections).collect())
    }

    pub fn surface(&self) -> Result<Option<Surface>, SolveError> {
        Ok(self.method.surface(&self.pursuers, &self.window)?)
    }
}
