//! The path of a custom game's state, over a section.

use super::Replay;
use crate::figure::drawing::{Dash, Pen};
use crate::figure::legend::Key;
use crate::figure::markup::number;
use crate::figure::page::Marker;
use crate::figure::sections::{Sections, notes};
use crate::figure::style::INK;
use crate::figure::{Drawing, FigureError};
use crate::game::{Slice, Station};
use crate::geometry::{Point, Rect};
use crate::play::{Report, custom::Record};
use crate::scenario::Scenario;
use crate::solve::Solution;
use crate::spelling::rounded;
use crate::surface::natural::Natural;

const PATH: Pen = Pen::solid(INK, 0.9).dashed(Dash::Long);

pub struct Course<'a> {
    scenario: &'a Scenario,
    natural: &'a Natural,
    record: &'a Record,
}

impl<'a> Course<'a> {
    pub const fn new(scenario: &'a Scenario, natural: &'a Natural, record: &'a Record) -> Self {
        Self { scenario, natural, record }
    }
}

impl Replay for Course<'_> {
    fn report(&self) -> Report {
        self.record.report
    }

    fn times(&self) -> Vec<f64> {
        self.record.moments.iter().map(|at| at.t).collect()
    }

    /// With three states, a still shows the section of the start, and a frame that of its own moment.
    fn up_to(&self, now: usize, animated: bool) -> Result<Drawing, FigureError> {
        let (Scenario { game, sections, style, .. }, past) = (self.scenario, &self.record.moments[..=now]);
        let mut slice = sections.stations.iter().flatten().find_map(Station::slice).unwrap_or(Slice::WHOLE);
        let held = past[if animated { now } else { 0 }].state.get(slice.axis);
        slice.value = held.map_or(0.0, |&value| if animated { rounded(value, 3) } else { value });
        let (ranges, flat) =
            (self.natural.game.window(slice), |state: &[f64]| Point::from(slice.axes().map(|axis| state[axis])));
        let holds_all = |window: &Rect| self.record.moments.iter().all(|at| window.contains(flat(&at.state)));
        let window = sections.window.filter(holds_all).unwrap_or(ranges);
        let solution = Solution::of_slice(self.natural, slice, window).map_err(FigureError::encoding)?;

        let figure = Sections::new(game, &solution, style);
        let (mut page, mut panels) = (figure.page(1), figure.panels(&solution.sections));
        if animated {
            let time = format!("$t = {}$", number(past[now].t, 3));
            panels.captions[0] = held.map_or(time.clone(), |_| format!("{time}, {}", panels.captions[0]));
        }
        let points: Vec<Point> = past.iter().map(|at| flat(&at.state)).collect();
        panels.draw(&mut page, |plot, _| {
            figure.contents(plot, 0);
            // The line breaks where a periodic state wraps round.
            let is_joined = |a: &Point, b: &Point| (a - b).component_div(&(ranges.max - ranges.min)).amax() < 0.5;
            plot.lines(&points.chunk_by(is_joined).collect::<Vec<_>>(), PATH);
            plot.marker(points[0], Marker::Square(INK));
            plot.marker(points[now], Marker::Dot(INK));
        })?;
        let [pursuer, evader] = self.record.report.rules.strategies.map(|strategy| strategy.name());
        let own = [(Key::Line(PATH), "path"), (Key::Mark(Marker::Square(INK)), "start")]
            .map(|(key, name)| (key, name.to_owned()));
        let strategies = format!("The pursuer plays {pursuer}, and the evader {evader}.");
        let projected =
            held.filter(|_| !animated).map(|_| "The path is projected onto the section of its start.".to_owned());
        let remarks = [strategies].into_iter().chain(self.notes()).chain(projected).chain(notes(&solution));
        page.finish(&[&own[..], &figure.legend(&solution.sections)].concat(), remarks.chain(panels.distortion()))
    }
}
