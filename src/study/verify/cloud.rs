//! A surface as small discs, in cells.

use crate::methods::level_set::{Grid, Lattice, Value};
use crate::numerics::geometry::Point3;
use rstar::RTree;
use rstar::primitives::GeomWithData;

/// The greatest spacing of the points on a traced barrier.
const SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub struct Disc {
    pub place: Point3,
    /// A unit vector, or zero if it is not known.
    pub normal: Point3,
}

pub struct Cloud<'a> {
    lattice: &'a Lattice,
    tree: RTree<GeomWithData<[f64; 3], Disc>>,
    /// The discs cover the surface if they have this radius.
    radius: f64,
}

impl<'a> Cloud<'a> {
    fn new(lattice: &'a Lattice, discs: impl Iterator<Item = Disc>, radius: f64) -> Self {
        let mut copies: Vec<GeomWithData<[f64; 3], Disc>> =
            discs.map(|disc| GeomWithData::new(disc.place.into(), disc)).collect();
        for (number, axis) in lattice.axes.iter().enumerate().filter(|(_, axis)| axis.periodic) {
            let period = axis.count as f64;
            let across = |copy: &GeomWithData<[f64; 3], Disc>| {
                let shift = Point3::ith(number, period.copysign(0.5 * period - copy.geom()[number]));
                GeomWithData::new((Point3::from(*copy.geom()) + shift).into(), copy.data)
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

    pub fn of_zeros(value: &'a Value) -> Self {
        let discs = value
            .crossings()
            .into_iter()
            .map(|crossing| Disc { place: crossing.place, normal: crossing.slope.normalize() });
        Self::new(&value.lattice, discs, 0.7)
    }

    /// Of triangles whose corners are states. With two states a triangle is a segment, with its last corner twice.
    pub fn of_triangles(grid: &'a Grid, triangles: &[[Vec<f64>; 3]]) -> Self {
        let (lattice, mut discs) = (&grid.value.lattice, Vec::new());
        let mut waiting: Vec<([Vec<f64>; 3], usize)> = triangles.iter().map(|corners| (corners.clone(), 0)).collect();
        // Each is halved in the states' own coordinates, in which it is flat, until it is small.
        while let Some((mut corners, halvings)) = waiting.pop() {
            let places = corners.each_ref().map(|state| grid.place(state));
            let sides = [0, 1, 2].map(|k| lattice.wrapped(places[(k + 1) % 3] - places[k]));
            let (longest, length) = Point3::from(sides.map(|side| side.norm())).argmax();
            if lattice.depth(places[0]) < -length {
                continue;
            }
            if length <= 2.0 * SPACING || halvings > 24 {
                let normal =
                    if lattice.axes.len() == 2 { sides[0].cross(&Point3::z()) } else { sides[0].cross(&sides[1]) };
                let centre = lattice.place(lattice.coordinates(places[0] + (sides[0] - sides[2]) / 3.0));
                discs.extend(normal.try_normalize(1e-12).map(|normal| Disc { place: centre, normal }));
                continue;
            }
            let (first, second) = (longest, (longest + 1) % 3);
            let middle: Vec<f64> = corners[first].iter().zip(&corners[second]).map(|(a, b)| 0.5 * (a + b)).collect();
            let halves = if lattice.axes.len() == 2 {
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
        self.tree.iter().filter(|copy| Point3::from(*copy.geom()) == copy.data.place).map(|copy| copy.data).collect()
    }

    /// The way from a place to the surface. `None` if there is no surface.
    pub fn offset(&self, place: Point3) -> Option<Point3> {
        let to_disc = |Disc { place: centre, normal }: Disc| {
            let offset = self.lattice.wrapped(centre - place);
            offset - (offset - offset.dot(&normal) * normal).cap_magnitude(self.radius)
        };
        self.tree.nearest_neighbor(place.into()).map(|copy| to_disc(copy.data))
    }

    /// Whether the surface also faces the other way within a distance of a disc, as it does at a sharp ridge.
    pub fn is_doubled(&self, disc: &Disc, within: f64) -> bool {
        self.tree
            .locate_within_distance(disc.place.into(), within * within)
            .any(|other| other.data.normal.dot(&disc.normal) < -0.3)
    }
}
