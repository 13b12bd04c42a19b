//! A grid of charts that share one view of the plane.

use super::FigureError;
use super::axis::Axis;
use super::page::{MARGIN, Page};
use super::plot::{Labelled, Plot, room_below, room_left};
use crate::geometry::{Rect, point};
use crate::spelling::short;
use plotters::style::text_anchor::{HPos, VPos};

pub struct Panels<'a> {
    pub view: Rect,
    pub axis_titles: [&'a str; 2],
    /// One for each panel; it may be empty.
    pub captions: Vec<String>,
}

impl Panels<'_> {
    /// The panels' height over their width. The scales are equal unless that would leave only a sliver.
    fn aspect(&self) -> f64 {
        match self.view.height() / self.view.width() {
            ..0.09 => 0.5,
            4.5.. => 2.2,
            aspect => aspect,
        }
    }

    /// What the reader must be told if the scales are not equal.
    pub fn distortion(&self) -> Option<String> {
        let stretch = self.view.height() / self.view.width() / self.aspect();
        let (direction, factor) = if stretch > 1.0 { ("horizontal", stretch) } else { ("vertical", 1.0 / stretch) };
        (stretch != 1.0).then(|| format!("The {direction} scale is stretched {} times.", short(factor, 2)))
    }

    /// The number of columns that comes nearest to a pleasant shape with few empty cells.
    fn columns(&self, page: &Page) -> usize {
        let count = self.captions.len();
        let widest = self.captions.iter().map(|caption| page.text_width(caption)).fold(6.0 * page.em, f64::max);
        let most = (((page.width - 3.0 * page.em) / (widest + 1.2 * page.em)) as usize).clamp(1, count);
        let wanted = if page.width > 40.0 * page.em { 0.48 } else { 0.9 };
        let awkwardness = |&columns: &usize| {
            let rows = count.div_ceil(columns);
            (rows as f64 * self.aspect() / columns as f64 / wanted).ln().abs()
                + 4.0 * (1.0 - count as f64 / (rows * columns) as f64)
        };
        (1..=most).min_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b))).unwrap_or(1)
    }

    /// Draws the grid at the cursor, with `contents(plot, index)` in each panel.
    pub fn draw(&self, page: &mut Page, contents: impl Fn(&Plot, usize)) -> Result<(), FigureError> {
        let (count, columns, em) = (self.captions.len(), self.columns(page), page.em);
        let axes = |width: f64| {
            let x = Axis::fitted(page, self.axis_titles[0], [self.view.min.x, self.view.max.x], width, 1.0);
            (x, Axis::fitted(page, self.axis_titles[1], [self.view.min.y, self.view.max.y], width * self.aspect(), 0.0))
        };
        // The labels set the margins and the margins set the ticks, so the layout is refined once.
        let (mut width, mut left, mut gap) = (page.width / columns as f64, 0.0, 0.0);
        for _ in 0..2 {
            let (x, y) = axes(width);
            let overhang = |end: Option<&(f64, String)>, edge: f64| {
                end.map_or(0.0, |(tick, label)| {
                    (0.5 * page.text_width(label) - (x.fraction(*tick) - edge).abs() * width).max(0.0)
                })
            };
            let (before, after) = (overhang(x.ticks.first(), 0.0), overhang(x.ticks.last(), 1.0));
            (left, gap) = (MARGIN + room_left(page, &y), (before + after + 0.6 * em).max(em));
            let room = page.width - left - after - MARGIN;
            width = ((room + gap) / columns as f64 - gap).min(page.width.min(34.0 * em) / self.aspect());
            left += 0.5 * (room + gap - columns as f64 * (width + gap));
            if width < 2.5 * em {
                return Err(FigureError::Cramped);
            }
        }
        let (x, y) = axes(width);
        let caption_room = if self.captions.iter().all(String::is_empty) { 0.5 * em } else { 1.5 * em };
        for row in 0..count.div_ceil(columns) {
            let top = page.cursor + caption_room;
            let mut room = 0.7 * em;
            for index in row * columns..count.min((row + 1) * columns) {
                let start = left + (index % columns) as f64 * (width + gap);
                let frame = Rect::new(start, start + width, top, top + width * self.aspect());
                let labelled = Labelled { x: index + columns >= count, y: index % columns == 0 };
                page.plot(frame, &x, &y, labelled, |plot| contents(plot, index));
                page.text(&self.captions[index], point(frame.centre().x, top - 0.5 * em), HPos::Center, VPos::Bottom);
                room = if labelled.x { room_below(page) } else { room };
            }
            page.cursor = top + width * self.aspect() + room;
        }
        Ok(())
    }
}
