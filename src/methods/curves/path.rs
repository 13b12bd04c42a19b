//! Traces one semipermeable curve back from its seed.
//!
//! With t the tangent, a quarter turn from λ, a path obeys x′ = −f and θ′ = λ·(∂f/∂x)t. The parameter is a length in
//! (x, θ), so that neither a slow stretch nor a cusp needs many steps. A path stops where it would turn back, since the
//! barrier never goes on beyond a cusp.

use super::domain::{Domain, OVERSHOOT};
use super::hamiltonian::Mode;
use super::motion::Motion;
use super::sets::Sets;
use super::spline::{ANGLE, HALVING_GAIN, Knot, Phase, Spline, TAU, allowed_error};
use super::walk::SAME_CURVE;
use crate::model::custom::MAX_CONTROLS;
use crate::numerics::geometry::{heading, left_of};
use crate::numerics::trace::{self, Flow, Guards, Span, Trajectory};

/// A turn of one radian counts as this length.
const TURN_LENGTH: f64 = 0.1;
/// With a longer step the integrator could pass over a narrow feature of the equations unawares.
const LONGEST_STEP: f64 = 4e-3;
/// A path is traced in legs of this length, after each of which H is put back to zero and a closed orbit is looked for.
const LEG: f64 = 0.5;
/// About 50 loops, or 20 crossings of the ranges. A path that needs more of either is left unfinished.
const MAX_LENGTH: f64 = 40.0;
const MAX_KNOTS: usize = 60_000;
const MAX_SWITCHES: usize = 300;
/// A speed below this is rest. It leaves a path far nearer to its equilibrium than any gap that is seen.
const REST: f64 = 1e-10;
/// Below this speed the parameter follows the time, whose rate would otherwise be mostly rounding error.
const SLOW: f64 = 1e-4;
/// Beside a static curve, an error ε of H is a speed √ε. So where the velocity changes along the path by less than the
/// second fraction of the greatest speed, the first fraction is rest.
const CREEP: [f64; 2] = [1e-6, 1e-4];
/// How far past zero σ must go, so that the errors of integration cannot switch a control that stays undecided.
const SLACK: f64 = 1e-12;
/// A control is undecided if σ is within this fraction of the greatest speed.
const UNDECIDED: f64 = 1e-9;
/// A mode is tried over this length: long enough for a σ of the second order to outgrow `ROUNDING`.
const TRIAL: f64 = 1e-5;
const ROUNDING: f64 = 1e-14;
/// A piece shorter than this is not halved. It holds a jump of the equations.
const SHORTEST_PIECE: f64 = 1e-10;
/// The angle is put back on a root of H only if it is this near, as it is not beside a cusp.
const MAX_CORRECTION: f64 = 1e-9;

/// Why a path goes no farther.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It comes to rest, at a cusp or an equilibrium.
    Fold,
    /// At a switch, after which it would turn back.
    Reversal,
    /// It has entered the target or the avoid set, or left the domain.
    Out,
    /// It has come back onto itself.
    Orbit,
    Horizon,
    /// It has used up its steps.
    Spent,
    /// The equations have no finite value.
    Breakdown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    Fold,
    Out,
    Horizon,
    Switch(usize),
}

const EVENTS: [Event; 3 + MAX_CONTROLS] = {
    use Event::{Fold, Horizon, Out, Switch};
    [Fold, Out, Horizon, Switch(0), Switch(1), Switch(2), Switch(3), Switch(4), Switch(5)]
};

/// What all of a game's paths share.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    pub motion: &'a Motion,
    pub sets: &'a Sets,
    pub domain: &'a Domain,
    /// The greatest time to go.
    pub horizon: f64,
    /// Of a step of the integrator, and of a spline.
    pub tolerances: [f64; 2],
}

/// One mode of play, on a curve that has its normal on one `hand`.
#[derive(Clone, Copy)]
struct Stage<'a> {
    tracer: Tracer<'a>,
    mode: Mode,
    hand: f64,
}

/// dz/dτ.
pub fn field(motion: &Motion, z: &Phase, mode: Mode) -> Phase {
    let ([local, shear], costate) = (motion.with_shear(z.xy(), z[ANGLE]), heading(z[ANGLE]));
    let weights = local.weights(costate, mode);
    (-local.velocity(&weights)).push(costate.dot(&shear.velocity(&weights))).push(1.0)
}

