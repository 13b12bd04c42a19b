//! The nodes of a grid, and where they are kept in memory.
//!
//! Nodes are evenly spaced over the window. Beyond it they may go on as padding, whose cells widen like cosh, so that a
//! few of them reach far. Values are kept in tiles of 8 by 16 nodes in the last two axes.

pub use crate::methods::problem::{Vector, vector};
use crate::model::custom::MAX_STATES;

pub const ROWS: usize = 8;
/// The most `f32` that a vector register holds.
pub const LANES: usize = 16;
pub const TILE: usize = ROWS * LANES;

/// Padding cells grow e-fold over this fraction of the window's cells. Faster growth would reach farther, less truly.
const STRETCH: f64 = 0.15;
/// But over no fewer cells than this, since the differences need widths that change smoothly.
const LEAST_STRETCH: f64 = 4.0;

pub type Node = [usize; MAX_STATES];

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Tile(pub [f32; TILE]);

impl Tile {
    pub const fn of(value: f32) -> Self {
        Self([value; TILE])
    }
}

pub fn place_at(node: Node) -> Vector {
    node.map(|index| index as f64).into()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    /// The window's first node.
    pub from: f64,
    pub cell: f64,
    /// In the window.
    pub nodes: usize,
    pub periodic: bool,
    /// How many nodes lie before the window, and after it.
    pub padding: [usize; 2],
}

impl Axis {
    pub fn new([from, to]: [f64; 2], nodes: usize, periodic: bool) -> Self {
        Self { from, cell: (to - from) / (nodes - usize::from(!periodic)) as f64, nodes, periodic, padding: [0; 2] }
    }

    pub const fn count(&self) -> usize {
        self.padding[0] + self.nodes + self.padding[1]
    }

    fn stretch(&self) -> f64 {
        (STRETCH * (self.nodes - 1) as f64).max(LEAST_STRETCH)
    }

    /// A number of cells from the window's first node, as its part in the window and its part beyond.
    fn split(&self, cells: f64) -> [f64; 2] {
        let inside = if self.periodic { cells } else { cells.clamp(0.0, (self.nodes - 1) as f64) };
        [inside, cells - inside]
    }

    /// How many padding cells it takes to go a distance beyond the window.
    pub fn cells_beyond(&self, distance: f64) -> f64 {
        self.stretch() * (distance / (self.stretch() * self.cell)).asinh()
    }

    pub fn coordinate(&self, place: f64) -> f64 {
        let [inside, beyond] = self.split(place - self.padding[0] as f64);
        let beyond = if beyond == 0.0 { 0.0 } else { self.stretch() * (beyond / self.stretch()).sinh() };
        self.from + self.cell * (inside + beyond)
    }

    /// Of a cell at a place.
    pub fn width(&self, place: f64) -> f64 {
        self.cell * (self.split(place - self.padding[0] as f64)[1] / self.stretch()).cosh()
    }

    pub fn place(&self, coordinate: f64) -> f64 {
        match self.split((coordinate - self.from) / self.cell) {
            [cells, _] if self.periodic => cells.rem_euclid(self.nodes as f64),
            [inside, 0.0] => self.padding[0] as f64 + inside,
            [inside, beyond] => self.padding[0] as f64 + inside + self.cells_beyond(beyond * self.cell),
        }
    }

    /// The node so many steps from another. `None` beyond a face.
    pub fn step(&self, index: usize, steps: isize) -> Option<usize> {
        let (wanted, count) = (index as isize + steps, self.count() as isize);
        match (0..count).contains(&wanted) {
            true => Some(wanted as usize),
            false => self.periodic.then(|| wanted.rem_euclid(count) as usize),
        }
    }

