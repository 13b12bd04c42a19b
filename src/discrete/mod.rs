//! Finite games, solved backwards. Knows nothing of the continuous ones.

pub mod induction;
#[cfg(test)]
mod link;
pub mod preferans;
pub mod stones;
