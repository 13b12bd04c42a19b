//! The map of the regimes over two keys.

use super::{Figures, extent};
use crate::figure::axis::Axis;
use crate::figure::drawing::Rgb;
use crate::figure::legend::Key;
use crate::figure::page::MARGIN;
use crate::figure::plot::{Labelled, room_below, room_left};
use crate::figure::scenery::key_title;
use crate::figure::style::{BLUE, INK, PALE_GREY, SINGLE_COLUMN, WHITE, ZONE};
use crate::figure::{Drawing, FigureError};
use crate::game::Player;
use crate::geometry::{Point, Rect};
use crate::solve::Verdict;
use crate::surface::Kind;
use crate::sweep::{Row, Variation};

/// A regime's name and look. They differ in lightness or in hatching.
type Regime = (&'static str, Key);

fn regime(row: &Row) -> Regime {
    let Ok(measures) = row else { return ("failed", Key::Area(INK)) };
    match (measures.verdict, measures.barrier) {
        (Verdict::Everywhere(Player::Pursuer), _) => ("pursuer wins everywhere", Key::Area(ZONE)),
        (Verdict::Everywhere(Player::Evader), _) => ("evader wins everywhere", Key::Area(WHITE)),
        (Verdict::Incomplete, _) => ("incomplete", Key::Hatched(PALE_GREY)),
        (Verdict::Closed, Some(Kind::Static)) => ("static barrier", Key::Area(BLUE)),
        (Verdict::Closed, _) => ("closed barrier", Key::Area(Rgb(112, 162, 208))),
    }
}

/// Each value's index and its cell, which reaches halfway to its neighbours, in rising order.
fn cells(values: &[f64]) -> Vec<(usize, [f64; 2])> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    let ([low, high], last) = (extent(values.iter().copied()), values.len() - 1);
    let edge = |k: usize| match k {
        0 => low,
        _ if k > last => high,
        _ => 0.5 * (values[order[k - 1]] + values[order[k]]),
    };
    (0..=last).map(|k| (order[k], [edge(k), edge(k + 1)])).collect()
}

impl Figures<'_> {
    pub(super) fn map(&self, across: &Variation, up: &Variation) -> Result<Drawing, FigureError> {
        let (columns, lines) = (cells(&across.values), cells(&up.values));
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
        });
        page.cursor = frame.max.y + room_below(&page);
        let legend: Vec<_> = regions.iter().map(|((name, key), _)| (*key, (*name).to_owned())).collect();
        let reading = "Each point has the colour of the nearest case.".to_owned();
        page.finish(&legend, [reading].into_iter().chain(self.caveats()))
    }
}
