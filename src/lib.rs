#![doc = include_str!("../docs/library.md")]
#![warn(missing_docs)]

mod api;
mod cli;
mod discrete;
mod export;
mod expr;
mod figure;
mod game;
mod geometry;
mod grid;
mod judge;
mod play;
mod roots;
mod scenario;
mod solve;
mod spelling;
mod surface;
mod sweep;
mod trace;
mod verify;

pub use api::{Curve, Error, ErrorKind, Game, Judgement, Plane, Section, Solution, Verdict, Winner};
#[doc(hidden)]
pub use cli::main;
