//! The ways of solving a game. This is the one place that asks which game it is.

mod auto;
mod characteristics;
mod course;
mod curves;
mod deadline;
pub mod level_set;
mod lifeline;
mod planar;
mod problem;
mod simple_motion;

use crate::model::{Method, Scenario, Statement, View};
use crate::progress::Observer;
use crate::solution::{Barrier, SolveError};
use characteristics::NaturalBarrier;
use curves::CurveBarrier;
use level_set::GridBarrier;
use planar::PlanarBarrier;
use std::ops::ControlFlow;
use std::sync::Arc;

/// By the scenario's method.
pub fn solve(scenario: &Scenario, observer: &dyn Observer) -> Result<Arc<dyn Barrier>, SolveError> {
    match scenario.method {
        Method::Auto => auto::solve(scenario, view(scenario, observer)?, || exact(scenario, observer), observer),
        Method::Exact => exact(scenario, observer),
        Method::Grid => {
            let view = view(scenario, observer)?;
            let grid = GridBarrier::solve(scenario, view, observer, &mut |_| ControlFlow::Continue(()))?;
            let proof =
                if let Statement::Planar(game) = scenario.game.statement() { planar::sole_winner(game) } else { None };
            Ok(Arc::new(grid.with_proof(proof)))
        }
    }
}

fn exact(scenario: &Scenario, observer: &dyn Observer) -> Result<Arc<dyn Barrier>, SolveError> {
    Ok(match scenario.game.statement() {
        Statement::Planar(game) => Arc::new(PlanarBarrier::new(game, scenario.tolerance)),
        Statement::Custom(game) if game.states.len() == 2 && game.beyond_tracer().is_none() => {
            Arc::new(CurveBarrier::trace(game, scenario, observer)?)
        }
        Statement::Custom(game) => Arc::new(NaturalBarrier::trace(game, scenario, observer)?),
    })
}

/// The scenario's sections, with what it leaves open chosen as the exact method would.
pub fn view(scenario: &Scenario, observer: &dyn Observer) -> Result<View, SolveError> {
    scenario.sections.view().map_or_else(|| exact(scenario, observer)?.view(&scenario.sections), Ok)
}
