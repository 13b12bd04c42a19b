//! The `[pursuer]` and `[evader]` tables.

use super::scope::Scope;
use super::survey::Survey;
use crate::io::scenario::document::{Data, Value};
use crate::io::scenario::keys::control::{COMPONENTS, DISC, INTERVAL, KEYS};
use crate::io::scenario::keys::custom::{EVADER, PURSUER};
use crate::model::Player;
use crate::model::custom::{Control, FIRST_CONTROL, MAX_CONTROLS};
use crate::numerics::expr::{Binary, Id};
use crate::text::InputError;

const FORMS: &str = "write u = { interval = [-1, 1] } or d = { disc = 1, components = [\"dx\", \"dy\"] }";

pub fn read(root: &Value, scope: &mut Scope, survey: &Survey) -> Result<Vec<Control>, InputError> {
    let mut controls: Vec<Control> = Vec::new();
    for (player, key) in [(Player::Pursuer, PURSUER), (Player::Evader, EVADER)] {
        for entry in key.or_empty(root).entries()? {
            if controls.len() == MAX_CONTROLS {
                let help = format!("use at most {MAX_CONTROLS}; a disc counts as one");
                return Err(entry.key_place.error("there are too many controls", help));
            }
            let first = FIRST_CONTROL + controls.iter().map(|control| control.components.len()).sum::<usize>();
            controls.push(control(entry, player, first, scope, survey)?);
        }
    }
    Ok(controls)
}

fn control(
    entry: &Value,
    player: Player,
    first: usize,
    scope: &mut Scope,
    survey: &Survey,
) -> Result<Control, InputError> {
    if !matches!(entry.data, Data::Table(_)) {
        return Err(entry.error("needs its set of values", FORMS));
    }
    KEYS.check(entry)?;
    let ([centre, radius], names) = match (INTERVAL.find(entry), DISC.find(entry), COMPONENTS.find(entry)) {
        (Some(typed), None, None) => (interval(typed, scope, survey)?, vec![(entry.key.as_str(), &entry.key_place)]),
        (None, Some(typed), Some(components)) => {
            let (bounds, items) = (disc(typed, scope, survey)?, components.list("[\"dx\", \"dy\"]")?);
            if !COMPONENTS.form.1.contains(&items.len()) {
                return Err(components.error("needs two names, or three for a ball", FORMS));
            }
            (
                bounds,
                items.iter().map(|item| Ok((item.text()?.trim(), &item.place))).collect::<Result<_, InputError>>()?,
            )
        }
        _ => return Err(entry.error("needs either `interval`, or `disc` and `components`", FORMS)),
    };
    for (variable, (name, place)) in (first..).zip(&names) {
        let scaled = scope.graph.variable(variable);
        let offset = scope.graph.binary(Binary::Mul, radius, scaled);
        let value = scope.graph.binary(Binary::Add, centre, offset);
        scope.declare_column(name, place, value)?;
    }
    Ok(Control { player, components: names.iter().map(|(name, _)| (*name).to_owned()).collect(), centre, radius })
}

/// The centre and the radius.
fn interval(typed: &Value, scope: &mut Scope, survey: &Survey) -> Result<[Id; 2], InputError> {
    let ends @ [from, to] = INTERVAL.form.items(typed)?;
    if ends.iter().all(|end| scope.varying(end).is_none()) {
        let [from, to] = scope.interval(typed, ends)?;
        return Ok([from + to, to - from].map(|twice| scope.graph.constant(0.5 * twice)));
    }
    let (from, to) = (scope.bound(from, survey)?, scope.bound(to, survey)?);
    if let Some(place) = survey.disorder(&scope.graph, from, to) {
        let help = "put the lesser end first, and keep it so with min or max, or keep the ranges clear of there";
        return Err(typed.error(format!("runs backwards at {place}"), help));
    }
    let twice = [Binary::Add, Binary::Sub].map(|op| scope.graph.binary(op, to, from));
    Ok(twice.map(|twice| scope.graph.scaled(0.0, 0.5, twice)))
}

/// The centre and the radius.
fn disc(typed: &Value, scope: &mut Scope, survey: &Survey) -> Result<[Id; 2], InputError> {
    let (zero, radius) = (scope.graph.constant(0.0), scope.bound(typed, survey)?);
    match scope.graph.value(radius) {
        Some(radius) if radius < 0.0 => Err(typed.error("cannot be negative", "give the disc's radius")),
        None if let Some(place) = survey.disorder(&scope.graph, zero, radius) => {
            Err(typed
                .error(format!("is negative at {place}"), "write it as max(0, …), or keep the ranges clear of there"))
        }
        _ => Ok([zero, radius]),
    }
}
