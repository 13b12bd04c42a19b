//! Why a command failed, and the exit status for it.

use crate::export::WriteError;
use crate::figure::FigureError;
use crate::scenario::InputError;
use crate::solve::SolveError;
use std::process::ExitCode;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(
        "error: {0}\n  = help: the parameters may be too extreme for double precision; move them a little, or tighten solver.tolerance"
    )]
    Solve(SolveError),
    #[error("error: the check failed. {0}")]
    Check(String),
    #[error("error: {count} of the cases failed, and are marked in sweep.csv; the first is {first}")]
    Cases { count: usize, first: String },
    #[error("error: {0}\n  = help: give a shorter --horizon")]
    Play(#[from] crate::play::TooLong),
    #[error("error: {0}")]
    Figure(#[from] FigureError),
    #[error("error: {0}\n  = help: check the folder's permissions and free space, or choose another with --out")]
    Write(#[from] WriteError),
    #[error("error: cannot write to standard output: {0}")]
    Stdout(std::io::Error),
    #[error("error: cannot watch for Ctrl-C: {0}\n  = help: raise the limits on threads and open files")]
    Signals(std::io::Error),
    #[error("error: cannot start the threads: {0}\n  = help: ask for fewer with --threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Grid(error) => InputError::new(error.to_string(), error.mend()).into(),
            _ => Self::Solve(error),
        }
    }
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Input(_) | Self::Figure(FigureError::Cramped | FigureError::TooLarge(..)) => ExitCode::from(2),
            _ => ExitCode::FAILURE,
        }
    }
}
