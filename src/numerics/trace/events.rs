//! Finds the first event inside one step by Brent's method, integrating that step again to each trial time.
//!
//! A guard that is negative at the step's end is always found. One that dips below zero and returns is found if it is
//! negative at the minimum of its Hermite cubic; a guard that turns more than once in a step may be missed.

use super::integrator::advance;
use super::{Flow, Guards, Knot, TraceError};
use crate::numerics::roots::root;

/// As a fraction of the step. Near ∛ε, where a central difference's truncation and rounding balance.
const DIFFERENCE_STEP: f64 = 1e-5;
/// A dip this shallow, relative to the guard at the step's ends, is rounding: the path touches and goes on.
const DIP_ROUNDING: f64 = 1e-14;
/// A guard that starts at zero is watched for a rise down to this fraction of the step. Far less would see rounding.
const SHORTEST_RISE: f64 = 1e-6;
/// Ten trials reach `SHORTEST_RISE`. A smaller ratio would save trials, but leave a wider bracket for the root.
const BACKOFF: f64 = 0.25;

/// A knot with the guards' values and slopes there.
#[derive(Clone, Copy)]
pub struct Reading<const N: usize> {
    pub knot: Knot<N>,
    pub values: Guards,
    pub slopes: Guards,
}

impl<const N: usize> Reading<N> {
    /// `step` is a time over which the guards are smooth.
    pub fn take<F: Flow<N>>(flow: &F, knot: Knot<N>, step: f64) -> Self {
        let time = DIFFERENCE_STEP * step;
        let nudge = time * flow.rate(&knot.z);
        let slopes = (flow.guards(&(knot.z + nudge)) - flow.guards(&(knot.z - nudge))) / (2.0 * time);
        Self { knot, values: flow.guards(&knot.z), slopes }
    }
}

/// The step from `from` to `to`, cut short at its first event if it has one.
pub fn first_in_step<F: Flow<N>, const N: usize>(
    flow: &F,
    from: &Reading<N>,
    to: Knot<N>,
    tolerance: f64,
) -> Result<(Reading<N>, Option<F::Event>), TraceError> {
    let whole = to.tau - from.knot.tau;
    let (mut to, mut first) = (Reading::take(flow, to, whole), None);
    for (index, &event) in flow.events().iter().enumerate() {
        let guard = |time| Ok::<_, TraceError>(flow.guard(event, &advance(flow, from.knot, time, tolerance)?.z));
        let step = to.knot.tau - from.knot.tau;
        let (mut before, mut after) = ((0.0, from.values[index]), (step, to.values[index]));
        if after.1 >= 0.0 {
            let Some(fraction) = dip(after.1 - before.1, step * from.slopes[index], step * to.slopes[index]) else {
                continue;
            };
            let rounding = DIP_ROUNDING * (before.1.abs() + after.1);
            after = (step * fraction, guard(step * fraction)?);
            if after.1 >= -rounding {
                continue;
            }
        }
        // A seed may lie on the guard's zero. It is the event unless the guard rises first.
        let mut time = after.0;
        while before.1 <= 0.0 && time > SHORTEST_RISE * step {
            time *= BACKOFF;
            before = (time, guard(time)?);
        }
        let time = if before.1 > 0.0 { root(guard, before, after)? } else { 0.0 };
        (to, first) = (Reading::take(flow, advance(flow, from.knot, time, tolerance)?, whole), Some(event));
    }
    Ok((to, first))
}

/// The fraction of a step at which a guard is least, if it is `falling` at first and `rising` at last.
///
/// It is read off the cubic with the ends' values and slopes, and is exact for guards of degree up to 3.
fn dip(change: f64, falling: f64, rising: f64) -> Option<f64> {
    let (a, b) = (3.0 * (falling + rising - 2.0 * change), 3.0 * change - 2.0 * falling - rising);
    // The root in (0, 1) of the cubic's slope a·s² + 2b·s + falling.
    let fraction = -falling / (b + (b * b - a * falling).sqrt());
    (falling < 0.0 && rising > 0.0 && fraction > 0.0 && fraction < 1.0).then_some(fraction)
}
