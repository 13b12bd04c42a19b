//! Plays a custom game. Both players hold their controls for a short step of the classical Runge-Kutta method.
//!
//! The step has no control of error. The target and the ranges are tested at its end, and a crossing is then located by
//! Brent's method, so a graze within one step is missed.

use super::natural::{Natural, Outcome, SignedDistance};
use super::system::{Controls, System};
use crate::model::Player;
use crate::model::custom::MAX_COMPONENTS;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::root_between;
use crate::solution::Winner;
use crate::solution::play::{Ending, Moment, Play, Rules, Strategy};
use crate::text::spelling::rounded;
use rand::Rng;
use rand_chacha::ChaCha8Rng;

/// The step of the central difference by which `pure` weighs a control: small against its range of ±1, far above
/// rounding.
const TRIAL_CONTROL: f64 = 0.1;

// Times are in crossings of the ranges at a typical speed.

/// A switch of control comes late by about a step, which outweighs the error of integration. Less costs more steps.
const STEP: f64 = 5e-4;
/// A signed distance is costly, so each serves for this many steps. More would steer by a stale normal.
const DISTANCE_INTERVAL: usize = 4;
/// Time for several crossings. Too little stops a pursuer short; too much only lengthens an escape.
const DEFAULT_HORIZON: f64 = 10.0;
/// How far `pure` looks ahead, so that a control counts even if it acts only through another state.
const FORESIGHT: f64 = 0.02;
/// A barrier that is not closed is heeded only this near. Farther off, its sides say nothing of who wins.
const NEAR: f64 = 0.01;
/// The time between random controls. Much less averages them away; much more is one constant control.
const THROW_INTERVAL: f64 = 0.2;
/// 150 default horizons at a typical speed. It bounds the wait where great speeds shorten the steps.
const MAX_STEPS: usize = 3_000_000;

fn advance(system: &System, at: Point3, controls: &Controls, step: f64) -> Point3 {
    let rate = |p: Point3| step * system.velocity(p, controls);
    let first = rate(at);
    let second = rate(at + 0.5 * first);
    let third = rate(at + 0.5 * second);
    at + (first + 2.0 * (second + third) + rate(at + third)) / 6.0
}

/// The controls with which P makes g least a little later, and E greatest.
fn pure(system: &System, at: Point3) -> Controls {
    let later = |component: usize, value: f64| {
        let controls = std::array::from_fn(|index| if index == component { value } else { 0.0 });
        system.level(advance(system, at, &controls, FORESIGHT))
    };
    system.best(|component| later(component, TRIAL_CONTROL) - later(component, -TRIAL_CONTROL)).1
}

/// Each player pushes along the normal of the barrier's nearest point.
fn optimal(system: &System, at: Point3, barrier: Option<SignedDistance>) -> Controls {
    // On the evader's side the nearest danger may be the target itself.
    let is_nearer = |distance: &SignedDistance| {
        distance.margin <= 0.0 || !(distance.at_seed || system.clearance(at).0 < distance.margin)
    };
    barrier.filter(is_nearer).map_or_else(|| pure(system, at), |distance| system.optimum(at, distance.normal).1)
}

fn distance_to_barrier(natural: &Natural, at: Point3) -> Option<SignedDistance> {
    let approximate = natural
        .approximate_distance(at)
        .filter(|approximate| matches!(natural.outcome, Outcome::Closed { .. }) || approximate.margin.abs() < NEAR)?;
    if approximate.margin.abs() < approximate.error { natural.signed_distance(at) } else { Some(approximate) }
}

fn throw(system: &System, dice: &mut ChaCha8Rng) -> Controls {
    let effects: Controls = std::array::from_fn(|_| dice.random::<f64>() - 0.5);
    system.best(|component| effects[component]).1
}

/// Play in the game's frame and unit of time.
pub struct Course<'a> {
    natural: &'a Natural,
    strategies: [Strategy; 2],
    /// In the user's units.
    horizon: f64,
    at: Point3,
    time: f64,
    controls: Controls,
    /// What `pure` chose at the start.
    first: Controls,
    dice: [ChaCha8Rng; 2],
    thrown: [Controls; 2],
    next_throw: f64,
    barrier: Option<SignedDistance>,
    ending: Option<Ending>,
}

