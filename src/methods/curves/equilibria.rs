//! Barriers that touch no usable part: the separatrices of equilibria, curves on which play stands still, and paths
//! from the corners of the sets in which a player can hold the state.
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
use crate::numerics::geometry::{Point, Point3, heading, left_of, point};
use nalgebra::{Matrix2, Matrix3};
use rayon::prelude::*;

/// Newton's method starts from so many points at each of three scales.
const STARTS: usize = 24;
const STATIC_STARTS: usize = 8;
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
const MAX_FOUND: usize = 24;
const MAX_WITH_FAR: usize = 8;
const NEAR: f64 = 1.0;
/// A second corner of a small set is sought from these distances round the first.
const RINGS: [f64; 2] = [0.01, 0.04];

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
    fn is_in_play(&self, at: Point) -> bool {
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

    /// Each seed with its equilibrium. A path leaves along each eigenvector that grows, and that keeps H = 0.
    pub fn separatrices(&self) -> Vec<(Seed, Point)> {
        let starts: Vec<Point> = self.domain.starts(STARTS).collect();
        let from = |(index, &at): (usize, &Point)| {
            let angles = [0.0, 1.0, 2.0, 3.0].map(|quarter| index as f64 + quarter * std::f64::consts::FRAC_PI_2);
            let found = angles.map(|angle| self.equilibrium(at.push(angle), self.motion.at(at).mode(heading(angle))));
            found.into_iter().flatten().filter(|found| self.is_in_play(found.z.xy()) && self.is_optimal(found))
        };
        let mut known: Vec<Equilibrium> = Vec::new();
        let mut all: Vec<_> = starts.par_iter().enumerate().flat_map_iter(from).collect();
        let remoteness = |found: &Equilibrium| self.domain.frame.remoteness(found.z.xy()).amax();
        all.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
        for found in all {
            let is_same = |other: &Equilibrium| {
                self.domain.frame.wrapped((other.z - found.z).xy()).norm()
                    + (heading(other.z.z) - heading(found.z.z)).norm()
                    < OFFSET
            };
            let most = if remoteness(&found) < NEAR { MAX_FOUND } else { MAX_WITH_FAR };
            if known.len() < most && !known.iter().any(is_same) {
                known.push(found);
            }
        }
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

    /// A state at which two extremes of H are both zero, and their angles.
    fn corner(&self, mut at: Point, mut angles: [f64; 2]) -> Option<(Point, [f64; 2])> {
        for _ in 0..MAX_STEPS / 4 {
            let local = self.motion.at(at);
            angles = [local.extreme_near(angles[0])?, local.extreme_near(angles[1])?];
            let values = |at: Point| Some(point(self.extreme(at, angles[0])?.0, self.extreme(at, angles[1])?.0));
            let here = values(at)?;
            let column = |axis: usize| Some((values(at + Point::ith(axis, NEGLIGIBLE))? - here) / NEGLIGIBLE);
            let jacobian = Matrix2::from_columns(&[column(0)?, column(1)?]);
            let is_regular = jacobian.determinant().abs() > DIFFERENCE * jacobian.norm_squared();
            let step = jacobian.lu().solve(&here).filter(|_| is_regular)?;
            at -= step.cap_magnitude(LONGEST_STEP);
            if step.norm() < LAST_STEP {
                return Some((at, angles));
            }
        }
        None
    }

    /// From the corners of the sets in which one player can hold the state still. An island of E's starts at one.
    pub fn held_corners(&self) -> Vec<Seed> {
        let from = |at: Point| {
            let extremes = self.motion.at(at).extremes();
            // Least and greatest take turns.
            let pairs = (0..extremes.len()).flat_map(|b| (b % 2..b).step_by(2).map(move |a| [a, b]));
            let corners = pairs.filter_map(|pair| self.corner(at, pair.map(|index| extremes[index])));
            let is_held = |&(at, _): &(Point, [f64; 2])| {
                let local = self.motion.at(at);
                self.is_in_play(at)
                    && [1.0, -1.0].iter().any(|&sense| local.can_be_held(sense, LAST_STEP * local.strength()))
            };
            corners.filter(is_held).collect::<Vec<_>>()
        };
        let mut known: Vec<(Point, [f64; 2])> = Vec::new();
        let mut starts: Vec<Point> = self.domain.starts(STARTS).take(STARTS).collect();
        for _ in 0..2 {
            for found in starts.par_iter().flat_map_iter(|&at| from(at)).collect::<Vec<_>>() {
                let is_new = known.iter().all(|other| self.domain.frame.wrapped(other.0 - found.0).norm() > OFFSET);
                known.extend((is_new && known.len() < MAX_FOUND).then_some(found));
            }
            let ring = |at: Point| {
                RINGS.into_iter().flat_map(move |radius| (0..6).map(move |k| at + radius * heading(k.into())))
            };
            starts = known.iter().flat_map(|(at, _)| ring(*at)).collect();
        }
        known.into_iter().flat_map(|(at, angles)| angles.map(|angle| Seed::new(at, angle, Origin::Second))).collect()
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
