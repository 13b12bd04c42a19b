//! One retrograde path: a chain of arcs, each in one mode of play.

use crate::methods::characteristics::choice::modes;
use crate::methods::characteristics::law::{DIM, Guard, Law, Mode, Setting};
use crate::methods::characteristics::system::System;
use crate::methods::characteristics::window::{REACH, Window};
use crate::model::Player;
use crate::numerics::geometry::Point3;
use crate::numerics::trace::{self, Flow, Guards, Knot, Phase, Reading, Span};
use std::sync::Arc;

const MAX_ARCS: usize = 60;
const FIRST_STEP: f64 = 2e-3;
/// A seed less than this far behind a face is on it.
const ON_FACE: f64 = 1e-9;
/// The tolerance of a step that only leads Newton's method to where one real path will do.
const COASTING: f64 = 1e-8;

/// Why a path can go no farther, unless it is trimmed before that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// A cusp, or the edge along which the sheet folds back.
    Fold,
    /// At a switch, after which the path would turn back on itself.
    Reversal,
    /// On this face of this player's set.
    Lands(usize, Player),
    /// A contact arc ends, since μ has fallen to zero.
    Release,
    /// It is far outside the ranges.
    Far,
    Horizon,
    /// A singular or sliding control has reached its bound.
    Saturation,
    /// No single mode goes on from a switch, or the switches never stop.
    Undecided,
    /// The equations are singular here.
    Breakdown,
}

impl Finish {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Fold => "fold",
            Self::Reversal => "reversal",
            Self::Lands(_, Player::Pursuer) => "target",
            Self::Lands(_, Player::Evader) => "avoid",
            Self::Release => "release",
            Self::Far => "domain",
            Self::Horizon => "horizon",
            Self::Saturation => "saturation",
            Self::Undecided => "undecided",
            Self::Breakdown => "breakdown",
        }
    }
}

/// How far and how finely paths are followed.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub duration: f64,
    /// Beyond the ranges, in their widths.
    pub reach: f64,
    pub tolerance: f64,
}

impl Limits {
    /// The guards' slack needs steps at least this accurate.
    pub const LOOSEST: f64 = 1e-13;

    /// For a look at how a path starts.
    pub const fn brief(duration: f64) -> Self {
        Self { duration, reach: 2.0 * REACH, tolerance: Self::LOOSEST }
    }
}

/// Where and how a path starts.
#[derive(Clone, Copy, Debug)]
pub struct Seed {
    pub z: Phase<DIM>,
    pub mode: Mode,
    /// The face along which it runs.
    pub contact: Option<usize>,
}

/// The point with this state and costate, and their derivatives along the seeds. The costate is made a unit vector.
pub fn phase([state, costate]: [Point3; 2], [spread, turn]: [Point3; 2]) -> Phase<DIM> {
    let unit = costate.normalize();
    let turn = (turn - turn.dot(&unit) * unit) / costate.norm();
    Phase::from_iterator([state, unit, spread, turn].iter().flatten().copied())
}

/// A point of a sheet: on the path with the seed `s`, at a time `tau` from that seed.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub s: f64,
    pub tau: f64,
    pub position: Point3,
    /// The unit costate.
    pub normal: Point3,
    /// ∂x/∂τ.
    pub velocity: Point3,
    /// ∂x/∂s.
    pub spread: Point3,
}

impl Spot {
    fn of(s: f64, knot: &Knot<DIM>, law: &Law) -> Self {
        let (position, normal, spread) = (part(&knot.z, 0), part(&knot.z, 1).normalize(), part(&knot.z, 2));
        Self { s, tau: knot.tau, position, normal, velocity: part(&law.rate(&knot.z), 0), spread }
    }

    /// A nearby point, to first order.
    pub fn moved(&self, ds: f64, dtau: f64) -> Self {
        let position = self.position + ds * self.spread + dtau * self.velocity;
        Self { s: self.s + ds, tau: self.tau + dtau, position, ..*self }
    }

    /// J = det[∂x/∂s, x′, λ].
    pub fn orientation(&self) -> f64 {
        self.spread.cross(&self.velocity).dot(&self.normal)
    }
}

pub fn part(z: &Phase<DIM>, index: usize) -> Point3 {
    z.fixed_rows::<3>(3 * index).into()
}

#[derive(Clone)]
pub struct Stage {
    pub law: Arc<Law>,
    /// The sign that J must keep, or 0.
    orientation: f64,
    /// A bit for each face that the state is behind.
    behind: u32,
    window: Window,
    reach: f64,
}

impl Stage {
    fn place(&self, event: Guard) -> usize {
        self.law.guards.iter().position(|&guard| guard == event).unwrap_or(0)
    }

    fn side(&self, face: usize) -> f64 {
        if self.behind >> face & 1 == 1 { -1.0 } else { 1.0 }
    }

