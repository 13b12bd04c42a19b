//! Barriers of differential games.
//!
//! Data flows one way: scenario → game → characteristics → barrier → tables and figures.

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

#[doc(hidden)]
pub use cli::main;
