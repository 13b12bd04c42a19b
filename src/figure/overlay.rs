//! Several sections in one chart. What they share is drawn once, and the rest in each one's colour.

use super::drawing::{Dash, Pen};
use super::legend::{Entry, Key};
use super::page::Marker;
use super::plot::Plot;
use super::scenery::{Scenery, paint};
use super::style::{GREY, INK};
use crate::game::Game;
use crate::geometry::{Point, Rect, distance_to_segment};
use crate::solve::Section;
use crate::surface::Target;

const THIN: f64 = 0.5;

pub struct Trace<'a> {
    pub game: &'a Game,
    pub section: &'a Section,
    pub pen: Pen,
}

fn share_pursuer(traces: &[Trace]) -> bool {
    traces.iter().all(|trace| trace.section.station.pursuer() == traces[0].section.station.pursuer())
}

/// The capture disc or the target, if it is the same in all. Its usable part seldom is, and is left out.
fn shared_target(window: &Rect, traces: &[Trace]) -> Option<Target> {
    let mut targets = traces.iter().map(|trace| Scenery::new(trace.game, window).target(trace.section));
    let first = targets.next()?;
    let follows = |a: &Target, b: &Target| {
        let is_near = |p: &Point| {
            b.outline
                .iter()
                .flat_map(|line| line.windows(2))
                .any(|side| distance_to_segment(*p, side[0], side[1]) <= 3e-4 * window.size())
        };
        a.outline.iter().flatten().step_by(7).all(is_near)
    };
    (share_pursuer(traces) && targets.all(|other| follows(&first, &other) && follows(&other, &first)))
        .then(|| Target { usable: Vec::new(), ..first })
}

fn share_boundary(traces: &[Trace]) -> bool {
    let bounds = |trace: &Trace| trace.game.planar()?.boundary.outline().map(|outline| outline.bounds);
    traces.iter().all(|trace| bounds(trace) == bounds(&traces[0]))
}

pub fn draw(plot: &Plot, window: &Rect, traces: &[Trace]) {
    let Some(first) = traces.first() else { return };
    let (target, shared_boundary) = (shared_target(window, traces), share_boundary(traces));
    let common = target.clone().unwrap_or_default();
    plot.paint(&if shared_boundary { Scenery::new(first.game, window).layers(common) } else { paint(common) });
    for Trace { game, section, pen } in traces {
        let scenery = Scenery::new(game, window);
        if !shared_boundary {
            plot.lines(&[&scenery.boundary], Pen::solid(pen.colour, THIN).dashed(Dash::Dots));
        }
        if target.is_none() {
            plot.lines(&scenery.target(section).outline, Pen::solid(pen.colour, THIN));
        }
        plot.lines(&section.curves.iter().map(|curve| curve.positions()).collect::<Vec<_>>(), *pen);
    }
    for (pursuer, pen) in traces.iter().filter_map(|trace| Some((trace.section.station.pursuer()?, trace.pen))) {
        if share_pursuer(traces) {
            return plot.named_marker(pursuer, Marker::Dot(INK), "$P$");
        }
        plot.marker(pursuer, Marker::Dot(pen.colour));
    }
}

pub fn legend(window: &Rect, traces: &[Trace]) -> Vec<Entry> {
    let Some(first) = traces.first() else { return Vec::new() };
    let (mut entries, target) = (Vec::new(), shared_target(window, traces));
    entries.extend((!share_pursuer(traces)).then(|| (Key::Mark(Marker::Dot(GREY)), "pursuer".to_owned())));
    if target.is_none() && traces.iter().any(|trace| trace.game.planar().is_none_or(|game| game.l > 0.0)) {
        let name = if first.game.planar().is_some() { "capture circle" } else { "target" };
        entries.push((Key::Line(Pen::solid(GREY, THIN)), name.to_owned()));
    }
    entries.extend(Scenery::new(first.game, window).legend(target.as_ref()));
    if let Some((key, _)) = entries.last_mut().filter(|_| !share_boundary(traces)) {
        *key = Key::Line(Pen::solid(GREY, THIN).dashed(Dash::Dots));
    }
    entries
}
