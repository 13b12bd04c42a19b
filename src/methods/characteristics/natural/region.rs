//! The target, the avoid set and the pursuer's zone in a section, as loops. All is in the frame's units.

use super::contour::Contour;
use super::locus::{Locus, Unknowns};
use super::rib::JOINED;
use super::slice::{flattened, in_window};
use crate::methods::characteristics::plane::Slice;
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::{Point, Rect, distance_to_segment, foot_on_segment};
use crate::numerics::roots::{evenly, frontier, root_between};
use crate::numerics::trace::TraceError;
use crate::solution::sample::Node;
use crate::solution::side_along;
use crate::solution::{BarrierPoint, Curve, End};
use std::convert::Infallible;
use std::sync::Arc;

/// Outlines are followed this far beyond the ranges, so that they cross the window's edge.
const SPARE: f64 = 0.1;
/// Where H is zero all along an outline, rounding must not make it usable.
const ROUNDING: f64 = 1e-11;

/// A piece of the boundary of the target or of the avoid set, with that set on its left.
pub struct Outline {
    pub face: usize,
    /// Whether it borders the region of play, and not the other set.
    pub is_exposed: bool,
    pub curve: Curve,
}

/// The outlines in a window.
pub fn outlines(system: &Arc<System>, slice: Slice, window: &Rect) -> Vec<Outline> {
    let (sets, periodic) = (&system.sets, slice.axes().map(|axis| system.frame.periodic[axis]));
    let lattice = evenly(0.013, 0.991, 7).flat_map(|x| evenly(0.007, 0.983, 7).map(move |y| Point::new(x, y)));
    let starts = lattice.map(|f| slice.lift(window.at(f)).push(0.0));
    let mut outlines = Vec::new();
    for face in 0..sets.faces.len() {
        for contour in Contour::all(system, Locus::Outline([face], slice), starts.clone(), SPARE).0 {
            let node = |t: f64, y: Unknowns| Node {
                at: t,
                point: flattened(&slice, y.xyz(), sets.faces[face].clearance(y.xyz()).1),
            };
            let at = |t: f64| contour.at(t).map(|[y, _]| node(t, y)).ok_or(TraceError::NotFinite);
            let role = |node: &Node<f64>| {
                let at = slice.lift(node.point.position);
                sets.bounds(face, at).then(|| sets.is_exposed(face, at))
            };
            let nodes: Vec<_> = contour.nodes.iter().map(|known| node(known.t, known.point)).collect();
            let mut runs = vec![(role(&nodes[0]), vec![nodes[0]])];
            for [a, b] in nodes.array_windows() {
                if role(a) != role(b) {
                    let Ok(t) =
                        frontier(|t| Ok::<_, Infallible>(at(t).is_ok_and(|node| role(&node) == role(a))), a.at, b.at);
                    let corner = at(t).unwrap_or(*a);
                    runs.last_mut().into_iter().for_each(|(_, run)| run.push(corner));
                    runs.push((role(b), vec![corner]));
                }
                runs.last_mut().into_iter().for_each(|(_, run)| run.push(*b));
            }
            for (is_exposed, run) in runs.into_iter().filter_map(|(role, run)| Some((role?, run))) {
                let curves = in_window(&run, |a, b, f| at(a + f * (b - a)), [End::Seam; 2], window, periodic);
                outlines.extend(curves.unwrap_or_default().into_iter().map(|curve| Outline {
                    face,
                    is_exposed,
                    curve,
                }));
            }
        }
    }
    outlines
}

