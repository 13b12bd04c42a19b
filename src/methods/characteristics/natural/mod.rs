//! The natural barrier of a custom game: the paths that leave the boundary of the usable part, and their offspring.
//!
//! `seeds` finds where paths start, `weave` traces and trims them, `audit` decides whether they close, and `slice`
//! and `side` answer questions about the result. All of them work in the game's `Frame`; this module converts.

mod audit;
mod block;
mod contour;
mod crease;
mod defect;
mod family;
mod listing;
mod mesh;
mod path;
mod region;
mod rib;
mod seeds;
mod shape;
mod side;
mod slice;
mod weave;

pub use defect::{Cause, Defect};
pub use side::SignedDistance;

use super::plane::Slice;
use super::system::System;
use crate::model::custom::Custom;
use crate::model::{Game, Plane};
use crate::model::{Player, Target};
use crate::numerics::geometry::{Point, Point3, Rect, unit_or};
use crate::progress::{Cancelled, Observer};
use crate::solution::{Curve, Cut, End, Zone};
use path::{Finish, Limits};
use seeds::{Seeds, touch_points};
use std::sync::Arc;
use weave::Web;

/// The ranges are only a window. Seeds are sought this many of their widths beyond them, since paths may come in.
const REACH: f64 = 1.0;
/// In crossings of the ranges at a typical speed.
const DEFAULT_HORIZON: f64 = 60.0;

/// What the pieces amount to.
#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// They separate the two zones. `unbounded` if they run out of the ranges for good.
    Closed {
        unbounded: bool,
    },
    /// They enclose nothing. One of them turns back at this place.
    Open(Point3),
    Incomplete(Defect),
    /// The target's boundary is usable wherever it was seen, so no path starts.
    AllUsable,
    /// No path starts, and some of the target's boundary is not usable or not seen.
    NoSeeds,
    /// The target is bounded and nowhere usable.
    Impregnable,
    AllTarget,
    NoTarget,
}

pub struct Natural {
    pub game: Custom,
    pub outcome: Outcome,
    web: Web,
}

/// The outcome when the usable part has no boundary.
fn without_seeds(system: &System, touched: &[Point3]) -> Outcome {
    let usable = touched.iter().filter(|&&point| system.usability(point).0 < 0.0).count();
    let is_seen_whole = touched.iter().all(|&point| system.frame.excess(point) < 0.5 * REACH);
    match touched.len() {
        0 if system.level(Point3::zeros()) <= 0.0 => Outcome::AllTarget,
        0 => Outcome::NoTarget,
        all if usable == all => Outcome::AllUsable,
        _ if usable == 0 && is_seen_whole => Outcome::Impregnable,
        _ => Outcome::NoSeeds,
    }
}

fn judge(web: &Web, touched: &[Point3], mut defects: Vec<Defect>) -> Outcome {
    let finishes = || web.sheets.iter().flatten().map(rib::Rib::finish);
    let frame = web.system.frame;
    defects.sort_by_key(|defect| (defect.cause, !frame.contains(defect.place)));
    let runs_out = |rib: &rib::Rib| {
        frame.excess(rib.spots[0].position) > 0.99 * REACH
            || (rib.crease.is_none() && frame.excess(rib.end().position) > -1e-6)
    };
    let only_folds = defects.iter().all(|defect| defect.cause == Cause::Fold);
    match defects.first() {
        Some(_) if only_folds && finishes().all(|finish| !matches!(finish, None | Some(Finish::Target))) => {
            Outcome::Open(
                defects[(defects.iter().filter(|defect| frame.contains(defect.place)).count().max(1) - 1) / 2].place,
            )
        }
        Some(&first) => Outcome::Incomplete(first),
        None => {
            let unbounded = web.sheets.iter().flatten().any(runs_out);
            let blocked = || Some((Cause::Blocked, unbounded.then(|| web.blocked(touched))??));
            let fault = web.unseparated().map(|place| (Cause::Unseparated, place)).or_else(blocked);
            fault.map_or(Outcome::Closed { unbounded }, |(cause, place)| {
                Outcome::Incomplete(Defect { cause, place, lineage: None })
            })
        }
    }
}

