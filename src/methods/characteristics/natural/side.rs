//! Which side of the barrier a point is on, by the mesh.
//!
//! It is the side that faces it at the barrier's nearest point, if that point is in plain view. If it is not, the point
//! takes steps too short to cross the barrier, until it has such a view or meets a usable part. So the answer depends on
//! no axis, and is `None` where nothing settles it.

use super::family::Family;
use super::locus::Locus;
use super::mesh::Triangle;
use super::weave::Web;
use crate::methods::characteristics::window::REACH;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::root_between;

/// A point that has taken this many steps with no plain view has no known side.
const MAX_STEPS: usize = 200;
/// A segment is searched for the target and the avoid set in at least the first, and at most the second, of these steps.
const SAMPLES: [f64; 2] = [6.0, 200.0];
/// The sine of the least angle at which the edge of a sheet is in plain view.
const OBLIQUE: f64 = 0.3;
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
        let (mut side, error) =
            (height(offset, normal, corner), triangle.error + 0.25 * triangle.turn * triangle.size + 1e-7);
        if touched.clone().all(|(_, vertex)| vertex.is_last) || side.abs() < 0.7 * offset.norm() {
            // The nearest point is on a side of this sheet, which others may meet at an angle, or all in one apex.
            let touches = |(other, shift): &(&Triangle, Point3)| {
                (other.point(other.nearest(foot + shift)) - foot - shift).norm() < other.error + triangle.error + 1e-5
            };
            let heights = mesh.around([foot; 2], error).filter(touches).map(|(other, _)| offset.dot(&other.normal));
            side = match corner {
                Some((_, true)) => heights.fold(side, f64::max),
                Some((_, false)) => heights.fold(side, f64::min),
                None => heights.fold(side, |side, other| if other.abs() > side.abs() { other } else { side }),
            };
        }
        let family = &self.trimmer.families[mesh.sheet(triangle)];
        let at_seed = touched.clone().all(|(_, vertex)| vertex.spot.tau < AT_THE_SEED);
        let behind = (at_seed && corner.is_none()).then(|| family.side_behind(foot, offset, side)).flatten();
        // Round a vertex, or a corner that reaches the seeds, the zones may lie in any way.
        let is_at_vertex = at_seed && (corner.is_some() || self.system.sets.faces_within(foot, AT_A_VERTEX) > 2);
        let is_plain = (behind.is_some() || corner.is_some() || side.abs() >= OBLIQUE * offset.norm())
            && !is_at_vertex
            && self.system.frame.excess(foot) < 0.25 * REACH
            && self.entry(point, foot, 2.0 * error).is_none();
        Some((SignedDistance { margin: offset.norm().copysign(behind.unwrap_or(side)), normal, error }, is_plain))
    }

    /// By the mesh alone. `None` if there is no barrier, or nothing settles the side.
    pub fn approximate_distance(&self, point: Point3) -> Option<SignedDistance> {
        let (first, is_plain) = self.view(point)?;
        if is_plain || first.margin.abs() < 2.0 * first.error || self.system.clearance(point) <= 0.0 {
            return Some(first);
        }
        Some(SignedDistance { margin: first.margin.copysign(self.wander(point, first)?), ..first })
    }

    /// The side, from the first place with a plain view that short steps in scattered directions lead to.
    fn wander(&self, mut at: Point3, mut seen: SignedDistance) -> Option<f64> {
        let (system, frame) = (&self.system, &self.system.frame);
        for (count, direction) in scatter(MAX_STEPS).enumerate() {
            let stride = (0.9 * (seen.margin.abs() - seen.error)).min(0.5);
            // The ranges are left only if they give no answer.
            let bound = if count < MAX_STEPS / 2 { 0.5 } else { 0.5 + 0.25 * REACH };
            let mut next = at + stride * direction.normalize();
            (0..3).filter(|&axis| !frame.periodic[axis]).for_each(|axis| next[axis] = next[axis].clamp(-bound, bound));
            if let Some(entry) = self.entry(at, next, 0.0) {
                let face = system.sets.clearance(entry).1;
                if system.usability(face, entry) < -1e-9 {
                    return Some(-system.sets.faces[face].sense());
                }
                next = at.lerp(&entry, 0.5);
            }
            match self.view(next)? {
                (there, _) if there.margin.abs() < 2.0 * there.error => {}
                (there, true) => return Some(there.margin),
                (there, false) => (at, seen) = (next, there),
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
