//! The barrier, the zone and the two sets in a window, in the user's units.

use super::CurveBarrier;
use super::border::{self, Edge};
use super::cells::{Stretch, Trapezoid};
use super::outcome::Outcome;
use super::sets::Ground;
use super::spline::{ANGLE, Knot};
use super::zones::Zones;
use crate::model::{Plane, Target};
use crate::numerics::geometry::{Point, Rect, unit_or};
use crate::numerics::roots::root_between;
use crate::numerics::trace::TraceError;
use crate::solution::sample::{Node, ROUGH_TURN, points_of, sample};
use crate::solution::{BarrierPoint, Curve, Cut, End, Kind, Section, Zone, side_along};

/// Sampling starts from points no farther apart than this fraction of the window, so that it misses no bend.
const FIRST_CHORD: f64 = 0.1;
/// A face is marked usable where H is below minus this fraction of the greatest speed.
const ROUNDING: f64 = 1e-11;

/// A window of the frame.
struct View<'a> {
    barrier: &'a CurveBarrier,
    window: Rect,
}

impl View<'_> {
    /// A stretch moved by whole periods. It has all the points that the window needs, and few beyond it.
    fn curve(&self, stretch: Stretch, shift: Point, kind: Kind, ends: [End; 2]) -> Result<Curve, TraceError> {
        let (curves, stretch) = (&self.barrier.survey.curves, Stretch { shift: stretch.shift + shift, ..stretch });
        let node = |knot: &Knot| Node {
            at: knot.s,
            point: BarrierPoint { position: knot.position(), normal: knot.normal(), pursuit: Point::zeros() },
        };
        let mut knots = stretch.knots(curves);
        let last = knots.pop();
        knots.dedup_by(|next, kept| {
            let reach = FIRST_CHORD * self.window.size() - self.window.depth(kept.position()).min(0.0);
            (next.z[ANGLE] - kept.z[ANGLE]).abs() < 0.5 * ROUGH_TURN
                && (next.position() - kept.position()).norm() < reach
        });
        let nodes: Vec<_> = knots.iter().chain(&last).map(node).collect();
        let between = |a: f64, b: f64, f: f64| Ok(node(&stretch.at(curves, a + f * (b - a))));
        Ok(Curve { kind, points: points_of(&sample(&nodes, between, &self.window)?), ends, family: String::new() })
    }

    fn shifts(&self) -> Vec<Point> {
        self.barrier.motion.frame.shifts(&self.barrier.survey.domain.bounds, &self.window)
    }

    /// The parts of a stretch that are in the window.
    fn seen(&self, stretch: Stretch, kind: Kind, ends: [End; 2]) -> Result<Vec<Curve>, TraceError> {
        let bounds = Rect::around(stretch.knots(&self.barrier.survey.curves).iter().map(Knot::position));
        let shifts = self.barrier.motion.frame.shifts(&bounds, &self.window);
        let curves =
            shifts.into_iter().map(|shift| self.curve(stretch, shift, kind, ends)).collect::<Result<Vec<_>, _>>()?;
        Ok(curves.iter().flat_map(|curve| curve.within(&self.window)).collect())
    }

    fn unscaled(&self, line: &[Point]) -> Vec<Point> {
        line.iter().map(|&at| self.barrier.motion.frame.state(at)).collect()
    }

    fn region(&self, loops: &[Vec<Edge>]) -> Result<Vec<Vec<Point>>, TraceError> {
        let mut zone = Zone::default();
        for (shift, edges) in self.shifts().into_iter().flat_map(|shift| loops.iter().map(move |edges| (shift, edges)))
        {
            let sides = edges.iter().map(|edge| self.curve(edge.stretch, shift, Kind::Natural, [End::Seam; 2]));
            zone.loops.push(sides.collect::<Result<Vec<_>, _>>()?.iter().flat_map(side_along).collect());
        }
        Ok(zone.within(&self.window).loops.iter().map(|corners| self.unscaled(corners)).collect())
    }

    fn lines(&self, stretches: impl Iterator<Item = Stretch>) -> Result<Vec<Vec<Point>>, TraceError> {
        let curves = stretches
            .map(|stretch| self.seen(stretch, Kind::Natural, [End::Seam; 2]))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(curves.iter().flatten().map(|curve| self.unscaled(&curve.positions())).collect())
    }

    /// The parts of the target's boundary that P can force the state through.
    fn usable(&self, stretch: Stretch) -> Vec<Stretch> {
        let curves = &self.barrier.survey.curves;
        let pressure = |knot: Knot| {
            let local = self.barrier.motion.at(knot.position());
            local.value(knot.normal()) + ROUNDING * local.strength()
        };
        let signs: Vec<_> = stretch.knots(curves).into_iter().map(|knot| (knot.s, pressure(knot) < 0.0)).collect();
        let changes = signs.array_windows().filter(|[a, b]| a.1 != b.1);
        let cuts = changes.map(|[a, b]| root_between(|s| pressure(stretch.at(curves, s)), a.0, b.0));
        let cuts: Vec<f64> = [stretch.s[0]].into_iter().chain(cuts).chain([stretch.s[1]]).collect();
        let parts = cuts.array_windows().skip(usize::from(!signs[0].1)).step_by(2);
        parts.filter(|[from, to]| from != to).map(|&s| Stretch { s, ..stretch }).collect()
    }

    fn set(&self, zones: &Zones, ground: Ground) -> Result<Target, TraceError> {
        let loops = border::loops(&zones.cells, &self.barrier.survey.curves, |place| place.ground == ground);
        let edges = || loops.iter().flatten().filter(|edge| edge.grounds[1] != Ground::Outside);
        let faced = edges().filter(|edge| edge.grounds == [Ground::Target, Ground::Play]);
        Ok(Target {
            inside: self.region(&loops)?,
            outline: self.lines(edges().map(|edge| edge.stretch))?,
            usable: self.lines(faced.flat_map(|edge| self.usable(edge.stretch)))?,
        })
    }
}

impl CurveBarrier {
    pub(super) fn cut(&self, plane: &Plane, window: &Rect) -> Result<Section, TraceError> {
        let (frame, curves) = (&self.motion.frame, &self.survey.curves);
        let view = View { barrier: self, window: Rect { min: frame.point(window.min), max: frame.point(window.max) } };
        let (mut cut, mut avoid) = (Cut::default(), Target::default());
        for branch in &self.branches.all {
            for mut curve in view.seen(branch.stretch, curves[branch.stretch.curve].origin.kind(), branch.ends)? {
                for point in &mut curve.points {
                    point.position = frame.state(point.position).sup(&window.min).inf(&window.max);
                    point.normal = unit_or(point.normal.component_div(&frame.width), point.normal);
                }
                cut.curves.push(Curve { family: branch.family.clone(), ..curve });
            }
        }
        if let Some(zones) = &self.survey.zones {
            (cut.target, avoid) = (view.set(zones, Ground::Target)?, view.set(zones, Ground::Avoid)?);
            if matches!(self.outcome, Outcome::Closed | Outcome::Impregnable | Outcome::AllTarget) {
                let is_won = |place: &Trapezoid| place.ground == Ground::Play && zones.is_pursuers(place);
                cut.zone = Some(Zone { loops: view.region(&border::loops(&zones.cells, curves, is_won))? });
            }
        }
        Ok(Section { avoid, ..Section::new(plane, cut, Zone::area) })
    }
}
