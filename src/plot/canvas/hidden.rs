//! Removes hidden faces and lines by clipping convex polygons against each other, so the picture stays a vector
//! drawing.
//!
//! Points are (x, y) on the page and z towards the viewer. Faces may cross. The result is exact but for slivers and a
//! line's bias, and the work grows as the square of the faces.

use super::drawing::Rgb;
use crate::numerics::geometry::{Point, Point3, Rect, area, keep_where, sides};

/// Slivers smaller than this, in square points, are ignored. It is one square of the hundredths to which a page is
/// rounded.
const SLIVER: f64 = 1e-4;
/// A line stays visible this many points behind a face, since the faces only approximate the surface it lies on.
const LINE_BIAS: f64 = 0.6;
/// In points. Corners this close are one: far below what is drawn, and far above the rounding of a projection.
const SAME_CORNER: f64 = 1e-6;
/// In square points. It lets faces that share a side be clear of each other in spite of rounding.
const SHARED_SIDE: f64 = 1e-9;
/// In points. A face covers another only if it is this much nearer, so that rounding does not shred faces in one plane.
const SAME_DEPTH: f64 = 1e-6;
/// A shorter part of a segment is the rounding between two faces that hide it, and would be drawn as a dot.
const LEAST_FRACTION: f64 = 1e-6;
/// In points. Parts this close are one line, so that its dashes run on. A page resolves nothing finer.
const JOINING_GAP: f64 = 1e-2;
/// In points. Clipping can leave a shorter side, whose direction is only rounding.
const SHORTEST_SIDE: f64 = 1e-9;

/// A flat, convex polygon.
pub struct Face {
    /// With positive area.
    outline: Vec<Point>,
    bounds: Rect,
    /// Its z at `outline[0]`, and the gradient of z.
    plane: (f64, Point),
    depths: [f64; 2],
    pub colour: Rgb,
}

/// Twice the polygon's area, as a vector normal to it.
pub fn area_vector(corners: &[Point3]) -> Point3 {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(&(pair[1] - corners[0]))).sum()
}

impl Face {
    /// `None` if it is seen edge on.
    pub fn new(corners: &[Point3], colour: Rgb) -> Option<Self> {
        let normal = area_vector(corners);
        if normal.z.abs() <= 2.0 * SLIVER {
            return None;
        }
        let mut outline: Vec<Point> = corners.iter().map(|p| p.xy()).collect();
        if normal.z < 0.0 {
            outline[1..].reverse();
        }
        // A side of no length has no inside and outside.
        outline.dedup_by(|a, b| (*a - *b).norm() < SAME_CORNER);
        outline.pop_if(|last| (*last - corners[0].xy()).norm() < SAME_CORNER);
        let depths = corners.iter().fold([f64::MAX, f64::MIN], |[far, near], p| [far.min(p.z), near.max(p.z)]);
        let bounds = Rect::around(outline.iter().copied());
        Some(Self { outline, bounds, plane: (corners[0].z, -normal.xy() / normal.z), depths, colour })
    }

    fn z(&self, p: Point) -> f64 {
        self.plane.0 + self.plane.1.dot(&(p - self.outline[0]))
    }

    fn may_cover(&self, rect: &Rect, z: f64) -> bool {
        self.depths[1] > z && self.bounds.overlaps(rect)
    }

    /// Whether one of this face's sides has all of `other` outside it.
    fn is_clear_of(&self, other: &Self) -> bool {
        sides(&self.outline).any(|(a, b)| other.outline.iter().all(|p| (b - a).perp(&(p - a)) <= SHARED_SIDE))
    }

    pub fn middle_depth(&self) -> f64 {
        self.depths[0] + self.depths[1]
    }
}

pub struct Scene {
    faces: Vec<Face>,
}

impl Scene {
    /// Any order of the faces gives the right picture; back to front gives the fewest pieces.
    pub fn new(faces: Vec<Face>) -> Self {
        Self { faces }
    }