    /// How many cells a place is inside the window's nearer end.
    fn depth_in_window(&self, place: f64) -> f64 {
        let cells = place - self.padding[0] as f64;
        if self.periodic { f64::INFINITY } else { cells.min((self.nodes - 1) as f64 - cells) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lattice {
    /// At least two.
    pub axes: Vec<Axis>,
    /// How many nodes a tile spans along each axis, as a power of two.
    shifts: [u32; MAX_STATES],
    /// How many tiles there are along each axis, and how far apart in memory.
    pub blocks: Node,
    pub strides: Node,
}

impl Lattice {
    pub fn new(axes: Vec<Axis>) -> Self {
        let (mut shifts, mut blocks, mut strides, last) =
            ([0; MAX_STATES], [1; MAX_STATES], [0; MAX_STATES], axes.len() - 1);
        (shifts[last - 1], shifts[last]) = (ROWS.ilog2(), LANES.ilog2());
        let mut stride = 1;
        for axis in (0..=last).rev() {
            (blocks[axis], strides[axis]) = (axes[axis].count().div_ceil(1 << shifts[axis]), stride);
            stride *= blocks[axis];
        }
        Self { axes, shifts, blocks, strides }
    }

    pub fn dimension(&self) -> usize {
        self.axes.len()
    }

    pub const fn tiles(&self) -> usize {
        self.blocks[0] * self.strides[0]
    }

    /// How many nodes a tile spans along an axis.
    pub const fn span(&self, axis: usize) -> usize {
        1 << self.shifts[axis]
    }

    /// A tile's position among the tiles.
    #[inline]
    pub fn block(&self, tile: usize) -> Node {
        let (mut block, mut rest) = ([0; MAX_STATES], tile as u32);
        for (index, &stride) in block.iter_mut().zip(&self.strides).take(self.dimension()) {
            (*index, rest) = ((rest / stride as u32) as usize, rest % stride as u32);
        }
        block
    }

    pub fn first_node(&self, block: &Node) -> Node {
        std::array::from_fn(|axis| block[axis] << self.shifts[axis])
    }

    /// The nodes of a tile, each with its offset. A tile at the end of an axis may not be full.
    pub fn nodes_in(&self, block: &Node) -> impl Iterator<Item = (usize, Node)> + use<> {
        let (first, last) = (self.first_node(block), self.dimension() - 1);
        let [rows, lanes] = [last - 1, last].map(|axis| self.span(axis).min(self.axes[axis].count() - first[axis]));
        (0..rows).flat_map(move |row| {
            (0..lanes).map(move |lane| {
                let mut node = first;
                (node[last - 1], node[last]) = (node[last - 1] + row, node[last] + lane);
                (row * LANES + lane, node)
            })
        })
    }

    pub fn neighbour(&self, node: &Node, axis: usize, steps: isize) -> Option<Node> {
        let mut neighbour = *node;
        neighbour[axis] = self.axes[axis].step(node[axis], steps)?;
        Some(neighbour)
    }

    /// Of the window.
    pub fn shape(&self) -> Vec<usize> {
        self.axes.iter().map(|axis| axis.nodes).collect()
    }

    pub fn window_size(&self) -> usize {
        self.axes.iter().map(|axis| axis.nodes).product()
    }

    /// The window's nodes are numbered as in an array in C.
    pub fn window_node(&self, mut number: usize) -> Node {
        let mut node = [0; MAX_STATES];
        for (index, axis) in node.iter_mut().zip(&self.axes).rev() {
            (*index, number) = (axis.padding[0] + number % axis.nodes, number / axis.nodes);
        }
        node
    }

    pub fn is_in_window(&self, node: &Node) -> bool {
        self.axes.iter().zip(node).all(|(axis, index)| index.wrapping_sub(axis.padding[0]) < axis.nodes)
    }

    fn each(&self, f: impl Fn(usize, &Axis) -> f64) -> Vector {
        Vector::from_fn(|index, _| self.axes.get(index).map_or(0.0, |axis| f(index, axis)))
    }

    /// Of a cell at a place.
    pub fn widths(&self, place: &Vector) -> Vector {
        self.each(|index, axis| axis.width(place[index]))
    }

    pub fn coordinates(&self, place: &Vector) -> Vector {
        self.each(|index, axis| axis.coordinate(place[index]))
    }

    pub fn place(&self, coordinates: &Vector) -> Vector {
        self.each(|index, axis| axis.place(coordinates[index]))
    }

    /// How many cells a place is inside the window; negative outside.
    pub fn depth_in_window(&self, place: &Vector) -> f64 {
        self.axes.iter().zip(place).map(|(axis, &at)| axis.depth_in_window(at)).fold(f64::INFINITY, f64::min)
    }

    /// The same for the window with its padding.
    pub fn depth(&self, place: &Vector) -> f64 {
        let bounded = self.axes.iter().zip(place).filter(|(axis, _)| !axis.periodic);
        bounded.map(|(axis, &at)| at.min((axis.count() - 1) as f64 - at)).fold(f64::INFINITY, f64::min)
    }

    /// Of the offsets that differ from this one by whole periods, the shortest.
    pub fn wrapped(&self, offset: Vector) -> Vector {
        self.each(|index, axis| {
            let period = axis.nodes as f64;
            offset[index] - if axis.periodic { period * (offset[index] / period).round() } else { 0.0 }
        })
    }

    /// The corners of the cell that holds a place, with their weights in linear interpolation, if those are not 0.
    /// A place beyond the lattice counts as on its nearest face.
    pub fn corners(&self, place: &Vector) -> impl Iterator<Item = (Node, f64)> + use<> {
        let (mut first, mut sides, mut count) = ([0; MAX_STATES], [(0, 0, 0.0); MAX_STATES], 0);
        for (index, axis) in self.axes.iter().enumerate() {
            let at = match axis.periodic {
                true => place[index].rem_euclid(axis.nodes as f64),
                false => place[index].clamp(0.0, (axis.count() - 1) as f64),
            };
            first[index] = (at as usize).min(axis.count() - 1);
            if let Some(next) = axis.step(first[index], 1).filter(|_| at > first[index] as f64) {
                (sides[count], count) = ((index, next, at - first[index] as f64), count + 1);
            }
        }
        (0..1usize << count).map(move |corner| {
            let (mut node, mut weight) = (first, 1.0);
            for (bit, &(axis, next, fraction)) in sides[..count].iter().enumerate() {
                match corner >> bit & 1 {
                    0 => weight *= 1.0 - fraction,
                    _ => (node[axis], weight) = (next, weight * fraction),
                }
            }
            (node, weight)
        })
    }
}
