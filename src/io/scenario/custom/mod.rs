//! The tables that state a custom game.

mod controls;
mod scope;
mod survey;

use super::document::{Data, Value};
use super::keys::custom::{AVOID, KEYS, NAME, PARAMETERS, STATES, TARGET};
use super::keys::state::{self, LABEL, PERIODIC, RANGE, RATE};
use super::keys::{avoid, target};
use crate::model::MIN_LENGTH;
use crate::model::custom::{Control, Custom, State};
use crate::numerics::expr::Tape;
use crate::text::InputError;
use scope::Scope;
use survey::Survey;

/// A range's width, over the size of its ends. A narrower one would leave its states under ten digits.
const MIN_RELATIVE_WIDTH: f64 = 1e-6;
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
        let help = "give from two to six; coordinates relative to one player often need fewer";
        return Err(table.key_place.error(format!("[states] has {} states", entries.len()), help));
    }
    let states = entries.iter().enumerate().map(|(axis, entry)| state(entry, axis, &mut scope));
    let states = states.collect::<Result<Vec<_>, _>>()?;
    let within = time_limit(root, &mut scope)?;
    let survey = Survey::new(&states, within);
    let controls = controls::read(root, &mut scope, &survey)?;
    let typed = entries.iter().map(|entry| RATE.require(entry)).collect::<Result<Vec<_>, _>>()?;
    let rates = typed.iter().map(|rate| scope.rate(rate, &survey)).collect::<Result<_, _>>()?;
    let target = scope.set(target::INSIDE.require(TARGET.require(root)?)?, &survey)?;
    let avoid = AVOID.find(root).map(|table| {
        avoid::KEYS.check(table)?;
        scope.set(avoid::INSIDE.require(table)?, &survey)
    });
    let (avoid, name) = (avoid.transpose()?, NAME.optional(root)?);
    let Scope { graph, parameters, .. } = scope;
    let bounds = Tape::new(&graph, &Control::bounds(&controls));
    Ok(Custom { name, parameters, states, controls, graph, rates, target, avoid, within, bounds })
}

/// Declares the time, if there is a limit to it.
fn time_limit(root: &Value, scope: &mut Scope) -> Result<Option<f64>, InputError> {
    let table = TARGET.or_empty(root);
    target::KEYS.check(&table)?;
    let Some(typed) = target::WITHIN.find(&table) else { return Ok(None) };
    scope.declare_time();
    typed.in_range(scope.number(typed)?, &target::WITHIN.form.0, "").map(Some)
}

fn state(entry: &Value, axis: usize, scope: &mut Scope) -> Result<State, InputError> {
    if !matches!(entry.data, Data::Table(_)) {
        return Err(entry.error("needs a rate and a range", format!("write it like {A_STATE}")));
    }
    state::KEYS.check(entry)?;
    let typed = RANGE.require(entry)?;
    let range @ [from, to] = scope.interval(typed, RANGE.form.items(typed)?)?;
    if to - from < MIN_LENGTH.max(MIN_RELATIVE_WIDTH * from.abs().max(to.abs())) {
        return Err(typed.error(
            "is too narrow to be resolved",
            format!("make its width at least {MIN_RELATIVE_WIDTH:e} of its ends"),
        ));
    }
    let variable = scope.graph.variable(axis);
    scope.declare_column(&entry.key, &entry.key_place, variable)?;
    let periodic = PERIODIC.get(entry)?;
    Ok(State { name: entry.key.clone(), label: LABEL.optional(entry)?, range, periodic })
}
