//! Checks that the sheets, whose edges are all accounted for, really part the two players' zones.
//!
//! Every usable part must be on its owner's side, every probe must have a side, and between probes on opposite sides
//! there must be a sheet. The checks are by samples, which depend on no axis.

use super::defect::Cause;
use super::survey::Survey;
use super::weave::Web;
use crate::model::Player;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use rayon::prelude::*;

/// In the ranges, and as many again round the barrier.
const PROBES: usize = 120;
/// On each pair of the ranges' sides.
const EDGE_PROBES: usize = 16;
/// How far off a usable part its side is judged.
const OFF_THE_FACE: f64 = 1e-6;
/// They bring two probes to within a mesh's error of each other.
const HALVINGS: usize = 12;

impl Web {
    /// A place where the sides are not as they must be. Usable parts count out to `reach` beyond the ranges.
    pub fn side_fault(&self, survey: &Survey, reach: f64) -> Option<(Cause, Point3)> {
        let misplaced = |(at, outward, sense): (Point3, Point3, f64)| {
            let (seen, is_plain) =
                (self.system.window.overreach(at, reach) < 0.0).then(|| self.view(at + OFF_THE_FACE * outward))??;
            (is_plain && sense * seen.margin > 4.0 * seen.error).then_some((Cause::Exposed, at))
        };
        let usable = survey.usable(&self.system);
        let seed = self.trimmer.mesh.vertices.first().map_or(Point3::zeros(), |vertex| vertex.spot.position);
        let on_target = || self.trimmer.families.iter().any(|family| family.footing() == Some(Player::Pursuer));
        if usable.iter().all(|&(.., sense)| sense < 0.0) && !on_target() {
            return Some((Cause::Unreached, seed));
        }
        let exposed = usable.into_par_iter().find_map_first(misplaced);
        exposed.or_else(|| Some((Cause::Unseparated, self.unseparated()?)))
    }

    /// Whether all these points are in the evader's zone, or in either set, or outside the ranges.
    pub fn are_the_evaders(&self, points: &[Point3]) -> bool {
        let is_free = |at: &&Point3| self.system.frame.contains(**at) && self.system.clearance(**at) > OFF_THE_FACE;
        let is_safe = |at: &Point3| self.approximate_distance(*at).is_some_and(|seen| seen.margin > -seen.error);
        points.par_iter().filter(is_free).all(is_safe)
    }

    /// Whether the pursuer's side meets the edge of the ranges.
    pub fn spills(&self) -> bool {
        let axes = (0..3).filter(|&axis| !self.system.frame.periodic[axis]);
        let onto =
            |axis: usize| scatter(EDGE_PROBES).map(move |p| p + Point3::ith(axis, 0.5f64.copysign(p[axis]) - p[axis]));
        !self.are_the_evaders(&axes.flat_map(onto).collect::<Vec<_>>())
    }

    /// A place with no side, or where the side changes with no barrier there.
    fn unseparated(&self) -> Option<Point3> {
        let (system, frame) = (&self.system, &self.system.frame);
        let seen = self.trimmer.mesh.vertices.iter().map(|vertex| frame.wrapped(vertex.spot.position));
        let seen = seen.filter(|&point| frame.contains(point));
        let [low, high] = seen.fold([0.5, -0.5].map(Point3::repeat), |[low, high], p| [low.inf(&p), high.sup(&p)]);
        let close = scatter(PROBES).map(|p| 0.5 * (low + high) + 1.3 * p.component_mul(&(high - low)));
        let is_free = |point: &Point3| frame.contains(*point) && system.clearance(*point) > 0.0;
        let probes: Vec<Point3> = scatter(PROBES).chain(close).filter(is_free).collect();
        let sighted = |point: Point3| self.approximate_distance(point).map(|seen| (point, seen)).ok_or(point);
        let probes: Vec<_> = probes.into_par_iter().map(sighted).collect();
        let probes = match probes.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(probes) => probes,
            Err(sideless) => return Some(sideless),
        };
        // Long steps mostly cross a true barrier first, so probes are also paired with the nearest on the other side.
        let opposite = |&a: &(Point3, super::SignedDistance)| {
            let others = probes.iter().filter(|b| (a.1.margin > 0.0) != (b.1.margin > 0.0));
            Some([a, *others.min_by(|p, q| (p.0 - a.0).norm().total_cmp(&(q.0 - a.0).norm()))?])
        };
        let pairs: Vec<_> =
            probes.array_windows().copied().chain(probes.iter().step_by(2).filter_map(opposite)).collect();
        pairs.into_par_iter().find_map_first(|[mut a, mut b]| {
            for _ in 0..HALVINGS {
                let reach = (a.0 - b.0).norm() + 4.0 * (a.1.error + b.1.error);
                if (a.1.margin > 0.0) == (b.1.margin > 0.0) {
                    return None;
                }
                if a.1.margin.abs() + b.1.margin.abs() > reach {
                    return self.entry(a.0, b.0, 0.0).is_none().then_some(a.0);
                }
                let middle = sighted(Some(a.0.lerp(&b.0, 0.5)).filter(is_free)?).ok()?;
                *(if (middle.1.margin > 0.0) == (a.1.margin > 0.0) { &mut a } else { &mut b }) = middle;
            }
            None
        })
    }
}
