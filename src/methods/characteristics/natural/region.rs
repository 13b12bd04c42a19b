//! The target and the pursuer's zone in a section, as loops. All is in the frame's units.

use super::contour::{Condition, Contour, onto_target};
use super::rib::JOINED;
use super::slice::{flattened, in_window};
use crate::methods::characteristics::plane::Slice;
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::{Point, Point3, Rect, distance_to_segment, foot_on_segment};
use crate::numerics::roots::{evenly, root_between};
use crate::numerics::trace::TraceError;
use crate::solution::sample::Node;
use crate::solution::side_along;
use crate::solution::{BarrierPoint, Curve, End};
use std::sync::Arc;

/// The target's boundary in a window, with the target on the left.
pub fn target_outline(system: &Arc<System>, slice: Slice, window: &Rect) -> Vec<Curve> {
    let lattice = evenly(0.013, 0.991, 7).flat_map(|x| evenly(0.007, 0.983, 7).map(move |y| Point::new(x, y)));
    let inside = lattice.map(|f| slice.lift(window.at(f)));
    let starts: Vec<Point3> = inside.filter_map(|start| onto_target(system, start)).collect();
    let (contours, _) = Contour::all(system, Condition::Plane(slice.axis, slice.value), &starts, 0.1);
    let periodic = slice.axes().map(|axis| system.frame.periodic[axis]);
    let sampled = |contour: &Contour| {
        let node = |t: f64, point: Point3| Node { at: t, point: flattened(&slice, point, system.clearance(point).1) };
        let between = |a: f64, b: f64, f: f64| {
            let t = a + f * (b - a);
            contour.at(t).map(|[point, _]| node(t, point)).ok_or(TraceError::NotFinite)
        };
        let nodes: Vec<_> = contour.nodes.iter().map(|known| node(known.t, known.point)).collect();
        in_window(&nodes, between, [End::Seam; 2], window, periodic).unwrap_or_default()
    };
    contours.iter().flat_map(sampled).collect()
}

/// The arcs of the target's boundary that are usable, and those that are not. They end where h changes sign, and at
/// the `tips` of the barrier.
pub fn arcs(system: &System, slice: Slice, outline: &[Curve], tips: &[Point]) -> [Vec<Curve>; 2] {
    let usability = |at: Point| onto_target(system, slice.lift(at)).map_or(0.0, |on| system.usability(on).0) + 1e-11;
    let mut both: [Vec<Curve>; 2] = Default::default();
    for curve in outline {
        let mut points = vec![curve.points[0]];
        for [a, b] in curve.points.array_windows() {
            let (from, to, length) = (a.position, b.position, (b.position - a.position).norm());
            let is_here = |tip: &&Point| {
                distance_to_segment(**tip, from, to) < 0.02 * length
                    && (1e-9..1.0).contains(&foot_on_segment(**tip, from, to))
            };
            let mut splits: Vec<Point> = tips.iter().filter(is_here).copied().collect();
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
        for [a, b] in points.array_windows() {
            let is_usable = usability(a.position.lerp(&b.position, 0.5)) < 0.0;
            let (arcs, goes_on) = (&mut both[usize::from(!is_usable)], is_usable || !tips.contains(&a.position));
            match arcs.last_mut() {
                Some(arc) if goes_on && arc.tips()[1] == a.position => arc.points.push(*b),
                _ => arcs.push(Curve { points: vec![*a, *b], ..curve.clone() }),
            }
        }
    }
    both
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
