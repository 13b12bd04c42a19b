//! Scenes to SVG, PDF and PNG. Knows nothing of solving.
//!
//! A figure is laid out in points, with y downward, and drawn through plotters into a [`Drawing`].
//! Each file format is written from that one drawing, so they all look the same.

pub mod animation;
mod axis;
mod backend;
mod camera;
pub mod discrete;
mod drawing;
mod fonts;
mod hidden;
mod layers;
mod legend;
pub mod markup;
mod names;
mod overlay;
mod page;
mod panels;
mod pdf;
pub mod pgfplots;
pub mod play;
mod plot;
mod raster;
mod scenery;
pub mod sections;
mod style;
pub mod surface;
mod svg;
pub mod sweep;
pub mod verify;

pub use drawing::Drawing;
pub use style::{DOUBLE_COLUMN, Layout, Palette, SINGLE_COLUMN, SLIDE, Style};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Pdf,
    Png,
}

impl Format {
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Pdf => "pdf",
            Self::Png => "png",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum FigureError {
    #[error("the figure's contents do not fit: widen it, or use a smaller font or fewer columns")]
    Cramped,
    #[error("an image of {0} by {1} pixels is too large: lower figure.dpi or the width, or draw fewer sections")]
    TooLarge(u32, u32),
    #[error("a figure could not be made: {0}")]
    Encoding(String),
}

impl FigureError {
    fn encoding(cause: impl ToString) -> Self {
        Self::Encoding(cause.to_string())
    }
}

impl Drawing {
    pub fn width_in_mm(&self) -> f64 {
        self.size.x / style::POINTS_PER_MM
    }

    pub fn encode(&self, format: Format, dpi: f64) -> Result<Vec<u8>, FigureError> {
        match format {
            Format::Svg => Ok(svg::encode(self).into_bytes()),
            Format::Pdf => pdf::encode(self),
            Format::Png => raster::png(self, dpi),
        }
    }
}
