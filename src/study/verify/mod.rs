//! Compares a traced barrier with a grid solution of the same game.

mod cloud;
#[cfg(test)]
mod tests;

use super::solver::Solver;
use crate::methods::level_set::{Chart, Grid, GridBarrier, Value, is_interior};
use crate::model::{Game, Plane, Scenario};
use crate::numerics::geometry::{Point, Point3};
use crate::progress::Observer;
use crate::solution::{GridSummary, Solution, SolveError, Verdict};
use crate::text::spelling::short;
use cloud::{Cloud, Disc};
use rayon::prelude::*;
use std::ops::ControlFlow;
use std::sync::Arc;

/// In cells. The two agree if neither is farther than this from the other.
pub const TOLERANCE: f64 = 1.5;
/// The grid can tell a barrier from none only if this fraction of it stands clear of the game's end.
const RESOLVED: f64 = 0.05;

/// What a check against a grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Agreement {
    /// Each barrier is near the other.
    Agrees,
    /// They differ by more than the grid's error.
    Disagrees,
    /// The grid is too coarse to tell.
    Unresolved,
}

impl Agreement {
    /// As in `verify.json`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Agrees => "agrees",
            Self::Disagrees => "disagrees",
            Self::Unresolved => "unresolved",
        }
    }
}

/// The distances from one surface to the other.
#[derive(Clone, Debug, Default)]
pub struct Distances {
    pub most_cells: f64,
    pub mean_cells: f64,
    pub most_length: f64,
    /// Where it is farthest, in cells.
    pub state: Option<Vec<f64>>,
}

pub struct Comparison {
    pub outcome: Agreement,
    pub reason: String,
    /// It shows a wrong piece.
    pub traced_to_grid: Distances,
    /// It shows a missing piece. `None` for an open barrier.
    pub grid_to_traced: Option<Distances>,
    /// The fraction of the traced barrier that bounds a part of a zone thinner than the grid can show.
    pub thin_fraction: f64,
}

impl Comparison {
    pub fn worst(&self) -> &Distances {
        self.grid_to_traced
            .as_ref()
            .filter(|other| other.most_cells > self.traced_to_grid.most_cells)
            .unwrap_or(&self.traced_to_grid)
    }

    pub fn most_length(&self) -> f64 {
        self.grid_to_traced.iter().fold(self.traced_to_grid.most_length, |most, other| most.max(other.most_length))
    }
}

/// A scenario solved both ways.
pub struct Verification {
    pub traced: Solution,
    pub on_grid: Solver,
    pub grid: GridSummary,
    /// That the grid took.
    pub seconds: f64,
    pub comparison: Comparison,
}

/// The traced barrier as triangles whose corners are states.
fn triangles(solver: &Solver) -> Result<Vec<[Vec<f64>; 3]>, SolveError> {
    if let Some(view) = solver.surface()? {
        return Ok(view.surface.triangles().map(|corners| corners.map(|corner| view.state(corner))).collect());
    }
    let (game, plane) = (&solver.scenario.game, Plane::whole());
    let ranges = (game.state_names().len() == 2).then(|| game.ranges(&plane)).flatten();
    let whole = ranges.map(|ranges| solver.barrier.section(&plane, &ranges)).transpose()?;
    let curves = whole.into_iter().flat_map(|section| section.curves);
    let segments = |line: Vec<Point>| {
        line.array_windows().map(|[a, b]| [a, b, b].map(|p| p.as_slice().to_vec())).collect::<Vec<_>>()
    };
    Ok(curves.flat_map(|curve| segments(curve.positions())).collect())
}

/// `offsets` lead from places to the other surface, which is absent where they are `None`.
fn measure(grid: &Grid, offsets: Vec<(Point3, Option<Point3>)>) -> Distances {
    let (lattice, chart) = (&grid.value.lattice, grid.model.chart);
    let beyond_all = Point3::from_fn(|axis, _| lattice.axes.get(axis).map_or(0.0, |axis| axis.count as f64));
    let mut distances = Distances::default();
    for (place, offset) in
        offsets.iter().map(|(place, offset)| (lattice.coordinates(*place), offset.unwrap_or(beyond_all)))
    {
        if offset.norm() > distances.most_cells {
            (distances.most_cells, distances.state) = (offset.norm(), Some(chart.state(place)));
        }
        distances.mean_cells += offset.norm() / offsets.len() as f64;
        distances.most_length = distances.most_length.max(chart.length(place, offset.component_mul(&lattice.cell())));
    }
    distances
}

