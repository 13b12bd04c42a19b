//! Traces the sheets, and trims and refines them by turns until nothing changes.

use super::cover::Cover;
use super::crease::{Mark, Trimmer};
use super::defect::{Cause, Defect};
use super::family::{Family, HEM, Origin};
use super::mesh::Mesh;
use super::path::{Finish, Limits};
use super::rib::{CLOSEST, Crossing, JOINED, Pinch, Rib, separation};
use super::seeds::Seeds;
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::evenly;
use crate::progress::{Cancelled, Observer};
use rayon::prelude::*;
use std::sync::Arc;

const FIRST_RIBS: usize = 16;
// Past these limits the pieces are given up as tangled. They count work, not time, so that results are repeatable.
const MAX_SPOTS: usize = 80_000;
const MAX_RIBS: usize = 2500;
const MAX_STEPS: usize = 1_000_000;
/// The work is counted after every so many ribs.
const BATCH: usize = 128;
/// Paths that circle for ever would fill the mesh, so they are traced this long at first, and longer only if need be.
const FIRST_SPAN: f64 = 1.5;
const MAX_ROUNDS: usize = 10;
/// A ridge has a triple point between two ribs that end on sheets whose normals differ by more than this.
const KINK: f64 = 0.05;
/// Taking out covered seeds can uncover a graze that covers others, but seldom twice.
const MAX_ATTEMPTS: usize = 4;

/// A singular arc or a contact arc.
pub struct Stem {
    pub rib: Rib,
    /// The first sheet of its tributaries.
    pub sheet: usize,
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
    /// Where sheets graze faces.
    pub grazes: Vec<Point3>,
    /// The grazes that cover seeds.
    pub covers: Vec<Cover>,
}

fn is_spent(trimmer: &Trimmer) -> bool {
    trimmer.steps() > MAX_STEPS
}

