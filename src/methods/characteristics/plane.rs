//! A section's plane in the tracer's three axes.

use crate::model::Plane;
use crate::numerics::geometry::{Point, Point3};

/// The plane on which one state of a custom game has one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    pub axis: usize,
    pub value: f64,
}

impl Slice {
    /// The only section of a game with two states.
    pub const WHOLE: Self = Self { axis: 2, value: 0.0 };

    pub fn of(plane: &Plane) -> Self {
        plane.held().next().map_or(Self::WHOLE, |(axis, value)| Self { axis, value })
    }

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