impl Natural {
    /// `tolerance` is for one step, and `horizon` is in the game's unit of time.
    pub fn trace(
        game: &Custom,
        tolerance: f64,
        horizon: Option<f64>,
        observer: &dyn Observer,
    ) -> Result<Self, Cancelled> {
        let system = Arc::new(System::new(game));
        let duration = horizon.map_or(DEFAULT_HORIZON, |horizon| horizon / system.time);
        // The guards' slack needs steps at least this accurate.
        let limits = Limits { duration, reach: 1.1 * REACH, tolerance: tolerance.min(1e-13) };
        let touched = touch_points(&system, REACH);
        let mut seeds = Seeds::find(&system, &touched, REACH);
        seeds.defects.retain(|defect| defect.lineage.is_some() || system.frame.contains(defect.place));
        let mut web = Web::weave(&system, &seeds, limits, observer, |_| true)?;
        let mut defects = web.audit();

        // Outside the ranges the equations may mean nothing, so what is faulty and wholly out there is left out.
        let is_seen = |lineage: usize| {
            web.shows(lineage)
                || defects.iter().any(|defect| defect.lineage == Some(lineage) && system.frame.contains(defect.place))
        };
        let mut unseen: Vec<usize> = defects.iter().filter_map(|defect| defect.lineage).collect();
        unseen.sort_unstable();
        unseen.dedup();
        unseen.retain(|&lineage| !is_seen(lineage));
        if !unseen.is_empty() && seeds.stretches.iter().any(|stretch| is_seen(stretch.lineage)) {
            web = Web::weave(&system, &seeds, limits, observer, |lineage| !unseen.contains(&lineage))?;
            defects = web.audit();
        }
        let is_bare = web.sheets.is_empty() && defects.is_empty();
        let outcome = if is_bare { without_seeds(&system, &touched) } else { judge(&web, &touched, defects) };
        let mut natural = Self { game: game.clone(), outcome, web };
        // With two states the one section is the whole answer, so if its zones do not close, nothing does.
        if system.frame.is_flat()
            && matches!(outcome, Outcome::Closed { .. })
            && let (_, Some(defect)) = natural.cut(Slice::WHOLE, &game.window(&Plane::whole()))
        {
            natural.outcome = Outcome::Incomplete(Defect { cause: Cause::Unseparated, ..defect });
        }
        Ok(natural)
    }

    pub fn system(&self) -> &System {
        &self.web.system
    }

    pub fn has_pieces(&self) -> bool {
        !self.web.sheets.is_empty()
    }

    /// A place in the frame, in words.
    pub fn spell(&self, place: Point3) -> String {
        let frame = &self.system().frame;
        self.game.spell(&frame.state(frame.wrapped(place)))
    }

    /// The barrier as seen from a point of the frame, exactly if it is near.
    pub fn signed_distance(&self, point: Point3) -> Option<SignedDistance> {
        self.web.signed_distance(point)
    }

    /// The same, quickly and roughly.
    pub fn approximate_distance(&self, point: Point3) -> Option<SignedDistance> {
        self.web.approximate_distance(point)
    }

    /// Who wins from a point of the frame that is outside the target, if that is known.
    pub fn winner(&self, distance: impl FnOnce() -> Option<SignedDistance>) -> Option<Player> {
        match self.outcome {
            Outcome::Closed { .. } => Some(if distance()?.margin < 0.0 { Player::Pursuer } else { Player::Evader }),
            Outcome::Impregnable => Some(Player::Evader),
            _ => None,
        }
    }