fn shortest(offsets: impl IntoIterator<Item = Option<Point3>>) -> Option<Point3> {
    offsets.into_iter().flatten().min_by(|a, b| a.norm().total_cmp(&b.norm()))
}

fn where_worst(game: &dyn Game, distances: &Distances) -> String {
    let place = distances.state.as_ref().map(|state| format!(" at {}", game.spell(state)));
    format!("{} cells{}", short(distances.most_cells, 2), place.unwrap_or_default())
}

/// The border of the grid's zone is the barrier together with parts of the sets in which the game ends.
fn compare(method: &GridBarrier, verdict: Verdict, triangles: &[[Vec<f64>; 3]]) -> Comparison {
    let (grid, game) = (&method.grid, &*method.game);
    let (traced, zeros) = (Cloud::of_triangles(grid, triangles), Cloud::of_zeros(&grid.value));
    let ends = grid.ends.each_ref().map(Cloud::of_zeros);
    let judged = |cloud: &Cloud| {
        cloud.discs().into_par_iter().filter(|disc| method.is_comparable(disc.place)).collect::<Vec<Disc>>()
    };
    let (thin, thick): (Vec<Disc>, Vec<Disc>) =
        judged(&traced).into_par_iter().partition(|disc| traced.is_doubled(disc, TOLERANCE));
    let to_grid = measure(grid, thick.par_iter().map(|disc| (disc.place, zeros.offset(disc.place))).collect());
    let to_border =
        |disc: Disc| (disc.place, shortest([&traced, &ends[0], &ends[1]].map(|cloud| cloud.offset(disc.place))));
    let to_traced = measure(grid, judged(&zeros).into_par_iter().map(to_border).collect());

    let all = (thin.len() + thick.len()).max(1) as f64;
    let clear = thick.iter().filter(|disc| grid.distance_to_end(disc.place) > TOLERANCE).count() as f64 / all;
    let unsettled = if grid.settled { "" } else { " The grid had not settled, so a longer horizon may change this." };
    let (outcome, reason) = match verdict {
        _ if grid.exit.is_some() && to_traced.most_cells.max(to_grid.most_cells) > TOLERANCE => (
            Agreement::Unresolved,
            "The two differ, but the grid cannot follow play that leaves the ranges; widen them.".to_owned(),
        ),
        _ if to_traced.most_cells > TOLERANCE.max(to_grid.most_cells) => (
            Agreement::Disagrees,
            format!(
                "The grid's zone has a border that is not traced: it is off by {}.{unsettled}",
                where_worst(game, &to_traced)
            ),
        ),
        _ if let Some(player) = verdict.sole_winner()
            && method.sole_winner().is_some_and(|winner| winner != player) =>
        {
            (Agreement::Disagrees, format!("On the grid the {} does not win.{unsettled}", player.name()))
        }
        _ if let Some(player) = verdict.sole_winner() => {
            (Agreement::Agrees, format!("On the grid too the {} wins everywhere.", player.name()))
        }
        _ if triangles.is_empty() => (
            Agreement::Unresolved,
            "Nothing is traced to compare; solver.method = \"grid\" gives the grid's answer.".to_owned(),
        ),
        _ if clear < RESOLVED => (
            Agreement::Unresolved,
            "The zone is too thin for this grid to tell it from none; use a finer --grid, or narrower ranges."
                .to_owned(),
        ),
        _ if to_grid.most_cells > TOLERANCE => (
            Agreement::Disagrees,
            format!(
                "A part of the traced barrier is not on the grid's: it is off by {}.{unsettled}",
                where_worst(game, &to_grid)
            ),
        ),
        _ => {
            let caveat = match 100.0 * thin.len() as f64 / all {
                percent if percent >= 1.0 => {
                    format!(" That leaves out {percent:.0}% of the traced one, where the zone is too thin to check.")
                }
                _ => String::new(),
            };
            let missing =
                if verdict == Verdict::Incomplete { " What it lacks is too small for this grid to show." } else { "" };
            (
                Agreement::Agrees,
                format!(
                    "Each barrier is within {} cells of the other.{caveat}{missing}{unsettled}",
                    short(to_grid.most_cells.max(to_traced.most_cells), 2)
                ),
            )
        }
    };
    Comparison {
        outcome,
        reason,
        traced_to_grid: to_grid,
        grid_to_traced: Some(to_traced),
        thin_fraction: thin.len() as f64 / all,
    }
}

