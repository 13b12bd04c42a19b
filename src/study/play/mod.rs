//! Plays any game forward to its end, in the steps that its barrier sets, and keeps a record of bounded size.

mod log;

use crate::progress::Observer;
use crate::solution::play::{Record, Rules};
use crate::solution::{Barrier, SolveError, Winner};
use log::Log;

/// Progress is reported after every so many steps, in thousandths of the horizon.
const REPORT_INTERVAL: usize = 1 << 12;
const PARTS: usize = 1000;

pub fn play(barrier: &dyn Barrier, start: &[f64], rules: Rules, observer: &dyn Observer) -> Result<Record, SolveError> {
    barrier.prepare_play(observer)?;
    let (mut play, mut log) = (barrier.play(start, rules)?, Log::new());
    let steps = play.max_steps();
    for count in 0..steps {
        play.choose(count);
        if let Some(ending) = play.ending() {
            let (last, (winner, outcome)) = (play.moment(), play.outcome(ending));
            let (time, moments) = (last.time, log.ending_with(last));
            let (forecast, horizon, chase) = (barrier.classify(start), play.horizon(), play.chase(&moments, ending));
            return Ok(Record {
                start: start.to_vec(),
                rules,
                forecast,
                moments,
                winner,
                outcome,
                ending,
                time,
                horizon,
                chase,
                basis: barrier.basis_at(start),
            });
        }
        if count.is_multiple_of(REPORT_INTERVAL) {
            observer.reached((PARTS as f64 * play.moment().time / play.horizon()) as usize, PARTS, "playing")?;
        }
        log.offer(count, || play.moment());
        play.advance();
    }
    Err(SolveError::Endless { steps, time: play.moment().time })
}

/// The controls with which best play starts from a state that has this `winner`.
pub fn first_controls(barrier: &dyn Barrier, state: &[f64], winner: Winner) -> Option<Vec<f64>> {
    let play = (winner != Winner::Unknown).then(|| barrier.play(state, Rules::default()).ok()).flatten();
    let mut play = play.filter(|play| play.ending().is_none())?;
    play.choose(0);
    Some(play.moment().controls)
}
