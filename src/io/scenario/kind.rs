//! The `game` key, which decides what the other keys are.

use super::document::Value;
use super::form::Read;
use super::key::Keys;
use super::keys::{boundary, custom, planar, preferans, stones};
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
const TELLTALES: [(GameKind, &str); 3] = [
    (GameKind::Custom, custom::STATES.name),
    (GameKind::Stones, stones::PILES.name),
    (GameKind::Preferans, preferans::HAND.name),
];

impl GameKind {
    pub fn of(root: &Value) -> Result<Self, InputError> {
        let key = &custom::GAME;
        let Some(game) = key.find(root) else {
            let Some(&(implied, _)) = TELLTALES.iter().find(|(_, key)| root.get(key).is_some()) else {
                return Ok(Self::Planar);
            };
            let example = format!("game = \"{}\" at the top of the file", key.form.word(implied));
            return root.require(key.name, &example).map(|_| implied);
        };
        key.form.read(game).map_err(|mut error| {
            if boundary::TYPE.form.read(game).is_ok() {
                error.help = "remove this line, and give it as `type` under [boundary]".to_owned();
            }
            error
        })
    }

    /// The keys at the top of its file.
    pub(super) const fn keys(self) -> Keys {
        match self {
            Self::Planar => planar::KEYS,
            Self::Custom => custom::KEYS,
            Self::Stones => stones::KEYS,
            Self::Preferans => preferans::KEYS,
        }
    }
}
