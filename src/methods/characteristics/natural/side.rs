//! Which side of the barrier a point is on, by the mesh.
//!
//! It is the side that faces it at the barrier's nearest point, if that point is in plain view. If it is not, the point
//! takes steps too short to cross the barrier, until it has such a view or meets a usable part. So the answer depends on
//! no axis, and is `None` where nothing settles it.

use super::family::Family;
use super::locus::Locus;
use super::mesh::Triangle;
use super::rib::TURN;
use super::weave::Web;
use crate::methods::characteristics::window::REACH;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::root_between;

/// A point that has gone in this many directions with no plain view has no known side.
const DIRECTIONS: usize = 80;
const STEPS_IN_A_ROW: usize = 6;
/// A segment is searched for the target and the avoid set in at least the first, and at most the second, of these steps.
const SAMPLES: [f64; 2] = [6.0, 200.0];
/// The sine of the least angle at which the edge of a sheet is in plain view.
const OBLIQUE: f64 = 0.3;
/// The same for an edge on the target or the avoid set.
const SQUARE: f64 = 0.9;
/// A time to go, and a distance. Both allow for the hem that a sheet may lack.
const AT_THE_SEED: f64 = 1e-4;
const AT_A_VERTEX: f64 = 1e-4;

/// The barrier as seen from a point.
#[derive(Clone, Copy, Debug)]
pub struct SignedDistance {
    /// The distance to it, positive on the evader's side.
    pub margin: f64,
    /// Its normal at the nearest point.
    pub normal: Point3,
    /// How far the margin may be off.
    pub error: f64,
}

impl SignedDistance {
    /// Whether the error cannot change the side.
    pub fn is_clear(&self) -> bool {
        self.margin.abs() > 4.0 * self.error
    }
}

/// The height over a sheet, or over two that form a corner.
pub fn height(offset: Point3, normal: Point3, corner: Option<(Point3, bool)>) -> f64 {
    match corner {
        Some((other, true)) => offset.dot(&normal).max(offset.dot(&other)),
        Some((other, false)) => offset.dot(&normal).min(offset.dot(&other)),
        None => offset.dot(&normal),
    }
}

impl Family {
    /// The side of a point whose nearest is a seed, where the `height` over the sheet does not tell it.
    pub fn side_behind(&self, seed: Point3, offset: Point3, height: f64) -> Option<f64> {
        let (system, locus) = (&self.system, self.locus()?);
        let sense = locus.sense(system)?;
        // The owner's side is a cusp or a wedge over a usable face. Behind the seed there is no such face.
        let over = |face: &&usize| system.sets.faces[**face].clearance(seed).1.dot(&offset);
        let nearest = locus.faces().iter().max_by(|a, b| over(a).total_cmp(&over(b)))?;
        let is_in_wedge =
            !matches!(locus, Locus::Face(_)) && sense * height < 0.0 && system.usability(*nearest, seed) < 0.0;
        Some(if is_in_wedge { -sense } else { sense })
    }
}

