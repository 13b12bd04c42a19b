//! The `game` key, which decides what the other keys are.

use super::InputError;
use super::document::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Genre {
    /// A lifeline or deadline game, which needs no `game` key.
    Planar,
    Custom,
    Stones,
    Preferans,
}

/// Each with a key that only it has.
const NAMED: [(&str, Genre, &str); 3] =
    [("custom", Genre::Custom, "states"), ("stones", Genre::Stones, "piles"), ("preferans", Genre::Preferans, "hand")];

impl Genre {
    pub fn of(root: &Value) -> Result<Self, InputError> {
        let Some(game) = root.get("game") else {
            let implied = NAMED.iter().find(|(.., key)| root.get(key).is_some());
            let Some((name, ..)) = implied else { return Ok(Self::Planar) };
            return root.require("game", &format!("game = \"{name}\" at the top of the file")).map(|_| Self::Planar);
        };
        game.choice(&NAMED.map(|(name, genre, _)| (name, genre))).map_err(|mut error| {
            if game.choice(&[("lifeline", ()), ("deadline", ())]).is_ok() {
                error.mend = "remove this line, and give it as `type` under [boundary]".to_owned();
            }
            error
        })
    }
}
