//! The nodes of a grid, and where they are kept in memory.

use crate::numerics::geometry::Point3;

/// Nodes beyond each face, for the stencil to read.
pub const GHOSTS: usize = 3;
/// Runs of nodes are rounded up to this many, the most that a vector register holds.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub from: f64,
    pub cell: f64,
    pub count: usize,
    pub periodic: bool,
}

impl Axis {
    /// `spare` cells lie beyond each end of the range, unless it is periodic.
    pub fn new([from, to]: [f64; 2], count: usize, periodic: bool, spare: usize) -> Self {
        let spare = if periodic { 0 } else { spare };
        let cell = (to - from) / (count - usize::from(!periodic) - 2 * spare) as f64;
        Self { from: from - spare as f64 * cell, cell, count, periodic }
    }
}

/// A place on a lattice is measured in cells from the first node. With two axes its third coordinate is 0.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub axes: Vec<Axis>,
    /// The last axis is contiguous. A plane holds all the nodes with one index on the first.
    pub strides: Vec<usize>,
}

impl Lattice {
    pub fn new(axes: Vec<Axis>) -> Self {
        let span = |from: usize| axes[from..].iter().map(|axis| axis.count + 2 * GHOSTS).product::<usize>();
        let strides = (1..=axes.len())
            .map(|from| if from == 1 { span(1).next_multiple_of(LANES) + LANES } else { span(from) })
            .collect();
        Self { axes, strides }
    }

    pub fn shape(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.count).collect()
    }

    /// The length of an array with a value for each node and each ghost.
    pub fn storage(&self) -> usize {
        self.strides[0] * (self.axes[0].count + 2 * GHOSTS)
    }

    pub fn index(&self, node: [usize; 3]) -> usize {
        self.strides.iter().zip(node).map(|(stride, place)| stride * (place + GHOSTS)).sum()
    }

    /// The place of what is kept at an index, which may be a ghost.
    pub fn place_of(&self, mut index: usize) -> Point3 {
        let mut place = Point3::zeros();
        for (axis, stride) in self.strides.iter().enumerate() {
            (place[axis], index) = ((index / stride) as f64 - GHOSTS as f64, index % stride);
        }
        place
    }

    /// In the order of an array in C.
    pub fn nodes(&self) -> impl Iterator<Item = [usize; 3]> + use<> {
        let [a, b, c] = [0, 1, 2].map(|axis| self.axes.get(axis).map_or(1, |axis| axis.count));
        (0..a).flat_map(move |i| (0..b).flat_map(move |j| (0..c).map(move |k| [i, j, k])))
    }

    pub fn places(&self) -> impl Iterator<Item = Point3> + use<> {
        self.nodes().map(place_at)
    }

    fn each(&self, f: impl Fn(usize, &Axis) -> f64) -> Point3 {
        Point3::from_fn(|index, _| self.axes.get(index).map_or(0.0, |axis| f(index, axis)))
    }

    pub fn cell(&self) -> Point3 {
        self.each(|_, axis| axis.cell)
    }

    pub fn coordinates(&self, place: Point3) -> Point3 {
        self.each(|index, axis| axis.from + place[index] * axis.cell)
    }

    pub fn place(&self, coordinates: Point3) -> Point3 {
        self.each(|index, axis| {
            let place = (coordinates[index] - axis.from) / axis.cell;
            if axis.periodic { place.rem_euclid(axis.count as f64) } else { place }
        })
    }

    /// How many cells a place is inside the nearest face.
    pub fn depth(&self, place: Point3) -> f64 {
        let bounded = self.axes.iter().zip(&place).filter(|(axis, _)| !axis.periodic);
        bounded.map(|(axis, &at)| at.min((axis.count - 1) as f64 - at)).fold(f64::INFINITY, f64::min)
    }

    /// Of the offsets that differ from this one by whole periods, the shortest.
    pub fn wrapped(&self, offset: Point3) -> Point3 {
        self.each(|index, axis| {
            let period = axis.count as f64;
            offset[index] - if axis.periodic { period * (offset[index] / period).round() } else { 0.0 }
        })
    }
}

pub fn place_at(node: [usize; 3]) -> Point3 {
    node.map(|index| index as f64).into()
}
