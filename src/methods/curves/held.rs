//! The sets in which E can hold the state still, whatever P does. There H ≥ 0 for every costate.
//!
//! Such a set is E's for ever, and may be the root of an island that touches no other barrier. A path starts from rest at
//! every point of its border. The outermost start where the costate jumps, or changes the way that it turns.

use super::candidate::Origin;
use super::equilibria::Search;
use super::hamiltonian::ROUNDING;
use super::motion::Motion;
use super::path::field;
use super::seeds::Seed;
use super::spline::ANGLE;
use crate::numerics::geometry::{Point, Point3, Rect, heading};
use crate::numerics::roots::{evenly, root_between};
use rayon::prelude::*;
use std::f64::consts::TAU;

/// A climb starts from so many of the best points, and its stride falls from the first length to the second.
const CLIMBS: usize = 3;
const STRIDES: [f64; 2] = [0.05, 1e-4];
const MAX_STRIDES: usize = 60;
/// Each stride tries so many directions. They differ from stride to stride, so that a climb can follow a crest.
const DIRECTIONS: usize = 5;
/// Of Newton's method after a climb, and the step of its differences.
const CREST_STEPS: usize = 3;
const DIFFERENCE: f64 = 1e-6;
/// The border is found along so many rays, whose lengths lie between these.
const RAYS: usize = 32;
const RAY: [f64; 2] = [1e-4, 2.0];
/// In radians: a change of the costate from ray to ray that may be a jump, and the bearings that pin it down.
const JUMP: f64 = 0.3;
const LAST_BRACKET: f64 = 1e-10;
const MAX_DIVIDES: usize = 8;
/// A seed's costate is turned this far the way that it will go, which tells two from one point apart. H changes by its square.
const HEAD_START: f64 = 1e-7;

/// Where the least extreme of H is zero, by Newton's method. A held set may be only a line, such as that of zero speed,
/// which a climb comes near but never reaches.
fn onto_crest(motion: &Motion, mut at: Point) -> Option<Point> {
    let angle = motion.at(at).least().0;
    let value = |at: Point| {
        let local = motion.at(at);
        local.extreme_near(angle).map(|angle| local.value(heading(angle)))
    };
    for _ in 0..CREST_STEPS {
        let slope =
            |by: Point| Some((value(at + DIFFERENCE * by)? - value(at - DIFFERENCE * by)?) / (2.0 * DIFFERENCE));
        let gradient = Point::new(slope(Point::x())?, slope(Point::y())?);
        at -= Some(value(at)? * gradient / gradient.norm_squared()).filter(|step| step.norm() < STRIDES[0])?;
    }
    Some(at)
}

/// A state that E can hold, found by climbing the least H from the best of some points, without leaving a region.
pub fn haven(motion: &Motion, starts: impl Iterator<Item = Point>, is_in: impl Fn(&Point) -> bool) -> Option<Point> {
    let graded = |at: Point| (at, motion.at(at).least().1);
    let is_higher = |a: &(Point, f64), b: &(Point, f64)| a.1.total_cmp(&b.1);
    let mut starts: Vec<_> = starts.filter(&is_in).map(graded).filter(|start| start.1.is_finite()).collect();
    starts.sort_by(|a, b| is_higher(b, a));
    let climb = |mut best: (Point, f64)| {
        let mut stride = STRIDES[0];
        for count in 0..MAX_STRIDES {
            if best.1 > 0.0 || stride < STRIDES[1] {
                break;
            }
            let angle = |index: usize| count as f64 + TAU * index as f64 / DIRECTIONS as f64;
            let beside = (0..DIRECTIONS).map(|index| best.0 + stride * heading(angle(index))).filter(&is_in);
            match beside.map(graded).filter(|next| next.1 > best.1).max_by(is_higher) {
                Some(next) => best = next,
                None => stride *= 0.6,
            }
        }
        let crest = (best.1 < 0.0).then(|| onto_crest(motion, best.0)).flatten().filter(&is_in);
        Some(crest.unwrap_or(best.0)).filter(|&at| motion.at(at).can_be_held())
    };
    starts.into_iter().take(CLIMBS).find_map(climb)
}

