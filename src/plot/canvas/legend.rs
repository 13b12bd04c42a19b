//! Legends. They stand below the charts, where they cannot cover data.

use super::drawing::{Pen, Rgb};
use super::page::{Marker, Page};
use super::palette::{BOUNDARY, GREY, PALE_GREY};
use crate::numerics::geometry::{Rect, point};
use plotters::style::text_anchor::{HPos, VPos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Line(Pen),
    Area(Rgb),
    Hatched(Rgb),
    Mark(Marker),
    Arrow(Pen),
    /// The boundary with the hatching behind it.
    Wall,
}

pub type Entry = (Key, String);

impl Page {
    /// Rows of entries at the cursor, centred between two sides and as few and even as the room allows.
    pub fn legend(&mut self, entries: &[Entry], [left, right]: [f64; 2]) {
        if entries.is_empty() || !self.style.legend {
            return;
        }
        let (em, room) = (self.em, right - left);
        let (key_width, pad, gap) = (1.8 * em, 0.4 * em, 1.2 * em);
        let entry_width = |page: &Self, entry: &Entry| key_width + pad + page.text_width(&entry.1);
        let row_width =
            |page: &Self, row: &[Entry]| row.iter().map(|entry| entry_width(page, entry) + gap).sum::<f64>() - gap;
        let mut lengths = (1..=entries.len()).map(|rows| entries.len().div_ceil(rows));
        let length = lengths.find(|&length| entries.chunks(length).all(|row| row_width(self, row) <= room));
        self.cursor += 0.3 * em;
        for row in entries.chunks(length.unwrap_or(1)) {
            self.must_fit(row_width(self, row));
            let (mut x, y) = (0.5 * (left + right - row_width(self, row)), self.cursor + 0.6 * em);
            for entry in row {
                self.key(entry.0, Rect::new(x, x + key_width, y - 0.4 * em, y + 0.4 * em));
                self.text(&entry.1, point(x + key_width + pad, y), HPos::Left, VPos::Center);
                x += entry_width(self, entry) + gap;
            }
            self.cursor += 1.3 * em;
        }
    }

    fn key(&self, key: Key, cell: Rect) {
        let across = |y: f64| [point(cell.min.x, y), point(cell.max.x, y)];
        match key {
            Key::Line(pen) => self.lines(&[across(cell.centre().y)], pen),
            Key::Area(colour) => self.fill(&[cell.corners()], colour, Some(Pen::solid(GREY, 0.5))),
            Key::Hatched(colour) => {
                self.key(Key::Area(colour), cell);
                self.hatch(&[cell.corners().to_vec()]);
            }
            Key::Mark(marker) => self.marker(cell.centre() + point(0.3 * cell.width(), 0.0), marker),
            Key::Arrow(pen) => self.arrow(across(cell.centre().y)[0], across(cell.centre().y)[1], pen),
            Key::Wall => {
                self.fill(&[cell.corners()], PALE_GREY, None);
                self.hatch(&[cell.corners().to_vec()]);
                self.lines(&[across(cell.min.y)], BOUNDARY);
            }
        }
    }
}
