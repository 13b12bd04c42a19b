//! The library's one error.

use crate::scenario::InputError;
use crate::solve::SolveError;

/// Why a game could not be read or solved. Its text names the place and the mend.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is due to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A scenario, a section or a state is not valid, or is past a limit.
    Input,
    /// The input is valid, and the numerical method failed on it.
    Computation,
}

impl Error {
    /// What it is due to.
    pub const fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn input(error: InputError) -> Self {
        Self { kind: ErrorKind::Input, message: error.to_string().trim_start_matches("error: ").to_owned() }
    }

    pub(super) fn solving(error: SolveError) -> Self {
        let kind = if matches!(error, SolveError::Grid(_)) { ErrorKind::Input } else { ErrorKind::Computation };
        Self { kind, message: error.to_string() }
    }
}
