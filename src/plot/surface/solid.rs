//! The set that the pursuer aims at, as the viewer sees it.
//!
//! A prism is convex, so its back faces are dropped, and its silhouette is where a front face meets a back one.

use super::{CAPTURE_SET, lit, shaded};
use crate::numerics::geometry::{self, Cuboid, Point3};
use crate::plot::canvas::camera::Camera;
use crate::plot::canvas::hidden::{Face, area_vector};
use crate::solution::{Prism, Solid, Surface};

/// A point this near to a face of the box, relative to its side, was clipped to it: far above rounding, and unseen.
const IN_FACE: f64 = 1e-9;
/// In units of `IN_FACE`. Sides whose middles round to one such cell are one: far above rounding, and far below a
/// facet.
const MATCHING_CELL: f64 = 100.0;

/// Faces and outlines on the page.
type Parts = (Vec<Face>, Vec<Vec<Point3>>);

pub fn seen_parts(solid: &Solid, surface: &Surface, cuboid: &Cuboid, camera: &Camera) -> Parts {
    match solid {
        Solid::Prism(prism) => front_of(prism, camera),
        Solid::Facets => {
            let outlines = rims(&surface.target, cuboid).iter().map(|rim| camera.project_all(rim)).collect();
            (shaded(&surface.target, camera, CAPTURE_SET), outlines)
        }
    }
}

/// The prism's faces that turn to the viewer, and its rims and silhouette.
fn front_of(prism: &Prism, camera: &Camera) -> Parts {
    // The page's y runs downward, which reverses the sense of rotation.
    let in_front = |face: &[Point3]| area_vector(&camera.project_all(face)).z < 0.0;
    let seen = prism.sides.iter().chain(&prism.caps).filter(|face| in_front(face));
    let faces =
        seen.map(|face| camera.project_all(face)).filter_map(|face| lit(&face, area_vector(&face), CAPTURE_SET));
    let closed = |cap: &Vec<Point3>| camera.project_all(&[cap, cap.get(..1).unwrap_or_default()].concat());
    let mut outlines: Vec<_> = prism.caps.iter().map(closed).collect();
    for (index, side) in prism.sides.iter().enumerate() {
        let before = &prism.sides[(index + prism.sides.len() - 1) % prism.sides.len()];
        if in_front(side) != in_front(before) {
            outlines.push(camera.project_all(&prism.rulings[index]));
        }
    }
    (faces.collect(), outlines)
}

/// The sides that lie in the box's faces and belong to one facet only.
fn rims(facets: &[Vec<Point3>], cuboid: &Cuboid) -> Vec<[Point3; 2]> {
    let slack = IN_FACE * (cuboid.max - cuboid.min);
    let in_face = |side: &[Point3; 2]| {
        let at = |limit: Point3, axis: usize| side.iter().all(|p| (p[axis] - limit[axis]).abs() < slack[axis]);
        (0..3).any(|axis| at(cuboid.min, axis) || at(cuboid.max, axis))
    };
    let sides = facets.iter().flat_map(|facet| geometry::sides(facet).map(<[Point3; 2]>::from));
    let sides: Vec<_> = sides.filter(in_face).collect();
    let key = |side: &[Point3; 2]| {
        <[i64; 3]>::from(
            (0.5 * (side[0] + side[1]) - cuboid.min).component_div(&slack).map(|x| (x / MATCHING_CELL).round() as i64),
        )
    };
    let mut counts = std::collections::HashMap::new();
    sides.iter().for_each(|side| *counts.entry(key(side)).or_insert(0) += 1);
    sides.into_iter().filter(|side| counts[&key(side)] == 1).collect()
}
