//! Mathematics that knows no game.

pub mod expr;
pub mod geometry;
pub mod roots;
pub mod trace;
