//! The barrier's nearest point, on the real paths.
//!
//! The mesh says where to look. On each sheet there, the distance to the kept part of a path is minimised over the
//! seeds, by the secant method on its derivative, within a bracket. Ridges and other edges are thus minima like any other.

use super::mesh::Triangle;
use super::path::{Finish, Path, Spot};
use super::rib::{JOINED, Rib};
use super::side::{SignedDistance, height};
use super::weave::Web;
use crate::numerics::geometry::{Point3, fraction_along};

/// Enough halvings to reach a corner of a ridge, where the secant method does not converge.
const MAX_PATHS: usize = 36;
/// Triangles of a sheet whose normals agree better than this are in one layer of it.
const SAME_LAYER: f64 = 0.9;
/// A tangent whose square is less than this is within the errors of a hem.
const NO_TANGENT: f64 = 1e-10;
/// The share of the bracket by which the search then moves in.
const INWARDS: f64 = 0.02;
/// As a share of a sheet's seeds. A longer step could leave the hollow of the distance that the mesh has shown.
const LONGEST_STEP: f64 = 0.06;
/// To tell a side, the distance need only be right to this share of itself.
const ROUGHLY: f64 = 0.01;
/// A line of sight that goes deeper than this into a set is blocked. A path that lands overshoots by far less.
const HIDDEN: f64 = 1e-9;
/// Each nearly doubles the distance from the barrier.
const MAX_RETREATS: usize = 24;

/// The nearest point of one sheet.
#[derive(Clone, Copy, Debug)]
pub struct Foot {
    pub distance: SignedDistance,
    /// From it to the point.
    offset: Point3,
    /// The height over it as a fraction of the distance. Where sheets meet, the squarest view tells the side.
    squareness: f64,
}

/// The nearest point of one path.
struct Nearest {
    spot: Spot,
    offset: Point3,
    /// How it moves with the seed.
    tangent: Point3,
    corner: Option<(Point3, bool)>,
}

impl Web {
    /// As [`Self::approximate_distance`], but on the real paths unless the mesh is good to the `tolerance`, or for
    /// `None` good enough to tell the side.
    pub fn signed_distance(&self, point: Point3, tolerance: Option<f64>) -> Option<SignedDistance> {
        let rough = self.approximate_distance(point).filter(|_| !self.trimmer.is_tangled)?;
        if rough.is_clear() && tolerance.is_none_or(|tolerance| rough.error < tolerance) {
            return Some(rough);
        }
        let Some(foot) = self.foot(point, rough, tolerance) else { return Some(rough) };
        let side = if rough.is_clear() { rough.margin } else { self.side_from(point, foot)? };
        Some(SignedDistance { margin: foot.distance.margin.copysign(side), ..foot.distance })
    }

    fn foot(&self, point: Point3, rough: SignedDistance, tolerance: Option<f64>) -> Option<Foot> {
        let exact = self.feet(point, rough.margin.abs() + rough.error, None, tolerance);
        let least = exact.iter().map(|foot| foot.distance.margin.abs()).fold(f64::INFINITY, f64::min);
        let nearest = exact.into_iter().filter(|foot| foot.distance.margin.abs() <= 1.01 * least);
        let mut foot = nearest.max_by(|a, b| a.squareness.total_cmp(&b.squareness))?;
        foot.distance.margin = least.copysign(foot.distance.margin);
        Some(foot)
    }

    /// A foot that a set hides tells nothing, so the point backs away from the set, by steps too short to cross the
    /// barrier, until it sees one.
    fn side_from(&self, mut point: Point3, mut foot: Foot) -> Option<f64> {
        let sets = &self.system.sets;
        for _ in 0..MAX_RETREATS {
            let (room, face) = sets.clearance(point);
            if room <= 0.0 || self.entry(point, point - foot.offset, HIDDEN).is_none() {
                return Some(foot.distance.margin);
            }
            let next = point + 0.9 * foot.distance.margin.abs() * sets.faces[face].clearance(point).1;
            point = self.entry(point, next, 0.0).map_or(next, |entry| point.lerp(&entry, 0.5));
            let rough = self.approximate_distance(point)?;
            if rough.is_clear() {
                return Some(rough.margin);
            }
            foot = self.foot(point, rough, None)?;
        }
        None
    }

