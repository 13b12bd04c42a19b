//! A curve with its normal, as cubic Hermite pieces between true points.

use crate::numerics::geometry::{Point, Rect, heading, hermite};
use crate::numerics::roots::evenly;
use nalgebra::Vector4;

/// The position, the angle θ of the normal, and the time to go τ.
pub type Phase = Vector4<f64>;
pub const ANGLE: usize = 2;
pub const TAU: usize = 3;

/// Halving a piece divides its error by this.
pub const HALVING_GAIN: f64 = 16.0;
/// The error of a spline is never above this, so that curves which meet are seen to.
const WORST_ERROR: f64 = 5e-10;

/// The error allowed at a point. It grows outside the ranges, where nothing is reported.
pub fn allowed_error(tolerance: f64, remoteness: Point) -> f64 {
    (tolerance * (2.0 * remoteness.amax()).max(1.0).powi(4)).min(WORST_ERROR)
}

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// The curve's parameter.
    pub s: f64,
    pub z: Phase,
    /// dz/ds.
    pub rate: Phase,
}

impl Knot {
    pub fn position(&self) -> Point {
        self.z.xy()
    }

    pub fn normal(&self) -> Point {
        heading(self.z[ANGLE])
    }

    /// The point at `s` on the cubic from this knot to another.
    pub fn towards(&self, other: &Self, s: f64) -> Self {
        let length = other.s - self.s;
        if length == 0.0 {
            return *other;
        }
        let (f, chord) = ((s - self.s) / length, (other.z - self.z) / length);
        let rate =
            6.0 * f * (1.0 - f) * chord + (1.0 - f) * (1.0 - 3.0 * f) * self.rate + f * (3.0 * f - 2.0) * other.rate;
        Self { s, z: hermite([self.z, other.z], [length * self.rate, length * other.rate], f), rate }
    }
}

#[derive(Clone, Debug)]
pub struct Spline {
    /// At least two, in order of s. Where the rate jumps, two have the same s.
    pub knots: Vec<Knot>,
    /// +1 if the normal is on the right as s rises, and −1 if on the left.
    pub hand: f64,
}

impl Spline {
    pub fn straight(from: Point, to: Point, pieces: usize) -> Self {
        let along = (to - from).normalize();
        let knot = |at: Point| Knot {
            s: (at - from).norm(),
            z: Phase::new(at.x, at.y, (-along.x).atan2(along.y), 0.0),
            rate: along.fixed_resize(0.0),
        };
        Self { knots: evenly(0.0, 1.0, pieces).map(|share| knot(from + share * (to - from))).collect(), hand: 1.0 }
    }

    pub fn last(&self) -> &Knot {
        &self.knots[self.knots.len() - 1]
    }

    pub fn at(&self, s: f64) -> Knot {
        let next = self.knots.partition_point(|knot| knot.s < s).clamp(1, self.knots.len() - 1);
        self.knots[next - 1].towards(&self.knots[next], s)
    }

    /// The points at `from` and `to`, which may be in either order, and the knots between them.
    pub fn stretch(&self, from: f64, to: f64) -> Vec<Knot> {
        let first = self.knots.partition_point(|knot| knot.s <= from.min(to));
        let inner = self.knots[first..].iter().take_while(|knot| knot.s < from.max(to)).copied();
        let mut knots: Vec<Knot> =
            [self.at(from.min(to))].into_iter().chain(inner).chain([self.at(from.max(to))]).collect();
        if to < from {
            knots.reverse();
        }
        knots
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.knots.iter().map(Knot::position))
    }

    /// The point of a stretch that is nearest to `at`, by the Gauss-Newton method from the parameter `s`.
    pub fn foot(&self, at: Point, s: f64, [from, to]: [f64; 2]) -> Knot {
        /// A point on the curve needs two, and one far from it is content with the nearest seen.
        const STEPS: usize = 6;
        let mut best = self.at(s);
        let mut damping = 1.0;
        for _ in 0..STEPS {
            let (offset, tangent) = (at - best.position(), best.rate.xy());
            // The second term is the curve's bending, as seen from the point.
            let bend =
                tangent.norm_squared() + self.hand * best.rate[ANGLE] * tangent.norm() * offset.dot(&best.normal());
            let step = damping * offset.dot(&tangent) / bend.abs().max(f64::MIN_POSITIVE);
            let next = self.at((best.s + step).clamp(from.min(to), from.max(to)));
            if (at - next.position()).norm() <= offset.norm() {
                best = next;
            } else {
                damping *= 0.25;
            }
        }
        best
    }

    /// The point of it within `gap` of `at`, if there is one before the parameter `until`.
    pub fn passing(&self, at: Point, gap: f64, until: f64, wrapped: impl Fn(Point) -> Point) -> Option<Knot> {
        self.knots.array_windows().take_while(|[_, b]| b.s <= until).find_map(|[a, b]| {
            let offset = wrapped(at - a.position());
            let is_near = offset.norm() <= (b.position() - a.position()).norm() + gap;
            let foot = is_near.then(|| self.foot(a.position() + offset, 0.5 * (a.s + b.s), [a.s, b.s]))?;
            ((a.position() + offset - foot.position()).norm() <= gap).then_some(foot)
        })
    }
}