    /// A section in the user's units, and what is wrong with it.
    pub fn cut(&self, slice: Slice, window: &Rect) -> (Cut, Option<Defect>) {
        let (system, frame) = (&self.web.system, &self.web.system.frame);
        let scaled = |p: Point| frame.point(slice.lift(p).as_slice());
        let plane = Slice { value: frame.wrapped(scaled(window.min))[slice.axis], ..slice };
        let view = Rect { min: slice.flatten(scaled(window.min)), max: slice.flatten(scaled(window.max)) };
        let (curves, lost) = self.web.cut(plane, &view);
        let mut defect = lost.map(|place| Defect { cause: Cause::Unresolved, place, lineage: None });

        let outline = region::target_outline(system, plane, &view);
        let tips = curves.iter().flat_map(|curve| curve.tips().into_iter().zip(curve.ends));
        let tips: Vec<Point> = tips.filter(|(_, end)| *end == End::Capture).map(|(tip, _)| tip).collect();
        let [usable, unusable] = region::arcs(system, plane, &outline, &tips);
        let in_target = |p: Point| system.level(plane.lift(p)) <= 0.0 || system.clearance(plane.lift(p)).0 < 1e-9;
        let is_won =
            |p: Point| !in_target(p) && self.winner(|| self.signed_distance(plane.lift(p))) == Some(Player::Pursuer);
        let zone = match self.outcome {
            Outcome::Closed { .. } if lost.is_none() => {
                let borders_zone = |arc: &&Curve| {
                    let [a, b] = [0, 1].map(|step| arc.points[arc.points.len() / 2 - 1 + step]);
                    self.web.landings().next().is_some() && is_won(a.position.lerp(&b.position, 0.5) + 1e-3 * a.normal)
                };
                let arcs = usable.iter().chain(unusable.iter().filter(borders_zone));
                let border: Vec<Curve> = arcs.map(Curve::reversed).chain(curves.iter().cloned()).collect();
                let loops = region::loops(&view, &border, is_won);
                let gap = |&place: &Point| Defect { cause: Cause::Unresolved, place: plane.lift(place), lineage: None };
                defect = loops.as_ref().err().map(gap);
                loops.ok()
            }
            Outcome::Impregnable | Outcome::AllTarget => Some(Vec::new()),
            _ => None,
        };

        let unscaled = |p: &Point| slice.flatten(frame.unscaled(plane.lift(*p))).sup(&window.min).inf(&window.max);
        let all_unscaled =
            |lines: Vec<Vec<Point>>| lines.iter().map(|line| line.iter().map(unscaled).collect()).collect();
        let positions = |curves: &[Curve]| all_unscaled(curves.iter().map(Curve::positions).collect());
        let inside = all_unscaled(region::loops(&view, &outline, in_target).unwrap_or_default());
        let target = Target { inside, outline: positions(&outline), usable: positions(&usable) };
        let mut curves = curves;
        for point in curves.iter_mut().flat_map(|curve| &mut curve.points) {
            point.position = unscaled(&point.position);
            point.normal = unit_or(point.normal.component_div(&slice.flatten(frame.width)), point.normal);
        }
        let zone = zone.map(|loops| Zone { loops: all_unscaled(loops) });
        (Cut { curves, zone, target, paths: Vec::new() }, defect)
    }

    /// Relative to the ranges: how far paths move when traced less finely, and what rounding does to the states.
    pub fn drift(&self) -> f64 {
        let (web, frame) = (&self.web, &self.system().frame);
        let of_sheet = |(ribs, family): (&Vec<rib::Rib>, &family::Family)| {
            let rib = ribs.get(ribs.len() / 2)?;
            let last = rib.kept().filter(|spot| frame.contains(spot.position)).last()?;
            let limits = Limits { duration: last.tau, tolerance: 10.0 * web.limits.tolerance, ..web.limits };
            Some((family.path_within(rib.s(), limits)?.spot(last.tau).position - last.position).norm())
        };
        let rounding = 8.0 * f64::EPSILON * (1.0 + frame.centre.component_div(&frame.width).amax());
        web.sheets.iter().zip(&web.trimmer.families).filter_map(of_sheet).fold(rounding, f64::max)
    }
}
