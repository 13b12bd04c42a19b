//! Traces the sheets, and trims and refines them by turns until nothing changes.

use super::crease::{Mark, Trimmer};
use super::defect::{Cause, Defect};
use super::family::{Family, Origin};
use super::mesh::Mesh;
use super::path::{Limits, Path, part};
use super::rib::{CLOSEST, Rib, is_torn, separation};
use super::seeds::Seeds;
use crate::game::custom::{DIM, Mode, Setting, System, modes};
use crate::roots::{evenly, root_between};
use crate::trace::Phase;
use rayon::prelude::*;
use std::sync::Arc;

const FIRST_RIBS: usize = 16;
const MAX_SPOTS: usize = 400_000;
const MAX_RIBS: usize = 6000;
const MAX_STEMS: usize = 24;
const MAX_ROUNDS: usize = 10;
/// The path at the very edge of a family may be degenerate. This fraction of the family may be given up there.
pub const HEM: f64 = 1e-6;

/// A singular arc.
pub struct Stem {
    pub rib: Rib,
    pub lineage: usize,
    /// The time to go at its start.
    pub delay: f64,
}

pub struct Web {
    pub system: Arc<System>,
    pub trimmer: Trimmer,
    /// The ribs of each family, in order of s.
    pub sheets: Vec<Vec<Rib>>,
    pub stems: Vec<Stem>,
    pub defects: Vec<Defect>,
    pub limits: Limits,
}

impl Web {
    /// Only the lineages that are `wanted` are traced.
    pub fn weave(system: &Arc<System>, seeds: &Seeds, limits: Limits, wanted: impl Fn(usize) -> bool) -> Self {
        let (families, mesh, marks, stems) = Default::default();
        let trimmer = Trimmer { frame: system.frame, families, mesh, marks, stems, horizon: 0.0 };
        let defects = seeds.defects.iter().filter(|defect| defect.lineage.is_none_or(&wanted)).copied().collect();
        let mut web = Self { system: system.clone(), trimmer, sheets: Vec::new(), stems: Vec::new(), defects, limits };
        for stretch in seeds.stretches.iter().filter(|stretch| wanted(stretch.lineage)) {
            let origin = Origin::Boundary(stretch.contour.clone(), stretch.mode);
            web.add_sheet(Family::new(system, origin, stretch.range, stretch.lineage, 0.0, limits));
        }
        for &(z, mode, lineage) in seeds.singular.iter().filter(|seed| wanted(seed.2)) {
            web.add_stem(z, mode, lineage, 0.0);
        }
        let mut moved = None;
        for round in 0..MAX_ROUNDS {
            web.trimmer.mesh = Mesh::new(&system.frame, &web.sheets);
            moved = web.settle(round == 0).or(web.follow_stems());
            moved = web.refine().or(web.branch()).or(moved);
            if moved.is_none() {
                return web;
            }
        }
        web.trimmer.mesh = Mesh::new(&system.frame, &web.sheets);
        web.defects.extend(moved);
        web
    }

    fn defect(&self, cause: Cause, sheet: usize, rib: &Rib) -> Defect {
        Defect { cause, place: rib.end().position, lineage: Some(self.trimmer.families[sheet].lineage) }
    }

    fn add_sheet(&mut self, family: Family) {
        let count = if self.system.frame.is_flat() { 2 } else { FIRST_RIBS };
        let seeds: Vec<f64> = evenly(family.range[0], family.range[1], count).collect();
        let rib = |&s: &f64| Some(Rib::new(&self.system.frame, family.path(s, f64::INFINITY)?));
        self.sheets.push(seeds.par_iter().filter_map(rib).collect());
        self.trimmer.families.push(family);
    }

    /// Adds a singular arc and its tributaries, unless it is there already. Says whether it was added.
    fn add_stem(&mut self, z: Phase<DIM>, mode: Mode, lineage: usize, delay: f64) -> bool {
        let frame = self.system.frame;
        let is_same = |stem: &Stem| {
            stem.rib.path.arcs[0].flow.law.mode == mode
                && frame.wrapped(stem.rib.spots[0].position - part(&z, 0)).norm() < 1e-6
        };
        if self.stems.len() >= MAX_STEMS || self.stems.iter().any(is_same) {
            return false;
        }
        let rib = Rib::new(&frame, Path::trace(&self.system, 0.0, z, mode, 0.0, self.limits));
        for bound in [Setting::Low, Setting::High] {
            let origin = Origin::Tributary { stem: self.stems.len(), path: rib.path.clone(), bound };
            self.add_sheet(Family::new(&self.system, origin, [0.0, rib.path.duration()], lineage, delay, self.limits));
        }
        self.stems.push(Stem { rib, lineage, delay });
        true
    }

