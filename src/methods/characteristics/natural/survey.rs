//! Points on every face, edge and vertex of the target and the avoid set, from which seeds are sought.
//!
//! Scattered points are taken to each face by Newton's method on that face's own function, so a part is found however
//! small it is, if its function leads to it.

use crate::methods::characteristics::system::System;
use crate::methods::characteristics::window::REACH;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;

/// For each face, in the ranges and again in the window beyond them.
const FACE_SAMPLES: usize = 200;
/// How many of a face's points are taken on to each of its edges, and of an edge's points to each vertex.
const EDGE_SAMPLES: usize = 96;
/// Two vertices this close are one.
const SAME_POINT: f64 = 1e-7;
/// Faces whose normals span less area or volume than this only touch, or are one face typed twice.
const TRANSVERSAL: f64 = 1e-6;

#[derive(Default)]
pub struct Survey {
    /// For each face, points of it, whether or not they border the region of play.
    pub faces: Vec<Vec<Point3>>,
    /// Only those that border the region of play somewhere.
    pub edges: Vec<([usize; 2], Vec<Point3>)>,
    pub vertices: Vec<([usize; 3], Point3)>,
}

impl Survey {
    pub fn of(system: &System) -> Self {
        let (sets, frame, mut survey) = (&system.sets, &system.frame, Self::default());
        let onto = |faces: &[usize], starts: &[Point3], count: usize| -> Vec<Point3> {
            let starts = starts.iter().take(count);
            let landed = starts.filter_map(|&start| sets.onto(faces, start)).map(|point| frame.wrapped(point));
            landed.filter(|&point| system.window.overreach(point, REACH) < 0.0).collect()
        };
        let normal = |face: usize, at: Point3| sets.faces[face].normal(at);
        // Any first few of these are evenly spread.
        let near_and_far = scatter(FACE_SAMPLES).flat_map(|point| [point, frame.wrapped((1.0 + 2.0 * REACH) * point)]);
        let (starts, count): (Vec<Point3>, _) = (near_and_far.collect(), sets.faces.len());
        survey.faces = (0..count).map(|face| onto(&[face], &starts, starts.len())).collect();
        for (a, b) in (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))) {
            let mut points = [a, b].map(|from| onto(&[a, b], &survey.faces[from], EDGE_SAMPLES / 2)).concat();
            points.retain(|&at| normal(a, at).cross(&normal(b, at)).norm() > TRANSVERSAL);
            let mut is_exposed = points.iter().any(|&at| sets.edge([a, b], at).is_some());
            for c in (0..count).filter(|c| ![a, b].contains(c)) {
                for at in onto(&[a, b, c], &points, EDGE_SAMPLES) {
                    let volume = normal(a, at).cross(&normal(b, at)).dot(&normal(c, at));
                    let corners = if volume.abs() > TRANSVERSAL { sets.corners_in_play(&[a, b, c], at) } else { 0 };
                    // An edge too short to be sampled still has its vertices.
                    is_exposed |= corners % 2 == 1;
                    let is_new = survey.vertices.iter().all(|(_, known)| frame.wrapped(known - at).norm() > SAME_POINT);
                    survey.vertices.extend((corners == 7 && is_new).then_some(([a, b, c], at)));
                }
            }
            survey.edges.extend(is_exposed.then_some(([a, b], points)));
        }
        survey
    }

    /// The points that border the region of play, each with its face.
    pub fn exposed<'a>(&'a self, system: &'a System) -> impl Iterator<Item = (usize, Point3)> + Clone + 'a {
        let all = self.faces.iter().enumerate().flat_map(|(face, points)| points.iter().map(move |&at| (face, at)));
        all.filter(|&(face, at)| system.sets.is_exposed(face, at))
    }

    /// Points through which a player can force the state into that player's set. Each comes with a direction that
    /// leads into the region of play, and the sense of the set.
    pub fn usable(&self, system: &System) -> Vec<(Point3, Point3, f64)> {
        /// H must be this far from zero, or the point may be on the barrier itself.
        const CLEARLY: f64 = 1e-6;
        let faces = &system.sets.faces;
        let of_faces = self.exposed(system).filter(|&(face, at)| system.usability(face, at) < -CLEARLY);
        let mut usable: Vec<_> =
            of_faces.map(|(face, at)| (at, faces[face].clearance(at).1, faces[face].sense())).collect();
        // In a concave edge a player may be cornered, though neither face is usable.
        for &([a, b], ref points) in self.edges.iter().filter(|([a, b], _)| faces[*a].owner == faces[*b].owner) {
            for &at in points.iter().filter(|&&at| system.sets.corners_in_play(&[a, b], at) == 1) {
                let (normals, sense) = ([a, b].map(|face| faces[face].normal(at)), faces[a].sense());
                if system.firmness(at, normals, sense) < -CLEARLY {
                    usable.push((at, sense * (normals[0] + normals[1]).normalize(), sense));
                }
            }
        }
        usable
    }
}
