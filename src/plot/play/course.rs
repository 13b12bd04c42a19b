//! The path of a custom game's state, over a section.

use super::Replay;
use crate::model::{Plane, Scenario, View};
use crate::numerics::geometry::{Point, Rect};
use crate::plot::canvas::drawing::{Dash, Pen};
use crate::plot::canvas::legend::Key;
use crate::plot::canvas::page::Marker;
use crate::plot::canvas::palette::INK;
use crate::plot::canvas::{Drawing, FigureError};
use crate::plot::sections::{Sections, notes};
use crate::solution::USELESS;
use crate::study::solver::cut;
use crate::text::markup::number;
use crate::text::spelling::rounded;

const PATH: Pen = Pen::solid(INK, 0.9).dashed(Dash::Long);

impl Replay<'_> {
    /// If the section holds any state, a still shows that of the start, and a frame that of its own moment.
    pub(super) fn course(&self, now: usize, animated: bool) -> Result<Drawing, FigureError> {
        let (Scenario { game, sections, style, .. }, past) = (self.scenario, &self.record.moments[..=now]);
        let state = match animated {
            true => past[now].state.iter().map(|&value| rounded(value, 3)).collect(),
            false => past[0].state.clone(),
        };
        let plane = sections.planes.iter().flatten().next().map_or_else(Plane::whole, |plane| plane.through(&state));
        let (held, whole) = (plane.held().next(), self.record.moments.iter().map(|at| plane.project(&at.state)));
        let ranges = game.ranges(&plane).unwrap_or_else(|| Rect::around(whole.clone()));
        let window = sections.window.filter(|window| whole.clone().all(|at| window.contains(at))).unwrap_or(ranges);
        let solution = cut(self.barrier, &View { planes: vec![plane.clone()], window }, USELESS)?;

        let figure = Sections::new(&**game, &solution, style);
        let (mut page, mut panels) = (figure.page(1), figure.panels(&solution.sections));
        if animated {
            let time = format!("$t = {}$", number(past[now].time, 3));
            panels.captions[0] = held.map_or(time.clone(), |_| format!("{time}, {}", panels.captions[0]));
        }
        let points: Vec<Point> = past.iter().map(|at| plane.project(&at.state)).collect();
        panels.draw(&mut page, |plot, _| {
            figure.contents(plot, 0);
            // The line breaks where a periodic state wraps round.
            let is_joined = |a: &Point, b: &Point| (a - b).component_div(&(ranges.max - ranges.min)).amax() < 0.5;
            plot.lines(&points.chunk_by(is_joined).collect::<Vec<_>>(), PATH);
            plot.marker(points[0], Marker::Square(INK));
            plot.marker(points[now], Marker::Dot(INK));
        })?;
        let [pursuer, evader] = self.record.rules.strategies.map(|strategy| strategy.name());
        let own = [(Key::Line(PATH), "path"), (Key::Mark(Marker::Square(INK)), "start")]
            .map(|(key, name)| (key, name.to_owned()));
        let strategies = format!("The pursuer plays {pursuer}, and the evader {evader}.");
        let projected =
            held.filter(|_| !animated).map(|_| "The path is projected onto the section of its start.".to_owned());
        let remarks = [strategies].into_iter().chain(self.notes()).chain(projected).chain(notes(&solution));
        page.finish(&[&own[..], &figure.legend(&solution.sections)].concat(), remarks.chain(panels.distortion()))
    }
}
