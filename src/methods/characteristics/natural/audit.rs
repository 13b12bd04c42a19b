//! Accounts for every edge of every sheet. What cannot be accounted for is a defect.

use super::REACH;
use super::defect::{Cause, Defect};
use super::family::HEM;
use super::path::{Finish, Limits, Spot};
use super::rib::{Crossing, JOINED, Rib, is_torn};
use super::weave::Web;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::evenly;
use rayon::prelude::*;

/// A path that leaves for good is followed this many widths beyond the ranges.
const FAR: f64 = 1000.0;

impl Web {
    /// The defects, with every fold among them.
    pub fn audit(&self) -> Vec<Defect> {
        let edges = self.edges();
        let of_sheet = |sheet: usize| {
            let (family, ribs) = (&self.trimmer.families[sheet], &self.sheets[sheet]);

            // Where the search for seeds stops, paths lack the partners that would trim them.
            let is_out = |spot: &Spot, by: f64| self.system.frame.excess(spot.position) > by;
            let is_endless = ribs.iter().any(|rib| is_out(&rib.spots[0], 0.99 * REACH));
            let is_remote = |rib: &Rib| {
                is_endless && is_out(&rib.spots[0], 0.25 * REACH) && rib.kept().all(|spot| is_out(spot, 0.0))
            };
            let inner = ribs.iter().filter(|rib| !self.trimmer.is_hem(sheet, rib.s()) && !is_remote(rib));
            let leaving: Vec<&Rib> = inner.clone().filter(|rib| rib.finish() == Some(Finish::Far)).collect();
            let far =
                leaving.iter().step_by(leaving.len().div_ceil(12).max(1)).filter_map(|rib| self.far_fault(sheet, rib));
            let own_edges = edges.iter().filter(|(own, _)| *own == sheet);
            let faults = inner.filter_map(|rib| self.end_fault(rib)).chain(far);
            let faults = faults.chain(own_edges.filter_map(|(_, rib)| self.edge_fault(sheet, rib, &edges)));
            faults.map(|(cause, place)| Defect { cause, place, lineage: Some(family.lineage) }).collect::<Vec<_>>()
        };
        let of_stems = self.stems.iter().filter_map(|stem| {
            let (cause, place) = self.finish_fault(&stem.rib)?;
            Some(Defect { cause, place, lineage: Some(stem.lineage) })
        });
        let of_sheets: Vec<Defect> = (0..self.sheets.len()).into_par_iter().flat_map_iter(of_sheet).collect();
        let pinches = self.pinches();
        let of_sheets = of_sheets
            .into_iter()
            .filter(|defect| !pinches.iter().any(|pinch| pinch.covers(&self.system.frame, defect.place)));
        self.defects.iter().copied().chain(of_stems).chain(of_sheets).collect()
    }

    fn finish_fault(&self, rib: &Rib) -> Option<(Cause, Point3)> {
        let place = rib.end().position;
        let cause = match rib.finish()? {
            Finish::Target | Finish::Far => return None,
            // The ranges may have been chosen to keep clear of a singularity, or of a drift that never ends.
            Finish::Breakdown | Finish::Horizon if self.system.frame.excess(place) > -1e-6 => return None,
            Finish::Fold | Finish::Reversal => Cause::Fold,
            Finish::Horizon => Cause::Horizon,
            Finish::Saturation => Cause::Saturation,
            Finish::Undecided => Cause::Undecided,
            Finish::Breakdown => Cause::Breakdown,
        };
        Some((cause, place))
    }

    fn end_fault(&self, rib: &Rib) -> Option<(Cause, Point3)> {
        if rib.search.is_spent() {
            return Some((Cause::Tangled, rib.spots[0].position));
        }
        rib.crease
            .map_or_else(|| self.finish_fault(rib), |crease| Some((self.crease_fault(&crease)?, crease.own.position)))
    }

