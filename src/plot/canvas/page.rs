//! A page of exact width that is filled from the top down.
//!
//! Its height is whatever the contents need. A paragraph or a legend that is too wide is an error. A marker's
//! name goes to the least cluttered of a few places, and may still cross a line.

use super::FigureError;
use super::backend::{Recorder, to_backend, units};
use super::drawing::{Drawing, Item, Pen, Rgb, Shape};
use super::legend::Entry;
use super::palette::{HATCH, INK, POINTS_PER_MM, WHITE};
use super::typeset;
use crate::model::style::{Palette, Style};
use crate::numerics::geometry::{Point, Rect, heading, left_of, point, sides, unit_or};
use crate::numerics::roots::evenly;
use plotters::coord::Shift;
use plotters::prelude::{Color, DrawingArea, IntoDrawingArea, IntoFont, PathElement, Polygon, RGBColor};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontTransform, ShapeStyle, TextStyle};
use std::cell::{Cell, RefCell};
use std::f64::consts::TAU;
use std::rc::Rc;

/// Blank space round the page, in points.
pub const MARGIN: f64 = 2.0;
/// In points. A thinner line, such as the outline that closes a facet's seams, does not disturb a name.
const THINNEST_OBSTACLE: f64 = 0.3;
/// Nor does a line at least this pale. It is just below the hatching's grey, and so below a grid's.
const PALE_LUMA: u8 = 170;
/// In lines crossed. A name over other text spoils both, so it is worse than crossing several lines.
const TEXT_COST: usize = 10;
/// For each corner outside the frame, which is worse than covering several labels.
const OUTSIDE_COST: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Marker {
    Dot(Rgb),
    Speck,
    Ring(Rgb),
    Square(Rgb),
    Diamond(Rgb),
}

pub struct Page {
    pub area: DrawingArea<Recorder, Shift>,
    items: Rc<RefCell<Vec<Item>>>,
    failed: Cell<bool>,
    pub style: Style,
    pub width: f64,
    /// The font size, which also sets all spacing.
    pub em: f64,
    /// The top of the space that is still free.
    pub cursor: f64,
}

pub fn shape_style(colour: Rgb, width: f64) -> ShapeStyle {
    RGBColor(colour.0, colour.1, colour.2).stroke_width(units(width) as u32)
}

impl Page {
    /// A page with its title. The style's width and title override the ones given.
    pub fn new(style: &Style, width_mm: f64, title: &str) -> Self {
        let items = Rc::new(RefCell::new(Vec::new()));
        let area = Recorder(items.clone()).into_drawing_area();
        let (width, em) = (style.width.unwrap_or(width_mm) * POINTS_PER_MM, style.font_size);
        let mut page = Self { area, items, failed: Cell::new(false), style: style.clone(), width, em, cursor: MARGIN };
        page.paragraph(style.title.as_deref().unwrap_or(title));
        page
    }

    /// Ends the page with the legend, if the style has one, and the notes, which no style can drop.
    pub fn finish(mut self, legend: &[Entry], notes: impl IntoIterator<Item = String>) -> Result<Drawing, FigureError> {
        self.legend(legend, [MARGIN, self.width - MARGIN]);
        notes.into_iter().for_each(|note| self.paragraph(&note));
        if self.failed.get() {
            return Err(FigureError::Cramped);
        }
        let tone = |colour: Rgb| if self.style.palette == Palette::Grey { colour.grey() } else { colour };
        // Large type, as on a slide, gets lines to match.
        let weight = (self.em / 10.0).max(1.0);
        let mut items = self.items.take();
        for item in &mut items {
            if let Item::Shape(Shape { fill, pen, .. }) = item {
                *fill = fill.map(tone);
                *pen = pen.map(|pen| Pen { colour: tone(pen.colour), width: weight * pen.width, ..pen });
            }
        }
        Ok(Drawing { size: point(self.width, self.cursor + MARGIN), items })
    }

    /// Fails the page unless something `width` points wide fits across it.
    pub fn must_fit(&self, width: f64) {
        self.failed.set(self.failed.get() || width > self.width - 2.0 * MARGIN);
    }

