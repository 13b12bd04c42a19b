//! Cuts the sheets with a plane. The mesh only tells how the cut is connected: each point is a root on a real path.

use super::mesh::Vertex;
use super::path::{Finish, Spot};
use super::rib::{JOINED, Rib};
use super::weave::Web;
use crate::methods::characteristics::plane::Slice;
use crate::model::Player;
use crate::numerics::geometry::{Point, Point3, Rect, unit_or};
use crate::numerics::roots::root;
use crate::numerics::trace::TraceError;
use crate::solution::sample::{Node, ROUGH_TURN, points_of, sample};
use crate::solution::{BarrierPoint, Curve, End, Kind};
use rayon::prelude::*;
use std::cell::Cell;
use std::collections::BTreeMap;

/// A side of a triangle: its vertex on or below the plane, and its vertex above.
type Side = [usize; 2];

/// One plane. A periodic state has one for each period that the paths pass through.
struct Knife<'a> {
    web: &'a Web,
    slice: Slice,
    /// How many more steps of the integrator it may take.
    budget: Cell<usize>,
}

/// For all the trails of one section.
const MAX_STEPS: usize = 1_000_000;

/// A curve as nodes, and a way to find more between them, sampled for a window at each period that it crosses.
pub fn in_window<A: Copy>(
    nodes: &[Node<A>],
    between: impl Fn(A, A, f64) -> Result<Node<A>, TraceError>,
    ends: [End; 2],
    window: &Rect,
    periodic: [bool; 2],
) -> Result<Vec<Curve>, TraceError> {
    let bounds = Rect::around(nodes.iter().map(|node| node.point.position));
    let periods = |axis: usize| match periodic[axis] {
        true => {
            (bounds.min[axis] - window.max[axis]).floor() as i32..=(bounds.max[axis] - window.min[axis]).ceil() as i32
        }
        false => 0..=0,
    };
    let mut curves = Vec::new();
    for shift in periods(0).flat_map(|x| periods(1).map(move |y| Point::new(x.into(), y.into()))) {
        let mut points =
            points_of(&sample(nodes, &between, &Rect { min: window.min + shift, max: window.max + shift })?);
        points.iter_mut().for_each(|point| point.position -= shift);
        curves.extend(Curve::oriented(Kind::Natural, points, ends).iter().flat_map(|curve| curve.within(window)));
    }
    Ok(curves)
}

const fn end_on(owner: Player) -> End {
    if matches!(owner, Player::Pursuer) { End::Capture } else { End::Avoid }
}

pub fn flattened(slice: &Slice, position: Point3, normal: Point3) -> BarrierPoint {
    let normal = unit_or(slice.flatten(normal), Point::x());
    BarrierPoint { position: slice.flatten(position), normal, pursuit: Point::zeros() }
}

