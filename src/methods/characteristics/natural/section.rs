//! A section in the user's units: the barrier's curves, the two sets, and the pursuer's zone.
//!
//! The zone is bounded by the curves, by those arcs of the sets that it touches, and by the window. If they do not
//! join into loops, the section has a defect and no zone.

use super::defect::{Cause, Defect};
use super::region::{self, Outline};
use super::{Natural, Outcome};
use crate::methods::characteristics::plane::Slice;
use crate::model::{Player, Target};
use crate::numerics::geometry::{Point, Point3, Rect, unit_or};
use crate::solution::{Curve, Cut, End, Zone};

/// An arc's side is judged this far off it. Under an envelope the zone is very thin.
const OFF_THE_ARC: f64 = 1e-8;
/// A point this near to a set counts as in it, so that a window's edge along a face does.
const ON_THE_SET: f64 = 1e-9;

impl Natural {
    /// The section, its avoid set, and what is wrong with it.
    pub fn cut(&self, slice: Slice, window: &Rect) -> (Cut, Target, Option<Defect>) {
        let (system, frame) = (&self.web.system, &self.web.system.frame);
        let scaled = |p: Point| frame.point(slice.lift(p).as_slice());
        let plane = Slice { value: frame.wrapped(scaled(window.min))[slice.axis], ..slice };
        let view = Rect { min: slice.flatten(scaled(window.min)), max: slice.flatten(scaled(window.max)) };
        let (mut curves, lost) = self.web.cut(plane, &view);

        let outlines = region::outlines(system, plane, &view);
        let tips = curves.iter().flat_map(|curve| curve.tips().into_iter().zip(curve.ends));
        let tips: Vec<Point> =
            tips.filter(|(_, end)| matches!(end, End::Capture | End::Avoid)).map(|(tip, _)| tip).collect();
        let owner = |outline: &Outline| system.sets.faces[outline.face].owner;
        let of_outline = |outline: &Outline| {
            let owner = owner(outline);
            outline.arcs(system, plane, &tips).into_iter().map(move |(arc, is_usable)| (arc, is_usable, owner))
        };
        let arcs: Vec<_> = outlines.iter().filter(|outline| outline.is_exposed).flat_map(of_outline).collect();
        let zone = match (self.outcome, lost) {
            (_, Some(place)) => Err(place),
            (Outcome::Closed { .. }, _) => self.zone(plane, &view, &curves, &arcs).map(Some),
            (Outcome::Impregnable | Outcome::AllTarget, _) => Ok(Some(Vec::new())),
            _ => Ok(None),
        };

        let unscaled = |p: &Point| slice.flatten(frame.unscaled(plane.lift(*p))).sup(&window.min).inf(&window.max);
        let all_unscaled =
            |lines: Vec<Vec<Point>>| lines.iter().map(|line| line.iter().map(unscaled).collect()).collect();
        let [target, avoid] = [Player::Pursuer, Player::Evader].map(|player| {
            let own: Vec<Curve> = outlines
                .iter()
                .filter(|&outline| owner(outline) == player)
                .map(|outline| outline.curve.clone())
                .collect();
            let is_inside = |p: Point| system.sets.clearance_of(player, plane.lift(p)).0 < ON_THE_SET;
            let usable =
                arcs.iter().filter(|(_, is_usable, owner)| *is_usable && [*owner, player] == [Player::Pursuer; 2]);
            Target {
                inside: all_unscaled(region::loops(&view, &own, is_inside).unwrap_or_default()),
                outline: all_unscaled(own.iter().map(Curve::positions).collect()),
                usable: all_unscaled(usable.map(|(arc, ..)| arc.positions()).collect()),
            }
        });
        for point in curves.iter_mut().flat_map(|curve| &mut curve.points) {
            point.position = unscaled(&point.position);
            point.normal = unit_or(point.normal.component_div(&slice.flatten(frame.width)), point.normal);
        }
        let defect = zone.as_ref().err().map(|&place| Defect { cause: Cause::Unresolved, place, lineage: None });
        let zone = zone.ok().flatten().map(|loops| Zone { loops: all_unscaled(loops) });
        (Cut { curves, zone, target, paths: Vec::new() }, avoid, defect)
    }

    /// The loops round the pursuer's zone, or a place where they do not close. Each arc has whether it is usable, and by whom.
    fn zone(
        &self,
        plane: Slice,
        view: &Rect,
        curves: &[Curve],
        arcs: &[(Curve, bool, Player)],
    ) -> Result<Vec<Vec<Point>>, Point3> {
        let is_won = |at: Point3| {
            self.system().clearance(at) >= ON_THE_SET
                && self.winner(|| self.signed_distance(at, None)) == Some(Player::Pursuer)
        };
        let borders_zone = |(arc, is_usable, owner): &&(Curve, bool, Player)| {
            let [a, b] = [0, 1].map(|step| arc.points[arc.points.len() / 2 - 1 + step]);
            let (sets, middle) = (&self.system().sets, plane.lift(a.position.lerp(&b.position, 0.5)));
            let face = sets.clearance_of(*owner, middle).1;
            let beside =
                sets.onto(&[face], middle).map_or(middle, |on| on + OFF_THE_ARC * sets.faces[face].clearance(on).1);
            if *is_usable { *owner == Player::Pursuer } else { is_won(beside) }
        };
        let border: Vec<Curve> =
            arcs.iter().filter(borders_zone).map(|(arc, ..)| arc.reversed()).chain(curves.iter().cloned()).collect();
        region::loops(view, &border, |p| is_won(plane.lift(p))).map_err(|place| plane.lift(place))
    }
}
