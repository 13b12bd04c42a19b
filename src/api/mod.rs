//! The public interface. It shares no type with the rest of the crate, which is therefore free to change.

mod error;
mod game;
mod solution;

pub use error::{Error, ErrorKind};
pub use game::Game;
pub use solution::{Curve, Judgement, Plane, Section, Solution, Verdict, Winner};
