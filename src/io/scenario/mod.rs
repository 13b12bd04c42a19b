//! Text to validated types, with errors that point into the text. Knows nothing of solving.

mod boundary;
mod custom;
mod document;
mod figure;
mod hints;
mod kind;
mod preferans;
mod schema;
mod sections;
mod stones;
mod value;

pub use document::Document;
pub use kind::GameKind;
pub use preferans::PreferansScenario;
pub use schema::schema;
pub use stones::StonesScenario;

use crate::model::planar::Planar;
use crate::model::{Game, MAX_LENGTH, MIN_LENGTH, MIN_NODES, Method, Request, Scenario};
use crate::text::InputError;
use document::{Data, Value};
use serde_json::json;
use std::sync::Arc;
use value::Table;

const KEYS: &[&str] = &["speed_ratio", "capture_radius", "boundary", "sections", "solver", "figure"];
const SOLVER_KEYS: &[&str] = &["tolerance", "horizon", "method", "grid"];

/// The table that each key belongs in, to direct a key that has strayed.
const HOMES: [(&str, &[&str]); 5] = [
    ("", KEYS),
    ("boundary", boundary::KEYS),
    ("sections", sections::KEYS),
    ("solver", SOLVER_KEYS),
    ("figure", figure::KEYS),
];

pub const DEFAULT_TOLERANCE: f64 = 1e-10;

/// A game, its sections, and the keys that state it.
type Stated = (Arc<dyn Game>, Request, serde_json::Value);

fn planar(root: &Value) -> Result<Stated, InputError> {
    root.table(KEYS)?;
    let (rule, boundary, table) =
        boundary::read(root.require("boundary", "[boundary] and below it type = \"lifeline\"")?)?;
    let w = root.require("speed_ratio", "speed_ratio = 0.5 (the evader's speed over the pursuer's) at the top")?;
    let l = root.require("capture_radius", "capture_radius = 1.0 at the top")?;
    let (w, l) = (w.zero_or_number_in(1e-6..=1e6)?, l.zero_or_number_in(MIN_LENGTH..=MAX_LENGTH)?);
    Ok((
        Arc::new(Planar { w, l, rule, boundary }),
        sections::positions(root)?,
        json!({ "speed_ratio": w, "capture_radius": l, "boundary": table }),
    ))
}

/// 61, [51, 40, 50] or "51x40x50".
fn shape(value: &Value) -> Result<Vec<usize>, InputError> {
    let parts: Vec<Value> = match value.text() {
        Ok(text) => text
            .split(['x', 'X', '×'])
            .map(|part| Value { data: Data::Text(part.to_owned()), ..value.clone() })
            .collect(),
        Err(_) => value.one_or_more().to_vec(),
    };
    parts.iter().map(|part| part.count_in(MIN_NODES as u32..=u32::MAX)).collect()
}

pub fn read(document: &Document) -> Result<Scenario, InputError> {
    let scenario = read_for_states(document)?;
    check_sections(document, &scenario).map(|()| scenario)
}

/// That no section puts the pursuer where it may not start.
pub fn check_sections(document: &Document, scenario: &Scenario) -> Result<(), InputError> {
    sections::check_in_arena(&document.root, &scenario.sections, &*scenario.game)
}

/// For work that cuts no sections, and so does not mind where those put the pursuer.
pub fn read_for_states(Document { root }: &Document) -> Result<Scenario, InputError> {
    let kind = GameKind::of(root)?;
    let (game, sections, statement): Stated = match kind {
        GameKind::Planar => planar(root)?,
        GameKind::Custom => {
            let game = custom::read(root)?;
            let sections = sections::of_states(root, &game)?;
            (Arc::new(game), sections, root.to_json())
        }
        GameKind::Stones | GameKind::Preferans => {
            return Err(root.require("game", "")?.error(
                "names a finite game, which this command does not take",
                "use `barrier run`, whose tables hold every position",
            ));
        }
    };
    let solver = Table::under(root, "solver", SOLVER_KEYS)?;
    Ok(Scenario {
        tolerance: solver.optional("tolerance", |value| value.number_in(1e-14..=1e-3))?.unwrap_or(DEFAULT_TOLERANCE),
        horizon: solver.optional("horizon", |value| value.number_in(MIN_LENGTH..=MAX_LENGTH))?,
        method: solver
            .optional("method", |value| value.choice(&[("exact", Method::Exact), ("grid", Method::Grid)]))?
            .unwrap_or(Method::Exact),
        grid: solver.optional("grid", shape)?,
        style: figure::read(root, (kind == GameKind::Planar).then_some(&sections))?,
        sections,
        game,
        statement,
    })
}

/// The scenario under its own keys, with defaults filled in.
pub fn to_json(scenario: &Scenario) -> serde_json::Value {
    let mut all = scenario.statement.clone();
    all["sections"] = sections::to_json(&scenario.sections, &*scenario.game);
    let method = if scenario.method == Method::Grid { "grid" } else { "exact" };
    all["solver"] = json!({ "tolerance": scenario.tolerance, "method": method });
    if let Some(grid) = &scenario.grid {
        all["solver"]["grid"] = json!(grid);
    }
    if let Some(horizon) = scenario.horizon {
        all["solver"]["horizon"] = horizon.into();
    }
    all["figure"] = figure::to_json(&scenario.style);
    all
}
