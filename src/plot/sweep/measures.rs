//! The landmarks and the areas against the varied key.

use super::{Figures, extent};
use crate::numerics::geometry::{Point, Rect, point};
use crate::plot::canvas::axis::Axis;
use crate::plot::canvas::chart::{Labelled, room_below, room_left};
use crate::plot::canvas::legend::{Entry, Key};
use crate::plot::canvas::page::{MARGIN, Marker, Page};
use crate::plot::canvas::palette::{column_for, series};
use crate::plot::canvas::panels::lettered;
use crate::plot::canvas::{Drawing, FigureError};
use crate::plot::names::key_title;
use crate::study::sweep::{Measures, landmark_names};
use plotters::style::text_anchor::{HPos, VPos};

/// With no more cases than this, each is marked.
const FEW: usize = 25;

/// A name, and the stretches over which the value exists.
type Series = (String, Vec<Vec<Point>>);

struct Chart {
    caption: String,
    y_title: &'static str,
    series: Vec<Series>,
}

impl Figures<'_> {
    fn series(&self, name: String, value: impl Fn(&Measures) -> Option<f64>) -> Series {
        let values = self.sweep.cases.variations[0].values.iter().zip(self.rows);
        let mut cases: Vec<_> = values.map(|(&x, row)| (x, row.as_ref().ok())).collect();
        cases.sort_by(|a, b| a.0.total_cmp(&b.0));
        // A measure may jump where the regime changes, so no line is drawn across that.
        let regime = |case: Option<&Measures>| case.map(|case| (case.kind, case.verdict, value(case).is_some()));
        let stretch = |run: &[(f64, Option<&Measures>)]| {
            run.iter().filter_map(|&(x, case)| Some(point(x, value(case?)?))).collect()
        };
        (name, cases.chunk_by(|a, b| regime(a.1) == regime(b.1)).map(stretch).collect())
    }

    fn charts(&self) -> Vec<Chart> {
        // Only the lengths that describe the pursuer share an axis.
        let landmark = |name: &'static str| {
            let symbol = match name {
                "A" | "B" | "C" | "l_c" => name,
                "l_star" => "l^*",
                _ => return None,
            };
            Some(self.series(format!("${symbol}$"), |measures| measures.landmark(name)))
        };
        let landmarks = landmark_names(self.rows).into_iter().filter_map(landmark).collect();

        let area = |(index, section): (usize, &crate::solution::Section)| {
            let name = Some(self.sample.scenario.game.caption(&section.plane))
                .filter(|name| !name.is_empty() && !self.moves_sections());
            let name = name.unwrap_or("area".to_owned());
            self.series(name, |measures| measures.areas.get(index).copied().flatten())
        };
        let areas = self.sample.solution.sections.iter().enumerate().map(area).collect();
        let charts = [
            Chart { caption: "Landmarks".to_owned(), y_title: "length", series: landmarks },
            Chart { caption: "Zone of the pursuer, in the window".to_owned(), y_title: "area", series: areas },
        ];
        charts.into_iter().filter(|chart| !chart.series.is_empty()).collect()
    }

    pub(super) fn moves_sections(&self) -> bool {
        self.sweep.cases.keys().iter().any(|key| key.starts_with("sections."))
    }

    pub(super) fn measures(&self) -> Result<Drawing, FigureError> {
        let charts = self.charts();
        let mut page = self.page(column_for(charts.len()));
        let captions = lettered(&page.style, charts.iter().map(|chart| chart.caption.clone()).collect());
        let columns = if page.width > 36.0 * page.em { charts.len() } else { 1 };
        let (mut top, width) = (page.cursor, (page.width - 2.0 * MARGIN) / columns as f64);
        for (index, (chart, caption)) in charts.iter().zip(&captions).enumerate() {
            let (bottom, left) = (page.cursor, MARGIN + (index % columns) as f64 * width);
            top = if columns == 1 { bottom } else { top };
            page.cursor = top;
            self.chart(&mut page, chart, caption, [left, left + width])?;
            page.cursor = page.cursor.max(bottom);
        }
        page.finish(&[], self.caveats())
    }

    /// Draws one chart and its legend at the cursor, between two sides.
    fn chart(&self, page: &mut Page, chart: &Chart, caption: &str, [left, right]: [f64; 2]) -> Result<(), FigureError> {
        let (variation, em) = (&self.sweep.cases.variations[0], page.em);
        let [low, high] = extent(chart.series.iter().flat_map(|series| series.1.iter().flatten().map(|p| p.y)));
        let logarithmic = low > 0.0 && high > 100.0 * low;
        let scaled = |y: f64| if logarithmic { y.log10() } else { y };
        let (low, high) = (if logarithmic { scaled(low) } else { low.min(0.0) }, scaled(high));
        let range = [low - 0.04 * (high - low), high + 0.04 * (high - low)];
        let height = (0.62 * (right - left)).min(22.0 * em);
        let y = if logarithmic {
            Axis::logarithmic(chart.y_title, range)
        } else {
            Axis::fitted(page, chart.y_title, range, height, 0.0)
        };
        let (start, top) = (left + room_left(page, &y), page.cursor + 1.5 * em);
        let [from, to] =
            extent(variation.values.iter().zip(self.rows).filter(|(_, row)| row.is_ok()).map(|(value, _)| *value));
        let range = [from - 0.02 * (to - from), to + 0.02 * (to - from)];
        let x = Axis::fitted(page, &key_title(&variation.key), range, right - start, 1.0);
        let frame = Rect::new(start, right - x.overhangs(page, right - start)[1].max(em), top, top + height);
        if frame.width() < 4.0 * em {
            return Err(FigureError::Cramped);
        }
        let pens: Vec<_> = (0..chart.series.len()).map(|index| series(index, chart.series.len())).collect();
        page.plot(frame, &x, &y, Labelled { x: true, y: true }, |plot| {
            for ((_, stretches), pen) in chart.series.iter().zip(&pens) {
                for stretch in stretches {
                    let line: Vec<_> = stretch.iter().map(|p| point(p.x, scaled(p.y))).collect();
                    plot.lines(&[&line], *pen);
                    if self.rows.len() <= FEW || line.len() == 1 {
                        line.iter().for_each(|&p| plot.marker(p, Marker::Dot(pen.colour)));
                    }
                }
            }
        });
        page.text(caption, point(frame.centre().x, top - 0.5 * em), HPos::Center, VPos::Bottom);
        page.cursor = frame.max.y + room_below(page);
        let legend: Vec<Entry> =
            chart.series.iter().zip(pens).map(|((name, _), pen)| (Key::Line(pen), name.clone())).collect();
        page.legend(&legend, [left + em, right]);
        Ok(())
    }
}
