//! A surface as small discs, in cells.

use crate::methods::level_set::{GridBarrier, Lattice, Sampled, Vector, vector};
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// The greatest spacing of the points on a traced barrier.
const SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub place: Vector,
    /// A unit vector, or zero if it is not known.
    pub normal: Vector,
}

/// A traced barrier has at most four coordinates.
type Key = [f64; 4];

fn key(place: &Vector) -> Key {
    std::array::from_fn(|axis| place[axis])
}

pub struct Cloud<'a> {
    lattice: &'a Lattice,
    tree: RTree<GeomWithData<Key, Disc>>,
    /// The discs cover the surface if they have this radius.
    radius: f64,
}

impl<'a> Cloud<'a> {
    fn new(lattice: &'a Lattice, discs: impl Iterator<Item = Disc>, radius: f64) -> Self {
        let mut copies: Vec<GeomWithData<Key, Disc>> =
            discs.map(|disc| GeomWithData::new(key(&disc.place), disc)).collect();
        for (number, axis) in lattice.axes.iter().enumerate().filter(|(_, axis)| axis.periodic) {
            let period = axis.nodes as f64;
            let across = |copy: &GeomWithData<Key, Disc>| {
                let shift = Vector::ith(number, period.copysign(0.5 * period - copy.geom()[number]));
                GeomWithData::new(key(&(vector(copy.geom()) + shift)), copy.data)
            };
            copies.extend(
                copies
                    .iter()
                    .filter(|copy| (copy.geom()[number] / period - 0.5).abs() > 0.35)
                    .map(across)
                    .collect::<Vec<_>>(),
            );
        }
        Self { lattice, tree: RTree::bulk_load(copies), radius }
    }

    pub fn of_zeros(value: Sampled<'a>) -> Self {
        let discs = value
            .crossings()
            .into_iter()
            .map(|crossing| Disc { place: crossing.place, normal: crossing.slope.normalize() });
        Self::new(value.lattice, discs, 0.7)
    }

    /// Of triangles whose corners are states. Unless the grid has three axes, a triangle is a segment, with its last corner twice.
    pub fn of_triangles(grid: &'a GridBarrier, triangles: &[[Vec<f64>; 3]]) -> Self {
        let (lattice, mut discs) = (grid.lattice(), Vec::new());
        let mut waiting: Vec<([Vec<f64>; 3], usize)> = triangles.iter().map(|corners| (corners.clone(), 0)).collect();
        // Each is halved in the states' own coordinates, in which it is flat, until it is small.
        while let Some((mut corners, halvings)) = waiting.pop() {
            let places = corners.each_ref().map(|state| grid.place(state));
            let sides = [0, 1, 2].map(|k| lattice.wrapped(places[(k + 1) % 3] - places[k]));
            let (longest, length) = nalgebra::Vector3::from(sides.map(|side| side.norm())).argmax();
            if lattice.depth_in_window(&places[0]) < -length {
                continue;
            }
            if length <= 2.0 * SPACING || halvings > 24 {
                let last = lattice.dimension() - 1;
                let normal = match last {
                    2 => vector(sides[0].xyz().cross(&sides[1].xyz()).as_slice()),
                    _ => Vector::ith(last - 1, sides[0][last]) - Vector::ith(last, sides[0][last - 1]),
                };
                let centre = lattice.place(&lattice.coordinates(&(places[0] + (sides[0] - sides[2]) / 3.0)));
                discs.extend(normal.try_normalize(1e-12).map(|normal| Disc { place: centre, normal }));
                continue;
            }
            let (first, second) = (longest, (longest + 1) % 3);
            let middle: Vec<f64> = corners[first].iter().zip(&corners[second]).map(|(a, b)| 0.5 * (a + b)).collect();
            let halves = if lattice.dimension() != 3 {
                [[corners[0].clone(), middle.clone(), middle.clone()], [middle, corners[1].clone(), corners[1].clone()]]
            } else {
                let mut other = corners.clone();
                (corners[first], other[second]) = (middle.clone(), middle);
                [corners, other]
            };
            waiting.extend(halves.map(|half| (half, halvings + 1)));
        }
        Self::new(lattice, discs.into_iter(), SPACING)
    }

    pub fn discs(&self) -> Vec<Disc> {
        self.tree.iter().filter(|copy| *copy.geom() == key(&copy.data.place)).map(|copy| copy.data).collect()
    }

    /// The way from a place to the surface. `None` if there is no surface.
    pub fn offset(&self, place: Vector) -> Option<Vector> {
        let to_disc = |Disc { place: centre, normal }: Disc| {
            let offset = self.lattice.wrapped(centre - place);
            offset - (offset - offset.dot(&normal) * normal).cap_magnitude(self.radius)
        };
        self.tree.nearest_neighbor(key(&place)).map(|copy| to_disc(copy.data))
    }

    /// Whether the surface also faces the other way within a distance of a disc, as it does at a sharp ridge.
    pub fn is_doubled(&self, disc: &Disc, within: f64) -> bool {
        self.tree
            .locate_within_distance(key(&disc.place), within * within)
            .any(|other| other.data.normal.dot(&disc.normal) < -0.3)
    }
}
