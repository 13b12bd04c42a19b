//! A plotters backend that records a drawing.
//!
//! Plotters' coordinates are integers, so it is given hundredths of a point. Its text is read as markup.

use super::drawing::{Item, Label, Pen, Rgb, Shape};
use super::typeset;
use crate::numerics::geometry::{Point, point};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind, FontTransform,
};
use std::{cell::RefCell, convert::Infallible, rc::Rc};

/// A unit is finer than a printer's dot, and a page is still far from overflowing an `i32`.
const UNITS_PER_POINT: f64 = 100.0;
/// The height of a digit, in ems.
const FIGURE_HEIGHT: f64 = 0.62;

pub fn units(points: f64) -> i32 {
    (points * UNITS_PER_POINT).round() as i32
}

pub fn to_backend(p: Point) -> BackendCoord {
    (units(p.x), units(p.y))
}

pub fn from_backend((x, y): BackendCoord) -> Point {
    point(x.into(), y.into()) / UNITS_PER_POINT
}

fn rgb(colour: BackendColor) -> Rgb {
    Rgb(colour.rgb.0, colour.rgb.1, colour.rgb.2)
}

pub struct Recorder(pub Rc<RefCell<Vec<Item>>>);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

impl Recorder {
    fn shape(&self, path: impl IntoIterator<Item = BackendCoord>, fill: Option<Rgb>, pen: Option<Pen>) -> Drawn {
        let mut path: Vec<Point> = path.into_iter().map(from_backend).collect();
        path.dedup();
        if path.len() > 1 {
            self.0.borrow_mut().push(Item::Shape(Shape { paths: vec![path], fill, pen }));
        }
        Ok(())
    }
}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    /// Far more than any page. The page's true size is fixed when it is finished.
    fn get_size(&self) -> (u32, u32) {
        (1 << 29, 1 << 29)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Drawn {
        self.fill_polygon([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)], &colour)
    }

    fn draw_line<S: BackendStyle>(&mut self, from: BackendCoord, to: BackendCoord, style: &S) -> Drawn {
        self.draw_path([from, to], style)
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.shape(path, None, Some(Pen::solid(rgb(style.color()), f64::from(style.stroke_width()) / UNITS_PER_POINT)))
    }

    fn fill_polygon<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(&mut self, path: I, style: &S) -> Drawn {
        self.shape(path, Some(rgb(style.color())), None)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let size = style.size() / UNITS_PER_POINT;
        let (words, width) = typeset::typeset(text, size);
        let along = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -0.5 * width,
            HPos::Right => -width,
        };
        let down = match style.anchor().v_pos {
            VPos::Top => FIGURE_HEIGHT * size,
            VPos::Center => 0.5 * FIGURE_HEIGHT * size,
            VPos::Bottom => 0.0,
        };
        let turned = matches!(style.transform(), FontTransform::Rotate270);
        let origin = from_backend(at) + if turned { point(down, -along) } else { point(along, down) };
        if !words.is_empty() {
            let label = Label { origin, turned, colour: rgb(style.color()), size, width, words };
            self.0.borrow_mut().push(Item::Label(label));
        }
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, style: &S) -> Drawn<(u32, u32)> {
        Ok((typeset::width(text, style.size()) as u32, style.size() as u32))
    }
}
