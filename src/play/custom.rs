//! Plays a custom game. Both players hold their controls for a short step of the classical Runge-Kutta method.

use super::log::Log;
use super::{Ending, Report, Rules, Strategy, TooLong};
use crate::game::Player;
use crate::game::custom::{Controls, MAX_COMPONENTS, System};
use crate::geometry::Point3;
use crate::judge::{Judgement, Winner};
use crate::roots::root_between;
use crate::spelling::rounded;
use crate::surface::natural::{Natural, Outcome, Sighting};
use rand::Rng;
use rand_chacha::ChaCha8Rng;

// Times are in crossings of the ranges at a typical speed.
const STEP: f64 = 5e-4;
/// A look at the real paths is costly, so it serves for this many steps.
const LOOK_INTERVAL: usize = 4;
const DEFAULT_HORIZON: f64 = 10.0;
/// How far `pure` looks ahead, so that a control counts even if it acts only through another state.
const FORESIGHT: f64 = 0.02;
/// A barrier that is not closed is heeded only this near.
const NEAR: f64 = 0.01;
const THROW_INTERVAL: f64 = 0.2;
const MAX_STEPS: usize = 3_000_000;

/// In the user's units.
#[derive(Clone, Debug)]
pub struct Moment {
    pub t: f64,
    pub state: Vec<f64>,
    pub controls: Vec<f64>,
}

impl Moment {
    pub fn row(&self) -> Vec<f64> {
        [&[self.t], &self.state[..], &self.controls].concat()
    }
}

pub struct Record {
    pub moments: Vec<Moment>,
    pub report: Report,
}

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
    system.best(|component| later(component, 0.1) - later(component, -0.1)).1
}

/// Each player pushes along the normal of the barrier's nearest point.
fn optimal(system: &System, at: Point3, barrier: Option<Sighting>) -> Controls {
    // On the evader's side the nearest danger may be the target itself.
    let is_nearer =
        |sighting: &Sighting| sighting.margin <= 0.0 || !(sighting.at_seed || system.clearance(at).0 < sighting.margin);
    barrier.filter(is_nearer).map_or_else(|| pure(system, at), |sighting| system.optimum(at, sighting.normal).1)
}

fn look(natural: &Natural, at: Point3) -> Option<Sighting> {
    let rough = natural
        .glance(at)
        .filter(|rough| matches!(natural.outcome, Outcome::Closed { .. }) || rough.margin.abs() < NEAR)?;
    if rough.margin.abs() < rough.error { natural.sight(at) } else { Some(rough) }
}

fn throw(system: &System, dice: &mut ChaCha8Rng) -> Controls {
    let effects: Controls = std::array::from_fn(|_| dice.random::<f64>() - 0.5);
    system.best(|component| effects[component]).1
}

pub fn play(natural: &Natural, start: &[f64], forecast: Judgement, rules: Rules) -> Result<Record, TooLong> {
    let (system, frame) = (natural.system(), &natural.system().frame);
    let horizon = rules.horizon.unwrap_or(rounded(DEFAULT_HORIZON * system.time, 2));
    let (mut at, mut time, end) = (frame.point(start), 0.0, horizon / system.time);
    let mut dice = [Player::Pursuer, Player::Evader].map(|player| rules.dice(player));
    let (first, mut thrown, mut next_throw) = (pure(system, at), [[0.0; MAX_COMPONENTS]; 2], 0.0);
    let (mut log, mut barrier) = (Log::new(), None);
    let mut ending = (system.level(at) <= 0.0).then_some(Ending::Capture);
    for count in 0..MAX_STEPS {
        if time >= next_throw {
            (thrown, next_throw) = (dice.each_mut().map(|dice| throw(system, dice)), time + THROW_INTERVAL);
        }
        if count % LOOK_INTERVAL == 0 && rules.strategies.contains(&Strategy::Optimal) {
            barrier = look(natural, at);
        }
        let mut controls = [0.0; MAX_COMPONENTS];
        for block in &system.formulas.blocks {
            let chosen = match rules.strategies[block.player as usize] {
                Strategy::Optimal => optimal(system, at, barrier),
                Strategy::Pure => pure(system, at),
                Strategy::Straight if block.components.len() > 1 => first,
                Strategy::Straight => continue,
                Strategy::Random => thrown[block.player as usize],
            };
            controls[block.components.clone()].copy_from_slice(&chosen[block.components.clone()]);
        }
        let t = if ending == Some(Ending::Horizon) { horizon } else { time * system.time };
        let moment =
            || Moment { t, state: frame.state(frame.wrapped(at)), controls: natural.game.control_values(&controls) };
        if let Some(ending) = ending {
            let (winner, outcome) = match ending {
                Ending::Capture => (Winner::Player(Player::Pursuer), "The state reaches the target"),
                Ending::Horizon => (Winner::Player(Player::Evader), "The evader is still free"),
                _ if natural.winner(|| natural.sight(at)) == Some(Player::Evader) => {
                    (Winner::Player(Player::Evader), "The state leaves the ranges on the evader's side")
                }
                _ => (Winner::Unknown, "The state leaves the ranges"),
            };
            return Ok(Record {
                moments: log.ending_with(moment()),
                report: Report { rules, forecast, winner, outcome, ending, time: t, horizon },
            });
        }
        log.offer(count, moment);

        let mut step = (STEP / system.velocity(at, &controls).norm().max(1.0)).min(end - time);
        let after = |step: f64| advance(system, at, &controls, step);
        ending = (step >= end - time).then_some(Ending::Horizon);
        if !after(step).sum().is_finite() {
            (step, ending) = (0.0, Some(Ending::Domain));
        } else if system.level(after(step)) < 0.0 {
            (step, ending) = (root_between(|step| system.level(after(step)), 0.0, step), Some(Ending::Capture));
        } else if !frame.contains(after(step)) {
            (step, ending) = (root_between(|step| frame.excess(after(step)), 0.0, step), Some(Ending::Domain));
        }
        (at, time) = (after(step), time + step);
    }
    Err(TooLong { steps: MAX_STEPS, time: time * system.time })
}