impl Knife<'_> {
    /// `None` once the budget is spent.
    fn pay(&self, steps: usize) -> Option<()> {
        self.budget.set(self.budget.get().saturating_sub(steps));
        (self.budget.get() > 0).then_some(())
    }

    fn rib(&self, sheet: usize, s: f64) -> Option<Rib> {
        self.pay(0)?;
        self.web.trimmer.rib(sheet, s).filter(|rib| self.pay(rib.path.cost() + rib.search.work).is_some())
    }

    fn spot(&self, sheet: usize, s: f64, tau: f64) -> Option<(Spot, f64)> {
        self.pay(0)?;
        let (spot, beyond, cost) = self.web.trimmer.families[sheet].spot(s, tau)?;
        self.pay(cost).map(|()| (spot, beyond))
    }

    /// Rounding must not lift a path that lies in the plane out of it.
    fn height(&self, spot: &Spot) -> f64 {
        Some(spot.position[self.slice.axis] - self.slice.value).filter(|height| height.abs() > 1e-13).unwrap_or(0.0)
    }

    /// The sides that each trail crosses, in order.
    fn trails(&self) -> Vec<Vec<Side>> {
        let mesh = &self.web.trimmer.mesh;
        let mut links: BTreeMap<Side, Vec<Side>> = BTreeMap::new();
        for triangle in mesh.triangles() {
            let is_above = triangle.vertices.map(|index| self.height(&mesh.vertices[index].spot) > 0.0);
            let crossed = [(0, 1), (1, 0), (1, 2), (2, 1), (2, 0), (0, 2)]
                .into_iter()
                .filter(|&(a, b)| !is_above[a] && is_above[b]);
            let mut crossed = crossed.map(|(a, b)| [triangle.vertices[a], triangle.vertices[b]]);
            if let (Some(a), Some(b)) = (crossed.next(), crossed.next()) {
                links.entry(a).or_default().push(b);
                links.entry(b).or_default().push(a);
            }
        }
        let mut trails = Vec::new();
        while let Some((&first, _)) = links.iter().find(|(_, next)| next.len() == 1).or(links.iter().next()) {
            let mut trail = vec![first];
            while let Some(next) = links.remove(&trail[trail.len() - 1]) {
                let onward = next.iter().filter(|side| links.contains_key(*side)).min();
                trail.extend(onward.or(next.iter().find(|&&side| side == first && trail.len() > 2)));
            }
            trails.push(trail);
        }
        trails
    }

    fn vertices(&self, side: Side) -> [&Vertex; 2] {
        side.map(|index| &self.web.trimmer.mesh.vertices[index])
    }

    /// The root on a side, and what the curve ends on if it ends there.
    fn on_side(&self, side: Side) -> Option<(Spot, End)> {
        let ([a, b], web) = (self.vertices(side), self.web);
        let (family, ribs) = (&web.trimmer.families[a.sheet], &web.sheets[a.sheet]);
        let at = |f: f64| {
            let (s, tau) = (a.spot.s + f * (b.spot.s - a.spot.s), a.spot.tau + f * (b.spot.tau - a.spot.tau));
            if a.rib == b.rib {
                Some((ribs[a.rib].path.spot(tau), End::Seam))
            } else if a.is_last && b.is_last {
                let rib = self.rib(a.sheet, s)?;
                let end = match rib.finish() {
                    None => End::Ridge,
                    Some(Finish::Lands(_, owner)) => end_on(owner),
                    Some(_) => End::Open,
                };
                Some((*rib.end(), end))
            } else {
                Some((
                    self.spot(a.sheet, s, tau)?.0,
                    family.footing().filter(|_| a.spot.tau + b.spot.tau == 0.0).map_or(End::Seam, end_on),
                ))
            }
        };
        let height = |f: f64| at(f).map(|(spot, _)| self.height(&spot)).ok_or(());
        let [from, to] = [(0.0, self.height(&a.spot)), (1.0, self.height(&b.spot))];
        at(root(height, from, to).ok()?).filter(|(spot, _)| self.height(spot).abs() < 1e-9)
    }

    /// The point of the cut a fraction `f` of the way from `a` to `b`.
    fn between(&self, sheet: usize, a: Spot, b: Spot, f: f64) -> Option<Spot> {
        if f <= 0.0 || f >= 1.0 {
            return Some(if f <= 0.0 { a } else { b });
        }
        let (family, axis) = (&self.web.trimmer.families[sheet], self.slice.axis);
        let (mut s, mut tau) = (a.s + f * (b.s - a.s), a.tau + f * (b.tau - a.tau));
        // A search along one path is far cheaper, and serves where all the paths cross the plane in one direction.
        if (0.2..5.0).contains(&(a.velocity[axis] / b.velocity[axis]))
            && a.velocity[axis].abs() > 1e-3 * a.velocity.norm()
        {
            let path = family.path(s, a.tau.max(b.tau) + (b.tau - a.tau).abs() + 0.02)?;
            self.pay(path.cost())?;
            let mut spot = path.spot(tau);
            for _ in 0..8 {
                if self.height(&spot) == 0.0 && (0.0..=path.duration()).contains(&spot.tau) {
                    return Some(spot);
                }
                spot = path.spot(spot.tau - self.height(&spot) / spot.velocity[axis]);
            }
        }
        let chord = b.position - a.position;
        for _ in 0..30 {
            let (spot, beyond) = self.spot(sheet, s, tau)?;
            if self.height(&spot) == 0.0 {
                return (beyond < 1e-7).then_some(spot);
            }
            // Into the plane, without moving along the chord.
            let [ds, dtau] = [chord.dot(&spot.velocity), -chord.dot(&spot.spread)];
            let amount = -self.height(&spot) / (ds * spot.spread[axis] + dtau * spot.velocity[axis]);
            (s, tau) = (s + amount * ds, tau + amount * dtau);
            (s + tau).is_finite().then_some(())?;
        }
        None
    }

    fn node(&self, spot: Spot) -> Node<Spot> {
        Node { at: spot, point: flattened(&self.slice, spot.position, spot.normal) }
    }

    fn curves(&self, trail: &[Side], window: &Rect) -> Option<Vec<Curve>> {
        let (sheet, trimmer) = (self.vertices(trail[0])[0].sheet, &self.web.trimmer);
        let (first, last) = (self.on_side(trail[0])?, self.on_side(trail[trail.len() - 1])?);
        let mut nodes = vec![self.node(first.0)];
        for &side in trail.iter().take(trail.len() - 1).skip(1) {
            // A root between two ribs costs several paths, so it is found only where the curve has turned.
            let ([a, b], latest) = (self.vertices(side), nodes[nodes.len() - 1]);
            let turn = (a.spot.normal - latest.at.normal)
                .norm()
                .max((self.node(a.spot).point.normal - latest.point.normal).norm());
            if a.rib != b.rib && turn < ROUGH_TURN && (a.spot.position - latest.at.position).norm() < 0.3 {
                continue;
            }
            let is_kept = |spot: &Spot| {
                a.rib == b.rib
                    || spot.tau < trimmer.ends_near(sheet, spot.s)[0]
                    || self.rib(sheet, spot.s).is_some_and(|rib| spot.tau < rib.end().tau)
            };
            nodes.extend(self.on_side(side).map(|(spot, _)| spot).filter(is_kept).map(|spot| self.node(spot)));
        }
        self.pay(0)?;
        nodes.push(self.node(last.0));
        let ends = if trail[0] == trail[trail.len() - 1] { [End::Seam; 2] } else { [first.1, last.1] };
        let is_on_target = |node: &Node<Spot>| self.web.system.clearance(node.at.position) < 1e-11;
        let is_point = |node: &Node<Spot>| (node.point.position - nodes[0].point.position).norm() < 1e-9;
        if nodes.iter().all(is_point)
            || (nodes.iter().all(is_on_target)
                && (nodes.len() > 2 || !ends.iter().all(|end| matches!(end, End::Capture | End::Avoid))))
        {
            return Some(Vec::new());
        }
        let between = |a: Spot, b: Spot, f: f64| {
            self.between(sheet, a, b, f).map(|spot| self.node(spot)).ok_or(TraceError::NotFinite)
        };
        let periodic = self.slice.axes().map(|axis| self.web.system.frame.periodic[axis]);
        let mut curves = in_window(&nodes, between, ends, window, periodic).ok()?;
        for curve in &mut curves {
            (curve.family, curve.kind) = (self.web.family_name(sheet), trimmer.families[sheet].kind());
        }
        Some(curves)
    }
}

