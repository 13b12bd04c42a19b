//! Follows a curve that is known only by a way of settling onto it, by continuation.
//!
//! A step is taken if its cubic passes within the tolerance of the curve halfway. A curve ends where it leaves the
//! domain, comes back to its start, or allows no step.

use super::domain::Domain;
use super::spline::{ANGLE, HALVING_GAIN, Knot, Spline, allowed_error};
use std::f64::consts::PI;

/// In widths of the ranges, inside them.
const LONGEST_STEP: f64 = 0.02;
/// A curve that allows no longer step has come to a corner.
const SHORTEST_STEP: f64 = 1e-11;
/// Of the normal in one step, in radians.
const MAX_TURN: f64 = 0.1;
/// Rounding spoils a normal this much sooner than a position.
const NORMAL_LENIENCY: f64 = 10.0;
const MAX_KNOTS: usize = 40_000;
/// Far above a spline's error, and below the gap between any two curves that are told apart.
pub const SAME_CURVE: f64 = 5e-9;

/// A point of the curve near a guess, with the length as its parameter and the normal on its right or left.
pub type Settle<'a> = &'a dyn Fn(&Knot) -> Option<Knot>;

pub struct Walker<'a> {
    pub settle: Settle<'a>,
    pub domain: &'a Domain,
    pub tolerance: f64,
}

impl Walker<'_> {
    /// Keeps the direction of the guess, and its count of turns.
    fn onto(&self, guess: &Knot) -> Option<Knot> {
        let mut knot = (self.settle)(guess)?;
        knot.z[ANGLE] -= PI * ((knot.z[ANGLE] - guess.z[ANGLE]) / PI).round();
        knot.rate *= knot.rate.xy().dot(&guess.rate.xy()).signum();
        Some(Knot { s: guess.s, ..knot })
    }

    /// The middle and the end of a step.
    pub fn step(&self, from: &Knot, length: f64) -> Option<[Knot; 2]> {
        let guess = Knot { z: from.z + length * from.rate, ..*from };
        let mut to = self.onto(&guess)?;
        let turn = to.z[ANGLE] - from.z[ANGLE];
        if turn.abs() > MAX_TURN || (to.position() - guess.position()).norm() > MAX_TURN * length {
            return None;
        }
        // The arc over a chord, as on a circle.
        let arc = |a: &Knot, b: &Knot| {
            let square = (b.z[ANGLE] - a.z[ANGLE]).powi(2);
            (b.position() - a.position()).norm() * (1.0 + square / 24.0 + 7.0 * square * square / 5760.0)
        };
        to.s = from.s + arc(from, &to);
        let cubic = from.towards(&to, 0.5 * (from.s + to.s));
        let mut middle = self.onto(&cubic)?;
        middle.s = from.s + arc(from, &middle);
        to.s = middle.s + arc(&middle, &to);
        let error = middle.z - cubic.z;
        let allowed = HALVING_GAIN * allowed_error(self.tolerance, self.domain.frame.remoteness(from.position()));
        let is_close = error.xy().norm() <= allowed && error[ANGLE].abs() * length <= allowed;
        (is_close && (error[ANGLE].abs() <= NORMAL_LENIENCY * allowed || length < 1e3 * allowed.sqrt() * turn.abs()))
            .then_some([middle, to])
    }

    /// The knots from `start` on, and whether they come back to it.
    fn onward(&self, start: Knot) -> (Spline, bool) {
        let (frame, hand) = (&self.domain.frame, start.normal().perp(&start.rate.xy()).signum());
        let (mut spline, mut length) = (Spline { knots: vec![start], hand }, 0.1 * LONGEST_STEP);
        while length > SHORTEST_STEP
            && spline.knots.len() < MAX_KNOTS
            && self.domain.room(spline.last().position()) > 0.0
        {
            let last = *spline.last();
            let Some([middle, to]) = self.step(&last, length) else {
                length *= 0.5;
                continue;
            };
            let latest = Spline { knots: vec![last, middle, to], hand };
            let is_round = last.s > 0.0 && (to.z[ANGLE] - start.z[ANGLE]).cos() > 0.0;
            let home = is_round.then(|| latest.passing(start.position(), SAME_CURVE, to.s, |v| frame.wrapped(v)));
            if let Some(home) = home.flatten() {
                spline.knots.extend([middle].into_iter().filter(|middle| middle.s < home.s).chain([home]));
                return (spline, true);
            }
            spline.knots.extend([middle, to]);
            length = (1.2 * length).min(LONGEST_STEP * (1.0 + 10.0 * frame.remoteness(to.position()).norm_squared()));
        }
        (spline, false)
    }

    /// The curve through a point of it, and whether it is closed. `None` if no step can be taken.
    pub fn curve(&self, start: Knot) -> Option<(Spline, bool)> {
        let (mut spline, is_closed) = self.onward(start);
        if !is_closed {
            let turned = |knot: &Knot| Knot { s: -knot.s, rate: -knot.rate, ..*knot };
            let behind = self.onward(turned(&start)).0.knots;
            spline.knots.splice(..0, behind[1..].iter().rev().map(turned));
        }
        (spline.knots.len() > 1).then_some((spline, is_closed))
    }
}
