//! A function on a lattice, and its zero level.

use super::lattice::{Lattice, place_at};
use crate::numerics::geometry::Point3;

/// Positive on the evader's side.
#[derive(Clone, Debug)]
pub struct Value {
    pub lattice: Lattice,
    /// Ghosts included.
    pub values: Vec<f32>,
}

/// A zero on the line between two neighbouring nodes.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub place: Point3,
    pub slope: Point3,
}

impl Value {
    /// The values at the corners of the cell that holds a place, with their weights.
    fn corners(&self, place: Point3) -> impl Iterator<Item = (f64, f64)> {
        let axes = &self.lattice.axes;
        let node = [0, 1, 2].map(|index| {
            axes.get(index).map_or(0, |axis| (place[index] as usize).min(axis.count - 2 + usize::from(axis.periodic)))
        });
        let (first, fraction) = (self.lattice.index(node), (place - place_at(node)).map(|f| f.clamp(0.0, 1.0)));
        (0..1 << axes.len()).map(move |corner: usize| {
            let strides = self.lattice.strides.iter().enumerate();
            let (index, weight) =
                strides.fold((first, 1.0), |(index, weight), (axis, stride)| match corner >> axis & 1 {
                    0 => (index, weight * (1.0 - fraction[axis])),
                    _ => (index + stride, weight * fraction[axis]),
                });
            (f64::from(self.values[index]), weight)
        })
    }

    /// By linear interpolation. Beyond the lattice it has the value of the nearest face.
    pub fn at(&self, place: Point3) -> f64 {
        self.corners(place).map(|(value, weight)| value * weight).sum()
    }

    /// Whether the zero level passes through the cell that holds a place.
    pub fn is_cut(&self, place: Point3) -> bool {
        self.corners(place).any(|(value, _)| value < 0.0) && self.corners(place).any(|(value, _)| value >= 0.0)
    }

    pub fn slope(&self, place: Point3) -> Point3 {
        let moved =
            |axis: usize, by: f64| self.at(self.lattice.place(self.lattice.coordinates(place + Point3::ith(axis, by))));
        Point3::from_fn(|axis, _| moved(axis, 0.5) - moved(axis, -0.5))
    }

    /// How many cells it is to the zero level, to first order.
    pub fn distance(&self, place: Point3) -> f64 {
        self.at(place).abs() / self.slope(place).norm().max(1e-9)
    }

    pub fn crossings(&self) -> Vec<Crossing> {
        let (lattice, mut crossings) = (&self.lattice, Vec::new());
        for node in lattice.nodes() {
            let index = lattice.index(node);
            for (number, (axis, stride)) in lattice.axes.iter().zip(&lattice.strides).enumerate() {
                let (here, next) = (self.values[index], self.values[index + stride]);
                if (here < 0.0) != (next < 0.0) && (axis.periodic || node[number] + 1 < axis.count) {
                    let place = place_at(node) + Point3::ith(number, f64::from(here / (here - next)));
                    let mut slope = self.slope(place);
                    slope[number] = f64::from(next - here);
                    crossings.push(Crossing { place, slope });
                }
            }
        }
        crossings
    }

    /// In the order of an array in C.
    pub fn at_nodes(&self) -> impl Iterator<Item = f32> {
        self.lattice.nodes().map(|node| self.values[self.lattice.index(node)])
    }
}
