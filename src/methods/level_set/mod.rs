//! Solves a game as a Hamilton-Jacobi-Isaacs equation on a grid. Knows nothing of the tracer.
//!
//! One player, the *seeker*, has to bring the state into a goal without meeting a hazard. With g and a their signed
//! distances, V starts as max(g, −a) and obeys ∂V/∂τ = H(x, ∇V), kept between −a and g. Where V < 0 the seeker wins
//! within the time τ.
//!
//! `survey` solves that on a fine grid and on a coarser and wider one, and `winners` names a winner only where they
//! agree, clear of the zero level. The other player's zone also needs evidence that it has stopped shrinking, and that
//! the edge of the grid plays no part in it. All this is numerical evidence, and no proof.

mod barrier;
mod edge;
mod ends;
mod feedback;
mod field;
mod kernel;
mod lattice;
mod march;
mod nodes;
mod padding;
mod play;
mod report;
mod run;
mod scheme;
mod section;
mod surface;
mod survey;
#[cfg(test)]
mod tests;
mod winners;

pub use barrier::GridBarrier;
pub use field::Sampled;
pub use lattice::{Lattice, Vector, vector};
pub use nodes::Witness;
pub use run::Effort;

use crate::solution::SolveError;
use crate::text::InputError;
use crate::text::spelling::short;

const MAX_BYTES: f64 = 2e9;

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("the game has {0} coordinates, and the grid {1} numbers of nodes")]
    Dimension(usize, usize),
    #[error("the grid needs {} GB, and the limit is {} GB", short(.bytes / 1e9, 3), MAX_BYTES / 1e9)]
    Memory { bytes: f64, fits: Option<String> },
    #[error("the horizon needs {} steps on this grid", short(*.0, 2))]
    Work(f64),
    #[error("the grid finds no state of the target, in the ranges or near them")]
    TargetMissed,
    #[error("the equations have no finite value at the node {0:?}")]
    Singular(Vec<f64>),
}

impl GridError {
    fn help(&self) -> String {
        match self {
            Self::Dimension(..) => "give one number, or one for each coordinate, as in 51x40x50".to_owned(),
            Self::Memory { fits: Some(fits), .. } => format!("a grid of {fits} fits"),
            Self::Memory { fits: None, .. } => "use fewer states, or formulas that each depend on fewer".to_owned(),
            Self::Work(_) => "use a shorter horizon or a coarser grid".to_owned(),
            Self::TargetMissed => "check the target, or move the ranges to hold a part of it".to_owned(),
            Self::Singular(_) => "keep the ranges clear of there".to_owned(),
        }
    }
}

impl From<GridError> for SolveError {
    fn from(error: GridError) -> Self {
        InputError::new(error.to_string(), error.help()).into()
    }
}

/// Numbers of nodes, as in 51x40x50.
fn spell_shape(shape: &[usize]) -> String {
    shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
}