impl Web {
    /// The barrier's nearest point, and whether it is in plain view, so that the margin's sign can be trusted.
    pub fn view(&self, point: Point3) -> Option<(SignedDistance, bool)> {
        let mesh = &self.trimmer.mesh;
        let (triangle, point) = mesh.nearest(self.system.frame.wrapped(point))?;
        let weights = triangle.nearest(point);
        let foot = triangle.point(weights);
        let offset = point - foot;
        let touched = (0..3).filter(|&k| weights[k] > 1e-9).map(|k| (weights[k], &mesh.vertices[triangle.vertices[k]]));
        let normal = touched.clone().map(|(weight, vertex)| weight * vertex.spot.normal).sum::<Point3>();
        let corner = touched.clone().try_fold((Point3::zeros(), true), |(sum, _), (weight, vertex)| {
            vertex.corner.map(|(other, is_convex)| (sum + weight * other, is_convex))
        });
        let (error, length) = (triangle.error + 0.25 * triangle.turn * triangle.size + 1e-7, offset.norm());
        // The nearest point may be on a side of this sheet, which others meet at an angle, or all in one apex.
        let touches = |(other, shift): &(&Triangle, Point3)| {
            (other.point(other.nearest(foot + shift)) - foot - shift).norm() < other.error + triangle.error + 1e-5
        };
        let is_turned = |(other, _): &(&Triangle, Point3)| (other.normal - triangle.normal).norm() > TURN;
        let heights =
            mesh.around([foot; 2], error).filter(is_turned).filter(touches).map(|(other, _)| offset.dot(&other.normal));
        let [low, high] = heights.fold([height(offset, normal, corner); 2], |[low, high], h| [low.min(h), high.max(h)]);
        let is_convex = corner.map_or(high > -low, |(_, is_convex)| is_convex);
        let side = if is_convex { high } else { low };
        let family = &self.trimmer.families[mesh.sheet(triangle)];
        let at_seed = touched.clone().all(|(_, vertex)| vertex.spot.tau < AT_THE_SEED);
        let behind = (at_seed && corner.is_none()).then(|| family.side_behind(foot, offset, side)).flatten();
        // Round a vertex, or a corner that reaches the seeds, the zones may lie in any way.
        let is_at_vertex = at_seed && (corner.is_some() || self.system.sets.faces_within(foot, AT_A_VERTEX) > 2);
        // Beyond an edge that lies on a set, the height tells nothing.
        let least = if self.system.clearance(foot) < error { SQUARE } else { OBLIQUE };
        let lead = if low * high < 0.0 { (low + high).abs() } else { side.abs() };
        // The chord between two seeds may lie inside their set.
        let last_seen = if behind.is_some() { foot.lerp(&point, (2.0 * error / length).min(1.0)) } else { foot };
        let is_plain = (behind.is_some() || (corner.is_some() && least < SQUARE) || lead >= least * length)
            && !is_at_vertex
            && self.system.frame.excess(foot) < 0.25 * REACH
            && self.entry(point, last_seen, 0.0).is_none();
        Some((SignedDistance { margin: length.copysign(behind.unwrap_or(side)), normal, error }, is_plain))
    }

    /// By the mesh alone. `None` if there is no barrier, or nothing settles the side.
    pub fn approximate_distance(&self, point: Point3) -> Option<SignedDistance> {
        let (first, is_plain) = self.view(point)?;
        if is_plain || first.margin.abs() < 2.0 * first.error || self.system.clearance(point) <= 0.0 {
            return Some(first);
        }
        Some(SignedDistance { margin: first.margin.copysign(self.wander(point, first)?), ..first })
    }

    /// The side, from the first place with a plain view that short steps lead to. They keep to each of some scattered
    /// directions until something is in the way.
    fn wander(&self, mut at: Point3, mut seen: SignedDistance) -> Option<f64> {
        let (system, frame) = (&self.system, &self.system.frame);
        for (count, direction) in scatter(DIRECTIONS).enumerate() {
            // The ranges are left only if they give no answer.
            let bound = if count < DIRECTIONS / 2 { 0.5 } else { 0.5 + 0.25 * REACH };
            for _ in 0..STEPS_IN_A_ROW {
                let free = at + (0.9 * (seen.margin.abs() - seen.error)).min(0.5) * direction.normalize();
                let mut next =
                    Point3::from_fn(
                        |axis, _| if frame.periodic[axis] { free[axis] } else { free[axis].clamp(-bound, bound) },
                    );
                if let Some(entry) = self.entry(at, next, 0.0) {
                    let face = system.sets.clearance(entry).1;
                    if system.usability(face, entry) < -1e-9 {
                        return Some(-system.sets.faces[face].sense());
                    }
                    next = at.lerp(&entry, 0.5);
                }
                match self.view(next)? {
                    (there, _) if there.margin.abs() < 2.0 * there.error => break,
                    (there, true) => return Some(there.margin),
                    (there, false) => (at, seen) = (next, there),
                }
                if next != free {
                    break;
                }
            }
        }
        None
    }

    /// Where a segment enters the target or the avoid set, if it goes deeper than `depth`.
    pub fn entry(&self, from: Point3, to: Point3, depth: f64) -> Option<Point3> {
        let (length, clearance) = ((to - from).norm(), |fraction: f64| self.system.clearance(from.lerp(&to, fraction)));
        let (mut fraction, mut outside) = (0.0, 0.0);
        loop {
            let room = clearance(fraction);
            if room < -depth {
                return Some(from.lerp(&to, root_between(clearance, outside, fraction)));
            }
            if fraction >= 1.0 {
                return None;
            }
            outside = if room > 0.0 { fraction } else { outside };
            // `max` and `min` pass over a step that is not a number.
            fraction = (fraction + ((room + depth) / length).max(SAMPLES[1].recip()).min(SAMPLES[0].recip())).min(1.0);
        }
    }
}
