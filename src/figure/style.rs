//! How figures look.

use super::drawing::{Dash, Pen, Rgb};

pub const POINTS_PER_MM: f64 = 72.0 / 25.4;

#[derive(Clone, Debug)]
pub struct Style {
    /// In points.
    pub font_size: f64,
    pub dpi: f64,
}

impl Default for Style {
    fn default() -> Self {
        Self { font_size: 9.0, dpi: 300.0 }
    }
}

/// Column widths in mm.
pub const SINGLE_COLUMN: f64 = 84.0;
pub const DOUBLE_COLUMN: f64 = 174.0;

// Blue against orange, which colour-blind readers tell apart, and which differ in lightness for grey print.
pub const INK: Rgb = Rgb(0, 0, 0);
pub const WHITE: Rgb = Rgb(255, 255, 255);
pub const GREY: Rgb = Rgb(130, 130, 130);
pub const PALE_GREY: Rgb = Rgb(243, 243, 243);
pub const BLUE: Rgb = Rgb(0, 73, 135);
pub const RED: Rgb = Rgb(196, 66, 0);
pub const ZONE: Rgb = Rgb(247, 202, 153);
pub const DISC: Rgb = Rgb(254, 242, 227);

pub const FRAME: Pen = Pen::solid(INK, 0.5);
pub const BOUNDARY: Pen = Pen::solid(INK, 1.1);
pub const CAPTURE: Pen = Pen::solid(Rgb(70, 55, 40), 0.55);
pub const BARRIER: Pen = Pen::solid(BLUE, 1.2);
pub const STATIC_BARRIER: Pen = BARRIER.dashed(Dash::Long);
pub const HATCH: Pen = Pen::solid(Rgb(175, 175, 175), 0.5);