    fn readings(&self, z: &Phase<DIM>) -> [Guards; 2] {
        let [mut values, slacks] = self.law.readings(z);
        for (value, guard) in values.iter_mut().zip(&self.law.guards) {
            match *guard {
                Guard::Fold => *value *= self.orientation,
                Guard::Face(face) => *value *= self.side(face),
                Guard::Reach => *value = -self.window.overreach(part(z, 0), self.reach),
                _ => {}
            }
        }
        [values, slacks]
    }

    /// Takes an event back by its guard's slack. Also returns the guard's slope.
    fn polish(&self, event: Guard, knot: Knot<DIM>) -> (Knot<DIM>, f64) {
        let place = self.place(event);
        let slope = Reading::take(self, knot, 0.1).slopes[place];
        let overshoot = Some(self.readings(&knot.z)[0][place] / slope).filter(|time| time.abs() < 1e-7).unwrap_or(0.0);
        (Knot { tau: knot.tau - overshoot, z: knot.z - overshoot * self.rate(&knot.z) }, slope)
    }

    /// The start of the next arc after a switch. The variation jumps, since neighbouring paths switch at other times.
    fn switch_to(&self, next: &Self, event: Guard, mut knot: Knot<DIM>, slope: f64) -> Knot<DIM> {
        let variation = knot.z.fixed_rows::<6>(6).into_owned();
        let size = 1e-5 / variation.norm().max(1e-9);
        let nudge: Phase<DIM> = (size * variation).fixed_resize(0.0);
        let change = (self.guard(event, &(knot.z + nudge)) - self.guard(event, &(knot.z - nudge))) / (2.0 * size);
        let jump = (next.rate(&knot.z) - self.rate(&knot.z)).fixed_rows::<6>(0) * (change / slope);
        if jump.sum().is_finite() {
            knot.z.fixed_rows_mut::<6>(6).copy_from(&(variation + jump));
        }
        knot
    }
}

impl Flow<DIM> for Stage {
    type Event = Guard;

    fn rate(&self, z: &Phase<DIM>) -> Phase<DIM> {
        self.law.rate(z)
    }

    fn events(&self) -> &[Guard] {
        &self.law.guards
    }

    fn guard(&self, event: Guard, z: &Phase<DIM>) -> f64 {
        self.guards(z)[self.place(event)]
    }

    fn guards(&self, z: &Phase<DIM>) -> Guards {
        let [values, slacks] = self.readings(z);
        values + slacks
    }

    fn longest_step(&self) -> f64 {
        0.2 * self.reach
    }
}

pub struct Path {
    pub s: f64,
    /// At least one.
    pub arcs: Vec<trace::Trajectory<Stage, DIM>>,
    pub finish: Finish,
}

/// A mode as it is once its discs' switching vectors have grown away from zero.
fn settled(mode: Mode) -> Mode {
    mode.map(|setting| if let Setting::Leading(_) = setting { Setting::Free } else { setting })
}

/// How long a mode is kept before it is settled. The error is of the order of that time's square.
fn run_up(mode: Mode) -> Option<f64> {
    let time = |setting| if let Setting::Leading(order) = setting { Some([1e-7, 1e-4, 1e-3][order - 1]) } else { None };
    mode.into_iter().filter_map(time).reduce(f64::max)
}

/// Whether a face bounds the region of play, given the sides of the others.
fn is_exposed(system: &System, stage: &Stage, own: usize) -> bool {
    system.sets.owner_by(|face| if face == own { -1.0 } else { stage.side(face) }).is_some()
}

impl Seed {
    /// The point that its mode leads to, whatever events there may be, to about `COASTING`. It costs a few steps.
    pub fn coast(&self, system: &System, s: f64, tau: f64) -> Option<Spot> {
        let stage = |mode| Stage {
            law: system.law(mode, None),
            orientation: 0.0,
            behind: 0,
            window: system.window,
            reach: f64::INFINITY,
        };
        let mut knot = Knot { tau: 0.0, z: self.z };
        if let Some(time) = run_up(self.mode) {
            knot = trace::advance(&stage(self.mode), knot, time.min(tau), COASTING).ok()?;
        }
        let stage = stage(settled(self.mode));
        Some(Spot::of(s, &trace::advance(&stage, knot, tau - knot.tau, COASTING).ok()?, &stage.law))
    }
}

