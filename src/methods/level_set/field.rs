//! Formulas evaluated once beforehand, and stored only along the axes on which they depend.

use super::lattice::Lattice;
use crate::numerics::expr::{Graph, Id, Tape};
use crate::numerics::geometry::Point3;
use rayon::prelude::*;

/// Which parts of an index a formula depends on.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    across_planes: bool,
    within_plane: bool,
}

impl Extent {
    pub const FULL: Self = Self { across_planes: true, within_plane: true };

    pub fn of(graph: &Graph, formula: Id) -> Self {
        Self { across_planes: graph.uses(formula, 0), within_plane: graph.uses(formula, 1) || graph.uses(formula, 2) }
    }

    pub const fn is_full(self) -> bool {
        self.across_planes && self.within_plane
    }
}

pub struct Field {
    pub values: Vec<f32>,
    extent: Extent,
    plane: usize,
}

/// A field along a run of nodes in one plane.
#[derive(Clone, Copy)]
pub enum Run<'a> {
    Uniform(f32),
    Varying(&'a [f32]),
}

impl Field {
    /// `value` takes a place, which may be a ghost's or lie beyond those.
    pub fn new(lattice: &Lattice, extent: Extent, value: impl Fn(Point3) -> f64 + Sync) -> Self {
        let (plane, planes) = (lattice.strides[0], lattice.storage() / lattice.strides[0]);
        let (width, step) = if extent.within_plane { (plane, 1) } else { (1, plane) };
        let count = width * if extent.across_planes { planes } else { 1 };
        let values = (0..count)
            .into_par_iter()
            .with_min_len(1024)
            .map(|index| value(lattice.place_of(index * step)) as f32)
            .collect();
        Self { values, extent, plane }
    }

    pub fn uniform(value: f32) -> Self {
        Self { values: vec![value], extent: Extent { across_planes: false, within_plane: false }, plane: 1 }
    }

    /// A formula times a factor. Ghosts take the value of the nearest node, since the formula may have none there.
    pub fn of(lattice: &Lattice, graph: &Graph, formula: Id, factor: f64) -> Self {
        let tape = Tape::new(graph, &[formula]);
        let last = Point3::from_fn(|axis, _| lattice.axes.get(axis).map_or(0.0, |axis| (axis.count - 1) as f64));
        let value = |place: Point3| {
            factor * tape.values::<1>(lattice.coordinates(place.sup(&Point3::zeros()).inf(&last)).as_slice())[0]
        };
        Self::new(lattice, Extent::of(graph, formula), value)
    }

    #[inline(always)]
    pub fn run(&self, index: usize, length: usize) -> Run<'_> {
        let plane = if self.extent.across_planes { index / self.plane } else { 0 };
        match self.extent.within_plane {
            true => Run::Varying(&self.values[plane * self.plane + index % self.plane..][..length]),
            false => Run::Uniform(self.values[plane]),
        }
    }

    pub fn at(&self, index: usize) -> f32 {
        match self.run(index, 1) {
            Run::Uniform(value) => value,
            Run::Varying(values) => values[0],
        }
    }
}
