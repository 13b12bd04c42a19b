//! A grid of charts that share one view of the plane.
//!
//! The columns are chosen by trying each number. The scales are equal unless the view is a sliver, which `distortion`
//! then reports. Panels too narrow to read are an error.

use super::FigureError;
use super::axis::Axis;
use super::chart::{Labelled, Plot, room_below, room_left};
use super::page::{MARGIN, Page};
use super::palette::POINTS_PER_MM;
use crate::model::style::{DOUBLE_COLUMN, Style};
use crate::numerics::geometry::{Point, Rect, point};
use crate::text::spelling::short;
use plotters::style::text_anchor::{HPos, VPos};

/// The least height over width that is drawn to one scale. A flatter panel has no room for its ticks.
const FLATTEST: f64 = 0.09;
/// The greatest. A taller panel, at a height that fits the page, is too narrow for its ticks.
const TALLEST: f64 = 4.5;
/// The weight of empty cells against shape: a grid that is a quarter empty is as bad as one e times too tall.
const EMPTY_CELL_COST: f64 = 4.0;
/// The labels set the margins and the margins set the ticks, so the layout is refined once. It need not converge.
const LAYOUT_PASSES: usize = 2;
/// In points: about half a page of text, which leaves room for the legend and a caption.
const MAX_PANEL_HEIGHT: f64 = 320.0;
/// In double columns. A wider page is taken for a slide, whose height is limited by its width.
const SLIDE_WIDTH: f64 = 1.3;

pub struct Panels {
    pub view: Rect,
    pub axis_titles: [String; 2],
    /// One for each panel; it may be empty.
    pub captions: Vec<String>,
}

/// Where the panels go, in points.
pub struct Grid {
    pub columns: usize,
    pub size: Point,
    left: f64,
    pub gap: f64,
}

impl Panels {
    /// The panels' height over their width. The scales are equal unless that would leave only a sliver.
    fn aspect(&self) -> f64 {
        match self.view.height() / self.view.width() {
            ..FLATTEST => 0.5,
            TALLEST.. => 2.2,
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
                + EMPTY_CELL_COST * (1.0 - count as f64 / (rows * columns) as f64)
        };
        (1..=most).min_by(|a, b| awkwardness(a).total_cmp(&awkwardness(b))).unwrap_or(1)
    }

    pub fn axes(&self, page: &Page, width: f64) -> (Axis, Axis) {
        let ([x, y], view) = (page.style.axis_titles(&self.axis_titles), self.view);
        let x = Axis::fitted(page, x, [view.min.x, view.max.x], width, 1.0);
        (x, Axis::fitted(page, y, [view.min.y, view.max.y], width * self.aspect(), 0.0))
    }

    pub fn grid(&self, page: &Page) -> Result<Grid, FigureError> {
        let (count, em) = (self.captions.len(), page.em);
        let columns = page.style.columns.map_or_else(|| self.columns(page), |columns| columns.min(count));
        let (mut width, mut left, mut gap) = (page.width / columns as f64, 0.0, 0.0);
        for _ in 0..LAYOUT_PASSES {
            let (x, y) = self.axes(page, width);
            let [before, after] = x.overhangs(page, width);
            (left, gap) = (MARGIN + room_left(page, &y), (before + after + 0.6 * em).max(em));
            let room = page.width - left - after - MARGIN;
            let tallest = if page.width > SLIDE_WIDTH * DOUBLE_COLUMN * POINTS_PER_MM {
                0.42 * page.width
            } else {
                page.width.min(MAX_PANEL_HEIGHT)
            };
            width = ((room + gap) / columns as f64 - gap).min(tallest / self.aspect());
            left += 0.5 * (room + gap - columns as f64 * (width + gap));
            if width < 2.5 * em {
                return Err(FigureError::Cramped);
            }
        }
        Ok(Grid { columns, size: point(width, width * self.aspect()), left, gap })
    }

    /// Draws the grid at the cursor, with `contents(plot, index)` in each panel.
    pub fn draw(&self, page: &mut Page, contents: impl Fn(&Plot, usize)) -> Result<(), FigureError> {
        let (Grid { columns, size, left, gap }, count, em) = (self.grid(page)?, self.captions.len(), page.em);
        let (x, y) = self.axes(page, size.x);
        let captions: Vec<_> = self.captions.iter().map(|caption| page.wrap(caption, size.x + 0.7 * gap)).collect();
        let caption_room = 0.35 * em + 1.15 * em * captions.iter().map(Vec::len).max().unwrap_or(0) as f64;
        for row in 0..count.div_ceil(columns) {
            let top = page.cursor + caption_room;
            let mut room = 0.7 * em;
            for (index, caption) in captions.iter().enumerate().skip(row * columns).take(columns) {
                let corner = point(left + (index % columns) as f64 * (size.x + gap), top);
                let frame = Rect { min: corner, max: corner + size };
                let labelled = Labelled { x: index + columns >= count, y: index % columns == 0 };
                page.plot(frame, &x, &y, labelled, |plot| contents(plot, index));
                for (above, line) in caption.iter().rev().enumerate() {
                    // A caption wider than its panel would run into its neighbours.
                    page.must_fit(columns as f64 * page.text_width(line));
                    let baseline = top - (0.5 + 1.15 * above as f64) * em;
                    page.text(line, point(frame.centre().x, baseline), HPos::Center, VPos::Bottom);
                }
                room = if labelled.x { room_below(page) } else { room };
            }
            page.cursor = top + size.y + room;
        }
        Ok(())
    }
}

/// The captions, after (a), (b), … if the style letters its panels.
pub fn lettered(style: &Style, captions: Vec<String>) -> Vec<String> {
    fn letters(index: usize) -> String {
        let last = char::from(b'a' + (index % 26) as u8);
        if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
    }
    if !style.letters || captions.len() == 1 {
        return captions;
    }
    captions.iter().enumerate().map(|(index, caption)| format!("({}) {caption}", letters(index))).collect()
}
