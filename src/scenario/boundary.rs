//! The `[boundary]` table.

use super::InputError;
use super::document::Value;
use crate::game::{Boundary, Planar, Rule};
use serde_json::json;

pub const KEYS: &[&str] = &["type", "shape"];

pub fn read(value: &Value) -> Result<(Rule, Boundary), InputError> {
    let table = value.table(KEYS)?;
    let rules = [Rule::Lifeline, Rule::Deadline].map(|rule| (rule.name(), rule));
    let rule = value.require("type", "type = \"lifeline\" or type = \"deadline\" under [boundary]")?.choice(&rules)?;
    table.optional("shape", |shape| shape.choice(&[("line", ())]))?;
    Ok((rule, Boundary::Line))
}

pub fn to_json(game: &Planar) -> serde_json::Value {
    json!({ "type": game.rule.name(), "shape": "line" })
}