impl Web {
    /// Only the lineages that are `wanted` are traced. Seeds that turn out to be covered are taken out, and all is
    /// traced again without them.
    pub fn weave(
        system: &Arc<System>,
        seeds: &Seeds,
        limits: Limits,
        observer: &dyn Observer,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<Self, Cancelled> {
        let mut covers: Vec<Cover> = Vec::new();
        let mut attempt = 0;
        loop {
            attempt += 1;
            let mut web = Self::sown(system, &seeds.uncovered(system, &covers), limits, &wanted);
            let is_new = |cover: &Cover| {
                attempt < MAX_ATTEMPTS
                    && covers.iter().all(|known| system.frame.wrapped(known.at - cover.at).norm() > JOINED)
            };
            web.grow(observer, is_new)?;
            let new: Vec<Cover> = web.covers.iter().copied().filter(is_new).collect();
            if new.is_empty() {
                return Ok(web);
            }
            covers.extend(new);
        }
    }

    /// With the first few ribs of each sheet.
    fn sown(system: &Arc<System>, seeds: &Seeds, limits: Limits, wanted: impl Fn(usize) -> bool) -> Self {
        let (families, mesh, marks, echoes, stems, apexes) = Default::default();
        let trimmer = Trimmer {
            frame: system.frame,
            families,
            mesh,
            marks,
            echoes,
            stems,
            apexes,
            horizon: 0.0,
            span: FIRST_SPAN.min(limits.duration),
            is_tangled: false,
            searching: 0.into(),
        };
        let defects = seeds.defects.iter().filter(|defect| defect.lineage.is_none_or(&wanted)).copied().collect();
        let (sheets, stems, grazes, covers) = Default::default();
        let mut web = Self { system: system.clone(), trimmer, sheets, stems, defects, limits, grazes, covers };
        for stretch in seeds.stretches.iter().filter(|stretch| wanted(stretch.lineage)) {
            let origin = Origin::Roots(stretch.contour.clone(), stretch.mode);
            web.add_fan(Family::new(system, origin, stretch.range, stretch.lineage, 0.0, limits));
        }
        for &start in seeds.arcs.iter().filter(|start| wanted(start.lineage)) {
            web.add_stem(start, 0.0);
        }
        web
    }

    /// Goes on until nothing changes, the work is spent, or a cover is found that `is_new`.
    fn grow(&mut self, observer: &dyn Observer, is_new: impl Fn(&Cover) -> bool) -> Result<(), Cancelled> {
        let (mut moved, mut rounds, mut settled_until) = (None, 0, 1e-3);
        while rounds < MAX_ROUNDS && !self.is_full() {
            observer.reached(rounds, MAX_ROUNDS, "trimming")?;
            self.trimmer.mesh = Mesh::new(&self.system.frame, &self.sheets);
            moved = self.settle(settled_until).or(self.follow_stems());
            let grown = self.refine().or(self.branch());
            if grown.is_some() {
                self.prune();
            }
            if self.covers.iter().any(&is_new) {
                return Ok(());
            }
            moved = grown.or(moved);
            let span = self.trimmer.span;
            if self.lengthen(grown.is_some()) {
                (rounds, settled_until) = (rounds + usize::from(span == self.trimmer.span), span);
            } else if moved.is_some() {
                (rounds, settled_until) = (rounds + 1, f64::INFINITY);
            } else if !self.is_full() {
                return Ok(());
            }
        }
        let anywhere = Defect { cause: Cause::Tangled, place: Point3::zeros(), lineage: None };
        self.take_stock();
        self.trimmer.mesh = Mesh::new(&self.system.frame, &self.sheets);
        self.defects.push(moved.unwrap_or(anywhere));
        self.trimmer.is_tangled = true;
        Ok(())
    }

    fn defect(&self, cause: Cause, sheet: usize, rib: &Rib) -> Defect {
        Defect { cause, place: rib.end().position, lineage: Some(self.trimmer.families[sheet].lineage) }
    }

    /// Adds a sheet, unless its paths all coincide or it is a false fan. Says whether it was added.
    pub fn add_fan(&mut self, family: Family) -> bool {
        let is_sheet = family.orientation != 0.0;
        if is_sheet {
            self.trimmer.apexes.extend(family.apex());
            self.add_sheet(family);
        }
        is_sheet
    }

    pub fn add_sheet(&mut self, family: Family) {
        let span = self.trimmer.span;
        let last = if family.stem().is_some() { family.range[1].min(span) } else { family.range[1] };
        let seeds: Vec<f64> = evenly(family.range[0], last, FIRST_RIBS).collect();
        let rib = |&s: &f64| {
            let rib = Rib::new(&self.system.frame, family.path(s, span)?);
            // A path at the edge that only slides along the target has no crossing that can be told from any other.
            let slides = rib.spots.iter().all(|spot| self.system.clearance(spot.position) < 1e-10);
            let inward = s + HEM * family.span().copysign(seeds[1] - s);
            if slides && family.is_hem(s, last) {
                Some(Rib::new(&self.system.frame, family.path(inward, span)?))
            } else {
                Some(rib)
            }
        };
        self.sheets.push(seeds.par_iter().filter_map(rib).collect());
        self.trimmer.families.push(family);
    }

    pub fn take_stock(&mut self) {
        let mark = |rib: &Rib| Mark {
            s: rib.s(),
            end: rib.end().tau,
            first_switch: rib.path.first_switch(),
            ending: rib.ending(),
            crease: rib.crease,
        };
        self.trimmer.marks = self.sheets.iter().map(|ribs| ribs.iter().map(mark).collect()).collect();
        self.trimmer.echoes = vec![Vec::new(); self.sheets.len()];
        for (sheet, ribs) in self.sheets.iter().enumerate() {
            for crease in ribs.iter().filter_map(|rib| rib.crease) {
                self.trimmer.echoes[crease.sheet].push(Crossing { own: crease.other, sheet, other: crease.own });
            }
        }
        self.trimmer.stems = self.stems.iter().map(|stem| stem.rib.end().tau.min(self.trimmer.span)).collect();
    }

    /// Traces farther the ribs that have come to no end, and says whether it did. A few of them may only have missed
    /// their crossings, so they wait for a new mesh if the sheets have `grown`.
    fn lengthen(&mut self, grown: bool) -> bool {
        let (span, limit) = (self.trimmer.span, self.limits.duration);
        let stops_short =
            |rib: &Rib, of: f64| rib.finish() == Some(Finish::Horizon) && rib.path.duration() < of * (1.0 - 1e-9);
        let is_long = |stem: &Stem| span < limit && stem.rib.end().tau > span;
        let few = if grown { self.inner_ribs().count() / 4 } else { 0 };
        if self.inner_ribs().filter(|rib| stops_short(rib, limit)).count() <= few && !self.stems.iter().any(is_long) {
            return false;
        }
        self.trimmer.span = limit.min(2.0 * span);
        for (ribs, family) in self.sheets.iter_mut().zip(&self.trimmer.families) {
            ribs.par_iter_mut().filter(|rib| stops_short(rib, limit)).for_each(|rib| {
                if let Some(path) = family.path(rib.s(), self.trimmer.span) {
                    *rib = Rib::new(&self.system.frame, path);
                }
            });
        }
        self.take_stock();
        self.follow_stems();
        true
    }

    pub fn inner_ribs(&self) -> impl Iterator<Item = &Rib> {
        let sheets = self.sheets.iter().enumerate();
        sheets.flat_map(move |(sheet, ribs)| ribs.iter().filter(move |rib| !self.trimmer.is_hem(sheet, rib.s())))
    }

    pub fn pinches(&self) -> Vec<Pinch> {
        self.sheets.iter().flat_map(|ribs| Pinch::of(ribs)).collect()
    }

    fn is_full(&self) -> bool {
        let all = self.sheets.iter().flatten();
        is_spent(&self.trimmer)
            || all.clone().count() > MAX_RIBS
            || all.map(|rib| rib.spots.len()).sum::<usize>() > MAX_SPOTS
    }

    /// Trims every rib against what is kept of the others, until that is steady. Returns where a rib has moved.
    ///
    /// Crossings after the time `from` are admitted in order, so that what lies beyond an early crease trims nothing.
    fn settle(&mut self, from: f64) -> Option<Defect> {
        let ribs = self.sheets.iter_mut().flatten().chain(self.stems.iter_mut().map(|stem| &mut stem.rib));
        ribs.for_each(|rib| rib.search.restart());
        self.trimmer.horizon = from;
        let mut moved = None;
        for _ in 0..100 {
            if self.is_full() {
                break;
            }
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
            let trim = |&mut (ref mut rib, sheet, time, lineage): &mut (&mut Rib, Option<usize>, f64, usize)| {
                let changed =
                    trimmer.trim(rib, sheet, time) && !sheet.is_some_and(|sheet| trimmer.is_hem(sheet, rib.s()));
                changed.then(|| Defect { cause: Cause::Tangled, place: rib.end().position, lineage: Some(lineage) })
            };
            let batches = jobs.chunks_mut(BATCH).take_while(|_| !is_spent(trimmer));
            let changes: Vec<_> =
                batches.flat_map(|batch| batch.par_iter_mut().filter_map(trim).collect::<Vec<_>>()).collect();
            match changes.first() {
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
        let is_unfinished =
            |rib: &Rib| rib.finish() == Some(Finish::Horizon) && self.trimmer.span < self.limits.duration;
        let pinches = self.pinches();
        let is_sketch = self.inner_ribs().any(is_unfinished);
        let differ = |[a, b]: &[Rib; 2]| {
            let (frame, ends) = (&self.system.frame, [a.end().tau, b.end().tau]);
            if is_sketch {
                // Much of it may yet be trimmed, so it need only be fine enough to show where.
                return b.s() - a.s() > 1e-4 && separation(frame, a, b, [ends[0].min(ends[1]); 2]).0 > 2.5;
            }
            let (cells, length) = separation(frame, a, b, ends);
            if pinches.iter().any(|pinch| [a, b].iter().all(|rib| pinch.covers(frame, rib.end().position))) {
                return false;
            }
            let is_coarse = cells > 1.0 || (ends[0] - ends[1]).abs() > 0.1 * longest;
            let is_kinked = a.crease.zip(b.crease).is_some_and(|(p, q)| {
                p.sheet != q.sheet && (p.other.normal - q.other.normal).norm() > KINK && length > 0.5 * JOINED
            });
            b.s() - a.s() > CLOSEST && (is_coarse || is_kinked || (length > 1e-6 && a.signature() != b.signature()))
        };
        ribs.array_windows().filter(|pair| differ(pair)).map(|[a, b]| (sheet, 0.5 * (a.s() + b.s()))).collect()
    }

    /// Drops the outermost ribs if they still differ from one beside them within the hem, or from one that is only a
    /// point and starts where they do.
    fn hem(&mut self, sheet: usize, gaps: &mut Vec<(usize, f64)>) {
        let (family, ribs) = (&self.trimmer.families[sheet], &mut self.sheets[sheet]);
        let (first, last) = (family.range[0], self.trimmer.last_seed(sheet));
        let is_low = |s: f64| s - first < last - s;
        let is_past_a_point = |s: f64| {
            let inner = &ribs[ribs.partition_point(|rib| rib.s() < s) - usize::from(!is_low(s))];
            (s - first).min(last - s) < JOINED * family.span().min(1.0) && inner.reach() < JOINED
        };
        let cuts: Vec<_> = gaps.extract_if(.., |(_, s)| family.is_hem(*s, last) || is_past_a_point(*s)).collect();
        for (_, s) in cuts {
            ribs.retain(|rib| (rib.s() > s) == is_low(s));
            gaps.retain(|(_, other)| (*other > s) == is_low(s));
        }
    }

    /// Halving leaves a crowd of ribs beside each tear, of which only the last is needed.
    fn prune(&mut self) {
        let frame = &self.system.frame;
        for ribs in &mut self.sheets {
            let mut index = 1;
            while let Some([a, b, c]) = ribs.get(index - 1..index + 2) {
                let is_like = |other: &Rib| other.ending() == b.ending() && other.signature() == b.signature();
                let (cells, length) = separation(frame, a, c, [a.end().tau, c.end().tau]);
                if length < 0.5 * JOINED && cells < 0.1 && is_like(a) && is_like(c) {
                    ribs.remove(index);
                } else {
                    index += 1;
                }
            }
        }
        self.take_stock();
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
            let trace = |&(sheet, s): &(usize, f64)| Some((sheet, self.trimmer.rib(sheet, s)?));
            let batch = |gaps: &[(usize, f64)]| -> Option<Vec<_>> {
                if self.is_full() { None } else { gaps.par_iter().map(trace).collect() }
            };
            let fresh: Option<Vec<_>> = gaps.chunks(BATCH).map(batch).collect();
            let Some(fresh) = fresh else {
                self.defects.push(self.defect(Cause::Tangled, sheet, &self.sheets[sheet][0]));
                return None;
            };
            for (sheet, rib) in fresh.into_iter().flatten() {
                moved = Some(self.defect(Cause::Tangled, sheet, &rib));
                let place = self.sheets[sheet].partition_point(|other| other.s() < rib.s());
                self.sheets[sheet].insert(place, rib);
            }
            // A new rib may show its neighbours the crossings that they missed.
            self.take_stock();
            for (sheet, s) in gaps {
                let (trimmer, ribs) = (&self.trimmer, &mut self.sheets[sheet]);
                if is_spent(trimmer) {
                    break;
                }
                let place = ribs.partition_point(|rib| rib.s() < s);
                for rib in ribs.iter_mut().skip(place.saturating_sub(1)).take(3) {
                    trimmer.trim(rib, Some(sheet), trimmer.families[sheet].start_time(rib.s()));
                }
            }
        }
    }
}