    /// The nearest points of the sheets that come within a distance.
    pub fn feet(&self, point: Point3, within: f64, except: Option<usize>, tolerance: Option<f64>) -> Vec<Foot> {
        let (mesh, point) = (&self.trimmer.mesh, self.system.frame.wrapped(point));
        let foot = |(triangle, shift): (&'_ Triangle, Point3)| {
            let weights = triangle.nearest(point + shift);
            let distance = (triangle.point(weights) - point - shift).norm();
            (distance <= within + triangle.error && Some(mesh.sheet(triangle)) != except)
                .then(|| (distance, mesh.sheet(triangle), triangle.normal, mesh.parameters(triangle, weights)))
        };
        let mut feet: Vec<_> = mesh.around([point; 2], within).filter_map(foot).collect();
        feet.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_new = |&index: &usize| {
            !feet[..index].iter().any(|near| near.1 == feet[index].1 && near.2.dot(&feet[index].2) > SAME_LAYER)
        };
        let layers = (0..feet.len()).filter(is_new);
        layers.filter_map(|index| self.project(point, feet[index].1, feet[index].3, tolerance)).collect()
    }

    /// By the secant method from the time `tau`.
    fn along(&self, point: Point3, path: &Path, end: f64, mut tau: f64) -> (Spot, Point3) {
        let (mut last, mut steps) = (None::<(f64, f64)>, 0);
        loop {
            let spot = path.spot(tau.clamp(0.0, end));
            let offset = self.system.frame.wrapped(point - spot.position);
            let (pull, speed) = (offset.dot(&spot.velocity), spot.velocity.norm_squared());
            let stiffness = last.map_or(speed, |(before, was)| (was - pull) / (spot.tau - before)).max(0.1 * speed);
            (last, steps) = (Some((spot.tau, pull)), steps + 1);
            tau = (spot.tau + pull / stiffness.max(f64::MIN_POSITIVE)).clamp(0.0, end);
            // The error in the distance is of the second order in that of the time.
            if steps > 12 || (tau - spot.tau).powi(2) * speed <= 1e-26 + 1e-14 * offset.norm() {
                return (spot, offset);
            }
        }
    }

    fn nearest_on_path(&self, point: Point3, sheet: usize, s: f64, tau: f64) -> Option<Nearest> {
        let across = |spot: &Spot, normal: Point3| {
            let slide = Some(spot.spread.dot(&normal) / spot.velocity.dot(&normal)).filter(|slide| slide.is_finite());
            spot.spread - slide.unwrap_or(0.0) * spot.velocity
        };
        let free = |(spot, offset): (Spot, Point3)| {
            let tangent = if spot.tau > 0.0 { across(&spot, spot.velocity) } else { spot.spread };
            Nearest { spot, offset, tangent, corner: None }
        };
        // Trimming costs several paths, so it is left out well short of the end.
        let safe = self.trimmer.ends_near(sheet, s)[0];
        let known = self.sheets[sheet].iter().find(|rib| rib.s() == s);
        if tau < safe && known.is_none() {
            let path = self.trimmer.families[sheet].path(s, safe.min(1.2 * tau + 0.05))?;
            let (spot, offset) = self.along(point, &path, path.duration(), tau);
            if spot.tau < path.duration() {
                return Some(free((spot, offset)));
            }
        }
        let fresh = known.map_or_else(|| self.trimmer.rib(sheet, s), |_| None);
        let rib = known.or(fresh.as_ref())?;
        let (spot, offset) = self.along(point, &rib.path, rib.end().tau, tau);
        let wall = match (rib.crease, rib.path.finish) {
            _ if spot.tau < rib.end().tau => return Some(free((spot, offset))),
            (Some(crease), _) => crease.other.normal,
            (None, Finish::Lands(face, _)) => self.system.sets.faces[face].normal(spot.position),
            _ => spot.velocity,
        };
        let corner = rib.crease.map(|crease| (crease.other.normal, crease.is_convex()));
        Some(Nearest { spot, offset, tangent: across(&spot, wall), corner })
    }

