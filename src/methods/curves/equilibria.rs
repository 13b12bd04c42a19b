//! Barriers that touch no usable part: the separatrices of equilibria, and curves on which play stands still.
//!
//! All are sought by Newton's method from scattered points, so one with a very small basin may be missed.

use super::candidate::{Candidate, Origin};
use super::domain::Domain;
use super::hamiltonian::Mode;
use super::motion::Motion;
use super::path::field;
use super::seeds::Seed;
use super::sets::Sets;
use super::spline::{ANGLE, Knot, Phase};
use super::walk::{SAME_CURVE, Walker};
use crate::numerics::geometry::{Point, Point3, heading, left_of};
use nalgebra::Matrix3;
use rayon::prelude::*;
use std::f64::consts::{FRAC_PI_2, TAU};

/// Newton's method starts from so many points at each of three scales.
const STARTS: usize = 24;
const STATIC_STARTS: usize = 8;
/// It starts again from each state that it finds, with the costate turned by so many parts of a circle.
const TURNS: usize = 6;
/// It is linear at a double root, and then needs this many steps.
const MAX_STEPS: usize = 40;
const LONGEST_STEP: f64 = 0.5;
const LAST_STEP: f64 = 1e-12;
/// The step of a central difference, near ∛ε.
const DIFFERENCE: f64 = 1e-5;
/// A separatrix starts this far from its equilibrium, which puts it off by about the square of that.
const OFFSET: f64 = 1e-6;
/// Relative to its scale, what is less than this is zero but for the error of a difference.
const NEGLIGIBLE: f64 = 1e-7;
/// An H within this fraction of the greatest speed is zero.
const ROUNDING: f64 = 1e-15;
/// A curve is static if, over this length, it keeps square to the costate to within this angle.
const TRIAL: f64 = 1e-4;
const SQUARE: f64 = 1e-6;
/// Equilibria that repeat for ever would make a tangle, so one beyond `NEAR` is taken only while there are few.
const MAX_FOUND: usize = 40;
const MAX_WITH_FAR: usize = 8;
const NEAR: f64 = 1.0;

pub struct Search<'a> {
    pub motion: &'a Motion,
    pub sets: &'a Sets,
    pub domain: &'a Domain,
}

/// A state and a costate that do not move in one mode.
struct Equilibrium {
    z: Point3,
    mode: Mode,
    jacobian: Matrix3<f64>,
}

