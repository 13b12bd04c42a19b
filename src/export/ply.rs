//! The surface as a PLY mesh, with shared vertices and every face anticlockwise from the evader's side.

use crate::surface::Surface;
use std::collections::HashMap;
use std::io::{self, Write};

/// Vertices nearer than this, relative to the surface's size along each axis, are one.
const WELD: f64 = 1e-9;

pub fn write(mut out: impl Write, surface: &Surface, axes: &[&str]) -> io::Result<()> {
    let size = surface.points().fold(crate::geometry::Point3::zeros(), |size, p| size.sup(&p.abs()));
    let (mut vertices, mut known, mut faces) = (Vec::new(), HashMap::new(), Vec::new());
    for triangle in surface.triangles() {
        let [a, b, c] = triangle.map(|p| {
            *known.entry(p.component_div(&size).map(|fraction| (fraction / WELD).round() as i64)).or_insert_with(|| {
                vertices.push(p);
                vertices.len() - 1
            })
        });
        if a != b && b != c && c != a {
            faces.push([a, b, c]);
        }
    }
    writeln!(out, "ply\nformat ascii 1.0\ncomment x y z are {}; normals point to the evader's side", axes.join(" "))?;
    writeln!(out, "element vertex {}\nproperty double x\nproperty double y\nproperty double z", vertices.len())?;
    writeln!(out, "element face {}\nproperty list uchar int vertex_indices\nend_header", faces.len())?;
    vertices.iter().try_for_each(|p| writeln!(out, "{:?} {:?} {:?}", p.x + 0.0, p.y + 0.0, p.z + 0.0))?;
    faces.iter().try_for_each(|[a, b, c]| writeln!(out, "3 {a} {b} {c}"))
}
