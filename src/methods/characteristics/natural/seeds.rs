//! Finds the curves of seeds, and divides them by the modes in which paths start from them.
//!
//! A seed whose path dives through a face starts nothing, and is no defect in itself: the audit finds what is missing.

use super::contact;
use super::contour::Contour;
use super::defect::{Cause, Defect};
use super::locus::{Locus, Unknowns};
use super::path::{Seed, part};
use super::survey::Survey;
use crate::methods::characteristics::choice::{Departure, departure, modes};
use crate::methods::characteristics::law::{DIM, Mode, Setting};
use crate::methods::characteristics::system::System;
use crate::methods::characteristics::window::REACH;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::{evenly, frontier};
use crate::numerics::trace::Phase;
use rayon::prelude::*;
use std::convert::Infallible;
use std::sync::Arc;

/// Stretches shorter than this are points.
const POINT: f64 = 1e-6;

/// Each mode that holds at a seed, and how it leaves. `None` where the root is no seed.
type Label = Option<Vec<(Mode, Departure)>>;

/// A stretch of a curve of seeds from which paths leave in one mode.
#[derive(Clone)]
pub struct Stretch {
    pub contour: Arc<Contour>,
    /// The number of the curve.
    pub lineage: usize,
    pub range: [f64; 2],
    pub mode: Mode,
}

/// The start of a singular arc or a contact arc.
#[derive(Clone, Copy)]
pub struct Start {
    pub seed: Seed,
    /// The control that is undecided along a singular arc.
    pub control: Option<usize>,
    pub lineage: usize,
}

#[derive(Clone, Default)]
pub struct Seeds {
    pub stretches: Vec<Stretch>,
    pub arcs: Vec<Start>,
    pub defects: Vec<Defect>,
    /// A point on each stretch of a BUP from which no path leaves.
    pub dives: Vec<Point3>,
}

struct Divider<'a> {
    system: &'a System,
    contour: &'a Contour,
}

impl Divider<'_> {
    fn seed(&self, t: f64) -> Option<Phase<DIM>> {
        self.contour.at(t).map(|at| self.contour.locus.seed(self.system, &at))
    }

    fn label(&self, t: f64) -> Label {
        let (system, locus) = (self.system, &self.contour.locus);
        let Some(at) = self.contour.at(t) else { return Some(Vec::new()) };
        (locus.is_within(system, &at[0], REACH) && locus.admits(system, &at[0])).then(|| {
            let z = locus.seed(system, &at);
            let with_departure = |mode| (mode, departure(system, &system.law(mode, None), locus.faces(), &z));
            modes(system, &z, None, None).into_iter().map(with_departure).collect()
        })
    }

    /// Adds the places between `a` and `b` at which the label changes.
    fn junctions(&self, a: (f64, &Label), b: (f64, &Label), depth: usize, found: &mut Vec<f64>) {
        if a.1 == b.1 {
            return;
        }
        let edge = |(yes, label): (f64, &Label), no: f64| {
            let Ok(t) = frontier(|t| Ok::<_, Infallible>(self.label(t) == *label), yes, no);
            t
        };
        // A junction is blurred equally to both sides by the test for zero, so its middle is exact.
        let (from, to) = (edge(a, b.0), edge(b, a.0));
        let middle = 0.5 * (from + to);
        if to - from < 1e-3 * (b.0 - a.0) || depth == 0 {
            return found.push(middle);
        }
        let label = self.label(middle);
        self.junctions(a, (middle, &label), depth - 1, found);
        self.junctions((middle, &label), b, depth - 1, found);
    }

    /// The junctions and the ends, in order.
    fn cuts(&self) -> Vec<f64> {
        let (nodes, length) = (&self.contour.nodes, self.contour.length());
        // Nodes crowd towards a corner, where the label says nothing.
        let clear = |t: &f64| self.contour.closed || (POINT..length - POINT).contains(t);
        let times = nodes.iter().map(|node| node.t).chain([2.0 * POINT, length - 2.0 * POINT]).filter(clear);
        let mut labels: Vec<(f64, Label)> = times.map(|t| (t, self.label(t))).collect();
        labels.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut cuts = Vec::new();
        for pair in labels.windows(2) {
            self.junctions((pair[0].0, &pair[0].1), (pair[1].0, &pair[1].1), 3, &mut cuts);
        }
        // Where a derivative vanishes to a high order, the blur leaves a short stretch with a label of its own.
        let clusters = cuts.chunk_by(|a, b| b - a < 2e-4 * length);
        let cuts: Vec<f64> = clusters.map(|cluster| 0.5 * (cluster[0] + cluster[cluster.len() - 1])).collect();
        match cuts.first() {
            Some(&first) if self.contour.closed => [cuts, vec![first + length]].concat(),
            _ => [vec![0.0], cuts, vec![length]].concat(),
        }
    }

    /// The control that is undecided along the path from a junction, if that path has tributaries. `throughout` are
    /// the modes of the stretches.
    fn undecided(&self, mode: &Mode, throughout: &[Mode]) -> Option<usize> {
        let (blocks, sense) = (&self.system.formulas.blocks, self.contour.locus.sense(self.system).unwrap_or(1.0));
        // A control of the set's owner that makes no difference at this seed alone spreads a flat face from it.
        let spreads = |control: usize| {
            blocks[control].components.len() == 1
                && blocks[control].sense() == -sense
                && throughout.iter().all(|other| other[control] != Setting::Idle)
        };
        (0..blocks.len())
            .find(|&control| mode[control] == Setting::Singular || (mode[control] == Setting::Idle && spreads(control)))
    }
}

