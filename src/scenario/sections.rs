//! The `[sections]` table.

use super::InputError;
use super::document::{Data, Value};
use super::value::{MIN_LENGTH, Table};
use crate::game::Planar;
use crate::geometry::{Point, Rect, point};
use serde_json::json;

pub const KEYS: &[&str] = &["pursuer", "window"];
const MAX_SECTIONS: usize = 200;

/// The sections asked for. The solver chooses what is left open.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub pursuers: Option<Vec<Point>>,
    pub window: Option<Rect>,
}

impl Request {
    pub(super) fn read(table: Table) -> Result<Self, InputError> {
        Ok(Self { pursuers: table.optional("pursuer", pursuers)?, window: table.optional("window", window)? })
    }

    pub(super) fn check_in_arena(&self, root: &Value, game: &Planar) -> Result<(), InputError> {
        let typed = root.get("sections").and_then(|table| table.get("pursuer")).map_or(&[][..], Value::one_or_more);
        typed.iter().zip(self.pursuers.iter().flatten()).try_for_each(|(item, &pursuer)| {
            game.objection_to_pursuer(pursuer).map_or(Ok(()), |mend| Err(item.error("is outside the arena", mend)))
        })
    }

    pub(super) fn to_json(&self) -> serde_json::Value {
        json!({
            "pursuer": self.pursuers.as_ref().map(|all| all.iter().map(|p| [p.x, p.y]).collect::<Vec<_>>()),
            "window": self.window.map(|window| [window.min.x, window.max.x, window.min.y, window.max.y]),
        })
    }
}

fn pursuers(value: &Value) -> Result<Vec<Point>, InputError> {
    let items = value.one_or_more();
    if !(1..=MAX_SECTIONS).contains(&items.len()) {
        let mend = format!("give from 1 to {MAX_SECTIONS} positions, or remove the key to have them chosen");
        return Err(value.error(format!("has {} positions", items.len()), mend));
    }
    let position =
        |item: &Value| if matches!(item.data, Data::List(_)) { item.point() } else { Ok(point(0.0, item.number()?)) };
    items.iter().map(position).collect()
}

fn window(value: &Value) -> Result<Rect, InputError> {
    const FORM: &str = "[x from, x to, y from, y to], as in [-4, 4, 0, 5]";
    let [a, b, c, d] = value.items(FORM)?;
    let window = Rect::new(a.number()?, b.number()?, c.number()?, d.number()?);
    let (side, reach) = (window.width().min(window.height()), window.min.amax().max(window.max.amax()));
    if side <= 0.0 {
        return Err(value.error("is empty: each `from` must be less than its `to`", format!("write {FORM}")));
    }
    if side < MIN_LENGTH.max(1e-7 * reach) {
        let mend = "make each side at least 1e-7 of the largest of the four numbers";
        return Err(value.error("is too narrow to be resolved", mend));
    }
    Ok(window)
}
