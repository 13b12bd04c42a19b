//! The two players' paths in the plane.

use super::{Replay, evenly_in_time};
use crate::figure::drawing::{Dash, Drawing, Pen, Rgb};
use crate::figure::legend::Key;
use crate::figure::markup::number;
use crate::figure::page::{Marker, Page};
use crate::figure::panels::Panels;
use crate::figure::plot::Plot;
use crate::figure::style::{BLUE, DOUBLE_COLUMN, RED, SINGLE_COLUMN};
use crate::figure::{FigureError, Style};
use crate::figure::{names::heading, scenery::Scenery};
use crate::game::Planar;
use crate::geometry::{Point, Rect, point};
use crate::play::{Report, planar::Moment, planar::Record};
use crate::scenario::Scenario;

const PURSUER: Pen = Pen::solid(RED, 1.1).dashed(Dash::Long);
const EVADER: Pen = Pen::solid(BLUE, 1.2);
const EARLIER: Pen = Pen::solid(Rgb(176, 176, 176), 0.5);

pub struct Chase<'a> {
    scenery: Scenery<'a>,
    record: &'a Record,
    shown: &'a [Moment],
    style: &'a Style,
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

impl<'a> Chase<'a> {
    pub fn new(scenario: &'a Scenario, game: &Planar, record: &'a Record) -> Self {
        let shown = record.highlights();
        Self {
            scenery: Scenery::new(&scenario.game, &window(game, record, shown)),
            record,
            shown,
            style: &scenario.style,
        }
    }
}

impl Replay for Chase<'_> {
    fn report(&self) -> Report {
        self.record.report()
    }

    fn times(&self) -> Vec<f64> {
        self.shown.iter().map(|at| at.t).collect()
    }

    fn up_to(&self, now: usize, animated: bool) -> Result<Drawing, FigureError> {
        let Self { scenery, record, shown, .. } = self;
        let wide = scenery.view.width() > 1.8 * scenery.view.height();
        let mut page = Page::new(self.style, if wide { DOUBLE_COLUMN } else { SINGLE_COLUMN }, &heading(scenery.game));
        let caption = if animated { format!("$t = {}$", number(shown[now].t, 3)) } else { String::new() };
        let panels =
            Panels { view: scenery.view, axis_titles: ["$x$", "$y$"].map(String::from), captions: vec![caption] };
        panels.draw(&mut page, |plot, _| self.paths(plot, now))?;

        let [pursuer, evader] = record.setup.rules.strategies.map(|strategy| strategy.name());
        let mut legend =
            vec![(Key::Line(PURSUER), format!("pursuer, {pursuer}")), (Key::Line(EVADER), format!("evader, {evader}"))];
        legend.push((Key::Line(EARLIER), "at equal times".to_owned()));
        legend.extend(scenery.legend(Some(&scenery.disc(shown[now].pursuer))));
        page.finish(&legend, self.notes().into_iter().chain(panels.distortion()))
    }
}

impl Chase<'_> {
    fn paths(&self, plot: &Plot, now: usize) {
        let Self { scenery, shown, .. } = self;
        let (past, first, last) = (&shown[..=now], shown[0], shown[now]);
        // Discs much closer together than their radius would only make a tangle.
        let snapshots = (shown[shown.len() - 1].t / self.record.game.l).clamp(2.0, 6.0) as usize;
        let earlier: Vec<Moment> =
            evenly_in_time(&self.times(), snapshots).filter(|&index| index < now).map(|index| shown[index]).collect();
        plot.paint(&scenery.layers(scenery.disc(last.pursuer)));
        for at in &earlier {
            plot.lines(&[scenery.disc(at.pursuer).outline.concat(), vec![at.pursuer, at.evader]], EARLIER);
        }

        plot.lines(&[past.iter().map(|at| at.pursuer).collect::<Vec<_>>()], PURSUER);
        plot.lines(&[past.iter().map(|at| at.evader).collect::<Vec<_>>()], EVADER);
        plot.named_marker(first.pursuer, Marker::Ring(RED), "$P$");
        plot.named_marker(first.evader, Marker::Ring(BLUE), "$E$");
        plot.marker(last.pursuer, Marker::Dot(RED));
        plot.marker(last.evader, Marker::Square(BLUE));
    }
}
