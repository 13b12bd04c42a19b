//! What a section holds fixed.

use crate::geometry::{Point, Point3};

/// The plane on which one state of a custom game has one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub axis: usize,
    pub value: f64,
}

impl Slice {
    /// The only section of a game with two states.
    pub const WHOLE: Self = Self { axis: 2, value: 0.0 };

    /// The two states that vary, in their order.
    pub const fn axes(&self) -> [usize; 2] {
        [[1, 2], [0, 2], [0, 1]][self.axis]
    }

    pub fn flatten(&self, v: Point3) -> Point {
        self.axes().map(|axis| v[axis]).into()
    }

    pub fn lift(&self, p: Point) -> Point3 {
        p.insert_fixed_rows::<1>(self.axis, self.value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Station {
    Pursuer(Point),
    Slice(Slice),
}

impl Station {
    pub const fn pursuer(&self) -> Option<Point> {
        if let Self::Pursuer(at) = self { Some(*at) } else { None }
    }

    pub const fn slice(&self) -> Option<Slice> {
        if let Self::Slice(slice) = self { Some(*slice) } else { None }
    }

    /// The state at a point of the section, and after it zeros.
    pub fn state(&self, p: Point) -> [f64; 4] {
        match self {
            Self::Pursuer(at) => [at.x, at.y, p.x, p.y],
            Self::Slice(slice) => slice.lift(p).push(0.0).into(),
        }
    }
}
