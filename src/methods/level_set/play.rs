//! A grid as the guide of play: both players push along its costate.

use super::barrier::GridBarrier;
use super::lattice::Vector;
use crate::methods::course::{Clock, Guide, Lead, STEP};
use crate::methods::problem::Problem;
use crate::solution::Winner;

/// By default play lasts this many times as long as the grid's own march, and at least so many crossings of the window.
const AMPLE: f64 = 3.0;

impl Guide for &GridBarrier {
    fn stated(&self) -> &Problem {
        &self.stated
    }

    fn clock(&self) -> Clock {
        let fine = &self.survey.fine;
        let crossing = fine.pace * fine.lattice.shape().into_iter().max().unwrap_or(0) as f64;
        Clock { pace: fine.pace, crossing, ample: AMPLE * fine.horizon.max(crossing) }
    }

    fn cells(&self, at: &Vector) -> Vector {
        GridBarrier::cells(self, at)
    }

    fn lead(&mut self, at: &Vector, time: f64) -> Lead {
        Lead { aims: [self.costate(at, time); 2], guards: [None; 2], step: STEP }
    }

    fn covers(&self, at: &Vector) -> bool {
        self.lattice().depth(&self.place(at.as_slice())) >= 0.0
    }

    fn departure(&self, _: &Vector) -> (Winner, &'static str) {
        (Winner::Unknown, "The state leaves the grid")
    }
}
