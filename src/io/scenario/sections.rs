//! The `[sections]` table.

use super::document::{Data, Value};
use super::hints::may_have_decimal_commas;
use super::value::Table;
use crate::model::custom::Custom;
use crate::model::planar::plane_at;
use crate::model::{Game, MIN_LENGTH, Plane, Request};
use crate::numerics::geometry::{Rect, point};
use crate::text::InputError;
use crate::text::spelling::rounded;
use serde_json::json;

pub const KEYS: &[&str] = &["pursuer", "window"];
const MAX_SECTIONS: usize = 200;

/// The sections of a lifeline or deadline game.
pub fn positions(root: &Value) -> Result<Request, InputError> {
    let position = |item: &Value| {
        if matches!(item.data, Data::List(_)) { item.point() } else { Ok(point(0.0, item.number()?)) }
    };
    let table = Table::under(root, "sections", KEYS)?;
    Ok(Request {
        planes: table.optional("pursuer", |value| each(value, |item| position(item).map(plane_at)))?,
        window: table.optional("window", |value| window(value, &[]))?,
    })
}

pub fn check_in_arena(root: &Value, request: &Request, game: &dyn Game) -> Result<(), InputError> {
    let typed = root.get("sections").and_then(|table| table.get("pursuer")).map_or(&[][..], Value::one_or_more);
    typed.iter().zip(request.planes.iter().flatten()).try_for_each(|(item, plane)| {
        game.objection(&plane.origin).map_or(Ok(()), |help| Err(item.error("is outside the arena", help)))
    })
}

pub fn to_json(request: &Request, game: &dyn Game) -> serde_json::Value {
    let mut table = json!({});
    for (key, values) in request.planes.iter().flatten().flat_map(|plane| game.held(plane)) {
        let value = if let [only] = values[..] { json!(only) } else { json!(values) };
        match table[key].as_array_mut() {
            Some(list) => list.push(value),
            None => table[key] = json!([value]),
        }
    }
    if let Some(window) = request.window {
        table["window"] = json!(window.limits());
    }
    table
}

/// One value for each section.
fn each<T>(value: &Value, read: impl Fn(&Value) -> Result<T, InputError>) -> Result<Vec<T>, InputError> {
    let items = value.one_or_more();
    if !(1..=MAX_SECTIONS).contains(&items.len()) {
        let help = format!("give from 1 to {MAX_SECTIONS} values, or remove the key to have them chosen");
        return Err(value.error(format!("has {} values", items.len()), help));
    }
    if may_have_decimal_commas(value.place.text()) {
        let help = "write each decimal comma as a point; if there is none, put a space after every comma";
        return Err(value.error("has commas both with and without a space", help));
    }
    items.iter().map(read).collect()
}

/// The sections of a custom game. Nothing is left open.
pub fn of_states(root: &Value, game: &Custom) -> Result<Request, InputError> {
    let keys = [&game.state_names()[..], &["window"]].concat();
    let table = Table::under(root, "sections", &keys)?;
    let mut named = (0..game.states.len()).filter_map(|axis| Some((axis, root.get("sections")?.get(keys[axis])?)));
    let held: Vec<Vec<(usize, f64)>> = match (game.states.len(), named.next(), named.next()) {
        (2, None, _) => vec![Vec::new()],
        (2, Some((_, value)), _) => {
            return Err(value.error("cannot be held: a game of two states has one section", "remove it"));
        }
        (_, _, Some((_, second))) => return Err(second.error("is a second state to hold", "keep only one of the two")),
        (_, Some((axis, value)), _) => each(value, |item| Ok(vec![(axis, held_value(item, axis, game)?)]))?,
        _ => {
            let axis = game.states.iter().rposition(|state| state.periodic).unwrap_or(2);
            let ([from, to], digits) = (game.states[axis].range, if game.states[axis].periodic { 17 } else { 12 });
            [0.25, 0.5, 0.75].map(|f| vec![(axis, rounded(from + f * (to - from), digits))]).into()
        }
    };
    let planes = held.iter().map(|held| game.plane(held)).collect::<Result<Vec<Plane>, _>>()?;
    let ranges = game.window(&planes[0]);
    let within_ranges = |value: &Value| {
        let window = window(value, &game.parameters)?;
        if !window.corners().iter().all(|&corner| ranges.contains(corner)) {
            return Err(value.error("reaches beyond the states' ranges", "widen the ranges, or narrow the window"));
        }
        Ok(window)
    };
    Ok(Request { planes: Some(planes), window: table.optional("window", within_ranges)?.or(Some(ranges)) })
}

fn held_value(item: &Value, axis: usize, game: &Custom) -> Result<f64, InputError> {
    let value = item.number_with(&game.parameters)?;
    let objection = game.states[axis].objection_to_holding(value);
    objection.map_or(Ok(value), |help| Err(item.error("is outside the state's range", help)))
}

fn window(value: &Value, parameters: &[(String, f64)]) -> Result<Rect, InputError> {
    const FORM: &str = "[x from, x to, y from, y to], as in [-4, 4, 0, 5]";
    let [a, b, c, d] = value.items(FORM)?.each_ref().map(|item| item.number_with(parameters));
    let window = Rect::new(a?, b?, c?, d?);
    let (side, reach) = (window.width().min(window.height()), window.min.amax().max(window.max.amax()));
    if side <= 0.0 {
        return Err(value.error("is empty: each `from` must be less than its `to`", format!("write {FORM}")));
    }
    if side < MIN_LENGTH.max(1e-7 * reach) {
        let help = "make each side at least 1e-7 of the largest of the four numbers";
        return Err(value.error("is too narrow to be resolved", help));
    }
    Ok(window)
}
