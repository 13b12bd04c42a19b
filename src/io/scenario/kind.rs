//! The `game` key, which decides what the other keys are.

use super::document::Value;
use crate::text::InputError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameKind {
    /// A lifeline or deadline game, which needs no `game` key.
    Planar,
    Custom,
    Stones,
    Preferans,
}

/// Each with a key that only it has.
const NAMED: [(&str, GameKind, &str); 3] = [
    ("custom", GameKind::Custom, "states"),
    ("stones", GameKind::Stones, "piles"),
    ("preferans", GameKind::Preferans, "hand"),
];

impl GameKind {
    pub fn of(root: &Value) -> Result<Self, InputError> {
        let Some(game) = root.get("game") else {
            let implied = NAMED.iter().find(|(.., key)| root.get(key).is_some());
            let Some((name, ..)) = implied else { return Ok(Self::Planar) };
            return root.require("game", &format!("game = \"{name}\" at the top of the file")).map(|_| Self::Planar);
        };
        game.choice(&NAMED.map(|(name, genre, _)| (name, genre))).map_err(|mut error| {
            if game.choice(&[("lifeline", ()), ("deadline", ())]).is_ok() {
                error.help = "remove this line, and give it as `type` under [boundary]".to_owned();
            }
            error
        })
    }
}