    fn take_stock(&mut self) {
        let mark = |rib: &Rib| Mark { s: rib.s(), end: rib.end().tau, crease: rib.crease };
        self.trimmer.marks = self.sheets.iter().map(|ribs| ribs.iter().map(mark).collect()).collect();
        self.trimmer.stems = self.stems.iter().map(|stem| stem.rib.end().tau).collect();
    }

    /// Trims every rib against what is kept of the others, until that is steady. Returns where a rib has moved.
    ///
    /// At first the crossings are admitted in order of time, so that what lies beyond an early crease trims nothing.
    fn settle(&mut self, from_the_start: bool) -> Option<Defect> {
        let ribs = self.sheets.iter_mut().flatten().chain(self.stems.iter_mut().map(|stem| &mut stem.rib));
        ribs.for_each(|rib| rib.search.restart());
        self.trimmer.horizon = if from_the_start { 1e-3 } else { f64::INFINITY };
        let mut moved = None;
        for _ in 0..100 {
            self.take_stock();
            let trimmer = &self.trimmer;
            let mut jobs: Vec<_> =
                self.stems.iter_mut().map(|stem| (&mut stem.rib, None, stem.delay, stem.lineage)).collect();
            for (sheet, (ribs, family)) in self.sheets.iter_mut().zip(&trimmer.families).enumerate() {
                let kept = ribs.iter_mut().filter(|rib| rib.s() <= trimmer.last_seed(sheet));
                jobs.extend(
                    kept.map(|rib| (family.start_time(rib.s()), rib))
                        .map(|(time, rib)| (rib, Some(sheet), time, family.lineage)),
                );
            }
            let latest = jobs.iter().map(|(rib, _, time, _)| time + rib.end().tau).fold(0.0, f64::max);
            let changes = jobs.into_par_iter().filter_map(|(rib, sheet, time, lineage)| {
                let changed = trimmer.trim(rib, sheet, time);
                changed.then(|| Defect { cause: Cause::Tangled, place: rib.end().position, lineage: Some(lineage) })
            });
            match changes.collect::<Vec<_>>().first() {
                None if self.trimmer.horizon.is_infinite() => break,
                change => moved = change.copied().or(moved),
            }
            self.trimmer.horizon *= if self.trimmer.horizon > latest { f64::INFINITY } else { 1.3 };
        }
        self.take_stock();
        moved
    }

    /// Makes each sheet of tributaries as long as its singular arc.
    fn follow_stems(&mut self) -> Option<Defect> {
        let mut moved = None;
        for sheet in
            (0..self.sheets.len()).filter(|&sheet| self.trimmer.families[sheet].stem().is_some()).collect::<Vec<_>>()
        {
            let (last, hem) = (self.trimmer.last_seed(sheet), 2.0 * HEM * self.trimmer.families[sheet].span());
            if self.sheets[sheet].last().is_some_and(|rib| (last - hem..=last).contains(&rib.s())) {
                continue;
            }
            self.sheets[sheet].retain(|rib| rib.s() < last - hem);
            let rib = self.trimmer.rib(sheet, last);
            moved = rib.as_ref().map(|rib| self.defect(Cause::Tangled, sheet, rib)).or(moved);
            self.sheets[sheet].extend(rib);
        }
        self.take_stock();
        moved
    }

    /// The seeds halfway between ribs that differ too much.
    fn gaps(&self, sheet: usize) -> Vec<(usize, f64)> {
        let ribs = &self.sheets[sheet];
        let longest = ribs.iter().map(|rib| rib.end().tau).fold(0.0, f64::max);
        let differ = |[a, b]: &[Rib; 2]| {
            let (cells, length) = separation(&self.system.frame, a, b);
            let is_coarse = cells > 1.0 || (a.end().tau - b.end().tau).abs() > 0.1 * longest;
            b.s() - a.s() > CLOSEST && (is_coarse || (length > 1e-6 && a.signature() != b.signature()))
        };
        ribs.array_windows().filter(|pair| differ(pair)).map(|[a, b]| (sheet, 0.5 * (a.s() + b.s()))).collect()
    }