/// A point of the border of a held set.
#[derive(Clone, Copy)]
struct Brink {
    /// Of the ray from inside the set that ends here.
    bearing: f64,
    /// With the angle at which H is least, and so zero.
    z: Point3,
    /// The sign of dθ/dτ.
    turning: f64,
}

impl Brink {
    /// Whether the paths that start here are of the family that start at `near`, and not at `far`.
    fn sides_with(&self, near: &Self, far: &Self) -> bool {
        let likeness = |other: &Self| (other.z[ANGLE] - self.z[ANGLE]).cos();
        if near.turning == far.turning { likeness(near) > likeness(far) } else { self.turning == near.turning }
    }
}

impl Search<'_> {
    fn brink(&self, haven: Point, bearing: f64) -> Option<Brink> {
        let point = |length: f64| haven + length * heading(bearing);
        let least = |length: f64| self.motion.at(point(length)).least().1;
        let lengths = std::iter::successors(Some(RAY[0]), |length| Some(2.0 * length));
        let beyond = lengths.take_while(|&length| length < RAY[1]).find(|&length| least(length) < 0.0)?;
        let at = point(root_between(least, if beyond > RAY[0] { 0.5 * beyond } else { 0.0 }, beyond));
        let local = self.motion.at(at);
        let z = at.push(local.least().0);
        let turning = field(self.motion, &z.push(0.0), local.mode(heading(z[ANGLE])))[ANGLE].signum();
        Some(Brink { bearing, z, turning })
    }

    /// The two sides of the place between two points of the border at which one family of paths gives way to another.
    fn divide(&self, haven: Point, [mut from, mut to]: [Brink; 2]) -> Option<[Brink; 2]> {
        while to.bearing - from.bearing > LAST_BRACKET {
            let middle = self.brink(haven, 0.5 * (from.bearing + to.bearing))?;
            *if middle.sides_with(&from, &to) { &mut from } else { &mut to } = middle;
        }
        Some([from, to])
    }

    /// From the border of the set that E can hold round a point of it. A separatrix comes with its equilibrium.
    pub fn round_haven(&self, mut haven: Point) -> Vec<(Seed, Option<Point>)> {
        let border =
            |haven: Point| evenly(0.1, 0.1 + TAU, RAYS).map(|bearing| self.brink(haven, bearing)).collect::<Vec<_>>();
        let first = border(haven);
        let centre = Rect::around(first.iter().flatten().map(|brink| brink.z.xy()).chain([haven])).centre();
        haven = if self.motion.at(centre).can_be_held() { centre } else { haven };
        let is_divided = |[a, b]: &[Brink; 2]| a.turning != b.turning || (a.z[ANGLE] - b.z[ANGLE]).cos() < JUMP.cos();
        let spans =
            border(haven).array_windows().filter_map(|&[a, b]| Some([a?, b?])).filter(is_divided).collect::<Vec<_>>();
        let divides = spans.into_par_iter().take(MAX_DIVIDES).filter_map(|span| self.divide(haven, span));
        let brinks: Vec<Brink> = divides.flatten_iter().filter(|brink| self.is_in_play(brink.z.xy())).collect();
        let seed = |&Brink { z, turning, .. }: &Brink| {
            let (local, ahead) = (self.motion.at(z.xy()), z[ANGLE] + turning * HEAD_START);
            let is_smooth = local.value(heading(ahead)).abs() <= ROUNDING * local.strength();
            (Seed::new(z.xy(), if is_smooth { ahead } else { z[ANGLE] }, Origin::Second), None)
        };
        let separatrices = self.separatrices(&brinks.iter().map(|brink| brink.z).collect::<Vec<_>>());
        brinks.iter().map(seed).chain(separatrices.into_iter().map(|(seed, root)| (seed, Some(root)))).collect()
    }
}
