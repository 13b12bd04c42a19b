//! Text to validated types, with errors that point into the text. Knows nothing of solving.

mod boundary;
mod document;
mod error;
mod figure;
mod sections;
mod states;
mod value;

pub use document::Document;
pub use error::InputError;
pub use sections::Request;
pub use states::StateFile;
pub use value::MAX_LENGTH;

use crate::figure::Style;
use crate::game::Planar;
use serde_json::json;
use value::{MIN_LENGTH, Table};

const KEYS: &[&str] = &["speed_ratio", "capture_radius", "boundary", "sections", "solver", "figure"];
const SOLVER_KEYS: &[&str] = &["tolerance"];

/// The table that each key belongs in, to direct a key that has strayed.
const HOMES: [(&str, &[&str]); 5] = [
    ("", KEYS),
    ("boundary", boundary::KEYS),
    ("sections", sections::KEYS),
    ("solver", SOLVER_KEYS),
    ("figure", figure::KEYS),
];

pub const DEFAULT_TOLERANCE: f64 = 1e-10;

#[derive(Clone, Debug)]
pub struct Scenario {
    pub game: Planar,
    pub sections: Request,
    /// The error aimed at, relative to the scene's size.
    pub tolerance: f64,
    pub style: Style,
    /// As typed, for the record.
    boundary_table: serde_json::Value,
}

impl Scenario {
    pub fn read(document: &Document) -> Result<Self, InputError> {
        let scenario = Self::read_for_states(document)?;
        scenario.sections.check_in_arena(&document.root, &scenario.game)?;
        Ok(scenario)
    }

    /// For commands that cut no sections, and so do not mind where those put the pursuer.
    pub fn read_for_states(document: &Document) -> Result<Self, InputError> {
        let root = &document.root;
        root.table(KEYS)?;
        let (rule, boundary, boundary_table) =
            boundary::read(root.require("boundary", "[boundary] and below it type = \"lifeline\"")?)?;
        let w = root.require("speed_ratio", "speed_ratio = 0.5 (the evader's speed over the pursuer's) at the top")?;
        let l = root.require("capture_radius", "capture_radius = 1.0 at the top")?;
        let (w, l) = (w.zero_or_number_in(1e-6..=1e6)?, l.zero_or_number_in(MIN_LENGTH..=MAX_LENGTH)?);
        let game = Planar { w, l, rule, boundary };
        let sections = Request::read(Table::under(root, "sections", sections::KEYS)?)?;
        let solver = Table::under(root, "solver", SOLVER_KEYS)?;
        Ok(Self {
            tolerance: solver
                .optional("tolerance", |value| value.number_in(1e-14..=1e-3))?
                .unwrap_or(DEFAULT_TOLERANCE),
            style: figure::read(Table::under(root, "figure", figure::KEYS)?, &sections)?,
            sections,
            game,
            boundary_table,
        })
    }

    /// The scenario under its own keys, with defaults filled in.
    pub fn to_json(&self) -> serde_json::Value {
        json!({
            "speed_ratio": self.game.w,
            "capture_radius": self.game.l,
            "boundary": self.boundary_table,
            "sections": self.sections.to_json(),
            "solver": { "tolerance": self.tolerance },
            "figure": figure::to_json(&self.style),
        })
    }
}