    /// Drops an outermost rib that still differs from one beside it within the hem.
    fn hem(&mut self, sheet: usize, gaps: &mut Vec<(usize, f64)>) {
        let (family, ribs) = (&self.trimmer.families[sheet], &mut self.sheets[sheet]);
        let (first, last) = (family.range[0], self.trimmer.last_seed(sheet));
        for (_, s) in gaps.extract_if(.., |(_, s)| (*s - first).min(last - *s) < 0.5 * HEM * family.span()) {
            ribs.retain(|rib| (rib.s() > s) == (s - first < last - s));
        }
    }

    fn refine(&mut self) -> Option<Defect> {
        let mut moved = None;
        loop {
            let mut gaps = Vec::new();
            for sheet in 0..self.sheets.len() {
                let mut own = self.gaps(sheet);
                self.hem(sheet, &mut own);
                gaps.extend(own);
            }
            self.take_stock();
            let Some(&(sheet, _)) = gaps.first() else { return moved };
            let all = self.sheets.iter().flatten();
            let is_full = all.clone().count() + gaps.len() > MAX_RIBS
                || all.map(|rib| rib.spots.len()).sum::<usize>() > MAX_SPOTS;
            let trace = |&(sheet, s): &(usize, f64)| Some((sheet, self.trimmer.rib(sheet, s)?));
            let fresh: Option<Vec<_>> = if is_full { None } else { gaps.par_iter().map(trace).collect() };
            let Some(fresh) = fresh else {
                self.defects.push(self.defect(Cause::Tangled, sheet, &self.sheets[sheet][0]));
                return None;
            };
            for (sheet, rib) in fresh {
                moved = Some(self.defect(Cause::Tangled, sheet, &rib));
                let place = self.sheets[sheet].partition_point(|other| other.s() < rib.s());
                self.sheets[sheet].insert(place, rib);
            }
        }
    }

    /// Starts singular arcs where a sheet tears because one path switches and its neighbour just fails to.
    fn branch(&mut self) -> Option<Defect> {
        let mut starts = Vec::new();
        for (ribs, family) in self.sheets.iter().zip(&self.trimmer.families) {
            for [a, b] in ribs.array_windows().filter(|[a, b]| is_torn(&self.system.frame, a, b)) {
                for (tau, z) in [(a, b), (b, a)].into_iter().filter_map(|(a, b)| graze(a, b)) {
                    let singular =
                        modes(&self.system, &z, None).into_iter().filter(|mode| mode.contains(&Setting::Singular));
                    starts.extend(singular.map(|mode| (z, mode, family.lineage, family.start_time(a.s()) + tau)));
                }
            }
        }
        starts.retain(|&(z, mode, lineage, delay)| self.add_stem(z, mode, lineage, delay));
        let &(z, _, lineage, _) = starts.first()?;
        Some(Defect { cause: Cause::Tangled, place: part(&z, 0), lineage: Some(lineage) })
    }
}

/// The point of `steady` at which σ = σ′ = 0, next to the first switch that only `switching` makes.
fn graze(switching: &Rib, steady: &Rib) -> Option<(f64, Phase<DIM>)> {
    let [ours, theirs] = [switching, steady].map(|rib| rib.path.history(rib.end().tau));
    let is_shared = |index: usize| {
        theirs.get(index).is_some_and(|other| other.0 == ours[index].0 && (other.1 - ours[index].1).abs() < 1e-3)
    };
    let index = (1..ours.len()).find(|&index| !is_shared(index))?;
    let control = ours[index].0.iter().zip(&ours[index - 1].0).position(|(after, before)| after != before)?;
    let slope = |tau: f64| {
        let (knot, law) = steady.path.knot(tau);
        law.derivative(Some(control), 1, &knot.z, 0.0)[0].value
    };
    let tau = root_between(slope, ours[index].1 - 1e-3, ours[index].1 + 1e-3);
    Some((tau, steady.path.knot(tau).0.z))
}
