//! The tables that state a custom game.

mod controls;
mod scope;

use super::document::{Data, Value};
use super::figure;
use crate::model::Game;
use crate::model::MIN_LENGTH;
use crate::model::custom::{Custom, FIRST_CONTROL, Frame, MAX_COMPONENTS, State, scatter};
use crate::numerics::expr::{Id, Tape};
use crate::text::InputError;
use scope::Scope;

pub const KEYS: &[&str] =
    &["game", "name", "parameters", "states", "pursuer", "evader", "target", "sections", "solver", "figure"];
pub const STATE_KEYS: &[&str] = &["rate", "range", "periodic", "label"];
pub const CONTROL_KEYS: &[&str] = &["interval", "disc", "components"];
const MAX_PARAMETERS: usize = 200;
const A_STATE: &str = "x = { rate = \"-u*y\", range = [-4, 4] }";

pub fn read(root: &Value) -> Result<Custom, InputError> {
    root.table(KEYS)?;
    let mut scope = Scope::default();
    for (count, entry) in root.get("parameters").map_or(Ok(&[][..]), Value::entries)?.iter().enumerate() {
        if count == MAX_PARAMETERS {
            return Err(entry
                .key_place
                .error("there are too many parameters", format!("use at most {MAX_PARAMETERS}")));
        }
        scope.declare_parameter(entry)?;
    }
    let table = root.require("states", &format!("[states] and below it lines like {A_STATE}"))?;
    let entries = table.entries()?;
    if !(2..=3).contains(&entries.len()) {
        let help = "give two or three; coordinates relative to one player often need fewer";
        return Err(table.key_place.error(format!("[states] has {} states", entries.len()), help));
    }
    let states =
        entries.iter().enumerate().map(|(axis, entry)| state(entry, axis, &mut scope)).collect::<Result<_, _>>()?;
    let controls = controls::read(root, &mut scope)?;
    let typed = entries.iter().map(|entry| entry.require("rate", "its rate of change, as in rate = \"-u*y\""));
    let typed = typed.collect::<Result<Vec<_>, _>>()?;
    let rates = typed.iter().map(|rate| scope.rate(rate)).collect::<Result<_, _>>()?;

    const INSIDE: &str = "inside = \"x^2 + y^2 <= 1\"";
    let table = root.require("target", &format!("[target] and below it {INSIDE}"))?;
    table.table(&["inside"])?;
    let inside = table.require("inside", INSIDE)?;
    let target = scope.inequality(inside)?;

    let name = root.get("name").map(figure::label).transpose()?;
    let game = Custom { name, parameters: scope.parameters, states, controls, graph: scope.graph, rates, target };
    let formulas = game.rates.iter().zip(typed).chain([(&target, inside)]);
    formulas.into_iter().try_for_each(|(&formula, value)| check(&game, formula, value))?;
    Ok(game)
}

fn state(entry: &Value, axis: usize, scope: &mut Scope) -> Result<State, InputError> {
    if !matches!(entry.data, Data::Table(_)) {
        return Err(entry.error("needs a rate and a range", format!("write it like {A_STATE}")));
    }
    let table = entry.table(STATE_KEYS)?;
    let typed = entry.require("range", "the values to be shown, as in range = [-4, 4]")?;
    let range @ [from, to] = scope.interval(typed)?;
    if to - from < MIN_LENGTH.max(1e-6 * from.abs().max(to.abs())) {
        return Err(typed.error("is too narrow to be resolved", "make its width at least 1e-6 of its ends"));
    }
    scope.declare_variable(&entry.key, &entry.key_place, axis, [0.0, 1.0])?;
    let periodic = table.optional("periodic", Value::flag)?.unwrap_or(false);
    Ok(State { name: entry.key.clone(), label: table.optional("label", figure::label)?, range, periodic })
}

/// At points all over the ranges, a formula must have a value, and repeat itself along each periodic state.
fn check(game: &Custom, formula: Id, typed: &Value) -> Result<(), InputError> {
    let (frame, tape) = (Frame::of(game), Tape::new(&game.graph, &[formula]));
    let at = |state: &[f64]| {
        let mut variables: [f64; FIRST_CONTROL + MAX_COMPONENTS] = std::array::from_fn(|index| (index as f64).sin());
        variables[..state.len()].copy_from_slice(state);
        tape.values::<1>(&variables)[0]
    };
    let states: Vec<Vec<f64>> = scatter(&frame, 200).map(|point| frame.state(point)).collect();
    if let Some(state) = states.iter().find(|state| !(0.0..1e100).contains(&at(state).abs())) {
        let problem = format!("has no usable value at {}", game.spell(state));
        return Err(typed.error(problem, "mend the formula, or keep the ranges clear of there"));
    }
    let size = states.iter().map(|state| at(state).abs()).fold(0.0, f64::max);
    for (axis, State { name, .. }) in game.states.iter().enumerate().filter(|(_, state)| state.periodic) {
        let repeats = |state: &Vec<f64>| {
            let mut moved = state.clone();
            moved[axis] += frame.width[axis];
            (at(&moved) - at(state)).abs() <= 1e-11 * size
        };
        if !states.iter().all(repeats) {
            let help =
                format!("make the range of {name} exactly one period, as in [0, \"2*pi\"], or remove `periodic`");
            return Err(typed.error(format!("does not repeat over the range of the periodic state `{name}`"), help));
        }
    }
    Ok(())
}