impl Search<'_> {
    pub fn is_in_play(&self, at: Point) -> bool {
        self.domain.room(at) > 0.0 && self.sets.clearance(at) > -SAME_CURVE
    }

    fn equilibrium(&self, mut z: Point3, mode: Mode) -> Option<Equilibrium> {
        let rate = |z: Point3| field(self.motion, &z.push(0.0), mode).xyz();
        for _ in 0..MAX_STEPS / 2 {
            let column = |axis: usize| {
                (rate(z + Point3::ith(axis, DIFFERENCE)) - rate(z - Point3::ith(axis, DIFFERENCE))) / (2.0 * DIFFERENCE)
            };
            let jacobian = Matrix3::from_columns(&[0, 1, 2].map(column));
            let step = jacobian.lu().solve(&rate(z)).filter(|step| step.sum().is_finite())?;
            z -= step.cap_magnitude(LONGEST_STEP * z.xy().amax().max(1.0));
            if step.norm() < LAST_STEP {
                return Some(Equilibrium { z, mode, jacobian });
            }
        }
        None
    }

    /// Whether its mode is the best one there.
    fn is_optimal(&self, Equilibrium { z, mode, .. }: &Equilibrium) -> bool {
        let (local, costate) = (self.motion.at(z.xy()), heading(z[ANGLE]));
        let loss =
            |control: usize| local.switching(control, costate).map(|lead| if mode[control] { -lead } else { lead });
        (0..local.blocks.len()).filter_map(loss).all(|loss| loss <= NEGLIGIBLE * local.strength())
    }

    /// Each once, and only as many as are taken.
    fn nearest(&self, mut all: Vec<Equilibrium>) -> Vec<Equilibrium> {
        let remoteness = |found: &Equilibrium| self.domain.frame.remoteness(found.z.xy()).amax();
        all.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        let mut known: Vec<Equilibrium> = Vec::new();
        for found in all {
            let is_same = |other: &Equilibrium| {
                let apart = self.domain.frame.wrapped((other.z - found.z).xy()).norm();
                apart + (heading(other.z.z) - heading(found.z.z)).norm() < OFFSET
            };
            let most = if remoteness(&found) < NEAR { MAX_FOUND } else { MAX_WITH_FAR };
            if known.len() < most && !known.iter().any(is_same) {
                known.push(found);
            }
        }
        known
    }

    /// States all over the domain, each with four angles of the costate.
    pub fn guesses(&self) -> Vec<Point3> {
        let angles = |(index, at): (usize, Point)| {
            [0.0, 1.0, 2.0, 3.0].map(|quarter| at.push(index as f64 + quarter * FRAC_PI_2))
        };
        self.domain.starts(STARTS).enumerate().flat_map(angles).collect()
    }

    /// Each seed with its equilibrium. A path leaves along each eigenvector that grows, and that keeps H = 0.
    pub fn separatrices(&self, guesses: &[Point3]) -> Vec<(Seed, Point)> {
        let solve = |(z, mode): (Point3, Mode)| self.equilibrium(z, mode).filter(|found| self.is_in_play(found.z.xy()));
        let best = |z: Point3| (z, self.motion.at(z.xy()).mode(heading(z[ANGLE])));
        let first = self.nearest(guesses.par_iter().map(|&z| best(z)).filter_map(solve).collect());
        // One state rests with several costates, and those of other modes lie near it.
        let again = |found: &Equilibrium| {
            let turned = (1..TURNS).map(|turn| found.z + Point3::z() * TAU * turn as f64 / TURNS as f64);
            turned.flat_map(|z| [(z, found.mode), best(z)]).filter_map(solve).collect::<Vec<_>>()
        };
        let second: Vec<_> = first.par_iter().flat_map_iter(again).collect();
        let known = self.nearest(first.into_iter().chain(second).filter(|found| self.is_optimal(found)).collect());
        let seeds = |Equilibrium { z, jacobian, .. }: Equilibrium| {
            let scale = NEGLIGIBLE * jacobian.norm();
            let roots = jacobian.try_schur(f64::EPSILON, 1000).map(|schur| schur.complex_eigenvalues());
            let growths = roots
                .into_iter()
                .flat_map(|roots| roots.data.0[0])
                .filter(move |root| root.re > scale && root.im.abs() <= scale);
            let eigenvector = move |growth: f64| {
                let rows = (jacobian - growth * Matrix3::identity()).transpose();
                let normals = [(0, 1), (1, 2), (2, 0)].map(|(a, b)| rows.column(a).cross(&rows.column(b)));
                normals.into_iter().max_by(|a, b| a.norm().total_cmp(&b.norm()))?.try_normalize(0.0)
            };
            let is_tangent = move |v: &Point3| v.xy().dot(&heading(z.z)).abs() < NEGLIGIBLE.sqrt() * v.xy().norm();
            let ways = growths.filter_map(move |root| eigenvector(root.re)).filter(is_tangent).flat_map(|v| [v, -v]);
            ways.map(move |v| (Seed { z: (z + OFFSET * v).push(0.0), origin: Origin::Separatrix }, z.xy()))
        };
        known.into_iter().flat_map(seeds).collect()
    }

    /// The extreme of H near an angle, as a fraction of the greatest speed, and the angle of that extreme.
    fn extreme(&self, at: Point, angle: f64) -> Option<(f64, f64)> {
        let local = self.motion.at(at);
        let angle = local.extreme_near(angle)?;
        Some((local.value(heading(angle)) / (1.0 + local.strength()), angle))
    }

    /// Moves along the costate to where the extreme is zero.
    fn settle(&self, mut at: Point, mut angle: f64) -> Option<Knot> {
        for _ in 0..MAX_STEPS {
            let value;
            (value, angle) = self.extreme(at, angle)?;
            if value.abs() <= ROUNDING {
                let (tangent, beside) =
                    (left_of(heading(angle)), |by: Point| self.extreme(at + DIFFERENCE * by, angle));
                let bending = (beside(tangent)?.1 - beside(-tangent)?.1) / (2.0 * DIFFERENCE);
                return Some(Knot {
                    s: 0.0,
                    z: Phase::new(at.x, at.y, angle, 0.0),
                    rate: tangent.push(bending).push(0.0),
                });
            }
            let beside = |by: f64| Some(self.extreme(at + by * heading(angle), angle)?.0);
            let step = value * 2.0 * DIFFERENCE / (beside(DIFFERENCE)? - beside(-DIFFERENCE)?);
            at -= Some(step.clamp(-LONGEST_STEP, LONGEST_STEP))
                .filter(|_| step.abs() < 2.0 * self.domain.bounds.size())?
                * heading(angle);
        }
        None
    }

    /// `seeds` are tried first. Where a state never changes, every line is static, and the one through a seed matters.
    pub fn static_curves(&self, seeds: &[Seed], tolerance: f64) -> Vec<Candidate> {
        let settle = |guess: &Knot| self.settle(guess.position(), guess.z[ANGLE]);
        let walker = Walker { settle: &settle, domain: self.domain, tolerance };
        let is_static = |knot: &Knot| {
            settle(&Knot { z: knot.z + TRIAL * knot.rate, ..*knot }).is_some_and(|next| {
                (next.position() - knot.position()).dot(&(knot.normal() + next.normal())).abs() < SQUARE * TRIAL
            })
        };
        let given = seeds.iter().map(|seed| (seed.z.xy(), true));
        let starts: Vec<_> = given.chain(self.domain.starts(STATIC_STARTS).map(|at| (at, false))).collect();
        let from = |&(at, is_seed): &(Point, bool)| {
            let settled = self.motion.at(at).extremes().into_iter().filter_map(move |angle| self.settle(at, angle));
            settled
                .filter(move |knot| (is_seed || knot.position() != at) && self.domain.room(knot.position()) > 0.0)
                .filter(is_static)
        };
        let mut curves: Vec<Candidate> = Vec::new();
        for knot in starts.par_iter().flat_map_iter(from).collect::<Vec<_>>() {
            let is_known = |curve: &Candidate| {
                let near =
                    curve.spline.passing(knot.position(), OFFSET, f64::INFINITY, |v| self.domain.frame.wrapped(v));
                near.is_some_and(|near| near.normal().dot(&knot.normal()) > 0.0)
            };
            if curves.len() < MAX_FOUND && !curves.iter().any(is_known) {
                curves.extend(walker.curve(knot).map(|(spline, _)| Candidate::fixed(Origin::Static, spline)));
            }
        }
        curves
    }
}
