//! `summary.json` and `play.json`.

use crate::play::Record;
use crate::scenario::Scenario;
use crate::solve::{Section, Solution};
use serde_json::{Map, Value, json};
use std::io::{self, Write};

/// The version of the result files' layout. It rises only if a reader of the old layout would be misled.
const FORMAT: u32 = 1;

/// Writes an object that starts with what made it.
fn write_json(mut out: impl Write, scenario: &Scenario, results: Value) -> io::Result<()> {
    let mut all = json!({ "version": env!("CARGO_PKG_VERSION"), "format": FORMAT, "scenario": scenario.to_json() });
    if let (Some(all), Value::Object(results)) = (all.as_object_mut(), results) {
        all.extend(results);
    }
    serde_json::to_writer_pretty(&mut out, &all)?;
    writeln!(out)
}

pub fn write(out: impl Write, scenario: &Scenario, solution: &Solution, residual: f64) -> io::Result<()> {
    let landmarks: Map<_, _> =
        solution.landmarks.iter().map(|&(name, value)| (name.to_owned(), json!(value))).collect();
    let section = |section: &Section| json!({ "pursuer": section.pursuer.as_slice(), "curves": section.curves.len(), "area": section.area });
    let results = json!({
        "barrier": solution.barrier_name(),
        "verdict": solution.verdict.name(),
        "reason": solution.reason,
        "landmarks": landmarks,
        "max_hamiltonian_residual": residual,
        "estimated_error": solution.estimated_error,
        "sections": solution.sections.iter().map(section).collect::<Vec<_>>(),
        "warnings": solution.warnings,
    });
    write_json(out, scenario, results)
}

pub fn write_play(out: impl Write, scenario: &Scenario, record: &Record) -> io::Result<()> {
    let setup = &record.setup;
    let results = json!({
        "pursuer": { "start": setup.pursuer.as_slice(), "strategy": setup.strategies[0].name() },
        "evader": { "start": setup.evader.as_slice(), "strategy": setup.strategies[1].name() },
        "seed": setup.seed,
        "horizon": record.horizon,
        "capture_radius": record.game.l,
        "forecast": record.forecast.winner.name(),
        "margin": record.forecast.margin,
        "winner": record.winner().name(),
        "ending": record.ending.name(),
        "time": record.last().t,
        "warnings": record.caveat().as_slice(),
    });
    write_json(out, scenario, results)
}
