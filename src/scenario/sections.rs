//! The `[sections]` table.

use super::InputError;
use super::document::{Data, Value};
use super::slips::may_have_decimal_commas;
use super::value::{MIN_LENGTH, Table};
use crate::game::{Custom, Game, Slice, Station};
use crate::geometry::{Rect, point};
use crate::spelling::{rounded, short};
use serde_json::json;

pub const KEYS: &[&str] = &["pursuer", "window"];
const MAX_SECTIONS: usize = 200;

/// The sections asked for. The solver chooses what is left open.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub stations: Option<Vec<Station>>,
    pub window: Option<Rect>,
}

impl Request {
    pub(super) fn read(root: &Value, game: &Game) -> Result<Self, InputError> {
        if let Game::Custom(game) = game {
            return slices(root, game);
        }
        let position = |item: &Value| {
            if matches!(item.data, Data::List(_)) { item.point() } else { Ok(point(0.0, item.number()?)) }
        };
        let table = Table::under(root, "sections", KEYS)?;
        Ok(Self {
            stations: table
                .optional("pursuer", |value| stations(value, |item| position(item).map(Station::Pursuer)))?,
            window: table.optional("window", |value| window(value, &[]))?,
        })
    }

    pub(super) fn check_in_arena(&self, root: &Value, game: &Game) -> Result<(), InputError> {
        let typed = root.get("sections").and_then(|table| table.get("pursuer")).map_or(&[][..], Value::one_or_more);
        typed.iter().zip(self.stations.iter().flatten()).try_for_each(|(item, station)| {
            game.objection_to(station).map_or(Ok(()), |mend| Err(item.error("is outside the arena", mend)))
        })
    }

    pub(super) fn to_json(&self, game: &Game) -> serde_json::Value {
        let mut table = json!({});
        for (key, values) in self.stations.iter().flatten().filter_map(|station| game.station_entry(station)) {
            let value = if let [only] = values[..] { json!(only) } else { json!(values) };
            match table[key].as_array_mut() {
                Some(list) => list.push(value),
                None => table[key] = json!([value]),
            }
        }
        if let Some(window) = self.window {
            table["window"] = json!(window.limits());
        }
        table
    }
}

fn stations(value: &Value, read: impl Fn(&Value) -> Result<Station, InputError>) -> Result<Vec<Station>, InputError> {
    let items = value.one_or_more();
    if !(1..=MAX_SECTIONS).contains(&items.len()) {
        let mend = format!("give from 1 to {MAX_SECTIONS} values, or remove the key to have them chosen");
        return Err(value.error(format!("has {} values", items.len()), mend));
    }
    if may_have_decimal_commas(value.place.text()) {
        let mend = "write each decimal comma as a point; if there is none, put a space after every comma";
        return Err(value.error("has commas both with and without a space", mend));
    }
    items.iter().map(read).collect()
}

/// The sections of a custom game. Nothing is left open.
fn slices(root: &Value, game: &Custom) -> Result<Request, InputError> {
    let keys = [&game.state_names()[..], &["window"]].concat();
    let table = Table::under(root, "sections", &keys)?;
    let mut named = (0..game.states.len()).filter_map(|axis| Some((axis, root.get("sections")?.get(keys[axis])?)));
    let (axis, stations) = match (game.states.len(), named.next(), named.next()) {
        (2, None, _) => (Slice::WHOLE.axis, vec![Station::Slice(Slice::WHOLE)]),
        (2, Some((_, value)), _) => {
            return Err(value.error("cannot be held: a game of two states has one section", "remove it"));
        }
        (_, _, Some((_, second))) => return Err(second.error("is a second state to hold", "keep only one of the two")),
        (_, Some((axis, value)), _) => (axis, stations(value, |item| slice(item, axis, game))?),
        _ => {
            let axis = game.states.iter().rposition(|state| state.periodic).unwrap_or(2);
            let ([from, to], digits) = (game.states[axis].range, if game.states[axis].periodic { 17 } else { 12 });
            (
                axis,
                [0.25, 0.5, 0.75]
                    .map(|f| Station::Slice(Slice { axis, value: rounded(from + f * (to - from), digits) }))
                    .into(),
            )
        }
    };
    let ranges = game.window(Slice { axis, value: 0.0 });
    let within_ranges = |value: &Value| {
        let window = window(value, &game.parameters)?;
        if !window.corners().iter().all(|&corner| ranges.contains(corner)) {
            return Err(value.error("reaches beyond the states' ranges", "widen the ranges, or narrow the window"));
        }
        Ok(window)
    };
    Ok(Request { stations: Some(stations), window: table.optional("window", within_ranges)?.or(Some(ranges)) })
}

fn slice(item: &Value, axis: usize, game: &Custom) -> Result<Station, InputError> {
    let (value, state) = (item.number_with(&game.parameters)?, &game.states[axis]);
    let [from, to] = state.range;
    let room = if state.periodic { 10.0 * (to - from) } else { 0.0 };
    if !(from - room..=to + room).contains(&value) {
        let mend = format!("use a value from {} to {}, or widen the range", short(from, 6), short(to, 6));
        return Err(item.error("is outside the state's range", mend));
    }
    Ok(Station::Slice(Slice { axis, value }))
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
        let mend = "make each side at least 1e-7 of the largest of the four numbers";
        return Err(value.error("is too narrow to be resolved", mend));
    }
    Ok(window)
}
