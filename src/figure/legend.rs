//! Legends. They stand below the charts, where they cannot cover data.

use super::drawing::{Pen, Rgb};
use super::page::{MARGIN, Page};
use super::style::{BOUNDARY, GREY, PALE_GREY};
use crate::geometry::{Rect, point};
use plotters::style::text_anchor::{HPos, VPos};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Key {
    Line(Pen),
    Area(Rgb),
    /// The boundary with the hatching behind it.
    Wall,
}

pub type Entry = (Key, String);

impl Page {
    /// Centred rows of entries at the cursor, as few and as even as the width allows.
    pub fn legend(&mut self, entries: &[Entry]) {
        let (em, room) = (self.em, self.width - 2.0 * MARGIN);
        let (key_width, pad, gap) = (1.8 * em, 0.4 * em, 1.2 * em);
        let entry_width = |page: &Self, entry: &Entry| key_width + pad + page.text_width(&entry.1);
        let row_width =
            |page: &Self, row: &[Entry]| row.iter().map(|entry| entry_width(page, entry) + gap).sum::<f64>() - gap;
        let mut lengths = (1..=entries.len()).map(|rows| entries.len().div_ceil(rows));
        let length = lengths.find(|&length| entries.chunks(length).all(|row| row_width(self, row) <= room));
        self.cursor += 0.3 * em;
        for row in entries.chunks(length.unwrap_or(1)) {
            let (mut x, y) = (0.5 * (self.width - row_width(self, row)), self.cursor + 0.6 * em);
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
            Key::Wall => {
                self.fill(&[cell.corners()], PALE_GREY, None);
                self.hatch(&[cell.corners().to_vec()]);
                self.lines(&[across(cell.min.y)], BOUNDARY);
            }
        }
    }
}
