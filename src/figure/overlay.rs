//! Several sections in one chart. What they share is drawn once, and the rest in each one's colour.

use super::drawing::{Dash, Pen};
use super::legend::{Entry, Key};
use super::page::Marker;
use super::plot::Plot;
use super::scenery::Scenery;
use super::style::{GREY, INK};
use crate::game::Planar;
use crate::geometry::{Rect, circle};
use crate::solve::Section;

const THIN: f64 = 0.5;

pub struct Trace<'a> {
    pub game: &'a Planar,
    pub section: &'a Section,
    pub pen: Pen,
}

fn share_pursuer(traces: &[Trace]) -> bool {
    traces.iter().all(|trace| trace.section.pursuer == traces[0].section.pursuer)
}

fn share_disc(traces: &[Trace]) -> bool {
    share_pursuer(traces) && traces.iter().all(|trace| trace.game.l == traces[0].game.l)
}

fn share_boundary(traces: &[Trace]) -> bool {
    let bounds = |trace: &Trace| trace.game.boundary.outline().map(|outline| outline.bounds);
    traces.iter().all(|trace| bounds(trace) == bounds(&traces[0]))
}

pub fn draw(plot: &Plot, window: &Rect, traces: &[Trace]) {
    let Some(first) = traces.first() else { return };
    let shared_disc = share_disc(traces);
    let (scenery, pursuer) = (Scenery::new(first.game, window), shared_disc.then_some(first.section.pursuer));
    let shared_boundary = share_boundary(traces);
    plot.paint(&if shared_boundary { scenery.layers(pursuer) } else { scenery.disc(pursuer) });
    for Trace { game, section, pen } in traces {
        if !shared_boundary {
            plot.lines(&[Scenery::new(game, window).boundary], Pen::solid(pen.colour, THIN).dashed(Dash::Dots));
        }
        if !shared_disc {
            plot.lines(&[circle(section.pursuer, game.l, &plot.view)], Pen::solid(pen.colour, THIN));
        }
        plot.lines(&section.curves.iter().map(|curve| curve.positions()).collect::<Vec<_>>(), *pen);
    }
    if share_pursuer(traces) {
        plot.named_marker(first.section.pursuer, Marker::Dot(INK), "$P$");
    } else {
        traces.iter().for_each(|trace| plot.marker(trace.section.pursuer, Marker::Dot(trace.pen.colour)));
    }
}

pub fn legend(window: &Rect, traces: &[Trace]) -> Vec<Entry> {
    let Some(first) = traces.first() else { return Vec::new() };
    let mut entries = Vec::new();
    entries.extend((!share_pursuer(traces)).then(|| (Key::Mark(Marker::Dot(GREY)), "pursuer".to_owned())));
    if !share_disc(traces) && traces.iter().any(|trace| trace.game.l > 0.0) {
        entries.push((Key::Line(Pen::solid(GREY, THIN)), "capture circle".to_owned()));
    }
    entries.extend(Scenery::new(first.game, window).legend(share_disc(traces)));
    if let Some((key, _)) = entries.last_mut().filter(|_| !share_boundary(traces)) {
        *key = Key::Line(Pen::solid(GREY, THIN).dashed(Dash::Dots));
    }
    entries
}
