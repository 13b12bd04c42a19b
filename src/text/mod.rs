//! Words for people: numbers, suggestions, errors that point into what was typed, and labels with their fonts.

mod error;
pub mod fonts;
pub mod markup;
pub mod spelling;

pub use error::{InputError, Place, Source};
