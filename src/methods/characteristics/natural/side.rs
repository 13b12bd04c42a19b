//! Which side of the barrier a point is on: the side of the barrier's point that is nearest to it.

use super::mesh::Triangle;
use super::path::{Finish, Spot};
use super::rib::{JOINED, Rib};
use super::weave::Web;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::{evenly, root_between};
use nalgebra::{Matrix2, Matrix3x2};
use rayon::prelude::*;

/// The barrier as seen from a point.
#[derive(Clone, Copy, Debug)]
pub struct SignedDistance {
    /// The distance to it, positive on the evader's side.
    pub margin: f64,
    /// Its normal at the nearest point.
    pub normal: Point3,
    /// How far the margin may be off.
    pub error: f64,
    /// The height over that point as a fraction of the distance. Where pieces meet, the squarest view tells the side.
    squareness: f64,
}

/// The height over a sheet, or over two that form a corner.
fn height(offset: Point3, normal: Point3, corner: Option<(Point3, bool)>) -> f64 {
    match corner {
        Some((other, true)) => offset.dot(&normal).max(offset.dot(&other)),
        Some((other, false)) => offset.dot(&normal).min(offset.dot(&other)),
        None => offset.dot(&normal),
    }
}

impl Web {
    /// By the mesh alone. `None` if there is no barrier.
    pub fn approximate_distance(&self, point: Point3) -> Option<SignedDistance> {
        let mesh = &self.trimmer.mesh;
        let (triangle, point) = mesh.nearest(self.system.frame.wrapped(point))?;
        let weights = triangle.nearest(point);
        let offset = point - triangle.point(weights);
        let touched = (0..3).filter(|&k| weights[k] > 1e-9).map(|k| (weights[k], &mesh.vertices[triangle.vertices[k]]));
        let normal = touched.clone().map(|(weight, vertex)| weight * vertex.spot.normal).sum::<Point3>();
        let corner = touched.clone().try_fold((Point3::zeros(), true), |(sum, _), (weight, vertex)| {
            vertex.corner.map(|(other, is_convex)| (sum + weight * other, is_convex))
        });
        let is_rooted = self.trimmer.families[mesh.sheet(triangle)].stem().is_none();
        let at_seed = is_rooted && touched.clone().all(|(_, vertex)| vertex.spot.tau < 1e-6 && vertex.corner.is_none());
        // Behind a seed there is only the part of the target that the pursuer cannot use.
        let mut side = if at_seed { 1.0 } else { height(offset, normal, corner) };
        let error = triangle.error + 0.25 * triangle.turn * triangle.size + 1e-7;
        let is_at_end = touched.clone().all(|(_, vertex)| vertex.is_last);
        if !at_seed && (is_at_end || side.abs() < 0.7 * offset.norm()) {
            // The nearest point is on a side of this sheet, which others may meet at an angle, or all in one apex.
            let foot = point - offset;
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
        if let Some(entry) = self.entry(point, point - offset, 2.0 * error) {
            side = self.side_beside_target(entry);
        }
        Some(SignedDistance { margin: offset.norm().copysign(side), normal, error, squareness: 1.0 })
    }

    /// The side just outside a point of the target's boundary. The part that is not usable is the evader's, unless the
    /// barrier comes back to it.
    fn side_beside_target(&self, point: Point3) -> f64 {
        let usability = self.system.usability(point).0 + 1e-12;
        let offset = |spot: &Spot| self.system.frame.wrapped(point - spot.position);
        let landing = self.landings().min_by(|a, b| offset(a).norm().total_cmp(&offset(b).norm()));
        let is_nearest = |landing: &&Spot| {
            self.sheets.iter().flatten().all(|rib| offset(&rib.spots[0]).norm() > offset(landing).norm() - JOINED)
        };
        landing
            .filter(|landing| usability > 0.0 && is_nearest(landing))
            .map_or(usability, |landing| offset(landing).dot(&landing.normal))
    }

    /// Where paths come back to the target.
    pub fn landings(&self) -> impl Iterator<Item = &Spot> {
        self.inner_ribs().filter(|rib| rib.finish() == Some(Finish::Target)).map(Rib::end)
    }

    /// Where a segment enters the target, if it goes deeper than `depth`.
    fn entry(&self, from: Point3, to: Point3, depth: f64) -> Option<Point3> {
        let (system, at) = (&self.system, |fraction: f64| from.lerp(&to, fraction));
        // The probes crowd towards the barrier, which starts on the target.
        let mut fractions = evenly(1.0, 0.0, 24).map(|rest| 1.0 - rest * rest);
        let deep = fractions.find(|&f| system.level(at(f)) < 0.0 && system.clearance(at(f)).0 < -depth)?;
        Some(at(root_between(|fraction| system.level(at(fraction)), 0.0, deep)))
    }

    /// As [`Self::approximate_distance`], but on the real paths wherever the mesh could mislead.
    pub fn signed_distance(&self, point: Point3) -> Option<SignedDistance> {
        let rough = self.approximate_distance(point)?;
        if rough.margin.abs() > 4.0 * rough.error {
            return Some(rough);
        }
        let exact = self.feet(point, rough.margin.abs() + 2.0 * rough.error, None);
        let least = exact.iter().map(|foot| foot.margin.abs()).fold(f64::INFINITY, f64::min);
        let nearest = exact.into_iter().filter(|foot| foot.margin.abs() <= 1.01 * least);
        nearest.max_by(|a, b| a.squareness.total_cmp(&b.squareness)).or(Some(rough))
    }

    /// The nearest points of the sheets that come within a distance, on the real paths.
    pub fn feet(&self, point: Point3, within: f64, except: Option<usize>) -> Vec<SignedDistance> {
        let (mesh, point) = (&self.trimmer.mesh, self.system.frame.wrapped(point));
        let foot = |(triangle, shift): (&'_ Triangle, Point3)| {
            let weights = triangle.nearest(point + shift);
            let distance = (triangle.point(weights) - point - shift).norm();
            (distance <= within + triangle.error && Some(mesh.sheet(triangle)) != except)
                .then(|| (distance, mesh.sheet(triangle), triangle.normal, mesh.parameters(triangle, weights)))
        };
        let mut feet: Vec<_> = mesh.around([point; 2], within).filter_map(foot).collect();
        feet.sort_by(|a, b| a.0.total_cmp(&b.0));
        // One search for each layer of each sheet.
        let is_new = |&index: &usize| {
            !feet[..index].iter().any(|near| near.1 == feet[index].1 && near.2.dot(&feet[index].2) > 0.7)
        };
        (0..feet.len()).filter(is_new).filter_map(|index| self.project(point, feet[index].1, feet[index].3)).collect()
    }

    /// The nearest point of one sheet, by the Gauss-Newton method from a seed and a time.
    fn project(&self, point: Point3, sheet: usize, [mut s, mut tau]: [f64; 2]) -> Option<SignedDistance> {
        let (family, frame) = (&self.trimmer.families[sheet], &self.system.frame);
        let (first, last) = (family.range[0], self.trimmer.last_seed(sheet));
        let mut best: Option<(Spot, Point3)> = None;
        for _ in 0..16 {
            let path = family.path(s, tau)?;
            let spot = path.spot(tau.min(path.duration()));
            let offset = frame.wrapped(point - spot.position);
            if let Some((nearer, _)) = best.filter(|(_, least)| least.norm() < offset.norm() - 1e-13) {
                (s, tau) = (0.5 * (s + nearer.s), 0.5 * (tau + nearer.tau));
                continue;
            }
            best = Some((spot, offset));
            let tangents = Matrix3x2::from_columns(&[spot.spread, spot.velocity]);
            let gram = tangents.tr_mul(&tangents);
            let step = (gram + 1e-14 * gram.trace() * Matrix2::identity()).try_inverse()? * tangents.tr_mul(&offset);
            // At an edge only the other parameter is free.
            let slide = |along: Point3, other: Point3| (offset - other).dot(&along) / along.norm_squared().max(1e-30);
            s = (spot.s + if spot.tau + step.y < 0.0 { slide(spot.spread, -spot.tau * spot.velocity) } else { step.x })
                .clamp(first, last);
            tau = (spot.tau + slide(spot.velocity, (s - spot.s) * spot.spread)).max(0.0);
            if (spot.moved(s - spot.s, tau - spot.tau).position - spot.position).norm() < 1e-12 {
                break;
            }
        }
        let (mut spot, mut offset) = best?;
        let mut corner = None;
        if spot.tau > self.trimmer.ends_near(sheet, spot.s)[0]
            && let Some(crease) = self.trimmer.rib(sheet, spot.s)?.crease.filter(|crease| crease.own.tau < spot.tau)
        {
            let along = crease.own.normal.cross(&crease.other.normal).try_normalize(0.0).unwrap_or_default();
            (spot, corner) = (crease.own, Some((crease.other.normal, crease.is_convex())));
            offset = frame.wrapped(point - spot.position);
            offset -= offset.dot(&along) * along;
        }
        let at_seed = family.stem().is_none() && spot.tau == 0.0;
        let side = if at_seed { 1.0 } else { height(offset, spot.normal, corner) };
        Some(SignedDistance {
            margin: offset.norm().copysign(side),
            normal: spot.normal,
            error: 0.0,
            squareness: side.abs().min(offset.norm()) / offset.norm().max(1e-30),
        })
    }

    /// A place in the ranges where the side changes with no barrier there.
    pub fn unseparated(&self) -> Option<Point3> {
        let (system, frame) = (&self.system, &self.system.frame);
        let seen: Vec<Point3> =
            self.trimmer.mesh.vertices.iter().map(|vertex| frame.wrapped(vertex.spot.position)).collect();
        let [low, high] = seen.iter().fold([*seen.first()?; 2], |[low, high], p| [low.inf(p), high.sup(p)]);
        // Half of the probes cover the ranges, and half the barrier's own neighbourhood.
        let close = scatter(frame, 80).map(|p| 0.5 * (low + high) + 1.5 * p.component_mul(&(high - low)));
        let sighted = |point: Point3| {
            let is_free = frame.contains(point) && system.level(point) > 0.0;
            Some((point, is_free.then(|| self.approximate_distance(point))??))
        };
        let probes: Vec<Point3> = scatter(frame, 80).chain(close).collect();
        let probes: Vec<_> = probes.into_par_iter().filter_map(sighted).collect();
        // Long steps mostly cross a true barrier first, so each probe is also paired with the nearest on the other side.
        let opposite = |a: &(Point3, SignedDistance)| {
            let others = probes.iter().filter(|b| (a.1.margin > 0.0) != (b.1.margin > 0.0));
            Some([*a, *others.min_by(|p, q| (p.0 - a.0).norm().total_cmp(&(q.0 - a.0).norm()))?])
        };
        let pairs: Vec<_> =
            probes.array_windows().copied().chain(probes.iter().step_by(3).filter_map(opposite)).collect();
        pairs.into_par_iter().find_map_first(|[mut a, mut b]| {
            for _ in 0..12 {
                let reach = 2.0 * (a.0 - b.0).norm() + 4.0 * (a.1.error + b.1.error);
                if (a.1.margin > 0.0) == (b.1.margin > 0.0) {
                    return None;
                }
                if a.1.margin.abs().min(b.1.margin.abs()) > reach {
                    return Some(a.0).filter(|&place| system.clearance(place).0 > reach);
                }
                let middle = sighted(a.0.lerp(&b.0, 0.5))?;
                *(if (middle.1.margin > 0.0) == (a.1.margin > 0.0) { &mut a } else { &mut b }) = middle;
            }
            None
        })
    }
}
