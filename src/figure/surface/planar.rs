//! The barrier of a lifeline or deadline game in (x, y₁, y₂), beside the capture set.

use super::solid::Cylinder;
use super::{CAPTURE_SET, lit, paint, remarks, swatch};
use crate::figure::FigureError;
use crate::figure::camera::{Camera, Cuboid};
use crate::figure::drawing::{Dash, Drawing, Pen, Rgb};
use crate::figure::hidden::{Face, area_vector};
use crate::figure::legend::Key;
use crate::figure::page::{Marker, Page};
use crate::figure::style::INK;
use crate::game::{Planar, Rule};
use crate::geometry::{Point, Point3, Rect, circle};
use crate::solve::Solution;
use crate::surface::{Kind, Surface};

const WALL: Pen = Pen::solid(Rgb(90, 90, 90), 0.7).dashed(Dash::Chain);

pub fn draw(game: &Planar, solution: &Solution, surface: &Surface, mut page: Page) -> Result<Drawing, FigureError> {
    let style = page.style.clone();
    let cuboid = cuboid(game, solution, surface);
    // A circular lifeline's barrier is a tube, which would hide all that is in it.
    let is_tube = game.rule == Rule::Lifeline && game.boundary.radius().is_some() && !surface.patches.is_empty();
    let view = match game.rule {
        _ if is_tube && game.boundary.encloses_arena() => [-42.0, 14.0],
        _ if is_tube => [48.0, 14.0],
        Rule::Lifeline => [-62.0, 24.0],
        Rule::Deadline => [42.0, 14.0],
    };
    let camera = Camera::new(&page, cuboid, style.view.unwrap_or(view), cuboid.unflattening())?;
    camera.draw_box(
        &mut page,
        style.surface_labels.as_ref().map_or(["$x$", "$y_1$", "$y_2$"], |labels| labels.each_ref().map(String::as_str)),
    );

    let surface = &if is_tube { far_half(surface, &camera) } else { surface.clone() };

    // The barrier touches the cylinder, so that is drawn a hair smaller, or their facets would cut each other.
    let cylinder =
        (game.l > 0.0).then(|| Cylinder::new(game.l - 0.004 * game.l.min(cuboid.max.z - cuboid.min.z), &cuboid));
    let (faces, outlines) = cylinder.map(|cylinder| seen_parts(&cylinder, &camera)).unwrap_or_default();
    let capture = (game.l > 0.0).then(|| (swatch(CAPTURE_SET), "capture set".to_owned()));
    let (scene, mut entries) = paint(&page, &camera, solution, surface, (faces, outlines, capture));
    if let Some(radius) = game.boundary.radius() {
        wall(radius.abs(), &cuboid)
            .iter()
            .for_each(|line| page.lines(&scene.split(&camera.project_all(line))[0], WALL));
        entries.push((Key::Line(WALL), game.rule.name().to_owned()));
    }
    draw_landmarks(&page, surface, &camera);
    let cut_away = is_tube.then(|| "The pursuer is in the arena. The near half is cut away.".to_owned());
    page.finish(&entries, remarks(solution, &camera, cut_away))
}

/// The mirror image that is farther from the viewer.
fn far_half(surface: &Surface, camera: &Camera) -> Surface {
    let nearness = camera.project(&Point3::x()).z - camera.project(&Point3::zeros()).z;
    let is_far = |points: &[Point3]| points.iter().map(|p| p.x).sum::<f64>() * nearness <= 0.0;
    let mut half = surface.clone();
    half.patches.retain(|patch| is_far(&patch.rows.concat()));
    half.lines.retain(|(_, line)| is_far(line));
    half
}

/// A circular L, which is the same for every y₁, where it meets the box's two ends.
fn wall(radius: f64, cuboid: &Cuboid) -> Vec<Vec<Point3>> {
    let end = Rect { min: cuboid.min.xz(), max: cuboid.max.xz() }.grown(1e-9 * radius);
    let arcs = end.clip_polyline(&circle(Point::zeros(), radius, &end));
    let at = |y1: f64| arcs.iter().map(move |arc| arc.iter().map(|p| Point3::new(p.x, y1, p.y)).collect());
    at(cuboid.min.y).chain(at(cuboid.max.y)).collect()
}

