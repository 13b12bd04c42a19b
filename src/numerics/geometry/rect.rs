//! Upright rectangles, and polylines clipped to them by the Liang-Barsky method. The edge counts as inside.

use super::{Point, point};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub const fn new(x_from: f64, x_to: f64, y_from: f64, y_to: f64) -> Self {
        Self { min: point(x_from, y_from), max: point(x_to, y_to) }
    }

    /// The least rectangle that holds all the points. With no points it is inside out and contains nothing.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Self {
        let nothing = Self::new(f64::INFINITY, f64::NEG_INFINITY, f64::INFINITY, f64::NEG_INFINITY);
        points.into_iter().fold(nothing, |rect, p| Self { min: rect.min.inf(&p), max: rect.max.sup(&p) })
    }

    pub fn width(&self) -> f64 {
        self.max.x - self.min.x
    }

    pub fn height(&self) -> f64 {
        self.max.y - self.min.y
    }

    /// The longer side.
    pub fn size(&self) -> f64 {
        self.width().max(self.height())
    }

    pub fn centre(&self) -> Point {
        0.5 * (self.min + self.max)
    }

    /// The point at these fractions of the sides.
    pub fn at(&self, fractions: Point) -> Point {
        self.min + fractions.component_mul(&(self.max - self.min))
    }

    /// In the order that [`Self::new`] takes them.
    pub fn limits(&self) -> [f64; 4] {
        [self.min.x, self.max.x, self.min.y, self.max.y]
    }

    pub fn grown(&self, by: f64) -> Self {
        Self { min: self.min.add_scalar(-by), max: self.max.add_scalar(by) }
    }

    /// Anticlockwise from the least corner.
    pub fn corners(&self) -> [Point; 4] {
        [self.min, point(self.max.x, self.min.y), self.max, point(self.min.x, self.max.y)]
    }

    /// How far `p` is inside the nearest side; negative outside.
    pub fn depth(&self, p: Point) -> f64 {
        (p - self.min).min().min((self.max - p).min())
    }

    pub fn contains(&self, p: Point) -> bool {
        self.depth(p) >= 0.0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// `p`, which is within rounding of a side, moved exactly onto it.
    pub fn onto_edge(&self, p: Point) -> Point {
        let mut p = p.sup(&self.min).inf(&self.max);
        let ((low_axis, low), (high_axis, high)) = ((p - self.min).argmin(), (self.max - p).argmin());
        if low < high {
            p[low_axis] = self.min[low_axis];
        } else {
            p[high_axis] = self.max[high_axis];
        }
        p
    }

    /// The fractions of the way from `a` to `b` between which the segment is inside.
    pub fn crossing(&self, a: Point, b: Point) -> Option<(f64, f64)> {
        let (mut from, mut to) = (0f64, 1f64);
        for axis in 0..2 {
            let change = b[axis] - a[axis];
            let (low, high) = (self.min[axis] - a[axis], self.max[axis] - a[axis]);
            if change != 0.0 {
                from = from.max((low / change).min(high / change));
                to = to.min((low / change).max(high / change));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (from <= to).then_some((from, to))
    }

    /// The parts of a polyline that are inside.
    pub fn clip_polyline(&self, points: &[Point]) -> Vec<Vec<Point>> {
        let mut parts: Vec<Vec<Point>> = Vec::new();
        let mut continues = false;
        for pair in points.windows(2) {
            let crossing = self.crossing(pair[0], pair[1]);
            if let Some((from, to)) = crossing {
                let end = pair[0].lerp(&pair[1], to);
                match parts.last_mut() {
                    Some(part) if continues => part.push(end),
                    _ => parts.push(vec![pair[0].lerp(&pair[1], from), end]),
                }
            }
            continues = crossing.is_some_and(|(_, to)| to == 1.0);
        }
        parts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polyline_that_leaves_and_returns_is_cut_in_two_and_not_bent() {
        let parts = Rect::new(0.0, 4.0, 0.0, 1.0).clip_polyline(&[point(0.0, 0.0), point(2.0, 2.0), point(4.0, 0.0)]);
        assert_eq!(parts, [[point(0.0, 0.0), point(1.0, 1.0)], [point(3.0, 1.0), point(4.0, 0.0)]]);
    }
}
