//! The boundary L of the arena.

use crate::geometry::Point;

#[derive(Clone, Debug)]
pub enum Boundary {
    /// y = 0, with the arena above it.
    Line,
}

impl Boundary {
    /// The distance from L, negative outside the arena.
    pub fn depth(&self, p: Point) -> f64 {
        match self {
            Self::Line => p.y,
        }
    }

    /// The direction in which the depth grows.
    pub fn inward(&self, _: Point) -> Point {
        Point::y()
    }

    /// The fraction of the way from `a` to `b` at which the segment first gets `allowance` beyond L.
    pub fn exit(&self, a: Point, b: Point, allowance: f64) -> Option<f64> {
        let [from, to] = [a, b].map(|p| self.depth(p) + allowance);
        (to <= 0.0 && to < from).then(|| (from / (from - to)).max(0.0))
    }
}
