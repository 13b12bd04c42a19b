//! How the user wants figures to look.

use crate::numerics::geometry::Point;

/// Widths in mm.
pub const SINGLE_COLUMN: f64 = 84.0;
pub const DOUBLE_COLUMN: f64 = 174.0;
pub const SLIDE: f64 = 254.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Palette {
    Colour,
    Grey,
}

/// How several sections share figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Panels,
    Overlay,
    Separate,
}

/// What is `None` is chosen for each figure.
#[derive(Clone, Debug)]
pub struct Style {
    /// In mm.
    pub width: Option<f64>,
    /// In points.
    pub font_size: f64,
    pub palette: Palette,
    pub title: Option<String>,
    pub x_label: Option<String>,
    pub y_label: Option<String>,
    pub surface_labels: Option<[String; 3]>,
    pub legend: bool,
    pub layout: Layout,
    pub columns: Option<usize>,
    pub letters: bool,
    /// Azimuth and elevation, in degrees.
    pub view: Option<[f64; 2]>,
    pub dpi: f64,
    /// Whether to show the optimal headings along the barrier.
    pub directions: bool,
    /// The evaders whose Cartesian ovals are shown: none, one for all sections, or one for each.
    pub ovals: Vec<Point>,
    /// The values whose level curves are drawn.
    pub levels: Vec<f64>,
}

impl Style {
    pub fn axis_titles<'a>(&'a self, [x, y]: &'a [String; 2]) -> [&'a str; 2] {
        [self.x_label.as_deref().unwrap_or(x), self.y_label.as_deref().unwrap_or(y)]
    }
}
