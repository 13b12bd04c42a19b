//! The barrier of a custom game with three states, beside its target. The state that the sections hold is upright.

use super::{CAPTURE_SET, paint, remarks, shaded, swatch};
use crate::figure::camera::{Camera, Cuboid};
use crate::figure::names::state_title;
use crate::figure::page::Page;
use crate::figure::{Drawing, FigureError};
use crate::game::{Custom, Slice};
use crate::geometry::{self, Point3};
use crate::solve::Solution;
use crate::surface::Surface;

pub fn draw(game: &Custom, solution: &Solution, surface: &Surface, mut page: Page) -> Result<Drawing, FigureError> {
    let slice = solution.sections[0].station.slice().unwrap_or(Slice::WHOLE);
    let order = [slice.axes()[0], slice.axes()[1], slice.axis];
    let mut surface = surface.clone();
    let lines = surface.lines.iter_mut().map(|(_, line)| line);
    for point in surface.facets.iter_mut().chain(&mut surface.target).chain(lines).flatten() {
        *point = order.map(|axis| point[axis]).into();
    }
    let mut cuboid = Cuboid::around(surface.points().chain(surface.target.iter().flatten().copied()));
    for (axis, [from, to]) in order.map(|axis| game.states[axis].range).into_iter().enumerate() {
        if cuboid.max[axis] - cuboid.min[axis] < 1e-4 * (to - from) {
            (cuboid.min[axis], cuboid.max[axis]) = (from, to);
        }
    }
    let sides = cuboid.max - cuboid.min;
    let floor = Cuboid { min: cuboid.min.xy().push(0.0), max: cuboid.max.xy().push(sides.xy().max()) }.unflattening();
    let stretch = floor.xy().push(0.85 * sides.xy().max() / sides.z);
    // The viewer stands to one side of where the barrier reaches out from the target.
    let middle = |points: &[Vec<Point3>]| {
        let all = Cuboid::around(points.iter().flatten().copied());
        (all.min + all.max).xy()
    };
    let reach = Some(middle(&surface.facets) - middle(&surface.target)).filter(|reach| reach.norm().is_normal());
    let azimuth = reach.map_or(0.0, |reach| 90.0 * (reach.y.atan2(reach.x).to_degrees() / 90.0).round()) - 55.0;
    let camera = Camera::new(&page, cuboid, page.style.view.unwrap_or([azimuth, 22.0]), stretch)?;
    let titles = page.style.surface_labels.clone().unwrap_or_else(|| order.map(|axis| state_title(&game.states[axis])));
    camera.draw_box(&mut page, titles.each_ref().map(String::as_str));

    let target = (!surface.target.is_empty()).then(|| (swatch(CAPTURE_SET), "target".to_owned()));
    let outlines = rims(&surface.target, &cuboid).iter().map(|rim| camera.project_all(rim)).collect();
    let (_, entries) =
        paint(&page, &camera, solution, &surface, (shaded(&surface.target, &camera, CAPTURE_SET), outlines, target));
    page.finish(&entries, remarks(solution, &camera, None))
}

/// The sides that lie in the box's faces and belong to one facet only.
fn rims(facets: &[Vec<Point3>], cuboid: &Cuboid) -> Vec<[Point3; 2]> {
    let slack = 1e-9 * (cuboid.max - cuboid.min);
    let in_face = |side: &[Point3; 2]| {
        let at = |limit: Point3, axis: usize| side.iter().all(|p| (p[axis] - limit[axis]).abs() < slack[axis]);
        (0..3).any(|axis| at(cuboid.min, axis) || at(cuboid.max, axis))
    };
    let sides = facets.iter().flat_map(|facet| geometry::sides(facet).map(<[Point3; 2]>::from));
    let sides: Vec<_> = sides.filter(in_face).collect();
    let key = |side: &[Point3; 2]| {
        <[i64; 3]>::from(
            (0.5 * (side[0] + side[1]) - cuboid.min).component_div(&slack).map(|x| (x / 100.0).round() as i64),
        )
    };
    let mut counts = std::collections::HashMap::new();
    sides.iter().for_each(|side| *counts.entry(key(side)).or_insert(0) += 1);
    sides.into_iter().filter(|side| counts[&key(side)] == 1).collect()
}