/// An open barrier bounds no zone, but the pursuer reaches one side of it long before the other. So each of its
/// points borders the reachable set for a while. `nearest` holds their coordinates, and how close that border came.
fn compare_open(method: &GridBarrier, nearest: Vec<(Point3, Option<Point3>)>) -> Comparison {
    const LIMIT: &str = "An open barrier bounds no zone, so a missing piece would not show.";
    let grid = &method.grid;
    let seen: Vec<_> = nearest.into_iter().map(|(at, offset)| (grid.value.lattice.place(at), offset)).collect();
    let is_resolved = seen.iter().any(|(place, _)| grid.distance_to_end(*place) > TOLERANCE);
    let distances = measure(grid, seen);
    let (outcome, reason) = match distances.most_cells {
        _ if !is_resolved => {
            (Agreement::Unresolved, "No part of the barrier stands clear of the target on this grid.".to_owned())
        }
        most if most > TOLERANCE => (
            Agreement::Disagrees,
            format!("The reachable set keeps away from the barrier, by {}.", where_worst(&*method.game, &distances)),
        ),
        most => (
            Agreement::Agrees,
            format!("The border of the growing reachable set runs within {} cells of the barrier.", short(most, 2)),
        ),
    };
    Comparison {
        outcome,
        reason: format!("{reason} {LIMIT}"),
        traced_to_grid: distances,
        grid_to_traced: None,
        thin_fraction: 0.0,
    }
}

/// `horizon` is the grid's own, if it differs from the scenario's.
pub fn verify(scenario: &Scenario, horizon: Option<f64>, observer: &dyn Observer) -> Result<Verification, SolveError> {
    let solver = Solver::new(&scenario.clone().exactly(), observer)?;
    let traced = solver.solve()?;
    let for_grid =
        &Scenario { sections: solver.view.clone().into(), horizon: horizon.or(scenario.horizon), ..scenario.clone() };
    let is_open = traced.summary.verdict == Verdict::Open && traced.summary.kind.is_some();
    let paths = if is_open { solver.characteristics(&traced)? } else { Vec::new() };
    // The reachable set goes round the barrier's end as soon as it gets there, so the last fifth is left out.
    let samples = paths.iter().flat_map(|path| &path.samples[..path.samples.len() * 4 / 5]);
    let mut nearest: Vec<_> = samples.map(|sample| (Chart::States.coordinates(&sample.state), None)).collect();
    let watch = |value: &Value| {
        let Some(zeros) = is_open.then(|| Cloud::of_zeros(value)) else { return ControlFlow::Continue(()) };
        nearest.retain(|(at, _)| is_interior(&value.lattice, value.lattice.place(*at)));
        for (at, offset) in &mut nearest {
            *offset = shortest([*offset, zeros.offset(value.lattice.place(*at))]);
        }
        let is_met = nearest.iter().all(|(_, offset)| offset.is_some_and(|offset| offset.norm() <= TOLERANCE));
        if is_met { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let method = GridBarrier::solve(for_grid, solver.view.clone(), observer, watch)?;
    let comparison = if is_open {
        compare_open(&method, nearest)
    } else {
        compare(&method, traced.summary.verdict, &triangles(&solver)?)
    };
    let (grid, seconds) = (method.grid_summary(), method.grid.seconds);
    Ok(Verification { traced, on_grid: Solver::with_barrier(for_grid, Arc::new(method))?, grid, seconds, comparison })
}