impl Outline {
    /// Its arcs, each with whether it is usable. They end where that changes, and at the `tips` of the barrier.
    pub fn arcs(&self, system: &System, slice: Slice, tips: &[Point]) -> Vec<(Curve, bool)> {
        let onto = |at: Point| system.sets.onto(&[self.face], slice.lift(at));
        let usability = |at: Point| onto(at).map_or(0.0, |on| system.usability(self.face, on)) + ROUNDING;
        let is_on_face = |tip: &&Point| system.sets.faces[self.face].clearance(slice.lift(**tip)).0.abs() < JOINED;
        let mut points = vec![self.curve.points[0]];
        for [a, b] in self.curve.points.array_windows() {
            let (from, to, length) = (a.position, b.position, (b.position - a.position).norm());
            let is_here = |tip: &&Point| {
                distance_to_segment(**tip, from, to) < 0.02 * length
                    && (1e-9..1.0).contains(&foot_on_segment(**tip, from, to))
            };
            let mut splits: Vec<Point> = tips.iter().filter(is_here).filter(is_on_face).copied().collect();
            if splits.is_empty() && (usability(from) < 0.0) != (usability(to) < 0.0) {
                splits.push(from.lerp(&to, root_between(|f| usability(from.lerp(&to, f)), 0.0, 1.0)));
            }
            splits.sort_by(|p, q| (p - from).norm().total_cmp(&(q - from).norm()));
            let split = |position: Point| BarrierPoint {
                position,
                normal: a.normal.lerp(&b.normal, foot_on_segment(position, from, to)),
                ..*a
            };
            points.extend(splits.into_iter().map(split).chain([*b]));
        }
        let mut arcs: Vec<(Curve, bool)> = Vec::new();
        for [a, b] in points.array_windows() {
            let is_usable = usability(a.position.lerp(&b.position, 0.5)) < 0.0;
            let is_tip = tips.iter().any(|tip| (tip - a.position).norm() < 1e-9);
            match arcs.last_mut() {
                Some((arc, was_usable)) if *was_usable == is_usable && (is_usable || !is_tip) => arc.points.push(*b),
                _ => arcs.push((Curve { points: vec![*a, *b], ..self.curve.clone() }, is_usable)),
            }
        }
        arcs
    }
}

/// The stretches of the window's edge, anticlockwise, between the tips that lie on it, each with its middle.
fn rim(window: &Rect, tips: impl Iterator<Item = Point>) -> Vec<(Vec<Point>, Point)> {
    let corners = window.corners();
    let side = |index: usize| (corners[index % 4], corners[(index + 1) % 4]);
    let at = |place: f64| side(place as usize).0.lerp(&side(place as usize).1, place.fract());
    let place = |tip: Point| {
        let on = (0..4).find(|&index| distance_to_segment(tip, side(index).0, side(index).1) < 1e-5 * window.size())?;
        Some(on as f64 + foot_on_segment(tip, side(on).0, side(on).1))
    };
    let mut places: Vec<f64> = tips.filter_map(place).chain(evenly(0.0, 4.0, 4)).collect();
    places.sort_by(f64::total_cmp);
    let stretches = places.array_windows().filter(|[from, to]| to - from > 1e-9);
    stretches.map(|&[from, to]| (vec![at(from), at(to)], at(from + 0.47 * (to - from)))).collect()
}

/// Joins curves that have a region on their left, and the parts of the window's edge that are `inside` it, into
/// loops. Fails with a place where a curve leads on to none.
pub fn loops(window: &Rect, curves: &[Curve], inside: impl Fn(Point) -> bool) -> Result<Vec<Vec<Point>>, Point> {
    let edges = rim(window, curves.iter().flat_map(Curve::tips)).into_iter().filter(|(_, middle)| inside(*middle));
    let mut pieces: Vec<Vec<Point>> = curves.iter().map(side_along).chain(edges.map(|(ends, _)| ends)).collect();
    let mut loops = Vec::new();
    while let Some(mut chain) = pieces.pop() {
        loop {
            let tip = chain[chain.len() - 1];
            let gap = |piece: &[Point]| (piece[0] - tip).norm();
            let next = (0..pieces.len()).min_by(|&a, &b| gap(&pieces[a]).total_cmp(&gap(&pieces[b])));
            match next.filter(|&next| gap(&pieces[next]) < gap(&chain).min(JOINED)) {
                Some(next) => chain.extend(pieces.swap_remove(next)),
                None if gap(&chain) < JOINED => break,
                None => return Err(tip),
            }
        }
        loops.push(chain);
    }
    Ok(loops)
}
