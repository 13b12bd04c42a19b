//! The figures of a sweep.

mod map;
mod measures;
mod overlaid;

use super::canvas::page::Page;
use super::canvas::{Drawing, FigureError};
use super::names::{equation, heading_without};
use super::sections::Sections;
use crate::model::style::Style;
use crate::solution::{SolveError, Verdict};
use crate::study::sweep::{Case, Row, Sweep, grid_label};

const MAX_FRAMES: usize = 80;

pub struct Figures<'a> {
    pub sweep: &'a Sweep<'a>,
    pub rows: &'a [Row],
    /// Any solved case, for what all have in common.
    pub sample: &'a Case,
}

impl Figures<'_> {
    /// Each with its file stem.
    pub fn draw(&self) -> Result<Vec<(String, Drawing)>, FigureError> {
        Ok(match &self.sweep.cases.variations[..] {
            [x, y] => vec![("sweep".to_owned(), self.map(x, y)?)],
            _ => vec![("sweep".to_owned(), self.measures()?), ("sweep-sections".to_owned(), self.overlaid()?)],
        })
    }

    /// The sections of one case after another.
    pub fn frames(&self) -> Result<Vec<Drawing>, FigureError> {
        let frame = |case: &Case| {
            let Case { scenario, solution, values } = case;
            let start = scenario
                .style
                .title
                .clone()
                .unwrap_or_else(|| heading_without(&*scenario.game, &self.sweep.cases.keys()));
            let equations = self
                .sweep
                .cases
                .keys()
                .into_iter()
                .zip(values)
                .map(|(key, value)| equation(key, crate::text::spelling::rounded(*value, 5)));
            let parts: Vec<_> = [start].into_iter().chain(equations).filter(|part| !part.is_empty()).collect();
            let style = Style { title: Some(parts.join(", ")), ..scenario.style.clone() };
            Sections::new(&*scenario.game, solution, &style).in_panels(0..solution.sections.len())
        };
        self.sweep.selection(self.rows, MAX_FRAMES, |_| true).map_err(SolveError::from)?.iter().map(frame).collect()
    }

    fn page(&self, width_mm: f64) -> Page {
        let (scenario, mut varied) = (&self.sample.scenario, self.sweep.cases.keys());
        varied.extend(self.sweep.dependent.iter().map(String::as_str));
        Page::new(&scenario.style, width_mm, &heading_without(&*scenario.game, &varied))
    }

    /// What the reader must know about cases that the figure cannot vouch for.
    fn caveats(&self) -> Vec<String> {
        let count = |test: &dyn Fn(&Row) -> bool| self.rows.iter().filter(|row| test(row)).count();
        let troubles = [
            (count(&|row| row.is_err()), "failed"),
            (
                count(&|row| row.as_ref().is_ok_and(|measures| measures.verdict == Verdict::Incomplete)),
                "came out incomplete",
            ),
            (count(&|row| row.as_ref().is_ok_and(|measures| measures.verdict == Verdict::Open)), "came out open"),
            (count(&|row| row.as_ref().is_ok_and(|measures| measures.warning.is_some())), "missed the tolerance"),
        ];
        let present = troubles.into_iter().filter(|(count, _)| *count > 0);
        grid_label(self.rows)
            .into_iter()
            .chain(present.map(|(count, what)| format!("Of the {} cases, {count} {what}.", self.rows.len())))
            .collect()
    }
}

/// The least and the greatest value, moved apart if they are too close to scale an axis.
fn extent(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let [low, high] =
        values.into_iter().fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)]);
    match high - low {
        _ if low > high || (low == 0.0 && high == 0.0) => [0.0, 1.0],
        span if span > 1e-9 * high.abs() => [low, high],
        _ => [low - 0.1 * low.abs(), high + 0.1 * high.abs()],
    }
}
