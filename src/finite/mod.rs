//! Finite games, solved backwards. Knows nothing of the continuous ones.

pub mod induction;
pub mod preferans;
pub mod stones;
#[cfg(test)]
mod tests;
