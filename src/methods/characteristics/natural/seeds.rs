//! Finds the boundary of the usable part, and divides it by the modes in which paths start from it.

use super::contour::{Condition, Contour, onto_target};
use super::defect::{Cause, Defect};
use super::family::on_boundary;
use crate::methods::characteristics::choice::{Departure, departure, modes};
use crate::methods::characteristics::law::{DIM, Mode, Setting};
use crate::methods::characteristics::system::System;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::frontier;
use crate::numerics::trace::Phase;
use std::convert::Infallible;
use std::sync::Arc;

/// Stretches shorter than this are points.
const POINT: f64 = 1e-6;

/// Each mode that holds at a seed, and how it leaves.
type Label = Vec<(Mode, Departure)>;

/// A stretch of the usable part's boundary from which paths leave in one mode.
pub struct Stretch {
    pub contour: Arc<Contour>,
    pub lineage: usize,
    pub range: [f64; 2],
    pub mode: Mode,
}

/// The start of a singular arc, and the control whose σ stays zero along it.
pub type Start = (Phase<DIM>, Mode, usize);

#[derive(Default)]
pub struct Seeds {
    pub stretches: Vec<Stretch>,
    /// Where singular arcs start, with their lineages.
    pub singular: Vec<(Start, usize)>,
    pub defects: Vec<Defect>,
}

/// Points spread over the target's boundary, out to `reach` beyond the ranges.
pub fn touch_points(system: &System, reach: f64) -> Vec<Point3> {
    let frame = system.frame;
    let near = scatter(&frame, if frame.is_flat() { 200 } else { 400 });
    let far = near.clone().map(|point| frame.wrapped((1.0 + 2.0 * reach) * point));
    let landed = near.chain(far).filter_map(|point| onto_target(system, point));
    landed.map(|point| frame.wrapped(point)).filter(|&point| frame.excess(point) < reach).collect()
}

struct Divider<'a> {
    system: &'a System,
    contour: &'a Contour,
}

impl Divider<'_> {
    fn seed(&self, t: f64) -> Option<Phase<DIM>> {
        self.contour.at(t).map(|at| on_boundary(self.system, at))
    }

    fn label(&self, t: f64) -> Label {
        let Some(z) = self.seed(t) else { return Vec::new() };
        modes(self.system, &z, None).into_iter().map(|mode| (mode, departure(&self.system.law(mode), &z))).collect()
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
}

impl Seeds {
    pub fn find(system: &Arc<System>, touch_points: &[Point3], reach: f64) -> Self {
        let mut seeds = Self::default();
        let (contours, stray) = Contour::all(system, Condition::Usability, touch_points, reach);
        let corners = (0..system.kinks.len().min(16))
            .flat_map(|kink| touch_points.iter().filter_map(move |&start| Condition::Kink(kink).settle(system, start)));
        let corner = corners.into_iter().find(|&point| system.frame.contains(point));
        seeds.defects.extend(corner.map(|place| Defect { cause: Cause::Corner, place, lineage: None }));
        seeds.defects.extend(stray.map(|place| Defect { cause: Cause::Degenerate, place, lineage: None }));
        for (lineage, contour) in contours.into_iter().enumerate() {
            seeds.divide(system, &Arc::new(contour), lineage);
        }
        seeds
    }

    fn divide(&mut self, system: &System, contour: &Arc<Contour>, lineage: usize) {
        let divider = Divider { system, contour };
        let cuts = divider.cuts();
        let mut throughout: Vec<Mode> = Vec::new();
        for range in cuts.windows(2).map(|pair| [pair[0], pair[1]]).filter(|[from, to]| to - from > POINT) {
            let label = divider.label(range[0] + 0.4 * (range[1] - range[0]));
            let leaving = label.iter().filter(|(_, departure)| *departure == Departure::Leaves);
            self.stretches.extend(leaving.map(|&(mode, _)| Stretch { contour: contour.clone(), lineage, range, mode }));
            throughout.extend(label.iter().map(|(mode, _)| mode));
            let cause = match label.iter().map(|(_, departure)| departure).min() {
                None => Cause::NoMode,
                Some(Departure::Enters) => Cause::Enters,
                Some(_) => continue,
            };
            // The place named is where the barrier stops, if that is in the ranges.
            let places = [range[0], range[1], 0.5 * (range[0] + range[1])].into_iter().filter_map(|t| contour.at(t));
            let place = places.map(|[point, _]| point).min_by_key(|&point| !system.frame.contains(point));
            self.defects.push(Defect { cause, place: place.unwrap_or(contour.nodes[0].point), lineage: Some(lineage) });
        }
        for &t in &cuts[usize::from(contour.closed)..] {
            let leaving = divider.label(t).into_iter().filter(|(_, departure)| *departure == Departure::Leaves);
            // A pursuer's control that makes no difference at this seed alone spreads a flat face from it.
            let undecided = |mode: &Mode| {
                let is_fan = |control: usize| {
                    let block = &system.formulas.blocks[control];
                    block.components.len() == 1
                        && block.sense() < 0.0
                        && throughout.iter().all(|other| other[control] != Setting::Idle)
                };
                (0..system.formulas.blocks.len()).find(|&control| {
                    mode[control] == Setting::Singular || (mode[control] == Setting::Idle && is_fan(control))
                })
            };
            let arcs = leaving.map(|(mode, _)| mode).filter(|mode| !throughout.contains(mode));
            self.singular.extend(arcs.filter_map(|mode| Some(((divider.seed(t)?, mode, undecided(&mode)?), lineage))));
        }
    }
}
