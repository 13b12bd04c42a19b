//! Finds a declared key in a table, and refuses the keys that are not declared.

use super::document::{Data, Value};
use super::form::{Form, Read, Table};
use super::keys::planar;
use crate::text::InputError;
use crate::text::spelling::nearest;
use std::borrow::Cow;

pub struct Key<F: ?Sized = dyn Form> {
    pub name: &'static str,
    pub about: &'static str,
    pub is_required: bool,
    /// What to add, if it is needed and missing.
    pub example: &'static str,
    /// As it could be typed in quotes.
    pub default: Option<&'static str>,
    pub form: F,
}

impl<F> Key<F> {
    pub const fn new(name: &'static str, about: &'static str, form: F) -> Self {
        Self { name, about: about.trim_ascii(), is_required: false, example: "", default: None, form }
    }

    pub const fn required(mut self, example: &'static str) -> Self {
        self.is_required = true;
        self.example(example)
    }

    /// For a key that only some values of another require.
    pub const fn example(mut self, example: &'static str) -> Self {
        self.example = example;
        self
    }

    pub const fn or(mut self, default: &'static str) -> Self {
        self.default = Some(default);
        self
    }

    pub fn find<'a>(&self, table: &'a Value) -> Option<&'a Value> {
        table.get(self.name)
    }

    pub fn require<'a>(&self, table: &'a Value) -> Result<&'a Value, InputError> {
        table.require(self.name, self.example)
    }

    /// What is typed, or else `data` as if it were.
    fn find_or<'a>(&self, table: &'a Value, data: Data) -> Cow<'a, Value> {
        let (key_place, place) = (table.key_place.clone(), table.place.clone());
        self.find(table)
            .map_or_else(|| Cow::Owned(Value { key: self.name.to_owned(), key_place, data, place }), Cow::Borrowed)
    }

    /// An empty table stands for one that is absent.
    pub fn or_empty<'a>(&self, parent: &'a Value) -> Cow<'a, Value> {
        self.find_or(parent, Data::Table(Vec::new()))
    }
}

impl<F: Read> Key<F> {
    /// Its value, or else its default, or else an error that says what to add.
    pub fn get(&self, table: &Value) -> Result<F::Output, InputError> {
        match self.default {
            Some(default) => self.form.read(&self.find_or(table, Data::Text(default.to_owned()))),
            None => self.form.read(self.require(table)?),
        }
    }

    /// Its value, if it is typed.
    pub fn optional(&self, table: &Value) -> Result<Option<F::Output>, InputError> {
        self.find(table).map(|value| self.form.read(value)).transpose()
    }
}

impl Key<Table> {
    /// The table, with its keys checked.
    pub fn open<'a>(&self, parent: &'a Value) -> Result<Cow<'a, Value>, InputError> {
        let table = if self.is_required { Cow::Borrowed(self.require(parent)?) } else { self.or_empty(parent) };
        self.form.0.check(&table).map(|()| table)
    }
}

/// The keys of one table.
#[derive(Clone, Copy)]
pub struct Keys {
    /// In the schema.
    pub name: &'static str,
    pub all: &'static [&'static Key],
}

impl Keys {
    pub fn names(&self) -> Vec<&'static str> {
        self.all.iter().map(|key| key.name).collect()
    }

    pub fn check(&self, table: &Value) -> Result<(), InputError> {
        check_names(table, &self.names())
    }
}

/// That a table has no keys but these.
pub fn check_names(table: &Value, names: &[&str]) -> Result<(), InputError> {
    let Some(stranger) = table.entries()?.iter().find(|entry| !names.contains(&entry.key.as_str())) else {
        return Ok(());
    };
    let key = stranger.key.as_str();
    let nested = planar::KEYS.all.iter().filter_map(|key| Some((key.name, key.form.keys()?)));
    let home = [("", planar::KEYS)]
        .into_iter()
        .chain(nested)
        .find(|(home, keys)| *home != table.key && keys.names().contains(&key));
    // The other kinds of game have other tables.
    let help = match (home.filter(|_| !names.contains(&"game")), nearest(key, names)) {
        (Some(("", _)), _) => format!("`{key}` belongs at the top of the file, above the first [table]"),
        (Some((home, _)), _) => format!("`{key}` belongs under [{home}]; its full name is {home}.{key}"),
        (None, Some(near)) => format!("did you mean `{near}`?"),
        (None, None) => format!("the keys here are {}", names.join(", ")),
    };
    Err(stranger.key_place.error(format!("unknown key `{key}`"), help))
}
