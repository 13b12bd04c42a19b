//! Finds the first event inside one step, by integrating that step again to trial times.

use super::{Flow, Knot, TraceError, integrator::advance};
use crate::roots::root;

/// The step from `from` to `to`, cut short at its first event if it has one.
pub fn first_in_step<F: Flow<N>, const N: usize>(
    flow: &F,
    from: Knot<N>,
    mut to: Knot<N>,
    tolerance: f64,
) -> Result<(Knot<N>, Option<F::Event>), TraceError> {
    let mut first = None;
    for &event in flow.events() {
        let guard = |time| Ok::<_, TraceError>(flow.guard(event, &advance(flow, from, time, tolerance)?.z));
        let step = to.tau - from.tau;
        let (mut before, mut after) = ((0.0, flow.guard(event, &from.z)), (step, flow.guard(event, &to.z)));
        if after.1 >= 0.0 {
            let Some(time) = dip(flow, event, &from, &to) else { continue };
            let rounding = 1e-14 * (before.1.abs() + after.1);
            after = (time, guard(time)?);
            if after.1 >= -rounding {
                continue;
            }
        }
        // A seed may lie on the guard's zero. It is the event unless the guard rises first.
        let mut time = after.0;
        while before.1 <= 0.0 && time > 1e-6 * step {
            time *= 0.25;
            before = (time, guard(time)?);
        }
        let time = if before.1 > 0.0 { root(guard, before, after)? } else { 0.0 };
        (to, first) = (advance(flow, from, time, tolerance)?, Some(event));
    }
    Ok((to, first))
}

/// The time into the step of the guard's minimum, if it falls and then rises.
///
/// It is read off the cubic with the ends' values and slopes, and is exact for guards of degree up to 3.
fn dip<F: Flow<N>, const N: usize>(flow: &F, event: F::Event, from: &Knot<N>, to: &Knot<N>) -> Option<f64> {
    const NUDGE: f64 = 1e-5;
    let step = to.tau - from.tau;
    let slope = |knot: &Knot<N>| {
        let nudge = NUDGE * step * flow.rate(&knot.z);
        (flow.guard(event, &(knot.z + nudge)) - flow.guard(event, &(knot.z - nudge))) / (2.0 * NUDGE)
    };
    let falling = Some(slope(from)).filter(|&slope| slope < 0.0)?;
    let rising = Some(slope(to)).filter(|&slope| slope > 0.0)?;
    let change = flow.guard(event, &to.z) - flow.guard(event, &from.z);
    let (a, b) = (3.0 * (falling + rising - 2.0 * change), 3.0 * change - 2.0 * falling - rising);
    // The root in (0, 1) of the cubic's slope a·s² + 2b·s + falling.
    let fraction = -falling / (b + (b * b - a * falling).sqrt());
    (fraction > 0.0 && fraction < 1.0).then_some(step * fraction)
}
