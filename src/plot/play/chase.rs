//! The two players' paths in the plane.

use super::{Replay, evenly_in_time};
use crate::model::style::{DOUBLE_COLUMN, SINGLE_COLUMN};
use crate::model::{Scenery, Target};
use crate::numerics::geometry::{Point, circle};
use crate::plot::canvas::FigureError;
use crate::plot::canvas::chart::Plot;
use crate::plot::canvas::drawing::{Dash, Drawing, Pen, Rgb};
use crate::plot::canvas::legend::Key;
use crate::plot::canvas::page::{Marker, Page};
use crate::plot::canvas::palette::{BLUE, RED};
use crate::plot::canvas::panels::Panels;
use crate::plot::names::heading;
use crate::solution::play::Chase;
use crate::text::markup::number;

const PURSUER: Pen = Pen::solid(RED, 1.1).dashed(Dash::Long);
const EVADER: Pen = Pen::solid(BLUE, 1.2);
const EARLIER: Pen = Pen::solid(Rgb(176, 176, 176), 0.5);

impl Replay<'_> {
    pub(super) fn chase(&self, chase: &Chase, now: usize, animated: bool) -> Result<Drawing, FigureError> {
        let (game, scenery) = (&*self.scenario.game, self.scenario.game.scenery(&chase.window));
        let wide = scenery.view.width() > 1.8 * scenery.view.height();
        let mut page =
            Page::new(&self.scenario.style, if wide { DOUBLE_COLUMN } else { SINGLE_COLUMN }, &heading(game));
        let caption = if animated { format!("$t = {}$", number(self.shown()[now].time, 3)) } else { String::new() };
        let panels =
            Panels { view: scenery.view, axis_titles: ["$x$", "$y$"].map(String::from), captions: vec![caption] };
        panels.draw(&mut page, |plot, _| self.paths(plot, chase, &scenery, now))?;

        let [pursuer, evader] = self.record.rules.strategies.map(|strategy| strategy.name());
        let mut legend =
            vec![(Key::Line(PURSUER), format!("pursuer, {pursuer}")), (Key::Line(EVADER), format!("evader, {evader}"))];
        legend.push((Key::Line(EARLIER), "at equal times".to_owned()));
        legend.extend(scenery.legend(Some(&Target::default())));
        page.finish(&legend, self.notes().into_iter().chain(panels.distortion()))
    }

    fn paths(&self, plot: &Plot, chase: &Chase, scenery: &Scenery, now: usize) {
        let (shown, past) = (self.shown(), &chase.positions[..=now]);
        let disc = |pursuer: Point| circle(pursuer, chase.radius, &scenery.view);
        // Discs much closer together than their radius would only make a tangle.
        let snapshots = (shown[shown.len() - 1].time / chase.played_radius).clamp(2.0, 6.0) as usize;
        plot.paint(&scenery.layers(Target::within(disc(past[now][0]))));
        for index in evenly_in_time(shown, snapshots).filter(|&index| index < now) {
            plot.lines(&[disc(past[index][0]), past[index].to_vec()], EARLIER);
        }
        for (player, pen) in [PURSUER, EVADER].into_iter().enumerate() {
            plot.lines(&[past.iter().map(|at| at[player]).collect::<Vec<_>>()], pen);
        }
        plot.named_marker(past[0][0], Marker::Ring(RED), "$P$");
        plot.named_marker(past[0][1], Marker::Ring(BLUE), "$E$");
        plot.marker(past[now][0], Marker::Dot(RED));
        plot.marker(past[now][1], Marker::Square(BLUE));
    }
}
