//! The lifeline game for w ≤ 1. Its characteristics are straight runs to a point of L, and its classifier is the race
//! margin; the two share no code, and each checks the other.

pub mod aim;
pub mod bounded;
mod flow;
pub mod oval;
pub mod straight;
