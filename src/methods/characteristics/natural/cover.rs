//! Takes out the seeds that lie behind another sheet.
//!
//! A grazing seed assumes that its player is safe afterwards. Where a sheet's curve of landings crosses a face's BUP,
//! that stops being true, and it stays false until the BUP comes out again or stops giving paths.

use super::locus::Locus;
use super::path::part;
use super::seeds::{Seeds, Stretch};
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::Point3;

/// Ends of stretches this close are one.
const ABUTTING: f64 = 1e-6;

/// A point of a face's BUP at which a sheet with this costate touches it.
#[derive(Clone, Copy, Debug)]
pub struct Cover {
    pub face: usize,
    pub at: Point3,
    pub costate: Point3,
}

impl Cover {
    /// Where it is on a stretch's curve, and which end of a stretch from there is covered: 0 for those that start there.
    fn on(&self, system: &System, Stretch { contour, .. }: &Stretch) -> Option<(f64, usize)> {
        let t = (contour.locus == Locus::Face([self.face])).then(|| contour.find(self.at.push(0.0)))??;
        let rise = system.sets.faces[self.face].sense() * self.costate.dot(&contour.at(t)?[1].xyz());
        (rise.abs() > ABUTTING).then_some((t, usize::from(rise > 0.0)))
    }
}

impl Stretch {
    /// How far `t` is after the stretch's start, to a whole lap.
    fn offset(&self, t: f64) -> f64 {
        let (offset, lap) = (t - self.range[0], self.contour.length());
        if self.contour.closed { (offset + ABUTTING).rem_euclid(lap) - ABUTTING } else { offset }
    }

    fn ends_at(&self, end: usize, t: f64) -> bool {
        (self.offset(t) - self.offset(self.range[end])).abs() < ABUTTING
    }
}

impl Seeds {
    pub fn uncovered(&self, system: &System, covers: &[Cover]) -> Self {
        let (mut seeds, mut cuts) = (self.clone(), Vec::new());
        for cover in covers {
            let found = seeds.stretches.iter().find_map(|stretch| Some((stretch.lineage, cover.on(system, stretch)?)));
            let Some((lineage, (t, end))) = found else { continue };
            let split = |stretch: Stretch| {
                let ([from, to], at) = (stretch.range, stretch.range[0] + stretch.offset(t));
                let is_cut = stretch.lineage == lineage && from + ABUTTING < at && at < to - ABUTTING;
                let ranges = if is_cut { vec![[from, at], [at, to]] } else { vec![[from, to]] };
                ranges.into_iter().map(move |range| Stretch { range, ..stretch.clone() })
            };
            seeds.stretches = seeds.stretches.into_iter().flat_map(split).collect();
            cuts.push((lineage, t, end));
        }
        for &(lineage, mut t, end) in &cuts {
            loop {
                let is_next = |stretch: &mut Stretch| stretch.lineage == lineage && stretch.ends_at(end, t);
                let Some(gone) = seeds.stretches.extract_if(.., is_next).last() else { break };
                t = gone.range[1 - end];
                if cuts.iter().any(|cut| cut.0 == lineage && gone.ends_at(1 - end, cut.1)) {
                    break;
                }
                if let Some([junction, _]) = gone.contour.at(t) {
                    let apart = |at: Point3| system.frame.wrapped(at - junction.xyz()).norm();
                    seeds.arcs.retain(|arc| arc.lineage != lineage || apart(part(&arc.seed.z, 0)) > ABUTTING.sqrt());
                }
            }
        }
        seeds
    }
}
