//! The figure of the barrier in three dimensions: flat-shaded facets in parallel projection, with hidden parts removed.

mod solid;

use super::canvas::FigureError;
use super::canvas::camera::Camera;
use super::canvas::drawing::{Dash, Drawing, Pen, Rgb};
use super::canvas::hidden::{Face, Scene, area_vector};
use super::canvas::legend::{Entry, Key};
use super::canvas::page::{Marker, Page};
use super::canvas::palette::{BLUE, CAPTURE, INK, RED};
use super::names::heading;
use super::sections::notes;
use crate::model::Game;
use crate::model::style::{SINGLE_COLUMN, Style};
use crate::numerics::geometry::{Point3, Rect};
use crate::solution::{Feature, Solution, Surface, SurfaceView};

const WALL: Pen = Pen::solid(Rgb(90, 90, 90), 0.7).dashed(Dash::Chain);
/// In points. Heavier lines are dotted where they are hidden; dotting the many light ones would clutter the figure.
const IMPORTANT_WIDTH: f64 = 1.0;

/// A surface's colours in shadow and in full light.
type Material = [Rgb; 2];
const BARRIER: Material = [Rgb(88, 140, 192), Rgb(196, 222, 246)];
const CAPTURE_SET: Material = [Rgb(205, 160, 112), Rgb(255, 245, 230)];

const fn pen(feature: Feature) -> Pen {
    match feature {
        Feature::WallArc | Feature::SingularArc => Pen::solid(Rgb(0, 110, 80), 1.4).dashed(Dash::Long),
        Feature::Characteristic | Feature::Section => Pen::solid(BLUE, 0.5),
        Feature::Edge => Pen::solid(BLUE, 0.8),
        Feature::Seeds | Feature::ContactArc | Feature::UsableEdge => Pen::solid(RED, 1.4),
        Feature::Ridge => Pen::solid(INK, 1.1),
    }
}

pub fn draw(game: &dyn Game, solution: &Solution, view: &SurfaceView, style: &Style) -> Result<Drawing, FigureError> {
    let mut page = Page::new(style, SINGLE_COLUMN, &heading(game));
    let camera = Camera::new(&page, view.cuboid, style.view.unwrap_or(view.angles), view.stretch)?;
    camera.draw_box(&mut page, style.surface_labels.as_ref().unwrap_or(&view.titles).each_ref().map(String::as_str));
    let mut surface = view.surface.reordered(view.order);
    if view.cut_away.is_some() {
        surface = far_half(&surface, &camera);
    }

    let seen = |(solid, _): &(_, _)| solid::seen_parts(solid, &surface, &view.cuboid, &camera);
    let (mut faces, outlines) = view.solid.as_ref().map(seen).unwrap_or_default();
    faces.extend(barrier_faces(&surface, &camera));
    let scene = Scene::new(faces);
    for (pieces, colour) in scene.painting() {
        // A thin outline of the same colour closes the seams that viewers leave between facets.
        page.fill(&pieces, colour, Some(Pen::solid(colour, 0.22)));
    }
    for outline in outlines {
        page.lines(&scene.split(&outline)[0], CAPTURE);
    }
    let barrier = (!surface.is_empty()).then(|| (swatch(BARRIER), format!("{} barrier", solution.barrier_name())));
    let solid = view.solid.as_ref().map(|(_, name)| (swatch(CAPTURE_SET), (*name).to_owned()));
    let mut entries: Vec<Entry> =
        barrier.into_iter().chain(solid).chain(draw_lines(&page, &surface, &camera, &scene)).collect();
    if let Some((walls, name)) = &view.walls {
        walls.iter().for_each(|line| page.lines(&scene.split(&camera.project_all(line))[0], WALL));
        entries.push((Key::Line(WALL), (*name).to_owned()));
    }
    draw_landmarks(&page, &surface, &camera);
    let distortion = camera.stretched.then_some("The axes are not to one scale.");
    page.finish(
        &entries,
        notes(solution).into_iter().chain(view.cut_away.into_iter().chain(distortion).map(String::from)),
    )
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

fn swatch([dark, light]: Material) -> Key {
    Key::Area(dark.towards(light, 0.65))
}

/// A face lit from the viewer's upper left.
fn lit(corners: &[Point3], normal: Point3, [dark, light]: Material) -> Option<Face> {
    let facing = normal.try_normalize(0.0)? * normal.z.signum();
    let brightness = 0.5 + 0.5 * facing.dot(&Point3::new(-0.45, -0.55, 0.7));
    Face::new(corners, dark.towards(light, (brightness * brightness).clamp(0.0, 1.0)))
}

fn shaded(facets: &[Vec<Point3>], camera: &Camera, material: Material) -> Vec<Face> {
    facets
        .iter()
        .map(|facet| camera.project_all(facet))
        .filter_map(|facet| lit(&facet, area_vector(&facet), material))
        .collect()
}

fn barrier_faces(surface: &Surface, camera: &Camera) -> Vec<Face> {
    let mut faces = Vec::new();
    for patch in &surface.patches {
        let triangles: Vec<_> = patch.triangles().map(|triangle| camera.project_all(&triangle)).collect();
        for pair in triangles.chunks_exact(2) {
            // The two halves of a cell share one shade.
            let normal = area_vector(&pair[0]) + area_vector(&pair[1]);
            faces.extend(pair.iter().filter_map(|triangle| lit(triangle, normal, BARRIER)));
        }
    }
    faces.extend(shaded(&surface.facets, camera, BARRIER));
    faces.sort_by(|a, b| a.middle_depth().total_cmp(&b.middle_depth()));
    faces
}

/// Draws the lines on the surface, the important ones dotted where they are hidden. Returns their legend.
fn draw_lines(page: &Page, surface: &Surface, camera: &Camera, scene: &Scene) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (feature, name) in [
        (Feature::Characteristic, Some("characteristics")),
        (Feature::Section, Some("sections")),
        (Feature::Edge, None),
        (Feature::WallArc, Some("boundary arc")),
        (Feature::SingularArc, Some("singular arc")),
        (Feature::Ridge, Some("ridge")),
        (Feature::UsableEdge, Some("edge of the usable part")),
        (Feature::Seeds, Some("curve $K$")),
        (Feature::ContactArc, Some("contact arc")),
    ] {
        let pen = pen(feature);
        let lines = surface.lines.iter().filter(|(kind, line)| *kind == feature && line.iter().any(|p| *p != line[0]));
        let parts: Vec<_> = lines.map(|(_, line)| scene.split(&camera.project_all(line))).collect();
        for [visible, hidden] in &parts {
            if pen.width > IMPORTANT_WIDTH {
                page.lines(hidden, Pen::solid(pen.colour, 0.7).dashed(Dash::Dots));
            }
            page.lines(visible, pen);
        }
        entries.extend(name.filter(|_| !parts.is_empty()).map(|name| (Key::Line(pen), name.to_owned())));
    }
    entries
}
