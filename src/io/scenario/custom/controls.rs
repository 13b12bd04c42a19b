//! The `[pursuer]` and `[evader]` tables.

use super::scope::Scope;
use crate::io::scenario::document::{Data, Value};
use crate::io::scenario::keys::control::{COMPONENTS, DISC, INTERVAL, KEYS};
use crate::io::scenario::keys::custom::{EVADER, PURSUER};
use crate::model::Player;
use crate::model::custom::{Control, FIRST_CONTROL, MAX_CONTROLS};
use crate::text::InputError;

const FORMS: &str = "write u = { interval = [-1, 1] } or d = { disc = 1, components = [\"dx\", \"dy\"] }";

pub fn read(root: &Value, scope: &mut Scope) -> Result<Vec<Control>, InputError> {
    let mut controls: Vec<Control> = Vec::new();
    for (player, key) in [(Player::Pursuer, PURSUER), (Player::Evader, EVADER)] {
        for entry in key.or_empty(root).entries()? {
            if controls.len() == MAX_CONTROLS {
                let help = format!("use at most {MAX_CONTROLS}; a disc counts as one");
                return Err(entry.key_place.error("there are too many controls", help));
            }
            let first = FIRST_CONTROL + controls.iter().map(|control| control.components.len()).sum::<usize>();
            controls.push(control(entry, player, first, scope)?);
        }
    }
    Ok(controls)
}

fn control(entry: &Value, player: Player, first: usize, scope: &mut Scope) -> Result<Control, InputError> {
    if !matches!(entry.data, Data::Table(_)) {
        return Err(entry.error("needs its set of values", FORMS));
    }
    KEYS.check(entry)?;
    let (centre, radius, names) = match (INTERVAL.find(entry), DISC.find(entry), COMPONENTS.find(entry)) {
        (Some(interval), None, None) => {
            let [from, to] = scope.interval(interval, &INTERVAL.form)?;
            (0.5 * (from + to), 0.5 * (to - from), vec![(entry.key.as_str(), &entry.key_place)])
        }
        (None, Some(disc), Some(components)) => {
            let (radius, items) = (scope.number(disc)?, components.list("[\"dx\", \"dy\"]")?);
            if radius < 0.0 {
                return Err(disc.error("cannot be negative", "give the disc's radius"));
            }
            if !COMPONENTS.form.1.contains(&items.len()) {
                return Err(components.error("needs two names, or three for a ball", FORMS));
            }
            (
                0.0,
                radius,
                items.iter().map(|item| Ok((item.text()?.trim(), &item.place))).collect::<Result<_, InputError>>()?,
            )
        }
        _ => return Err(entry.error("needs either `interval`, or `disc` and `components`", FORMS)),
    };
    for (variable, (name, place)) in (first..).zip(&names) {
        scope.declare_variable(name, place, variable, [centre, radius])?;
    }
    Ok(Control { player, components: names.iter().map(|(name, _)| (*name).to_owned()).collect(), centre, radius })
}
