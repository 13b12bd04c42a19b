//! A progress bar on standard error. It draws itself only on a terminal, and is cleared when it is dropped.

use barrier::{Observer, Progress};
use indicatif::{ProgressBar, ProgressStyle};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

/// Work that is done sooner shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(300);

pub struct Bar {
    bar: ProgressBar,
    start: Instant,
}

impl Bar {
    pub fn new(is_hidden: bool) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = if is_hidden { ProgressBar::hidden() } else { ProgressBar::no_length().with_style(style) };
        Self { bar, start: Instant::now() }
    }
}

impl Observer for Bar {
    fn report(&self, progress: Progress<'_>) -> ControlFlow<()> {
        if progress.total == 0 {
            // There is nothing to measure, and rows may be going to the same terminal.
            self.bar.finish_and_clear();
        } else if !self.bar.is_hidden() && self.start.elapsed() > DELAY {
            self.bar.set_length(progress.total);
            self.bar.set_position(progress.done);
            self.bar.set_message(progress.note.to_owned());
        }
        ControlFlow::Continue(())
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
