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
    pub fn of(plane: &Plane) -> Self {
        let axis = 3 - plane.axes[0] - plane.axes[1];
        Self { axis, value: plane.origin[axis] }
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
