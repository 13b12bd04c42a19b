//! The cases' sections laid over each other.

use super::{Figures, extent};
use crate::numerics::geometry::Rect;
use crate::numerics::roots::evenly;
use crate::plot::canvas::axis::Axis;
use crate::plot::canvas::chart::{Labelled, room_below};
use crate::plot::canvas::drawing::Pen;
use crate::plot::canvas::legend::{Entry, Key};
use crate::plot::canvas::page::Page;
use crate::plot::canvas::palette::{column_for, ramp, series};
use crate::plot::canvas::{Drawing, FigureError};
use crate::plot::names::{equation, key_title};
use crate::plot::overlay::{self, Trace};
use crate::plot::scenery::target_in;
use crate::plot::sections::Sections;
use crate::solution::SolveError;

/// More curves than this would merge into a blot.
const MAX_SHOWN: usize = 12;
/// More cases than this get a colour bar in place of a legend.
const MAX_NAMED: usize = 6;

impl Figures<'_> {
    pub(super) fn overlaid(&self) -> Result<Drawing, FigureError> {
        let (key, sample) = (&self.sweep.cases.variations[0].key, self.sample);
        let mut cases =
            self.sweep.selection(self.rows, MAX_SHOWN, |measures| measures.has_curves).map_err(SolveError::from)?;
        cases.sort_by(|a, b| a.values[0].total_cmp(&b.values[0]));
        let [low, high] = extent(cases.iter().map(|case| case.values[0]));
        let named = cases.len() <= MAX_NAMED;
        let pen = |index: usize| match named {
            true => series(index, cases.len()),
            false => Pen::solid(ramp((cases[index].values[0] - low) / (high - low)), 0.9),
        };
        let traces = |panel: usize| -> Vec<Trace> {
            let trace = |index: usize| {
                Some(Trace {
                    game: &*cases[index].scenario.game,
                    section: cases[index].solution.sections.get(panel)?,
                    pen: pen(index),
                })
            };
            (0..cases.len()).filter_map(trace).collect()
        };

        let figure = Sections::new(&*sample.scenario.game, &sample.solution, &sample.scenario.style);
        let (mut page, mut panels) =
            (self.page(column_for(sample.solution.sections.len())), figure.panels(&sample.solution.sections));
        if self.moves_sections() {
            panels.captions.fill(String::new());
        }
        panels.draw(&mut page, |plot, panel| match &traces(panel)[..] {
            [] => plot.paint(&figure.scenery.layers(target_in(
                figure.game,
                &sample.solution.sections[panel],
                &figure.scenery.view,
            ))),
            traces => overlay::draw(plot, &sample.solution.window, traces),
        })?;
        let mut legend: Vec<Entry> = Vec::new();
        if named {
            let short = |value: f64| crate::text::spelling::rounded(value, 6);
            legend.extend(
                cases
                    .iter()
                    .enumerate()
                    .map(|(index, case)| (Key::Line(pen(index)), equation(key, short(case.values[0])))),
            );
        } else if page.style.legend {
            colour_bar(&mut page, &key_title(key), [low, high]);
        }
        legend.extend(overlay::legend(&sample.solution.window, &traces(0)));
        let with_curves = self.rows.iter().flatten().filter(|measures| measures.has_curves).count();
        let coverage = (cases.len() < self.rows.len()).then(|| match with_curves {
            count if count == self.rows.len() => format!("{} of the {count} cases are shown.", cases.len()),
            count if count == cases.len() => {
                format!("These sections cut a barrier in {count} of the {} cases.", self.rows.len())
            }
            count => format!(
                "These sections cut a barrier in {count} of the {} cases; {} are shown.",
                self.rows.len(),
                cases.len()
            ),
        });
        page.finish(&legend, coverage.into_iter().chain(self.caveats()).chain(panels.distortion()))
    }
}

fn colour_bar(page: &mut Page, title: &str, [low, high]: [f64; 2]) {
    const BANDS: usize = 96;
    let (half, top) = ((0.36 * page.width).min(12.0 * page.em), page.cursor + 0.4 * page.em);
    let frame = Rect::new(0.5 * page.width - half, 0.5 * page.width + half, top, top + 0.8 * page.em);
    let x = Axis::fitted(page, title, [low, high], frame.width(), 1.0);
    let y = Axis { from: 0.0, to: 1.0, title: String::new(), ticks: Vec::new() };
    page.plot(frame, &x, &y, Labelled { x: true, y: false }, |plot| {
        // Each band runs to the end and is painted over by the next, which leaves no seams.
        for fraction in evenly(0.0, 1.0, BANDS).take(BANDS) {
            let band = Rect::new(low + fraction * (high - low), high, 0.0, 1.0);
            plot.fill(&[band.corners()], ramp(fraction + 0.5 / BANDS as f64));
        }
    });
    page.cursor = frame.max.y + room_below(page);
}
