//! A function on a lattice, stored only along the axes on which it depends.

use super::lattice::{Axis, LANES, Lattice, Node, ROWS, Tile, Vector, place_at};
use crate::model::custom::{FIRST_CONTROL, MAX_STATES, TIME};
use rayon::prelude::*;

/// For each axis, whether a function depends on it.
pub type Extent = [bool; MAX_STATES];

#[derive(Clone, Debug)]
pub struct Field {
    pub tiles: Vec<Tile>,
    /// 0 along the axes that are not stored.
    strides: Node,
}

pub type Lanes = [f64; LANES];

/// Nodes that lie side by side in a tile. Lanes past the last node repeat it.
pub struct Row {
    /// Of a formula: the coordinates and the time.
    pub variables: [Lanes; FIRST_CONTROL],
    /// Of the cells.
    pub widths: [Lanes; MAX_STATES],
}

impl Row {
    /// The coordinates of one node, and its cell's widths.
    pub fn lane(&self, lane: usize) -> [Vector; 2] {
        [&self.variables[..], &self.widths].map(|lanes| Vector::from_fn(|axis, _| lanes[axis][lane]))
    }
}

/// A zero on the line between two neighbouring nodes.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub place: Vector,
    pub slope: Vector,
}

/// How many tiles a field takes.
pub fn size(lattice: &Lattice, extent: Extent) -> usize {
    (0..lattice.dimension()).filter(|&axis| extent[axis]).map(|axis| lattice.blocks[axis]).product()
}

impl Field {
    /// `value` is called once for each node that can differ, with the window's first node along the other axes.
    pub fn new(lattice: &Lattice, extent: Extent, value: impl Fn(&Node) -> f32 + Sync) -> Self {
        Self::filled(lattice, extent, |mut node, row| {
            for lane in row {
                *lane = value(&node);
                node[lattice.dimension() - 1] += 1;
            }
        })
    }

    /// The same for a formula, which is quicker a row at a time.
    pub fn by_rows(lattice: &Lattice, extent: Extent, time: f64, values: impl Fn(&Row) -> Lanes + Sync) -> Self {
        let table = |axis: &Axis| {
            (0..axis.count()).map(|index| [axis.coordinate(index as f64), axis.width(index as f64)]).collect()
        };
        let (tables, last): (Vec<Vec<[f64; 2]>>, _) =
            (lattice.axes.iter().map(table).collect(), lattice.dimension() - 1);
        Self::filled(lattice, extent, |first, out| {
            let mut row = Row { variables: [[0.0; LANES]; _], widths: [[0.0; LANES]; _] };
            row.variables[TIME] = [time; LANES];
            for (axis, table) in tables.iter().enumerate() {
                let most = if axis == last { out.len() - 1 } else { 0 };
                for lane in 0..LANES {
                    [row.variables[axis][lane], row.widths[axis][lane]] = table[first[axis] + lane.min(most)];
                }
            }
            out.iter_mut().zip(values(&row)).for_each(|(out, value)| *out = value as f32);
        })
    }

    /// `fill` gets the first node of a row, and a place for each of its nodes that can differ.
    fn filled(lattice: &Lattice, extent: Extent, fill: impl Fn(Node, &mut [f32]) + Sync) -> Self {
        let (mut strides, mut count, last) = ([0; MAX_STATES], 1, lattice.dimension() - 1);
        for axis in (0..=last).rev().filter(|&axis| extent[axis]) {
            (strides[axis], count) = (count, count * lattice.blocks[axis]);
        }
        let tile = |index: usize| {
            let block =
                std::array::from_fn(|axis| index.checked_div(strides[axis]).unwrap_or(0) % lattice.blocks[axis]);
            let (mut first, mut tile) = (lattice.first_node(&block), Tile::of(0.0));
            (0..=last).filter(|&axis| !extent[axis]).for_each(|axis| first[axis] = lattice.axes[axis].padding[0]);
            let real = |axis: usize| if extent[axis] { lattice.axes[axis].count() - first[axis] } else { 1 };
            // What lies past the last real node repeats it.
            let (rows, lanes) = (tile.0.as_chunks_mut::<LANES>().0, real(last).min(LANES));
            for row in 0..ROWS {
                if row < real(last - 1) {
                    let mut node = first;
                    node[last - 1] += row;
                    fill(node, &mut rows[row][..lanes]);
                    let end = rows[row][lanes - 1];
                    rows[row][lanes..].fill(end);
                } else {
                    rows[row] = rows[row - 1];
                }
            }
            tile
        };
        Self { tiles: (0..count).into_par_iter().map(tile).collect(), strides }
    }