/// Each locus, with points from which to seek its curves.
fn loci(survey: &Survey) -> Vec<(Locus, Vec<Unknowns>)> {
    let weights = || evenly(0.04, 0.93, 4);
    let faces = survey.faces.iter().enumerate();
    let faces = faces.map(|(face, points)| (Locus::Face([face]), points.iter().map(|at| at.push(0.0)).collect()));
    let edges = survey.edges.iter().map(|(faces, points)| {
        (Locus::Edge(*faces), points.iter().flat_map(|at| weights().map(|weight| at.push(weight))).collect())
    });
    let vertices = survey.vertices.iter().map(|&(faces, at)| {
        let starts = weights().flat_map(|a| weights().map(move |b| Unknowns::new(a, b * (1.0 - a), 0.0, 0.0)));
        (Locus::Vertex(faces, at), starts.collect())
    });
    faces.chain(edges).chain(vertices).collect()
}

impl Seeds {
    pub fn find(system: &Arc<System>, survey: &Survey) -> Self {
        let follow =
            |(locus, starts): (Locus, Vec<Unknowns>)| (locus, Contour::all(system, locus, starts.into_iter(), REACH));
        let (mut seeds, mut contours) = (Self::default(), Vec::new());
        for (locus, (found, strays)) in loci(survey).into_par_iter().map(follow).collect::<Vec<_>>() {
            // Where a weight is zero the root belongs to a locus of fewer faces.
            let counts = |y: &&Unknowns| {
                system.frame.contains(locus.place(y)) && locus.least_weight(y) > POINT && locus.admits(system, y)
            };
            let place = strays.iter().find(counts).map(|y| locus.place(y));
            seeds.defects.extend(place.map(|place| Defect { cause: Cause::Degenerate, place, lineage: None }));
            contours.extend(found.into_iter().map(Arc::new));
        }
        let divide = |(lineage, contour)| Self::on_contour(system, contour, lineage);
        for own in contours.par_iter().enumerate().map(divide).collect::<Vec<_>>() {
            seeds.stretches.extend(own.stretches);
            seeds.arcs.extend(own.arcs);
            seeds.defects.extend(own.defects);
            seeds.dives.extend(own.dives);
        }
        let on_edges = survey.edges.iter().flat_map(|(faces, points)| contact::on_edge(system, *faces, points));
        seeds.arcs.extend(on_edges.zip(contours.len()..).map(|(seed, lineage)| Start { seed, control: None, lineage }));
        seeds
    }

    fn on_contour(system: &System, contour: &Arc<Contour>, lineage: usize) -> Self {
        let (divider, mut seeds) = (Divider { system, contour }, Self::default());
        let cuts = divider.cuts();
        let ranges = cuts.array_windows().filter(|[from, to]| to - from > POINT);
        let labels: Vec<_> = ranges.filter_map(|&[a, b]| Some(([a, b], divider.label(a + 0.4 * (b - a))?))).collect();
        for &(range, ref label) in &labels {
            let leaving = label.iter().filter(|(_, departure)| *departure == Departure::Leaves);
            seeds.stretches.extend(leaving.map(|&(mode, _)| Stretch {
                contour: contour.clone(),
                lineage,
                range,
                mode,
            }));
            let places = [0.5 * (range[0] + range[1]), range[0], range[1]].into_iter().filter_map(|t| divider.seed(t));
            let place = places.map(|z| part(&z, 0)).min_by_key(|&point| !system.frame.contains(point));
            match label.iter().map(|(_, departure)| departure).min() {
                None => seeds.defects.extend(place.map(|place| Defect {
                    cause: Cause::NoMode,
                    place,
                    lineage: Some(lineage),
                })),
                Some(Departure::Enters) if contour.locus.faces().len() == 1 => seeds.dives.extend(place),
                Some(_) => {}
            }
        }
        let throughout: Vec<Mode> = labels.iter().flat_map(|(_, label)| label).map(|(mode, _)| *mode).collect();
        for &t in &cuts[usize::from(contour.closed)..] {
            let Some(z) = divider.seed(t) else { continue };
            for (mode, _) in divider.label(t).into_iter().flatten().filter(|(_, leaves)| *leaves == Departure::Leaves) {
                let control = divider.undecided(&mode, &throughout).filter(|_| !throughout.contains(&mode));
                let seed = Seed { z, mode, contact: None };
                seeds.arcs.extend(control.map(|_| Start { seed, control, lineage }));
            }
        }
        if let Locus::Face([face]) = contour.locus {
            let period = if contour.closed { contour.length() } else { f64::INFINITY };
            let diving =
                labels.iter().filter(|(_, label)| label.iter().any(|(_, leaves)| *leaves == Departure::Enters));
            for (stretch, (dives, _)) in diving.flat_map(|dives| seeds.stretches.iter().map(move |own| (own, dives))) {
                let meets =
                    |side: &usize| ((stretch.range[*side] - dives[1 - side]).abs() + POINT) % period < 2.0 * POINT;
                for (side, z) in
                    (0..2).filter(meets).filter_map(|side| Some((side, divider.seed(stretch.range[side])?)))
                {
                    let (seed, rising) =
                        (Seed { z, mode: stretch.mode, contact: None }, [1.0, -1.0][side] * part(&z, 2));
                    let arcs = contact::at_dive(system, face, seed, rising);
                    seeds.arcs.extend(arcs.into_iter().map(|seed| Start { seed, control: None, lineage }));
                }
            }
        }
        seeds
    }
}
