//! The moments of a play that are kept: evenly spaced in steps, and never too many.

const MAX_MOMENTS: usize = 8_000;

pub struct Log<T> {
    moments: Vec<T>,
    spacing: usize,
}

impl<T> Log<T> {
    pub const fn new() -> Self {
        Self { moments: Vec::new(), spacing: 1 }
    }

    /// Keeps the moment at step number `count`, if one is due.
    pub fn offer(&mut self, count: usize, moment: impl FnOnce() -> T) {
        if count.is_multiple_of(self.spacing) {
            self.moments.push(moment());
        }
        if self.moments.len() > MAX_MOMENTS {
            self.moments = std::mem::take(&mut self.moments).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }

    pub fn ending_with(mut self, last: T) -> Vec<T> {
        self.moments.push(last);
        self.moments
    }
}
