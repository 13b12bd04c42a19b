//! Where a custom game's play can leave the grid.
//!
//! Where some choice of the controls holds the state in, it is taken to slide along the face. Elsewhere the evader has
//! escaped as far as the grid can tell, though in the real game the state may come back.

use super::{Chart, Lattice, Model, Value};
use crate::numerics::geometry::Point3;

/// In cells. A face bends the zero level within this depth.
const LAYER: f64 = 3.0;

/// The outward normals of the faces that matter and that a place is less than `depth` inside.
fn faces<'a>(model: &'a Model, lattice: &'a Lattice, place: Point3, depth: f64) -> impl Iterator<Item = Point3> + 'a {
    let bounded = lattice.axes.iter().enumerate().filter(|(_, axis)| !axis.periodic && model.chart == Chart::States);
    let sides = bounded.flat_map(move |(index, axis)| {
        [(index, -1.0, place[index]), (index, 1.0, (axis.count - 1) as f64 - place[index])]
    });
    sides
        .filter(move |&(index, _, inside)| inside < depth && model.matters[index])
        .map(|(index, sign, _)| Point3::ith(index, sign))
}

/// For each stored value, whether it is a ghost beyond a face that no control can keep the state from passing.
pub fn exits(model: &Model, lattice: &Lattice) -> Vec<bool> {
    let velocity = model.velocity([-1.0; 2]);
    let is_exit = |index: usize| {
        let place = lattice.place_of(index);
        faces(model, lattice, place, 0.0).any(|normal| {
            let on_face = Point3::from_fn(|index, _| {
                lattice.axes.get(index).map_or(0.0, |axis| place[index].clamp(0.0, (axis.count - 1) as f64))
            });
            velocity(lattice.coordinates(on_face), normal).dot(&normal) > 0.0
        })
    };
    (0..lattice.storage()).map(is_exit).collect()
}

/// A place at which best play along the zero level runs out through a face that the pursuer cannot hold everywhere.
/// That part of the level comes from the face, and not from the target.
pub fn false_barrier(model: &Model, value: &Value, capture: &Value) -> Option<Point3> {
    let (lattice, velocity, mut leaky) = (&value.lattice, model.velocity([-1.0, 1.0]), Vec::new());
    for place in lattice.places() {
        for normal in faces(model, lattice, place, 0.5) {
            if !leaky.contains(&normal) && velocity(lattice.coordinates(place), normal).dot(&normal) > 0.0 {
                leaky.push(normal);
            }
        }
    }
    let is_false = |place: Point3, slope: Point3| {
        let costate = slope.zip_map(&lattice.cell(), |slope, cell| if cell > 0.0 { slope / cell } else { 0.0 });
        let runs_out = |normal: Point3| velocity(lattice.coordinates(place), costate).dot(&normal) > 0.0;
        faces(model, lattice, place, LAYER).any(|normal| leaky.contains(&normal) && runs_out(normal))
    };
    let mut crossings = value.crossings().into_iter().filter(|crossing| capture.distance(crossing.place) > 1.0);
    crossings.find(|crossing| is_false(crossing.place, crossing.slope)).map(|crossing| crossing.place)
}

/// Whether the pursuer's zone, apart from the target, reaches a face that matters.
pub fn is_cut_off(model: &Model, value: &Value, capture: &Value) -> bool {
    let mut outer = value.lattice.places().filter(|&place| faces(model, &value.lattice, place, 0.5).next().is_some());
    outer.any(|place| value.at(place) < 0.0 && capture.at(place) > 1.0)
}