impl Path {
    pub fn trace(system: &System, s: f64, Seed { z, mode, contact }: Seed, orientation: f64, limits: Limits) -> Self {
        let faces = system.sets.faces.iter().enumerate();
        let behind = faces.map(|(index, face)| u32::from(face.clearance(part(&z, 0)).0 < -ON_FACE) << index).sum();
        let (window, reach) = (system.window, limits.reach);
        let mut stage = Stage { law: system.law(mode, contact), orientation, behind, window, reach };
        let in_mode = |stage: &Stage, mode| Stage { law: system.law(mode, contact), ..stage.clone() };
        let (mut arcs, mut start, mut first_step) = (Vec::new(), Knot { tau: 0.0, z }, FIRST_STEP);
        let finish = loop {
            let (mode, left) = (stage.law.mode, limits.duration - start.tau);
            let duration = run_up(mode).map_or(left, |time| time.min(left));
            let span = Span { duration, first_step: first_step.min(duration), tolerance: limits.tolerance };
            let (mut arc, outcome) = trace::Trajectory::attempt(stage.clone(), start, span);
            let (end, slope) = arc.event.map_or((arc.end, 0.0), |event| stage.polish(event, arc.end));
            arc.end = if end.tau >= start.tau { end } else { start };
            let event = arc.event;
            start = arc.end;
            arcs.push(arc);
            match event {
                _ if outcome.is_err() => break Finish::Breakdown,
                None if duration >= left => break Finish::Horizon,
                None => (stage, first_step) = (in_mode(&stage, settled(mode)), duration),
                Some(Guard::Face(face)) => {
                    stage.behind ^= 1 << face;
                    match system.sets.owner_by(|face| stage.side(face)) {
                        Some(owner) => break Finish::Lands(face, owner),
                        None if arcs.len() >= MAX_ARCS => break Finish::Undecided,
                        // A contact arc has come to the edge of its face.
                        None if contact.is_some_and(|own| !is_exposed(system, &stage, own)) => break Finish::Release,
                        None => {}
                    }
                }
                Some(Guard::Multiplier) => break Finish::Release,
                Some(Guard::Fold) => break Finish::Fold,
                Some(Guard::Reach) => break Finish::Far,
                Some(Guard::Runaway) => break Finish::Breakdown,
                Some(Guard::Control(control)) if matches!(mode[control], Setting::Singular | Setting::Sliding) => {
                    break Finish::Saturation;
                }
                Some(event @ Guard::Control(_)) => {
                    let is_singular = |mode: &Mode| mode.contains(&Setting::Singular);
                    let mut choices = modes(system, &start.z, Some(mode), contact);
                    choices.retain(|next| *next != mode && is_singular(next) == is_singular(&mode));
                    let ([next], true) = (&choices[..], arcs.len() < MAX_ARCS) else { break Finish::Undecided };
                    let next = in_mode(&stage, *next);
                    (start, first_step) = (stage.switch_to(&next, event, start, slope), FIRST_STEP);
                    stage = next;
                    if stage.guard(Guard::Fold, &start.z) < 0.0 {
                        break Finish::Reversal;
                    }
                }
            }
        };
        Self { s, arcs, finish }
    }

    /// The ends of the integrator's steps.
    pub fn steps(&self) -> impl Iterator<Item = Spot> {
        self.arcs.iter().flat_map(|arc| arc.knots().map(|knot| Spot::of(self.s, knot, &arc.flow.law)))
    }

    /// The face along which it runs, if it is a contact arc.
    pub fn contact(&self) -> Option<usize> {
        self.arcs[0].flow.law.contact
    }

    /// In steps. Locating an event costs about as much as ten.
    pub fn cost(&self) -> usize {
        self.arcs.iter().map(|arc| arc.knots().count() + 10).sum()
    }

    pub fn duration(&self) -> f64 {
        self.arcs[self.arcs.len() - 1].end.tau
    }

    /// The point at a time, or at the nearer end if the time is off the path, with the law that holds there.
    pub fn knot(&self, tau: f64) -> (Knot<DIM>, &Law) {
        let arc = &self.arcs[self.arcs.partition_point(|arc| arc.end.tau < tau).min(self.arcs.len() - 1)];
        // Every step of the arc has been taken once already, so a part of one cannot fail.
        let knot = if tau >= arc.end.tau { arc.end } else { arc.at_time(tau.max(arc.start.tau)).unwrap_or(arc.end) };
        (knot, &arc.flow.law)
    }

    /// Beyond its ends the path is continued straight.
    pub fn spot(&self, tau: f64) -> Spot {
        let (knot, law) = self.knot(tau);
        Spot::of(self.s, &knot, law).moved(0.0, tau - knot.tau)
    }

    /// Until when it is known to keep its first mode. If it ends in that mode, there is no other.
    pub fn first_switch(&self) -> f64 {
        let unknown = if self.finish == Finish::Horizon { self.duration() } else { f64::INFINITY };
        self.history(f64::INFINITY).get(1).map_or(unknown, |&(_, tau)| tau)
    }

    /// The velocity with which it comes to a switch, if there is one `within` so long of `tau`.
    pub fn velocity_before_switch(&self, tau: f64, within: f64) -> Option<Point3> {
        let arc = self.arcs[..self.arcs.len() - 1].iter().find(|arc| (arc.end.tau - tau).abs() < within)?;
        Some(part(&arc.flow.rate(&arc.end.z), 0))
    }

    /// The modes up to a time, each with its start.
    pub fn history(&self, until: f64) -> Vec<(Mode, f64)> {
        let begun = self.arcs.iter().enumerate().filter(|(index, arc)| *index == 0 || arc.start.tau < until);
        let mut history: Vec<_> = begun.map(|(_, arc)| (settled(arc.flow.law.mode), arc.start.tau)).collect();
        history.dedup_by_key(|(mode, _)| *mode);
        history
    }
}