impl Stage<'_> {
    /// The speed along the tangent, which is positive until the path turns back.
    fn advance(&self, z: &Phase) -> f64 {
        self.hand * left_of(heading(z[ANGLE])).dot(&field(self.tracer.motion, z, self.mode).xy())
    }

    /// Positive until the path comes to rest.
    fn restlessness(&self, z: &Phase) -> f64 {
        let ([local, shear], costate) = (self.tracer.motion.with_shear(z.xy(), z[ANGLE]), heading(z[ANGLE]));
        let (weights, scale) = (local.weights(costate, self.mode), local.strength());
        let advance = -self.hand * left_of(costate).dot(&local.velocity(&weights));
        (advance - CREEP[0] * scale).max(shear.velocity(&weights).norm() - CREEP[1] * scale).min(advance - REST)
    }

    /// For each interval, how much better its bound in this mode is than the other.
    fn preferences(&self, z: &Phase) -> impl Iterator<Item = Option<f64>> {
        let (local, costate) = (self.tracer.motion.at(z.xy()), heading(z[ANGLE]));
        let signs = self.mode.map(|is_high| if is_high { 1.0 } else { -1.0 });
        (0..local.blocks.len()).map(move |control| Some(signs[control] * local.switching(control, costate)?))
    }

    fn knot(&self, s: f64, z: Phase) -> Knot {
        Knot { s, z, rate: self.rate(&z) }
    }
}

impl Flow<4> for Stage<'_> {
    type Event = Event;

    fn rate(&self, z: &Phase) -> Phase {
        let rate = field(self.tracer.motion, z, self.mode);
        // Lengths count for less far from the ranges.
        let scale = 1.0 + 4.0 * self.tracer.motion.frame.remoteness(z.xy()).norm_squared();
        rate / ((rate.xy() / scale).norm_squared() + (TURN_LENGTH * rate[ANGLE]).powi(2) + SLOW * SLOW).sqrt()
    }

    fn events(&self) -> &[Event] {
        &EVENTS[..EVENTS.len() - MAX_CONTROLS + self.tracer.motion.blocks.len()]
    }

    fn guard(&self, event: Event, z: &Phase) -> f64 {
        match event {
            Event::Fold => self.restlessness(z),
            Event::Out => (self.tracer.sets.clearance(z.xy()) + OVERSHOOT).min(self.tracer.domain.room(z.xy())),
            Event::Horizon => (self.tracer.horizon - z[TAU]).min(1.0),
            Event::Switch(control) => self.preferences(z).nth(control).flatten().map_or(1.0, |lead| lead + SLACK),
        }
    }

    fn guards(&self, z: &Phase) -> Guards {
        let common = self.events().iter().take(EVENTS.len() - MAX_CONTROLS).map(|&event| self.guard(event, z));
        let switches = self.preferences(z).map(|lead| lead.map_or(1.0, |lead| lead + SLACK));
        Guards::from_iterator(common.chain(switches).chain(std::iter::repeat(0.0)))
    }

    fn longest_step(&self) -> f64 {
        LONGEST_STEP
    }
}

#[derive(Clone)]
pub struct Path {
    pub spline: Spline,
    /// Each mode, with the parameter at which it starts.
    pub modes: Vec<(f64, Mode)>,
    pub finish: Finish,
}

