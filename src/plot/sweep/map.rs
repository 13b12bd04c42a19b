//! The map of the regimes over two keys.

use super::{Figures, extent};
use crate::model::style::SINGLE_COLUMN;
use crate::numerics::geometry::{Point, Rect, point};
use crate::plot::canvas::axis::Axis;
use crate::plot::canvas::chart::{Labelled, room_below, room_left};
use crate::plot::canvas::drawing::Rgb;
use crate::plot::canvas::legend::Key;
use crate::plot::canvas::page::{MARGIN, Marker};
use crate::plot::canvas::palette::{BLUE, INK, PALE_GREY, WHITE, ZONE};
use crate::plot::canvas::{Drawing, FigureError};
use crate::plot::names::key_title;
use crate::solution::{Kind, Verdict};
use crate::study::sweep::{Row, Variation};

/// With no more cases than this, each is marked.
const MAX_MARKED: usize = 400;

/// A regime's name and look. They differ in lightness or in hatching.
type Regime = (&'static str, Key);

fn regime(row: &Row) -> Regime {
    let Ok(measures) = row else { return ("failed", Key::Area(INK)) };
    match (measures.verdict, measures.kind) {
        (Verdict::PursuerEverywhere, _) => ("pursuer wins everywhere", Key::Area(ZONE)),
        (Verdict::EvaderEverywhere, _) => ("evader wins everywhere", Key::Area(WHITE)),
        (Verdict::Open, _) => ("open barrier", Key::Hatched(ZONE)),
        (Verdict::Incomplete, _) => ("incomplete", Key::Hatched(PALE_GREY)),
        (Verdict::Approximate, _) => ("approximate barrier", Key::Hatched(Rgb(112, 162, 208))),
        (Verdict::Closed, Some(Kind::Static)) => ("static barrier", Key::Area(BLUE)),
        (Verdict::Closed, _) => ("closed barrier", Key::Area(Rgb(112, 162, 208))),
    }
}

/// The values of a key that are regimes of their own, with no width.
fn singular_values(key: &str) -> &'static [f64] {
    match key {
        "speed_ratio" => &[0.0, 1.0],
        "capture_radius" => &[0.0],
        _ => &[],
    }
}

/// Each value's index and its cell, in rising order. Cells meet halfway, or else at a singular value,
/// whose own cell is only a line.
fn cells(Variation { key, values }: &Variation) -> Vec<(usize, [f64; 2])> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let [low, high] = extent(values.iter().copied());
    let line = 0.007 * (high - low);
    let edge = |k: usize| {
        if k == 0 || k == values.len() {
            return if k == 0 { low - 1.8 * line } else { high + 1.8 * line };
        }
        let (below, above) = (values[order[k - 1]], values[order[k]]);
        let (middle, singular) = (0.5 * (below + above), singular_values(key));
        match singular.iter().find(|value| (below..=above).contains(value)) {
            Some(&value) if value == below => middle.min(value + line),
            Some(&value) if value == above => middle.max(value - line),
            between => between.copied().unwrap_or(middle),
        }
    };
    (0..values.len()).map(|k| (order[k], [edge(k), edge(k + 1)])).collect()
}

impl Figures<'_> {
    pub(super) fn map(&self, across: &Variation, up: &Variation) -> Result<Drawing, FigureError> {
        let (columns, lines) = (cells(across), cells(up));
        let mut regions: Vec<(Regime, Vec<Vec<Point>>)> = Vec::new();
        for (i, [left, right]) in &columns {
            let regime_at = |cell: &(usize, [f64; 2])| regime(&self.rows[i * lines.len() + cell.0]);
            for run in lines.chunk_by(|a, b| regime_at(a) == regime_at(b)) {
                let strip = Rect::new(*left, *right, run[0].1[0], run[run.len() - 1].1[1]).corners().to_vec();
                match regions.iter_mut().find(|(known, _)| *known == regime_at(&run[0])) {
                    Some((_, strips)) => strips.push(strip),
                    None => regions.push((regime_at(&run[0]), vec![strip])),
                }
            }
        }

        let mut page = self.page(SINGLE_COLUMN);
        let range = |cells: &[(usize, [f64; 2])]| [cells[0].1[0], cells[cells.len() - 1].1[1]];
        let (top, height) = (page.cursor + 0.5 * page.em, (0.66 * page.width).min(26.0 * page.em));
        let y = Axis::fitted(&page, &key_title(&up.key), range(&lines), height, 0.0);
        let left = MARGIN + room_left(&page, &y);
        let x = Axis::fitted(&page, &key_title(&across.key), range(&columns), page.width - left, 1.0);
        let frame = Rect::new(left, page.width - MARGIN - x.overhangs(&page, page.width - left)[1], top, top + height);
        if frame.width() < 4.0 * page.em {
            return Err(FigureError::Cramped);
        }
        page.plot(frame, &x, &y, Labelled { x: true, y: true }, |plot| {
            for ((_, key), strips) in &regions {
                if let Key::Area(colour) | Key::Hatched(colour) = key {
                    plot.fill(strips, *colour);
                }
                if let Key::Hatched(_) = key {
                    plot.hatch(strips);
                }
            }
            if self.rows.len() <= MAX_MARKED {
                let cases = across.values.iter().flat_map(|&x| up.values.iter().map(move |&y| point(x, y)));
                cases.for_each(|case| plot.marker(case, Marker::Speck));
            }
        });
        page.cursor = frame.max.y + room_below(&page);
        let mut legend: Vec<_> = regions.iter().map(|((name, key), _)| (*key, (*name).to_owned())).collect();
        legend.extend((self.rows.len() <= MAX_MARKED).then(|| (Key::Mark(Marker::Speck), "case".to_owned())));
        let reading = "The colours between the cases are inferred.".to_owned();
        page.finish(&legend, [reading].into_iter().chain(self.caveats()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_regime_that_holds_at_one_value_is_drawn_as_a_line() {
        let widths =
            |typed: &str| cells(&Variation::parse(typed).unwrap()).iter().map(|(_, [a, b])| b - a).collect::<Vec<_>>();
        assert!(widths("speed_ratio=0.5,1,2")[1] < 0.03 && widths("capture_radius=0,1")[0] < 0.02);
        assert_eq!(cells(&Variation::parse("speed_ratio=0.9,2").unwrap())[0].1[1], 1.0);
    }
}
