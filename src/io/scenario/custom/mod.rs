//! The tables that state a custom game.

mod controls;
mod scope;

use super::document::{Data, Value};
use super::keys::custom::{KEYS, NAME, PARAMETERS, STATES, TARGET};
use super::keys::state::{self, LABEL, PERIODIC, RANGE, RATE};
use super::keys::target::INSIDE;
use crate::model::Game;
use crate::model::MIN_LENGTH;
use crate::model::custom::{Custom, FIRST_CONTROL, Frame, MAX_COMPONENTS, State, scatter};
use crate::numerics::expr::{Id, Tape};
use crate::text::InputError;
use scope::Scope;

/// A range's width, over the size of its ends. A narrower one would leave its states under ten digits.
const MIN_RELATIVE_WIDTH: f64 = 1e-6;
/// Formulas are tried at so many points of the ranges.
const SAMPLES: usize = 200;
/// The square of a larger value, times a length, could overflow.
const MAX_VALUE: f64 = 1e100;
/// Values that differ by this fraction of a formula's size are equal but for rounding.
const ROUNDING: f64 = 1e-11;
const A_STATE: &str = "x = { rate = \"-u*y\", range = [-4, 4] }";

pub fn read(root: &Value) -> Result<Custom, InputError> {
    KEYS.check(root)?;
    let mut scope = Scope::default();
    for (count, entry) in PARAMETERS.or_empty(root).entries()?.iter().enumerate() {
        if count == *PARAMETERS.form.1.end() {
            return Err(entry.key_place.error("there are too many parameters", format!("use at most {count}")));
        }
        scope.declare_parameter(entry)?;
    }
    let table = STATES.require(root)?;
    let entries = table.entries()?;
    if !STATES.form.1.contains(&entries.len()) {
        let help = "give two or three; coordinates relative to one player often need fewer";
        return Err(table.key_place.error(format!("[states] has {} states", entries.len()), help));
    }
    let states =
        entries.iter().enumerate().map(|(axis, entry)| state(entry, axis, &mut scope)).collect::<Result<_, _>>()?;
    let controls = controls::read(root, &mut scope)?;
    let typed = entries.iter().map(|entry| RATE.require(entry)).collect::<Result<Vec<_>, _>>()?;
    let rates = typed.iter().map(|rate| scope.rate(rate)).collect::<Result<_, _>>()?;

    let table = TARGET.open(root)?;
    let inside = INSIDE.require(&table)?;
    let target = scope.inequality(inside)?;

    let name = NAME.optional(root)?;
    let game = Custom { name, parameters: scope.parameters, states, controls, graph: scope.graph, rates, target };
    let formulas = game.rates.iter().zip(typed).chain([(&target, inside)]);
    formulas.into_iter().try_for_each(|(&formula, value)| check(&game, formula, value))?;
    Ok(game)
}

fn state(entry: &Value, axis: usize, scope: &mut Scope) -> Result<State, InputError> {
    if !matches!(entry.data, Data::Table(_)) {
        return Err(entry.error("needs a rate and a range", format!("write it like {A_STATE}")));
    }
    state::KEYS.check(entry)?;
    let typed = RANGE.require(entry)?;
    let range @ [from, to] = scope.interval(typed, &RANGE.form)?;
    if to - from < MIN_LENGTH.max(MIN_RELATIVE_WIDTH * from.abs().max(to.abs())) {
        return Err(typed.error(
            "is too narrow to be resolved",
            format!("make its width at least {MIN_RELATIVE_WIDTH:e} of its ends"),
        ));
    }
    scope.declare_variable(&entry.key, &entry.key_place, axis, [0.0, 1.0])?;
    let periodic = PERIODIC.get(entry)?;
    Ok(State { name: entry.key.clone(), label: LABEL.optional(entry)?, range, periodic })
}

/// At points all over the ranges, a formula must have a value, and repeat itself along each periodic state.
fn check(game: &Custom, formula: Id, typed: &Value) -> Result<(), InputError> {
    let (frame, tape) = (Frame::of(game), Tape::new(&game.graph, &[formula]));
    let at = |state: &[f64]| {
        let mut variables: [f64; FIRST_CONTROL + MAX_COMPONENTS] = std::array::from_fn(|index| (index as f64).sin());
        variables[..state.len()].copy_from_slice(state);
        tape.values::<1>(&variables)[0]
    };
    let states: Vec<Vec<f64>> = scatter(&frame, SAMPLES).map(|point| frame.state(point)).collect();
    if let Some(state) = states.iter().find(|state| !(0.0..MAX_VALUE).contains(&at(state).abs())) {
        let problem = format!("has no usable value at {}", game.spell(state));
        return Err(typed.error(problem, "mend the formula, or keep the ranges clear of there"));
    }
    let size = states.iter().map(|state| at(state).abs()).fold(0.0, f64::max);
    for (axis, State { name, .. }) in game.states.iter().enumerate().filter(|(_, state)| state.periodic) {
        let repeats = |state: &Vec<f64>| {
            let mut moved = state.clone();
            moved[axis] += frame.width[axis];
            (at(&moved) - at(state)).abs() <= ROUNDING * size
        };
        if !states.iter().all(repeats) {
            let help =
                format!("make the range of {name} exactly one period, as in [0, \"2*pi\"], or remove `periodic`");
            return Err(typed.error(format!("does not repeat over the range of the periodic state `{name}`"), help));
        }
    }
    Ok(())
}