impl Web {
    /// The barrier's curves in a window, and a place where one could not be followed. All is in the frame's units.
    pub fn cut(&self, slice: Slice, window: &Rect) -> (Vec<Curve>, Option<Point3>) {
        let frame = &self.system.frame;
        let heights = self.trimmer.mesh.vertices.iter().map(|vertex| vertex.spot.position[slice.axis] - slice.value);
        let [low, high] = heights.fold([0.0; 2], |[low, high]: [f64; 2], height| [low.min(height), high.max(height)]);
        let periods = if frame.periodic[slice.axis] { low.floor() as i32..=high.ceil() as i32 } else { 0..=0 };
        let knife = |slice: Slice, budget: usize| Knife { web: self, slice, budget: budget.into() };
        let planes = periods.map(|by| Slice { value: slice.value + f64::from(by), ..slice });
        let mut trails: Vec<_> =
            planes.flat_map(|plane| knife(plane, 0).trails().into_iter().map(move |trail| (plane, trail))).collect();
        let (pinches, place) = (self.pinches(), |vertex: usize| self.trimmer.mesh.vertices[vertex].spot.position);
        let is_pinched = |&vertex: &usize| pinches.iter().any(|pinch| pinch.covers(frame, place(vertex)));
        trails.retain(|(_, trail)| !trail.iter().flatten().all(is_pinched));
        let share = MAX_STEPS / trails.len().max(1);
        let cuts: Vec<_> = trails.par_iter().map(|(plane, trail)| knife(*plane, share).curves(trail, window)).collect();
        let seen = |(_, trail): &(Slice, Vec<Side>)| {
            trail.iter().map(|side| place(side[0])).find(|&point| frame.excess(point) < 0.1)
        };
        let lost = cuts.iter().zip(&trails).filter(|(cut, _)| cut.is_none()).find_map(|(_, trail)| seen(trail));
        let mut curves: Vec<Curve> = cuts.into_iter().flatten().flatten().collect();

        // An end that should join another curve and does not is on the target, or free.
        let tips: Vec<[Point; 2]> = curves.iter().map(Curve::tips).collect();
        for (index, curve) in curves.iter_mut().enumerate() {
            for (side, end) in
                curve.ends.iter_mut().enumerate().filter(|(_, end)| matches!(end, End::Seam | End::Ridge))
            {
                let (tip, lifted) = (tips[index][side], slice.lift(tips[index][side]));
                if !tips.iter().any(|other| (other[1 - side] - tip).norm() < JOINED) {
                    let (clearance, face) = self.system.sets.clearance(lifted);
                    *end = match clearance < JOINED {
                        true => end_on(self.system.sets.faces[face].owner),
                        false if window.depth(tip) < JOINED => End::Window,
                        false => End::Open,
                    };
                }
            }
        }
        (curves, lost)
    }
}
