//! The figure of a game as it was played.

use super::drawing::{Dash, Drawing, Pen};
use super::legend::Key;
use super::markup::number;
use super::page::{Marker, Page};
use super::panels::Panels;
use super::plot::Plot;
use super::scenery::{Scenery, heading};
use super::style::{BLUE, DOUBLE_COLUMN, RED, SINGLE_COLUMN};
use super::{FigureError, Style};
use crate::game::Planar;
use crate::geometry::{Point, Rect, circle, point};
use crate::play::{Moment, Record};
use crate::roots::evenly;

const PURSUER: Pen = Pen::solid(RED, 1.1).dashed(Dash::Long);
const EVADER: Pen = Pen::solid(BLUE, 1.2);
const EARLIER: Pen = Pen::solid(super::drawing::Rgb(176, 176, 176), 0.5);
const FRAMES: usize = 60;

pub struct Replay<'a> {
    scenery: Scenery<'a>,
    record: &'a Record,
    shown: &'a [Moment],
    style: &'a Style,
}

/// The indices of `intervals + 1` moments evenly spaced in time.
fn evenly_in_time(moments: &[Moment], intervals: usize) -> impl Iterator<Item = usize> {
    evenly(0.0, moments[moments.len() - 1].t, intervals).map(|t| moments.partition_point(|at| at.t < t))
}

/// Both paths with room for the capture disc, and the boundary.
fn window(game: &Planar, record: &Record, moments: &[Moment]) -> Rect {
    let discs = Rect::around(moments.iter().map(|at| at.pursuer)).grown(game.l);
    let all = Rect::around(moments.iter().map(|at| at.evader).chain([discs.min, discs.max]));
    let boundary = &game.boundary;
    let foot = moments[0].evader - boundary.depth(moments[0].evader) * boundary.inward(moments[0].evader);
    // All of a bounded L, unless it would dwarf the play.
    let whole = boundary.outline().map(|outline| outline.bounds).filter(|bounds| bounds.size() < 4.0 * all.size());
    let all = Rect::around([all.min, all.max, foot].into_iter().chain(whole.iter().flat_map(Rect::corners)));
    let widening = (point(all.height(), all.width()) * 0.15 - (all.max - all.min) * 0.5).sup(&Point::zeros());
    let mut window =
        Rect { min: all.min - widening, max: all.max + widening }.grown(0.06 * all.size().max(record.game.l));
    if boundary.outline().is_none() && moments[0].evader.y >= 0.0 {
        window.min.y = 0.0;
    }
    window
}

impl<'a> Replay<'a> {
    pub fn new(game: &'a Planar, record: &'a Record, style: &'a Style) -> Self {
        let shown = record.highlights();
        Self { scenery: Scenery::new(game, &window(game, record, shown)), record, shown, style }
    }

    pub fn draw(&self) -> Result<Drawing, FigureError> {
        self.up_to(self.shown.len() - 1, false)
    }

    pub fn frames(&self) -> Result<Vec<Drawing>, FigureError> {
        evenly_in_time(self.shown, FRAMES).map(|index| self.up_to(index, true)).collect()
    }

    fn up_to(&self, now: usize, animated: bool) -> Result<Drawing, FigureError> {
        let Self { scenery, record, shown, .. } = self;
        let wide = scenery.view.width() > 1.8 * scenery.view.height();
        let mut page = Page::new(self.style, if wide { DOUBLE_COLUMN } else { SINGLE_COLUMN }, &heading(scenery.game));
        let caption = if animated { format!("$t = {}$", number(shown[now].t, 3)) } else { String::new() };
        let panels = Panels { view: scenery.view, axis_titles: ["$x$", "$y$"], captions: vec![caption] };
        panels.draw(&mut page, |plot, _| self.paths(plot, now))?;

        let [pursuer, evader] = record.setup.strategies.map(|strategy| strategy.name());
        let mut legend =
            vec![(Key::Line(PURSUER), format!("pursuer, {pursuer}")), (Key::Line(EVADER), format!("evader, {evader}"))];
        legend.push((Key::Line(EARLIER), "at equal times".to_owned()));
        let mut note = format!("{} at $t = {}$", record.outcome(), number(record.last().t, 4));
        if shown.len() < record.moments.len() {
            note += &format!("; the paths are shown to $t = {}$", number(shown[shown.len() - 1].t, 3));
        }
        page.finish(
            &[legend, scenery.legend(true)].concat(),
            [note + "."].into_iter().chain(record.caveat().map(String::from)).chain(panels.distortion()),
        )
    }

    fn paths(&self, plot: &Plot, now: usize) {
        let Self { scenery, shown, .. } = self;
        let (past, first, last) = (&shown[..=now], shown[0], shown[now]);
        // Discs much closer together than their radius would only make a tangle.
        let snapshots = (shown[shown.len() - 1].t / self.record.game.l).clamp(2.0, 6.0) as usize;
        let earlier: Vec<Moment> =
            evenly_in_time(shown, snapshots).filter(|&index| index < now).map(|index| shown[index]).collect();
        plot.paint(&scenery.layers(Some(last.pursuer)));
        for at in &earlier {
            plot.lines(&[circle(at.pursuer, scenery.game.l, &plot.view), vec![at.pursuer, at.evader]], EARLIER);
        }

        plot.lines(&[past.iter().map(|at| at.pursuer).collect::<Vec<_>>()], PURSUER);
        plot.lines(&[past.iter().map(|at| at.evader).collect::<Vec<_>>()], EVADER);
        plot.named_marker(first.pursuer, Marker::Ring(RED), "$P$");
        plot.named_marker(first.evader, Marker::Ring(BLUE), "$E$");
        plot.marker(last.pursuer, Marker::Dot(RED));
        plot.marker(last.evader, Marker::Square(BLUE));
    }
}