impl<'a> Tracer<'a> {
    /// Each way in which a path can go on from a root of H. Both bounds of every undecided control are tried.
    fn stages(&self, z: &Phase) -> Vec<Stage<'a>> {
        let (local, costate) = (self.motion.at(z.xy()), heading(z[ANGLE]));
        let is_undecided = |&control: &usize| {
            local
                .switching(control, costate)
                .is_some_and(|lead| lead.abs() <= UNDECIDED * local.strength() + 2.0 * SLACK)
        };
        let undecided: Vec<usize> = (0..local.blocks.len()).filter(is_undecided).collect();
        let tried = |choice: usize| {
            let mut stage = Stage { tracer: *self, mode: local.mode(costate), hand: 1.0 };
            undecided.iter().enumerate().for_each(|(bit, &control)| stage.mode[control] = choice >> bit & 1 == 1);
            let later = z + TRIAL * stage.rate(&(z + 0.5 * TRIAL * stage.rate(z)));
            let leads = stage.preferences(z).zip(stage.preferences(&later)).enumerate();
            let mut changes =
                leads.filter(|(control, _)| undecided.contains(control)).filter_map(|(_, (a, b))| Some(b? - a?));
            let advance = stage.advance(&later);
            (changes.all(|change| change >= -ROUNDING * local.strength()) && advance.abs() > REST)
                .then_some(Stage { hand: advance.signum(), ..stage })
        };
        (0..1 << undecided.len()).filter_map(tried).collect()
    }

    /// The paths from a seed. There is at most one on each hand, since two would lie on the same curve.
    pub fn paths(&self, z: Phase) -> Vec<Path> {
        let stages = self.stages(&z);
        let first = |hand: f64| stages.iter().find(|stage| stage.hand == hand);
        [1.0, -1.0].into_iter().filter_map(first).filter_map(|&stage| self.follow(stage, z, MAX_LENGTH)).collect()
    }

    /// The same path again, as far as the parameter `until`.
    pub fn retrace(&self, spline: &Spline, mode: Mode, until: f64) -> Option<Path> {
        self.follow(Stage { tracer: *self, mode, hand: spline.hand }, spline.at(0.0).z, until)
    }

    /// Adds `to`, after as many knots as the spline needs to be as accurate as the steps.
    fn fill(&self, leg: &Trajectory<Stage, 4>, to: Knot, knots: &mut Vec<Knot>) {
        let from = knots[knots.len() - 1];
        let s = 0.5 * (from.s + to.s);
        let Some(middle) = leg.at_time(s).ok().filter(|_| to.s - from.s > SHORTEST_PIECE && knots.len() < MAX_KNOTS)
        else {
            return knots.push(to);
        };
        let middle = leg.flow.knot(s, middle.z);
        let mut error = middle.z - from.towards(&to, s).z;
        // The time counts by how far the state moves in it, and the angle by how surely H fixes it.
        let speed = (middle.rate.xy().norm() / middle.rate[TAU]).min(1.0);
        (error[ANGLE], error[TAU]) = (error[ANGLE] * speed * TURN_LENGTH, error[TAU] * speed / middle.z[TAU].max(1.0));
        if error.amax() <= HALVING_GAIN * allowed_error(self.tolerances[1], self.motion.frame.remoteness(to.position()))
        {
            knots.extend([middle, to]);
        } else {
            self.fill(leg, middle, knots);
            self.fill(leg, to, knots);
        }
    }

    fn is_orbit(&self, spline: &Spline) -> bool {
        let last = spline.last();
        let earlier = spline.passing(last.position(), SAME_CURVE, last.s - 0.5 * LEG, |v| self.motion.frame.wrapped(v));
        earlier.is_some_and(|earlier| (earlier.normal() - last.normal()).norm() < SAME_CURVE.sqrt())
    }

    /// `None` if it cannot start.
    fn follow(&self, mut stage: Stage<'a>, mut z: Phase, until: f64) -> Option<Path> {
        let (mut spline, mut modes) = (Spline { knots: Vec::new(), hand: stage.hand }, vec![(0.0, stage.mode)]);
        let mut s = 0.0;
        let finish = loop {
            spline.knots.push(stage.knot(s, z));
            let span = Span { duration: LEG.min(until - s), first_step: TRIAL, tolerance: self.tolerances[0] };
            let (leg, outcome) = Trajectory::attempt(stage, trace::Knot { tau: s, z }, span);
            leg.knots().skip(1).for_each(|knot| self.fill(&leg, stage.knot(knot.tau, knot.z), &mut spline.knots));
            (s, z) = (leg.end.tau, leg.end.z);
            match leg.event {
                _ if outcome.is_err() && leg.knots().count() > MAX_SWITCHES * MAX_CONTROLS => break Finish::Spent,
                _ if outcome.is_err() => break Finish::Breakdown,
                Some(Event::Fold) => break Finish::Fold,
                Some(Event::Out) => break Finish::Out,
                Some(Event::Horizon) => break Finish::Horizon,
                _ if self.is_orbit(&spline) => break Finish::Orbit,
                _ if s >= until - SHORTEST_PIECE || spline.knots.len() >= MAX_KNOTS || modes.len() > MAX_SWITCHES => {
                    break Finish::Spent;
                }
                Some(Event::Switch(control)) => {
                    let goes_on = |next: &Stage| next.hand == stage.hand && next.mode[control] != stage.mode[control];
                    let Some(next) = self.stages(&z).into_iter().find(goes_on) else { break Finish::Reversal };
                    stage = next;
                    modes.push((s, stage.mode));
                }
                None => {
                    let (velocity, costate) = (field(self.motion, &z, stage.mode).xy(), heading(z[ANGLE]));
                    let correction = costate.dot(&velocity) / left_of(costate).dot(&velocity);
                    z[ANGLE] -= if correction.abs() < MAX_CORRECTION { correction } else { 0.0 };
                }
            }
        };
        let is_sound = s > 0.0 && spline.knots.iter().all(|knot| (knot.z + knot.rate).sum().is_finite());
        is_sound.then_some(Path { spline, modes, finish })
    }
}
