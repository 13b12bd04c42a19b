//! One chart on a page. Plotters clamps points to the frame, which bends curves, so everything is clipped first.

use super::axis::Axis;
use super::backend::{Recorder, from_backend, to_backend, units};
use super::drawing::{Pen, Rgb};
use super::page::{Marker, Page, shape_style};
use super::palette::FRAME;
use crate::numerics::geometry::{Point, Rect, clip_polygon, point, unit_or};
use plotters::coord::{Shift, cartesian::Cartesian2d};
use plotters::prelude::{ChartBuilder, ChartContext, DrawingArea, PathElement, Polygon};

/// The length of a tick, in ems. Plotters puts labels two ticks away from the axis.
pub const TICK: f64 = 0.27;
/// Relative to the view. It keeps rounding from cutting up a line that runs along the frame, and is too small to see.
const FRAME_ROUNDING: f64 = 1e-9;

/// Which of a chart's axes carry labels. In a grid, only the outer ones do.
#[derive(Clone, Copy, Debug)]
pub struct Labelled {
    pub x: bool,
    pub y: bool,
}

pub struct Plot<'a> {
    pub page: &'a Page,
    chart: ChartContext<'a, Recorder, Cartesian2d<Axis, Axis>>,
    /// On the page.
    pub frame: Rect,
    /// In the data's coordinates.
    pub view: Rect,
}

/// A layer of a chart, in the data's coordinates.
#[derive(Clone, Debug)]
pub enum Paint {
    Fill(Vec<Vec<Point>>, Rgb),
    Hatch(Vec<Vec<Point>>),
    Lines(Vec<Vec<Point>>, Pen),
}

fn pairs(points: &[Point]) -> Vec<(f64, f64)> {
    points.iter().map(|p| (p.x, p.y)).collect()
}

/// The space that a labelled axis takes beside the frame.
pub fn room_below(page: &Page) -> f64 {
    2.6 * page.em
}

pub fn room_left(page: &Page, y: &Axis) -> f64 {
    let title = if stands_upright(page, &y.title) { page.text_width(&y.title) } else { page.em };
    y.widest_label(page) + title + (2.0 * TICK + 0.45) * page.em
}

/// A title as short as a symbol reads better unturned.
fn stands_upright(page: &Page, title: &str) -> bool {
    page.text_width(title) < 1.3 * page.em
}

impl Page {
    /// Draws a chart: what `contents` draws, and the frame and axes over it.
    pub fn plot(&self, frame: Rect, x: &Axis, y: &Axis, labelled: Labelled, contents: impl FnOnce(&Plot)) {
        // Labels are placed from the frame outward, so the label areas only have to hold the ticks.
        let gutter = units(2.0 * TICK * self.em);
        let ((left, top), (right, bottom)) = (to_backend(frame.min), to_backend(frame.max));
        let area: DrawingArea<Recorder, Shift> =
            self.area.clone().shrink((left - gutter, top), (right - left + gutter + 1, bottom - top + gutter + 1));
        let chart = ChartBuilder::on(&area)
            .x_label_area_size(gutter)
            .y_label_area_size(gutter)
            .build_cartesian_2d(x.clone(), y.clone());
        let Some(chart) = self.check(chart) else { return };
        let mut plot = Plot { page: self, chart, frame, view: Rect::new(x.from, x.to, y.from, y.to) };
        contents(&plot);

        let label = |axis: &Axis, shown: bool, value: f64| if shown { axis.label(value) } else { String::new() };
        self.check(
            plot.chart
                .configure_mesh()
                .disable_mesh()
                .axis_style(shape_style(FRAME.colour, FRAME.width))
                .set_all_tick_mark_size(units(TICK * self.em))
                .label_style(self.font())
                .x_label_formatter(&|value| label(x, labelled.x, *value))
                .y_label_formatter(&|value| label(y, labelled.y, *value))
                .draw(),
        );
        self.lines(&[[frame.min, point(frame.max.x, frame.min.y), frame.max]], FRAME);
        if labelled.x {
            self.text_beside(&x.title, point(frame.centre().x, frame.max.y + 1.2 * self.em), Point::y());
        }
        let title_edge = point(frame.min.x - room_left(self, y), frame.centre().y);
        if labelled.y && stands_upright(self, &y.title) {
            self.text_beside(&y.title, title_edge - point(0.36 * self.em, 0.0), Point::x());
        } else if labelled.y {
            self.turned_text(&y.title, title_edge + point(0.5 * self.em, 0.0));
        }
    }
}

impl Plot<'_> {
    pub fn on_page(&self, p: Point) -> Point {
        from_backend(self.chart.backend_coord(&(p.x, p.y)))
    }

    pub fn lines(&self, lines: &[impl AsRef<[Point]>], pen: Pen) {
        let view = self.view.grown(FRAME_ROUNDING * self.view.width().min(self.view.height()));
        self.page.as_one_shape(None, Some(pen), || {
            for part in lines.iter().flat_map(|line| view.clip_polyline(line.as_ref())) {
                let path = PathElement::new(pairs(&part), shape_style(pen.colour, pen.width));
                self.page.check(self.chart.plotting_area().draw(&path));
            }
        });
    }

    pub fn fill(&self, loops: &[impl AsRef<[Point]>], colour: Rgb) {
        self.page.as_one_shape(Some(colour), None, || {
            for corners in loops {
                let polygon =
                    Polygon::new(pairs(&clip_polygon(corners.as_ref(), &self.view)), shape_style(colour, 0.0));
                self.page.check(self.chart.plotting_area().draw(&polygon));
            }
        });
    }

    pub fn hatch(&self, loops: &[Vec<Point>]) {
        let on_page =
            |corners: &Vec<Point>| clip_polygon(corners, &self.view).iter().map(|&p| self.on_page(p)).collect();
        self.page.hatch(&loops.iter().map(on_page).collect::<Vec<_>>());
    }

    pub fn paint(&self, layers: &[Paint]) {
        for layer in layers {
            match layer {
                Paint::Fill(loops, colour) => self.fill(loops, *colour),
                Paint::Hatch(loops) => self.hatch(loops),
                Paint::Lines(lines, pen) => self.lines(lines, *pen),
            }
        }
    }

    /// The direction on the page of a direction in the data, whose scales may differ.
    pub fn direction_on_page(&self, direction: Point) -> Point {
        let scale = point(self.frame.width() / self.view.width(), -self.frame.height() / self.view.height());
        unit_or(direction.component_mul(&scale), Point::x())
    }

    pub fn marker(&self, at: Point, marker: Marker) {
        if self.view.contains(at) {
            self.page.marker(self.on_page(at), marker);
        }
    }

    /// A marker with its name placed clear of all that is drawn so far.
    pub fn named_marker(&self, at: Point, marker: Marker, name: &str) {
        if self.view.contains(at) {
            self.page.named_marker(self.on_page(at), marker, name, &self.frame);
        }
    }
}