    pub fn uniform(value: f32) -> Self {
        Self { tiles: vec![Tile::of(value)], strides: [0; MAX_STATES] }
    }

    /// With a tile for each of the lattice's.
    pub fn full(lattice: &Lattice, tiles: Vec<Tile>) -> Self {
        Self { tiles, strides: lattice.strides }
    }

    #[inline(always)]
    pub fn tile(&self, block: &Node) -> &Tile {
        &self.tiles[(0..MAX_STATES).map(|axis| block[axis] * self.strides[axis]).sum::<usize>()]
    }

    #[inline]
    pub fn get(&self, lattice: &Lattice, node: &Node) -> f32 {
        let last = lattice.dimension() - 1;
        let mut block = *node;
        (block[last - 1], block[last]) = (node[last - 1] / ROWS, node[last] / LANES);
        self.tile(&block).0[node[last - 1] % ROWS * LANES + node[last] % LANES]
    }

    pub const fn on<'a>(&'a self, lattice: &'a Lattice) -> Sampled<'a> {
        Sampled { field: self, lattice }
    }
}

/// A field with its lattice.
#[derive(Clone, Copy)]
pub struct Sampled<'a> {
    pub field: &'a Field,
    pub lattice: &'a Lattice,
}

impl Sampled<'_> {
    #[inline]
    pub fn get(&self, node: &Node) -> f32 {
        self.field.get(self.lattice, node)
    }

    /// By linear interpolation. Beyond the lattice it has the value of the nearest face.
    pub fn at(&self, place: &Vector) -> f64 {
        self.lattice.corners(place).map(|(node, weight)| weight * f64::from(self.get(&node))).sum()
    }

    /// The values before and after a node along an axis. Beyond a face the node's own stands in.
    pub fn beside(&self, node: &Node, axis: usize) -> [f32; 2] {
        [-1, 1].map(|step| self.get(&self.lattice.neighbour(node, axis, step).unwrap_or(*node)))
    }

    /// The length of the gradient in cells, with the greater of the two differences along each axis.
    pub fn steepness(&self, node: &Node) -> f32 {
        let here = self.get(node);
        let along = |axis| self.beside(node, axis).map(|other| (other - here).abs()).into_iter().fold(0.0, f32::max);
        (0..self.lattice.dimension()).map(|axis| along(axis).powi(2)).sum::<f32>().sqrt()
    }

    /// The gradient in cells.
    pub fn slope(&self, place: &Vector) -> Vector {
        let moved = |axis: usize, by: f64| self.at(&(place + Vector::ith(axis, by)));
        Vector::from_fn(
            |axis, _| if axis < self.lattice.dimension() { moved(axis, 0.5) - moved(axis, -0.5) } else { 0.0 },
        )
    }

    /// How many cells it is to the zero level, to first order.
    pub fn distance(&self, place: &Vector) -> f64 {
        self.at(place).abs() / self.slope(place).norm().max(f64::MIN_POSITIVE.sqrt())
    }

    /// Where the sign changes between a node and the next along each axis.
    pub fn crossings_after(&self, node: Node) -> impl Iterator<Item = Crossing> + '_ {
        let here = self.get(&node);
        (0..self.lattice.dimension()).filter_map(move |axis| {
            let next = Some(self.get(&self.lattice.neighbour(&node, axis, 1)?))
                .filter(|&next| (here < 0.0) != (next < 0.0))?;
            let place = place_at(node) + Vector::ith(axis, f64::from(here / (here - next)));
            let mut slope = self.slope(&place);
            slope[axis] = f64::from(next - here);
            Some(Crossing { place, slope })
        })
    }

    /// All over the lattice.
    pub fn crossings(&self) -> Vec<Crossing> {
        let nodes = |tile: usize| self.lattice.nodes_in(&self.lattice.block(tile));
        let of_tile = |tile| nodes(tile).flat_map(|(_, node)| self.crossings_after(node));
        (0..self.lattice.tiles()).into_par_iter().flat_map_iter(of_tile).collect()
    }
}