    /// The nearest point of one sheet, from a seed and a time.
    fn project(&self, point: Point3, sheet: usize, [mut s, mut tau]: [f64; 2], tolerance: Option<f64>) -> Option<Foot> {
        let family = &self.trimmer.families[sheet];
        let outermost = [self.sheets[sheet].first()?.s(), self.sheets[sheet].last()?.s()];
        let mut bracket = outermost;
        // A rib costs nothing, but may be in another hollow of the distance. That does not change the side.
        let rib = self.sheets[sheet].iter().map(Rib::s).min_by(|a, b| (a - s).abs().total_cmp(&(b - s).abs()))?;
        s = if tolerance.is_some() { s.clamp(bracket[0], bracket[1]) } else { rib };
        let (mut best, mut last, mut tried) = (None::<Nearest>, None::<(f64, f64)>, [false; 2]);
        for _ in 0..MAX_PATHS {
            let Some(here) = self.nearest_on_path(point, sheet, s, tau) else { break };
            let (pull, square, distance) =
                (here.offset.dot(&here.tangent), here.tangent.norm_squared(), here.offset.norm());
            // Where J is zero all along an outermost path, its tangent cannot say whether the distance falls inwards.
            if let Some(side) = outermost
                .iter()
                .position(|&edge| (edge - s).abs() < JOINED)
                .filter(|&side| !tried[side] && square < NO_TANGENT && here.spot.tau > 0.0)
            {
                (tried[side], last, s, tau) = (true, None, s + INWARDS * (bracket[1 - side] - s), here.spot.tau);
                best = best.filter(|best| best.offset.norm() < distance).or(Some(here));
                continue;
            }
            let stiffness = last.map_or(square, |(before, was)| (was - pull) / (s - before)).max(0.05 * square);
            (bracket[usize::from(pull < 0.0)], tried[usize::from(pull < 0.0)]) = (s, true);
            let stride = LONGEST_STEP * (outermost[1] - outermost[0]);
            let mut next =
                (s + (pull / stiffness.max(f64::MIN_POSITIVE)).clamp(-stride, stride)).clamp(bracket[0], bracket[1]);
            let is_stalled = last.is_some_and(|(_, was)| pull.abs() > 0.5 * was.abs());
            if tried == [true; 2] && (is_stalled || bracket.contains(&next)) && next != s {
                next = 0.5 * (bracket[0] + bracket[1]);
            }
            // What another step could take off the square of the distance. The secant's own step may be far too short.
            let gain = pull.abs() * (pull.abs() / square).min(bracket[1] - bracket[0]).max((next - s).abs());
            (last, s, tau) = (Some((s, pull)), next, here.spot.tau);
            best = best.filter(|best| best.offset.norm() < distance).or(Some(here));
            if gain <= 1e-26 + (0.01 * tolerance.unwrap_or(ROUGHLY * distance)).max(1e-14) * distance {
                break;
            }
        }
        let Nearest { spot, mut offset, corner, tangent } = best?;
        // The sheet is continued flat over a hem that it lacks.
        let edges = [family.range[0], self.trimmer.last_seed(sheet)];
        for hem in (0..2).filter(|&side| spot.s == outermost[side]).map(|side| (edges[side] - spot.s) * tangent) {
            if hem.norm() < JOINED {
                offset -= fraction_along(offset, hem) * hem;
            }
        }
        let side = height(offset, spot.normal, corner);
        let behind = (spot.tau == 0.0).then(|| family.side_behind(spot.position, offset, side)).flatten();
        let distance =
            SignedDistance { margin: offset.norm().copysign(behind.unwrap_or(side)), normal: spot.normal, error: 0.0 };
        Some(Foot {
            distance,
            offset,
            squareness: behind.unwrap_or(side).abs().min(offset.norm()) / offset.norm().max(1e-30),
        })
    }
}