    /// What to paint, in order: each face less the parts that a face painted before it should cover.
    pub fn painting(&self) -> impl Iterator<Item = (Vec<Vec<Point>>, Rgb)> + '_ {
        self.faces.iter().enumerate().map(|(index, face)| {
            let mut pieces = vec![face.outline.clone()];
            for other in self.faces[..index].iter().filter(|other| other.may_cover(&face.bounds, face.depths[0])) {
                if other.is_clear_of(face) || face.is_clear_of(other) {
                    continue;
                }
                let cover = keep_where(&other.outline, |p| other.z(p) - face.z(p) - SAME_DEPTH);
                if area(&cover) > SLIVER {
                    pieces = pieces.into_iter().flat_map(|piece| subtract(piece, &cover)).collect();
                }
            }
            (pieces, face.colour)
        })
    }

    /// The visible and the hidden parts of a line.
    pub fn split(&self, line: &[Point3]) -> [Vec<Vec<Point>>; 2] {
        let mut parts = [Vec::new(), Vec::new()];
        for pair in line.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            let mut add = |kind: usize, from: f64, to: f64| {
                let [start, end] = [from, to].map(|f| a.xy().lerp(&b.xy(), f));
                let lines: &mut Vec<Vec<Point>> = &mut parts[kind];
                match lines.last_mut() {
                    _ if to - from < LEAST_FRACTION => {}
                    Some(line) if line.last().is_some_and(|last| (last - start).norm() < JOINING_GAP) => line.push(end),
                    _ => lines.push(vec![start, end]),
                }
            };
            let bounds = Rect::around([a.xy(), b.xy()]);
            let near = self.faces.iter().filter(|face| face.may_cover(&bounds, a.z.min(b.z)));
            let mut covered: Vec<_> = near.filter_map(|face| covered_by(face, a, b)).collect();
            covered.sort_by(|x, y| x.0.total_cmp(&y.0));
            let mut reached = 0f64;
            for (from, to) in covered {
                add(0, reached, from);
                add(1, reached.max(from), to);
                reached = reached.max(to);
            }
            add(0, reached, 1.0);
        }
        parts
    }
}

/// The fractions of the way from `a` to `b` between which the face hides the segment.
fn covered_by(face: &Face, a: Point3, b: Point3) -> Option<(f64, f64)> {
    let inside = sides(&face.outline).map(|(p, q)| [a, b].map(|end| (q - p).perp(&(end.xy() - p))));
    let behind = [a, b].map(|end| face.z(end.xy()) - end.z - LINE_BIAS);
    inside.chain([behind]).try_fold((0f64, 1f64), |(from, to), [at_a, at_b]| {
        let zero = at_a / (at_a - at_b);
        let (from, to) = match (at_a >= 0.0, at_b >= 0.0) {
            (true, true) => (from, to),
            (true, false) => (from, to.min(zero)),
            (false, true) => (from.max(zero), to),
            (false, false) => return None,
        };
        (from < to).then_some((from, to))
    })
}

/// Convex pieces of one convex polygon that lie outside another.
fn subtract(piece: Vec<Point>, cover: &[Point]) -> Vec<Vec<Point>> {
    let (mut outside, mut rest) = (Vec::new(), piece.clone());
    for (a, b) in sides(cover).filter(|(a, b)| (b - a).norm() > SHORTEST_SIDE) {
        outside.push(keep_where(&rest, |p| (p - a).perp(&(b - a))));
        rest = keep_where(&rest, |p| (b - a).perp(&(p - a)));
        if area(&rest) <= SLIVER {
            return vec![piece];
        }
    }
    outside.retain(|part| area(part) > SLIVER);
    outside
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The square 0 ≤ x, y ≤ 10 at depth z = slope·(x − 4).
    fn tilted(slope: f64) -> Face {
        let corners = Rect::new(0.0, 10.0, 0.0, 10.0).corners().map(|p| p.push(slope * (p.x - 4.0)));
        Face::new(&corners, Rgb(0, 0, 0)).unwrap()
    }

    #[test]
    fn of_two_faces_that_cross_each_shows_where_it_is_nearer() {
        let scene = Scene::new(vec![tilted(1.0), tilted(-1.0)]);
        let areas: Vec<f64> =
            scene.painting().map(|(pieces, _)| pieces.iter().map(|piece| area(piece)).sum()).collect();
        assert!((areas[0] - 100.0).abs() < 1e-4 && (areas[1] - 40.0).abs() < 1e-4, "{areas:?}");
    }

    #[test]
    fn a_line_is_hidden_only_behind_the_face() {
        let [visible, hidden] =
            Scene::new(vec![tilted(1.0)]).split(&[Point3::new(-5.0, 5.0, 0.0), Point3::new(15.0, 5.0, 0.0)]);
        assert_eq!((visible.len(), hidden.len()), (2, 1));
        assert!((hidden[0][0].x - 4.0 - LINE_BIAS).abs() < 1e-9 && (hidden[0][1].x - 10.0).abs() < 1e-9);
    }
}
