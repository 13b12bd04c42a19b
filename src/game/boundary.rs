//! The boundary L of the arena.

#[derive(Clone, Debug)]
pub enum Boundary {
    /// y = 0, with the arena above it.
    Line,
}
