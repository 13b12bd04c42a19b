//! A surface as triangles that share their vertices.

use super::SurfaceView;
use crate::numerics::geometry::Point3;
use std::collections::HashMap;

/// Vertices nearer than this, relative to the surface's size along each axis, are one.
const WELD: f64 = 1e-9;

/// A barrier in three coordinates.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The names of the coordinates.
    pub axes: [String; 3],
    /// Points of the barrier.
    pub vertices: Vec<[f64; 3]>,
    /// Triangles, as indices of vertices, anticlockwise as seen from the evader's side.
    pub faces: Vec<[usize; 3]>,
}

impl SurfaceView {
    pub fn mesh(&self) -> Mesh {
        let surface = &self.surface;
        let size = surface.points().fold(Point3::zeros(), |size, p| size.sup(&p.abs()));
        let (mut vertices, mut known, mut faces) = (Vec::new(), HashMap::new(), Vec::new());
        for triangle in surface.triangles() {
            let [a, b, c] = triangle.map(|p| {
                *known.entry(p.component_div(&size).map(|fraction| (fraction / WELD).round() as i64)).or_insert_with(
                    || {
                        vertices.push(p.into());
                        vertices.len() - 1
                    },
                )
            });
            if a != b && b != c && c != a {
                faces.push([a, b, c]);
            }
        }
        Mesh { axes: self.names.clone(), vertices, faces }
    }
}
