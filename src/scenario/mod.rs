//! Text to validated types, with errors that point into the text. Knows nothing of solving.

mod boundary;
mod custom;
mod document;
mod encoding;
mod error;
mod figure;
mod genre;
mod preferans;
mod schema;
mod sections;
mod slips;
mod states;
mod stones;
mod value;

pub use document::Document;
pub use error::InputError;
pub use genre::Genre;
pub use preferans::PreferansScenario;
pub use schema::SCHEMA;
pub use sections::Request;
pub use states::StateFile;
pub use stones::StonesScenario;
pub use value::MAX_LENGTH;

use crate::figure::Style;
use crate::game::{Game, Planar};
use crate::grid::MIN_NODES;
use document::{Data, Value};
use serde_json::json;
use std::sync::Arc;
use value::{MIN_LENGTH, Table};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approach {
    Exact,
    Grid,
}

#[derive(Clone, Debug)]
pub struct Scenario {
    pub game: Game,
    pub sections: Request,
    /// The error aimed at, relative to the scene's size.
    pub tolerance: f64,
    /// The greatest time to go.
    pub horizon: Option<f64>,
    pub approach: Approach,
    /// The numbers of nodes: one for all axes, or one for each.
    pub grid: Option<Vec<usize>>,
    pub style: Style,
    /// The keys that state the game, for the record.
    statement: serde_json::Value,
}

fn planar(root: &Value) -> Result<(Game, serde_json::Value), InputError> {
    root.table(KEYS)?;
    let (rule, boundary, table) =
        boundary::read(root.require("boundary", "[boundary] and below it type = \"lifeline\"")?)?;
    let w = root.require("speed_ratio", "speed_ratio = 0.5 (the evader's speed over the pursuer's) at the top")?;
    let l = root.require("capture_radius", "capture_radius = 1.0 at the top")?;
    let (w, l) = (w.zero_or_number_in(1e-6..=1e6)?, l.zero_or_number_in(MIN_LENGTH..=MAX_LENGTH)?);
    Ok((
        Game::Planar(Planar { w, l, rule, boundary }),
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

impl Scenario {
    /// The same, to be traced whatever its method.
    pub fn exactly(self) -> Self {
        Self { approach: Approach::Exact, ..self }
    }

    pub fn read(document: &Document) -> Result<Self, InputError> {
        let scenario = Self::read_for_states(document)?;
        scenario.sections.check_in_arena(&document.root, &scenario.game)?;
        Ok(scenario)
    }

    /// For commands that cut no sections, and so do not mind where those put the pursuer.
    pub fn read_for_states(document: &Document) -> Result<Self, InputError> {
        let root = &document.root;
        let (game, statement) = match Genre::of(root)? {
            Genre::Planar => planar(root)?,
            Genre::Custom => (Game::Custom(Arc::new(custom::read(root)?)), root.to_json()),
            Genre::Stones | Genre::Preferans => {
                return Err(root.require("game", "")?.error(
                    "names a finite game, which this command does not take",
                    "use `barrier run`, whose tables hold every position",
                ));
            }
        };
        let sections = Request::read(root, &game)?;
        let solver = Table::under(root, "solver", SOLVER_KEYS)?;
        Ok(Self {
            tolerance: solver
                .optional("tolerance", |value| value.number_in(1e-14..=1e-3))?
                .unwrap_or(DEFAULT_TOLERANCE),
            horizon: solver.optional("horizon", |value| value.number_in(MIN_LENGTH..=MAX_LENGTH))?,
            approach: solver
                .optional("method", |value| value.choice(&[("exact", Approach::Exact), ("grid", Approach::Grid)]))?
                .unwrap_or(Approach::Exact),
            grid: solver.optional("grid", shape)?,
            style: figure::read(root, game.planar().map(|_| &sections))?,
            sections,
            game,
            statement,
        })
    }

    /// The scenario under its own keys, with defaults filled in.
    pub fn to_json(&self) -> serde_json::Value {
        let mut all = self.statement.clone();
        all["sections"] = self.sections.to_json(&self.game);
        all["solver"] = json!({ "tolerance": self.tolerance, "method": if self.approach == Approach::Grid { "grid" } else { "exact" } });
        if let Some(grid) = &self.grid {
            all["solver"]["grid"] = json!(grid);
        }
        if let Some(horizon) = self.horizon {
            all["solver"]["horizon"] = horizon.into();
        }
        all["figure"] = figure::to_json(&self.style);
        all
    }
}
