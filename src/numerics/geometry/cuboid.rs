//! Upright boxes in space.

use super::Point3;

/// A side below this fraction of the longest is stretched to half of it. A greater one would distort legible boxes.
const SLIVER: f64 = 0.2;

#[derive(Clone, Copy, Debug)]
pub struct Cuboid {
    pub min: Point3,
    pub max: Point3,
}

impl Cuboid {
    pub fn around(points: impl IntoIterator<Item = Point3>) -> Self {
        let nothing = Self { min: Point3::repeat(f64::INFINITY), max: Point3::repeat(f64::NEG_INFINITY) };
        points.into_iter().fold(nothing, |all, p| Self { min: all.min.inf(&p), max: all.max.sup(&p) })
    }

    /// The stretch of each axis that keeps the box from being a sliver.
    pub fn unflattening(&self) -> Point3 {
        let sides = self.max - self.min;
        sides.map(|side| if side < SLIVER * sides.max() { 0.5 * sides.max() / side } else { 1.0 })
    }

    /// The point at these fractions of the sides.
    pub fn at(&self, fractions: Point3) -> Point3 {
        self.min + fractions.component_mul(&(self.max - self.min))
    }

    pub fn corners(&self) -> [Point3; 8] {
        std::array::from_fn(|bits| self.at(Point3::from_fn(|axis, _| ((bits >> axis) & 1) as f64)))
    }
}