impl<'a> Course<'a> {
    pub fn new(natural: &'a Natural, start: &[f64], rules: Rules) -> Self {
        let (system, at) = (natural.system(), natural.system().frame.point(start));
        Self {
            natural,
            strategies: rules.strategies,
            horizon: rules.horizon.unwrap_or(rounded(DEFAULT_HORIZON * system.time, 2)),
            at,
            time: 0.0,
            controls: [0.0; MAX_COMPONENTS],
            first: pure(system, at),
            dice: [Player::Pursuer, Player::Evader].map(|player| rules.dice(player)),
            thrown: [[0.0; MAX_COMPONENTS]; 2],
            next_throw: 0.0,
            barrier: None,
            ending: (system.level(at) <= 0.0).then_some(Ending::Capture),
        }
    }
}

impl Play for Course<'_> {
    fn choose(&mut self, count: usize) {
        let (system, at) = (self.natural.system(), self.at);
        if self.time >= self.next_throw {
            self.thrown = self.dice.each_mut().map(|dice| throw(system, dice));
            self.next_throw = self.time + THROW_INTERVAL;
        }
        if count.is_multiple_of(DISTANCE_INTERVAL) && self.strategies.contains(&Strategy::Optimal) {
            self.barrier = distance_to_barrier(self.natural, at);
        }
        for block in &system.formulas.blocks {
            let chosen = match self.strategies[block.player as usize] {
                Strategy::Optimal => optimal(system, at, self.barrier),
                Strategy::Pure => pure(system, at),
                Strategy::Straight if block.components.len() > 1 => self.first,
                Strategy::Straight => [0.0; MAX_COMPONENTS],
                Strategy::Random => self.thrown[block.player as usize],
            };
            self.controls[block.components.clone()].copy_from_slice(&chosen[block.components.clone()]);
        }
    }

    fn moment(&self) -> Moment {
        let system = self.natural.system();
        let state = system.frame.state(system.frame.wrapped(self.at));
        Moment {
            time: if self.ending == Some(Ending::Horizon) { self.horizon } else { self.time * system.time },
            controls: self.natural.game.control_values(&state, 0.0, &self.controls),
            state,
        }
    }

    fn advance(&mut self) {
        let (system, frame) = (self.natural.system(), &self.natural.system().frame);
        let left = self.horizon / system.time - self.time;
        let step = (STEP / system.velocity(self.at, &self.controls).norm().max(1.0)).min(left);
        let after = |step: f64| advance(system, self.at, &self.controls, step);
        let (step, ending) = if !after(step).sum().is_finite() {
            (0.0, Some(Ending::Domain))
        } else if system.level(after(step)) < 0.0 {
            (root_between(|step| system.level(after(step)), 0.0, step), Some(Ending::Capture))
        } else if !frame.contains(after(step)) {
            (root_between(|step| frame.excess(after(step)), 0.0, step), Some(Ending::Domain))
        } else {
            (step, (step >= left).then_some(Ending::Horizon))
        };
        (self.at, self.time, self.ending) = (after(step), self.time + step, ending);
    }

    fn ending(&self) -> Option<Ending> {
        self.ending
    }

    fn horizon(&self) -> f64 {
        self.horizon
    }

    fn max_steps(&self) -> usize {
        MAX_STEPS
    }

    fn outcome(&self, ending: Ending) -> (Winner, &'static str) {
        match ending {
            Ending::Capture => (Winner::Pursuer, "The state reaches the target"),
            Ending::Horizon => (Winner::Evader, "The evader is still free"),
            _ if self.natural.winner(|| self.natural.signed_distance(self.at)) == Some(Player::Evader) => {
                (Winner::Evader, "The state leaves the ranges on the evader's side")
            }
            _ => (Winner::Unknown, "The state leaves the ranges"),
        }
    }
}
