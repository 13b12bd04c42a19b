//! `summary.json` and `play.json`.

use crate::game::{Player, Station};
use crate::play::Report;
use crate::scenario::Scenario;
use crate::solve::{GridMethod, Section, Solution, Verdict};
use crate::verify::{Comparison, Distances, Outcome};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// The version of the result files' layout. It rises only if a reader of the old layout would be misled.
const FORMAT: u32 = 1;

/// The keys of one object, and then those of another.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

/// Writes an object that starts with what made it.
fn write_json(mut out: impl Write, scenario: &Value, results: Value) -> io::Result<()> {
    let all = joined(json!({ "version": env!("CARGO_PKG_VERSION"), "format": FORMAT, "scenario": scenario }), results);
    serde_json::to_writer_pretty(&mut out, &all)?;
    writeln!(out)
}

pub fn write(
    out: impl Write,
    scenario: &Scenario,
    solution: &Solution,
    residual: f64,
    grid: Option<&GridMethod>,
) -> io::Result<()> {
    let landmarks: Map<_, _> =
        solution.landmarks.iter().map(|&(name, value)| (name.to_owned(), json!(value))).collect();
    let section = |section: &Section| {
        let mut entry = match (scenario.game.station_entry(&section.station), section.station) {
            (Some((key, at)), Station::Pursuer(_)) => json!({ key: at }),
            (held, _) => json!({ "held": held.into_iter().map(|(state, at)| (state, at[0])).collect::<Value>() }),
        };
        (entry["curves"], entry["area"]) = (json!(section.curves.len()), json!(section.area));
        entry
    };
    let results = json!({
        "barrier": solution.barrier_name(),
        "verdict": solution.verdict.name(),
        "reason": solution.reason,
        "landmarks": landmarks,
        "max_hamiltonian_residual": residual,
        "estimated_error": solution.estimated_error,
        "sections": solution.sections.iter().map(section).collect::<Vec<_>>(),
        "warnings": solution.warnings,
        "approximate": solution.is_approximate,
    });
    write_json(out, &scenario.to_json(), joined(results, grid.map(grid_keys).unwrap_or_default()))
}

fn grid_keys(method: &GridMethod) -> Value {
    let (grid, lattice, names) = (&method.grid, &method.grid.value.lattice, method.axis_names());
    let axes = names.iter().zip(&lattice.axes).map(|(name, axis)| {
        json!({ "name": name, "from": axis.from, "cell": axis.cell, "nodes": axis.count, "periodic": axis.periodic })
    });
    let volume = grid.value.at_nodes().filter(|&value| value < 0.0).count() as f64
        * lattice.axes.iter().map(|axis| axis.cell).product::<f64>();
    json!({ "grid": axes.collect::<Value>(), "horizon": grid.horizon, "steps": grid.steps, "settled": grid.settled, "volume": volume })
}

pub fn write_verify(
    out: impl Write,
    scenario: &Scenario,
    verdict: Verdict,
    comparison: &Comparison,
    grid: &GridMethod,
) -> io::Result<()> {
    let direction = |distances: &Distances| {
        let state = distances.state.as_ref().map(|state| &state[..scenario.game.state_names().len()]);
        json!({ "max_cells": distances.most_cells, "mean_cells": distances.mean_cells, "max_distance": distances.most_length, "state": state })
    };
    let results = json!({
        "agrees": comparison.outcome == Outcome::Agrees,
        "outcome": comparison.outcome.name(),
        "reason": comparison.reason,
        "verdict": verdict.name(),
        "max_distance": comparison.most_length(),
        "max_distance_cells": comparison.worst().most_cells,
        "traced_to_grid": direction(&comparison.traced_to_grid),
        "grid_to_traced": comparison.grid_to_traced.as_ref().map(direction),
        "thin_fraction": comparison.thin_fraction,
        "solve_seconds": grid.grid.seconds,
    });
    write_json(out, &scenario.to_json(), joined(results, grid_keys(grid)))
}

/// `particulars` are the keys that depend on the kind of game.
pub fn write_play(out: impl Write, scenario: &Scenario, report: &Report, particulars: Value) -> io::Result<()> {
    let mut results = particulars;
    for (player, strategy) in [Player::Pursuer, Player::Evader].into_iter().zip(report.rules.strategies) {
        results[player.name()]["strategy"] = strategy.name().into();
    }
    let common = json!({
        "seed": report.rules.seed,
        "horizon": report.horizon,
        "forecast": report.forecast.winner.name(),
        "margin": report.forecast.margin,
        "winner": report.winner.name(),
        "ending": report.ending.name(),
        "time": report.time,
        "warnings": report.caveat().as_slice(),
    });
    write_json(out, &scenario.to_json(), joined(results, common))
}

/// The summary of a finite game, which is solved exactly and has no barrier to trace.
pub(super) fn write_finite(out: impl Write, scenario: &Value, results: Value) -> io::Result<()> {
    let common = json!({ "barrier": "none", "verdict": "closed", "landmarks": {}, "max_hamiltonian_residual": 0.0 });
    write_json(out, scenario, joined(common, results))
}
