//! The figure of a game as it was played.

mod chase;
mod course;

pub use chase::Chase;
pub use course::Course;

use super::markup::number;
use super::{Drawing, FigureError};
use crate::play::Report;
use crate::roots::evenly;

const FRAMES: usize = 60;

pub trait Replay {
    fn report(&self) -> Report;

    /// Of the moments that are shown.
    fn times(&self) -> Vec<f64>;

    fn up_to(&self, now: usize, animated: bool) -> Result<Drawing, FigureError>;

    fn draw(&self) -> Result<Drawing, FigureError> {
        self.up_to(self.times().len() - 1, false)
    }

    fn frames(&self) -> Result<Vec<Drawing>, FigureError> {
        evenly_in_time(&self.times(), FRAMES).map(|index| self.up_to(index, true)).collect()
    }

    /// How it ended, and what to make of that.
    fn notes(&self) -> Vec<String> {
        let (report, shown) = (self.report(), self.times().pop().unwrap_or(0.0));
        let mut note = format!("{} at $t = {}$", report.outcome, number(report.time, 4));
        if shown < report.time {
            note += &format!("; the paths are shown to $t = {}$", number(shown, 3));
        }
        [note + "."].into_iter().chain(report.caveat().map(String::from)).collect()
    }
}

/// The indices of `intervals + 1` of the times, evenly spaced.
fn evenly_in_time(times: &[f64], intervals: usize) -> impl Iterator<Item = usize> {
    evenly(0.0, times[times.len() - 1], intervals).map(|t| times.partition_point(|&time| time < t))
}