/// Room for the barrier and for the cylinder beside it.
fn cuboid(game: &Planar, solution: &Solution, surface: &Surface) -> Cuboid {
    let (l, top) = (game.l, solution.window.size());
    let own = Cuboid::around(surface.points());
    if !surface.landmarks.is_empty() && (0.0..0.5 * l).contains(&own.max.x) {
        // A fast evader's barrier is a sliver under the cylinder.
        let room = 0.25 * (own.max - own.min).sup(&Point3::repeat(1e-9 * l));
        return Cuboid { min: own.min - room.xy().push(0.0), max: own.max + room };
    }
    if let Some(radius) = game.boundary.radius() {
        let (disc, wall) = (|y1: f64| [-l, l].map(|e| Point3::new(1.3 * e, y1, y1 + e)), radius.abs());
        if surface.landmarks.is_empty() || surface.patches.is_empty() {
            let ends = if radius > 0.0 { [0.0, wall] } else { [wall, own.max.y.max(2.0 * wall)] };
            let ring = [-wall, wall].map(|reach| Point3::new(reach, wall, reach));
            return Cuboid::around(surface.points().chain(ends.into_iter().flat_map(disc)).chain(ring));
        }
        let mut cuboid = Cuboid::around(surface.points().chain(disc(own.max.y + 0.08 * (own.max.y + radius))));
        (cuboid.min.y, cuboid.min.z) = (-radius, cuboid.min.z.min(-radius).max(own.min.z.min(-radius) - 0.1 * l));
        return cuboid;
    }
    let mut cuboid = Cuboid::around(surface.points().chain([Point3::zeros()]));
    if surface.patches.is_empty() {
        cuboid.max = Point3::new(0.0, solution.window.max.y.max(2.0 * l).max(0.1 * top), 0.0);
    }
    let depth = if surface.landmarks.is_empty() { cuboid.max.y } else { 1.08 * cuboid.max.y };
    let half_width = cuboid.max.x.max(1.3 * l).max(if l > 0.0 { 0.0 } else { 0.3 * depth });
    cuboid.min.x = -half_width;
    // The horn lies under the cylinder, which is cut short so as to hide less of it.
    let height = if solution.barrier == Some(Kind::Artificial) { 1.6 * l } else { depth + l };
    cuboid.max = Point3::new(half_width, depth, cuboid.max.z.max(height).max(1e-3 * depth));
    cuboid
}

/// The cylinder's faces that turn to the viewer, and its rims and silhouette.
fn seen_parts(cylinder: &Cylinder, camera: &Camera) -> (Vec<Face>, Vec<Vec<Point3>>) {
    // The page's y runs downward, which reverses the sense of rotation.
    let in_front = |face: &[Point3]| area_vector(&camera.project_all(face)).z < 0.0;
    let seen = cylinder.sides.iter().chain(&cylinder.caps).filter(|face| in_front(face));
    let faces =
        seen.map(|face| camera.project_all(face)).filter_map(|face| lit(&face, area_vector(&face), CAPTURE_SET));
    let closed = |cap: &Vec<Point3>| camera.project_all(&[cap, cap.get(..1).unwrap_or_default()].concat());
    let mut outlines: Vec<_> = cylinder.caps.iter().map(closed).collect();
    for (index, side) in cylinder.sides.iter().enumerate() {
        let before = &cylinder.sides[(index + cylinder.sides.len() - 1) % cylinder.sides.len()];
        if in_front(side) != in_front(before) {
            outlines.push(camera.project_all(&cylinder.rulings[index]));
        }
    }
    (faces.collect(), outlines)
}

fn draw_landmarks(page: &Page, surface: &Surface, camera: &Camera) {
    let nearer_twin = |p: &Point3| {
        let [a, b] = [*p, Point3::new(-p.x, p.y, p.z)].map(|p| camera.project(&p));
        if a.z >= b.z { a.xy() } else { b.xy() }
    };
    let frame = Rect::new(0.0, page.width, 0.0, page.cursor);
    for (name, place) in &surface.landmarks {
        page.named_marker(nearer_twin(place), Marker::Dot(INK), &format!("${name}$"), &frame);
    }
}