    /// A corner holds if each mixture of the two normals keeps H ≤ 0 where it is convex, and H ≥ 0 where it is not.
    fn crease_fault(&self, crease: &Crossing) -> Option<Cause> {
        let Crossing { own, other, sheet } = crease;
        let sense = if crease.is_convex() { 1.0 } else { -1.0 };
        let approaches = [other.normal.dot(&own.velocity), own.normal.dot(&other.velocity)];
        // The other sheet must stop here too: at its paths' ends, or along its last path.
        let is_side = other.s > self.trimmer.last_seed(*sheet) - 10.0 * HEM * self.trimmer.families[*sheet].span();
        let is_met = is_side || other.tau >= self.trimmer.ends_near(*sheet, other.s)[0];
        let excess = |mix: f64| sense * self.system.optimum(own.position, own.normal.lerp(&other.normal, mix)).0;
        if approaches.iter().any(|approach| sense * approach < -1e-5) || !is_met {
            Some(Cause::Mismatch)
        } else {
            evenly(0.0, 1.0, 8).any(|mix| excess(mix) > 1e-5).then_some(Cause::Leak)
        }
    }

    /// A path that has gone far must be gone for good, or what is seen in the ranges proves nothing.
    fn far_fault(&self, sheet: usize, rib: &Rib) -> Option<(Cause, Point3)> {
        let family = &self.trimmer.families[sheet];
        let limits = Limits { reach: FAR, duration: 100.0 * family.limits.duration, tolerance: 1e-13 };
        let whole = Rib::new(&self.system.frame, family.path_within(rib.s(), limits)?);
        let returns =
            whole.spots.iter().any(|spot| spot.tau > rib.end().tau && self.system.frame.contains(spot.position));
        let ends = !matches!(whole.path.finish, Finish::Far | Finish::Horizon | Finish::Breakdown);
        let last_seen = rib.kept().filter(|spot| self.system.frame.contains(spot.position)).last();
        (returns || ends).then_some((Cause::Strays, last_seen?.position))
    }

    /// The ribs with a sheet on one side only, each with that sheet.
    fn edges(&self) -> Vec<(usize, &Rib)> {
        let frame = &self.system.frame;
        let sheets = self.sheets.iter().enumerate().filter(|_| !frame.is_flat());
        let of_sheet = |(sheet, ribs): (usize, &'_ Vec<Rib>)| {
            let torn = (1..ribs.len()).filter(|&index| is_torn(frame, &ribs[index - 1], &ribs[index]));
            let outer = [0, ribs.len().saturating_sub(1)].into_iter().filter(|_| !ribs.is_empty());
            outer.chain(torn.flat_map(|index| [index - 1, index])).map(|index| (sheet, index)).collect::<Vec<_>>()
        };
        sheets.flat_map(of_sheet).map(|(sheet, index)| (sheet, &self.sheets[sheet][index])).collect()
    }

    /// An edge must lie on the target, along another edge or a crease, or outside the ranges.
    fn edge_fault(&self, sheet: usize, rib: &Rib, edges: &[(usize, &Rib)]) -> Option<(Cause, Point3)> {
        let frame = &self.system.frame;
        let is_free = |point: &Point3| {
            frame.contains(*point)
                && (point - rib.spots[0].position).norm() > JOINED
                && self.system.clearance(*point).0 > JOINED
                && !edges.iter().any(|(_, other)| !std::ptr::eq(*other, rib) && other.distance(frame, *point) < JOINED)
                && !self.feet(*point, JOINED, Some(sheet)).iter().any(|foot| foot.margin.abs() < JOINED)
        };
        let kept: Vec<Point3> = rib.kept().map(|spot| spot.position).collect();
        let spread = kept.iter().rev().step_by(kept.len().div_ceil(16)).rev();
        spread.copied().find(is_free).map(|place| (Cause::FreeEdge, place))
    }

    /// Whether any of a lineage's barrier is in the ranges.
    pub fn shows(&self, lineage: usize) -> bool {
        let sheets = self.sheets.iter().zip(&self.trimmer.families).filter(|(_, family)| family.lineage == lineage);
        sheets.flat_map(|(ribs, _)| ribs).flat_map(Rib::kept).any(|spot| self.system.frame.excess(spot.position) < 1e-9)
    }
}