    /// Notes a failure of plotters for `finish` to report.
    pub fn check<T, E>(&self, result: Result<T, E>) -> Option<T> {
        self.failed.set(self.failed.get() || result.is_err());
        result.ok()
    }

    /// Joins all that `draw` draws into one shape. Plotters itself has neither dashes nor holes.
    pub fn as_one_shape(&self, fill: Option<Rgb>, pen: Option<Pen>, draw: impl FnOnce()) {
        let before = self.items.borrow().len();
        draw();
        let mut items = self.items.borrow_mut();
        let paths_of = |item| if let Item::Shape(shape) = item { shape.paths } else { Vec::new() };
        let paths: Vec<_> = items.drain(before..).flat_map(paths_of).collect();
        if !paths.is_empty() {
            items.push(Item::Shape(Shape { paths, fill, pen }));
        }
    }

    pub fn lines(&self, lines: &[impl AsRef<[Point]>], pen: Pen) {
        self.as_one_shape(None, Some(pen), || {
            for line in lines {
                let path: Vec<_> = line.as_ref().iter().copied().map(to_backend).collect();
                self.check(self.area.draw(&PathElement::new(path, shape_style(pen.colour, pen.width))));
            }
        });
    }

    pub fn fill(&self, loops: &[impl AsRef<[Point]>], colour: Rgb, outline: Option<Pen>) {
        self.as_one_shape(Some(colour), outline, || {
            for corners in loops {
                let corners: Vec<_> = corners.as_ref().iter().copied().map(to_backend).collect();
                self.check(self.area.draw(&Polygon::new(corners, shape_style(colour, 0.0))));
            }
        });
    }

