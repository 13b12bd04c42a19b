//! Headings, captions and the titles of axes, as markup.

use super::markup::{SYMBOLS, number};
use crate::game::custom::State;
use crate::game::{Game, Rule, Slice, Station};
use crate::spelling::rounded;
use std::f64::consts::PI;

/// With more parameters than this, a heading lists none.
const MAX_LISTED: usize = 8;

/// A name from a formula as mathematics: `psi` is ψ, and `x1` and `v_max` have subscripts.
fn mathematics(name: &str) -> String {
    let word = |word: &str| match SYMBOLS.iter().find(|(known, c)| *known == word && c.is_alphabetic()) {
        Some(_) => format!("\\{word} "),
        None if word.chars().count() == 1 => word.to_owned(),
        None => format!("\\mathrm{{{}}}", word.replace('_', "\\_")),
    };
    let digits = || Some(name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len()));
    match name.split_once('_').or_else(digits).filter(|(base, index)| !base.is_empty() && !index.is_empty()) {
        Some((base, index)) => format!("{}_{{{}}}", word(base), word(index)),
        None => word(name),
    }
}

pub fn state_title(state: &State) -> String {
    state.label.clone().unwrap_or_else(|| format!("${}$", mathematics(&state.name)))
}

/// A multiple of π/12 is written as one.
fn angle(value: f64) -> Option<String> {
    let is_whole = |x: f64| (x - x.round()).abs() < 1e-12 && (1.0..100.0).contains(&x.round().abs());
    let below = [1.0, 2.0, 3.0, 4.0, 6.0, 12.0].into_iter().find(|below| is_whole(below * value / PI))?;
    let above = match (below * value / PI).round() {
        1.0 => String::new(),
        -1.0 => "-".to_owned(),
        above => above.to_string(),
    };
    Some(if below == 1.0 { format!("{above}\\pi") } else { format!("{above}\\pi/{below}") })
}

fn on_line(game: &Game) -> bool {
    game.planar().is_some_and(|game| game.boundary.outline().is_none())
}

pub fn axis_titles(game: &Game, station: Station) -> [String; 2] {
    match game {
        Game::Custom(game) => {
            station.slice().unwrap_or(Slice::WHOLE).axes().map(|axis| state_title(&game.states[axis]))
        }
        Game::Planar(_) => ["$x$", if on_line(game) { "$y_2$" } else { "$y$" }].map(String::from),
    }
}

pub fn caption(game: &Game, station: Station) -> String {
    match station {
        Station::Pursuer(at) if at.x == 0.0 && on_line(game) => format!("$y_1 = {}$", number(at.y, 7)),
        Station::Pursuer(at) => format!("$P = ({}, {})$", number(at.x, 7), number(at.y, 7)),
        Station::Slice(Slice { axis, value }) => {
            let Some(state) = game.custom().and_then(|game| game.states.get(axis)) else { return String::new() };
            let value = angle(value).unwrap_or_else(|| number(value, 7));
            match &state.label {
                Some(label) => format!("{label} = ${value}$"),
                None => format!("${} = {value}$", mathematics(&state.name)),
            }
        }
    }
}

pub fn heading(game: &Game) -> String {
    heading_without(game, &[])
}

/// The game's name and parameters, but for those whose keys vary.
pub fn heading_without(game: &Game, varied: &[&str]) -> String {
    let (name, parameters): (_, Vec<(String, f64)>) = match game {
        Game::Planar(game) => {
            let radius = game.boundary.radius().map(|radius| ("boundary.radius", radius.abs()));
            let all = [("speed_ratio", game.w), ("capture_radius", game.l)].into_iter().chain(radius);
            let name = if game.rule == Rule::Lifeline { "Lifeline game" } else { "Deadline game" };
            (Some(name.to_owned()), all.map(|(key, value)| (key.to_owned(), value)).collect())
        }
        Game::Custom(game) => {
            let all = game.parameters.iter().filter(|_| game.parameters.len() <= MAX_LISTED);
            (game.name.clone(), all.map(|(name, value)| (format!("parameters.{name}"), rounded(*value, 6))).collect())
        }
    };
    let fixed = parameters.iter().filter(|(key, _)| !varied.contains(&key.as_str()));
    name.into_iter().chain(fixed.map(|(key, value)| equation(key, *value))).collect::<Vec<_>>().join(", ")
}

/// The usual symbol for a scenario's key.
fn symbol(key: &str) -> Option<String> {
    match key {
        "speed_ratio" => Some("w".to_owned()),
        "capture_radius" => Some("l".to_owned()),
        "boundary.radius" => Some("R".to_owned()),
        "sections.pursuer" => Some("y_1".to_owned()),
        _ => key.strip_prefix("parameters.").or(key.strip_prefix("sections.")).map(mathematics),
    }
}

pub fn equation(key: &str, value: f64) -> String {
    let value = number(value, 12);
    symbol(key).map_or(format!("{key} = ${value}$"), |symbol| format!("${symbol} = {value}$"))
}

/// A key as the title of an axis.
pub fn key_title(key: &str) -> String {
    let words = match key {
        "sections.pursuer" => "pursuer at ".to_owned(),
        _ if key.starts_with("parameters.") || key.starts_with("sections.") => String::new(),
        _ => key.replace(['_', '.'], " ") + " ",
    };
    symbol(key).map_or(key.to_owned(), |symbol| format!("{words}${symbol}$"))
}
