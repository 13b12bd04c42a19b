//! Progress and cancelling. Long work reports to an observer now and then, and stops if the answer says so.
//!
//! Reports never change a result: all work is limited by counts, and not by the clock.

use std::ops::ControlFlow;

/// How far a piece of work has come. One call may do several pieces in turn.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress<'a> {
    /// In units of the work's own choosing.
    pub done: u64,
    /// The most that is now expected. It may grow, and the work may end short of it. 0 if it is not known.
    pub total: u64,
    /// A few words on the state of the work; it may be empty.
    pub note: &'a str,
}

/// Watches long work, from any thread. Any closure of the right shape is one.
pub trait Observer: Sync {
    /// `Break` cancels the work, which then fails with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
    fn report(&self, progress: Progress<'_>) -> ControlFlow<()>;
}

impl<F: Fn(Progress<'_>) -> ControlFlow<()> + Sync> Observer for F {
    fn report(&self, progress: Progress<'_>) -> ControlFlow<()> {
        self(progress)
    }
}

/// The observer that shows nothing and never cancels.
#[derive(Clone, Copy, Debug)]
pub struct Unobserved;

impl Observer for Unobserved {
    fn report(&self, _: Progress<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the work was cancelled")]
pub struct Cancelled;

impl dyn Observer + '_ {
    pub(crate) fn reached(&self, done: usize, total: usize, note: &str) -> Result<(), Cancelled> {
        let flow = self.report(Progress { done: done as u64, total: total as u64, note });
        if flow.is_break() { Err(Cancelled) } else { Ok(()) }
    }
}