    /// Rules the inside of the loops with diagonal lines.
    pub fn hatch(&self, loops: &[Vec<Point>]) {
        let level = |p: Point| (p.x + p.y) / (0.56 * self.em);
        let mut crossings: Vec<(i64, Point)> = Vec::new();
        for (a, b) in loops.iter().flat_map(|corners| sides(corners)) {
            let (from, to) = (level(a), level(b));
            let lines = from.min(to).ceil() as i64..from.max(to).ceil() as i64;
            crossings.extend(lines.map(|line| (line, a.lerp(&b, (line as f64 - from) / (to - from)))));
        }
        crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.x.total_cmp(&b.1.x)));
        let strokes: Vec<_> = crossings.chunks_exact(2).map(|pair| [pair[0].1, pair[1].1]).collect();
        self.lines(&strokes, HATCH);
    }

    pub fn marker(&self, at: Point, marker: Marker) {
        let regular = |corners: usize, radius: f64| {
            [evenly(0.0, TAU, corners).take(corners).map(|a| at + radius * self.em * heading(a)).collect::<Vec<_>>()]
        };
        match marker {
            Marker::Dot(colour) => self.fill(&regular(24, 0.2), colour, Some(Pen::solid(WHITE, 0.3))),
            Marker::Speck => self.fill(&regular(12, 0.09), INK, Some(Pen::solid(WHITE, 0.25))),
            Marker::Ring(colour) => self.fill(&regular(24, 0.19), WHITE, Some(Pen::solid(colour, 0.7))),
            Marker::Square(colour) => {
                self.fill(&[Rect::around([at]).grown(0.18 * self.em).corners()], colour, Some(Pen::solid(WHITE, 0.3)));
            }
            Marker::Diamond(colour) => self.fill(&regular(4, 0.25), WHITE, Some(Pen::solid(colour, 0.7))),
        }
    }

    pub fn arrow(&self, from: Point, to: Point, pen: Pen) {
        let back = 0.42 * self.em * unit_or(from - to, Point::x());
        self.lines(&[[from, to + 0.8 * back]], pen);
        self.fill(&[[to, to + back + 0.38 * left_of(back), to + back - 0.38 * left_of(back)]], pen.colour, None);
    }

    pub fn font(&self) -> TextStyle<'static> {
        ("serif", f64::from(units(self.em))).into_font().color(&RGBColor(INK.0, INK.1, INK.2))
    }

    pub fn text_width(&self, text: &str) -> f64 {
        typeset::width(text, self.em)
    }

    pub fn text(&self, text: &str, at: Point, across: HPos, up: VPos) {
        self.check(self.area.draw_text(text, &self.font().pos(Pos::new(across, up)), to_backend(at)));
    }

    /// Text that reads upward, centred on `at`.
    pub fn turned_text(&self, text: &str, at: Point) {
        let font = self.font().pos(Pos::new(HPos::Center, VPos::Center)).transform(FontTransform::Rotate270);
        self.check(self.area.draw_text(text, &font, to_backend(at)));
    }

    /// The box of a label that stands just clear of `at` in the unit `direction`.
    pub fn box_beside(&self, text: &str, at: Point, direction: Point) -> Rect {
        let half = point(0.5 * self.text_width(text), 0.36 * self.em);
        let centre = at + (0.36 * self.em + half.dot(&direction.abs())) * direction;
        Rect { min: centre - half, max: centre + half }
    }

    pub fn text_beside(&self, text: &str, at: Point, direction: Point) {
        self.text(text, self.box_beside(text, at, direction).centre(), HPos::Center, VPos::Center);
    }

    /// A marker with its name on the side that is inside `frame` and clearest of lines and other text.
    pub fn named_marker(&self, at: Point, marker: Marker, name: &str, frame: &Rect) {
        let clutter = |(direction, distance): &(Point, f64)| {
            let room = self.box_beside(name, at + *distance * direction, *direction).grown(0.6);
            let crosses = |path: &Vec<Point>| path.windows(2).any(|pair| room.crossing(pair[0], pair[1]).is_some());
            let cost = |item: &Item| match item {
                Item::Shape(Shape { paths, pen: Some(pen), .. })
                    if pen.width >= THINNEST_OBSTACLE && pen.colour.grey().0 < PALE_LUMA =>
                {
                    paths.iter().filter(|path| crosses(path)).count()
                }
                Item::Shape(_) => 0,
                Item::Label(label) => {
                    let taken = Rect::around([label.origin, label.origin + point(label.width, -0.7 * label.size)]);
                    TEXT_COST * usize::from(taken.overlaps(&room))
                }
            };
            let outside = room.corners().iter().filter(|corner| !frame.contains(**corner)).count();
            self.items.borrow().iter().map(cost).sum::<usize>() + OUTSIDE_COST * outside
        };
        let sides = [(1, -1), (-1, -1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, 1)];
        let directions = sides.map(|(x, y)| point(x.into(), y.into()).normalize());
        // A name stands farther off only to get clear, as of a small circle round the marker.
        let places =
            [0.0, 0.3, 0.6, 0.9].into_iter().flat_map(|ems| directions.map(|direction| (direction, ems * self.em)));
        let (direction, distance) = places.min_by_key(clutter).unwrap_or((Point::x(), 0.0));
        self.text_beside(name, at + distance * direction, direction);
        self.marker(at, marker);
    }

    /// Breaks text into lines of at most `room` points, at spaces outside mathematics.
    pub fn wrap(&self, text: &str, room: f64) -> Vec<String> {
        let (mut in_math, mut escaped) = (false, false);
        let mut is_break = |c: char| {
            in_math ^= c == '$' && !escaped;
            escaped = c == '\\';
            (c == ' ' || c == '\n') && !in_math
        };
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_inclusive(&mut is_break) {
            match lines.last_mut() {
                Some(line) if !line.ends_with('\n') && self.text_width(format!("{line}{word}").trim()) <= room => {
                    *line += word
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines.iter().map(|line| line.trim().to_owned()).collect()
    }

    /// Centred lines at the cursor.
    pub fn paragraph(&mut self, text: &str) {
        for line in self.wrap(text, self.width - 2.0 * MARGIN) {
            self.must_fit(self.text_width(&line));
            self.text(&line, point(0.5 * self.width, self.cursor + 0.85 * self.em), HPos::Center, VPos::Bottom);
            self.cursor += 1.25 * self.em;
        }
    }
}
