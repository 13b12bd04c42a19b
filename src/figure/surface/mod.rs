//! The figure of the barrier in three dimensions.

mod custom;
mod planar;
mod solid;

use super::camera::Camera;
use super::drawing::{Dash, Drawing, Pen, Rgb};
use super::hidden::{Face, Scene, area_vector};
use super::legend::{Entry, Key};
use super::names::heading;
use super::page::Page;
use super::sections::notes;
use super::style::{BLUE, CAPTURE, INK, RED, SINGLE_COLUMN};
use super::{FigureError, Style};
use crate::game::Game;
use crate::geometry::Point3;
use crate::solve::Solution;
use crate::surface::{Feature, Surface};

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

pub fn draw(game: &Game, solution: &Solution, surface: &Surface, style: &Style) -> Result<Drawing, FigureError> {
    let page = Page::new(style, SINGLE_COLUMN, &heading(game));
    match game {
        Game::Planar(game) => planar::draw(game, solution, surface, page),
        Game::Custom(game) => custom::draw(game, solution, surface, page),
    }
}

/// What the pursuer aims at: its faces and outlines on the page, and its entry in the legend.
type Solid = (Vec<Face>, Vec<Vec<Point3>>, Option<Entry>);

/// Draws the barrier with its lines beside a solid. Returns what hides things, and the legend.
fn paint(
    page: &Page,
    camera: &Camera,
    solution: &Solution,
    surface: &Surface,
    (mut faces, outlines, entry): Solid,
) -> (Scene, Vec<Entry>) {
    faces.extend(barrier_faces(surface, camera));
    let scene = Scene::new(faces);
    for (pieces, colour) in scene.painting() {
        // A thin outline of the same colour closes the seams that viewers leave between facets.
        page.fill(&pieces, colour, Some(Pen::solid(colour, 0.22)));
    }
    for outline in outlines {
        page.lines(&scene.split(&outline)[0], CAPTURE);
    }
    let barrier = (!surface.is_empty()).then(|| (swatch(BARRIER), format!("{} barrier", solution.barrier_name())));
    let entries = barrier.into_iter().chain(entry).chain(draw_lines(page, surface, camera, &scene)).collect();
    (scene, entries)
}

fn remarks(solution: &Solution, camera: &Camera, own: Option<String>) -> Vec<String> {
    let distortion = camera.stretched.then(|| "The axes are not to one scale.".to_owned());
    notes(solution).into_iter().chain(own).chain(distortion).collect()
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
            if pen.width > 1.0 {
                page.lines(hidden, Pen::solid(pen.colour, 0.7).dashed(Dash::Dots));
            }
            page.lines(visible, pen);
        }
        entries.extend(name.filter(|_| !parts.is_empty()).map(|name| (Key::Line(pen), name.to_owned())));
    }
    entries
}
