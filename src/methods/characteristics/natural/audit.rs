//! Accounts for every edge of every sheet. What cannot be accounted for is a defect.

use super::defect::{Cause, Defect};
use super::family::HEM;
use super::path::{Finish, Limits, Spot};
use super::rib::{Crossing, JOINED, Rib, is_torn};
use super::weave::Web;
use crate::methods::characteristics::window::REACH;
use crate::numerics::geometry::Point3;
use rayon::prelude::*;

/// H may have the wrong sign by this much in a corner that holds. Corners between nearly equal normals need the room.
const LEAK: f64 = 1e-6;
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
            let own_edges = edges.iter().filter(|(own, _)| *own == sheet && !self.trimmer.is_tangled);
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
        let of_sheets = of_sheets.filter(|defect| defect.cause != Cause::Fold || !self.is_on_crease(defect.place));
        self.defects.iter().copied().chain(of_stems).chain(of_sheets).chain(self.leaks_at_tips()).collect()
    }

    /// A path may turn back just where a ridge ends, and then be too late to be trimmed.
    fn is_on_crease(&self, place: Point3) -> bool {
        let mut creases = self.sheets.iter().flatten().filter_map(|rib| rib.crease);
        creases.any(|crease| self.system.frame.wrapped(crease.own.position - place).norm() < JOINED)
    }

    /// A ridge tends to leak first at its tip, where no other fault can be told.
    fn leaks_at_tips(&self) -> impl Iterator<Item = Defect> {
        self.stems.iter().filter_map(|stem| {
            let crease = stem
                .rib
                .crease
                .filter(|crease| self.leaks(crease) && self.system.frame.contains(crease.own.position))?;
            Some(Defect { cause: Cause::Leak, place: crease.own.position, lineage: Some(stem.lineage) })
        })
    }

    /// A corner holds if each mixture of the two normals keeps H ≤ 0 where it is convex, and H ≥ 0 where it is not.
    fn leaks(&self, crease: &Crossing) -> bool {
        let sense = if crease.is_convex() { -1.0 } else { 1.0 };
        self.system.firmness(crease.own.position, [crease.own.normal, crease.other.normal], sense) < -LEAK
    }

    fn finish_fault(&self, rib: &Rib) -> Option<(Cause, Point3)> {
        let place = rib.end().position;
        let cause = match rib.finish()? {
            Finish::Far | Finish::Release => return None,
            // What a contact arc leaves undone shows as a free edge of its envelope.
            Finish::Lands(..) | Finish::Saturation if rib.path.contact().is_some() => return None,
            Finish::Lands(face, _) => {
                // The sheet and the face form a corner of the zone of the player who would lose behind the face.
                let face = &self.system.sets.faces[face];
                (self.system.firmness(place, [rib.end().normal, face.normal(place)], face.sense()) < -LEAK)
                    .then_some(Cause::Leak)?
            }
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

    fn crease_fault(&self, crease: &Crossing) -> Option<Cause> {
        let Crossing { own, other, sheet } = crease;
        let sense = if crease.is_convex() { 1.0 } else { -1.0 };
        let approaches = [other.normal.dot(&own.velocity), own.normal.dot(&other.velocity)];
        // The other sheet must stop here too: at its paths' ends, or along its last path.
        let is_side = other.s > self.trimmer.last_seed(*sheet) - 10.0 * HEM * self.trimmer.families[*sheet].span();
        let is_met = is_side || other.tau >= self.trimmer.ends_near(*sheet, other.s)[0];
        if approaches.iter().any(|approach| sense * approach < -1e-5) || !is_met {
            Some(Cause::Mismatch)
        } else {
            self.leaks(crease).then_some(Cause::Leak)
        }
    }

    /// A path that has gone far must be gone for good, or what is seen in the ranges proves nothing.
    fn far_fault(&self, sheet: usize, rib: &Rib) -> Option<(Cause, Point3)> {
        let (family, system) = (&self.trimmer.families[sheet], &self.system);
        if system.window.is_cut_off(rib.end().position) {
            return None;
        }
        let limits = Limits { reach: FAR, duration: 100.0 * family.limits.duration, tolerance: Limits::LOOSEST };
        let whole = Rib::new(&system.frame, family.path_within(rib.s(), limits)?);
        let returns = whole.spots.iter().any(|spot| spot.tau > rib.end().tau && system.frame.contains(spot.position));
        let ends = self.finish_fault(&whole).is_some();
        let last_seen = rib.kept().filter(|spot| system.frame.contains(spot.position)).last();
        (returns || ends).then_some((Cause::Strays, last_seen?.position))
    }

    /// The ribs with a sheet on one side only, each with that sheet.
    fn edges(&self) -> Vec<(usize, &Rib)> {
        let frame = &self.system.frame;
        let sheets = self.sheets.iter().enumerate();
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
            self.system.window.overreach(*point, 0.25 * REACH) < 0.0
                && (frame.contains(*point) || self.system.window.overreach(rib.spots[0].position, 0.99 * REACH) < 0.0)
                && (point - rib.spots[0].position).norm() > JOINED
                && self.system.clearance(*point) > JOINED
                && !edges.iter().any(|(_, other)| !std::ptr::eq(*other, rib) && other.distance(frame, *point) < JOINED)
                && !self
                    .feet(*point, JOINED, Some(sheet), Some(JOINED))
                    .iter()
                    .any(|foot| foot.distance.margin.abs() < JOINED)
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
