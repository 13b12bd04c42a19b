//! A game's Hamiltonian on one lattice, in the terms that the kernel takes upwind one by one.
//!
//! The fewer the terms, the less the dissipation. So an interval control that acts along one axis joins that axis's
//! drift, and two constant controls of one shape become one control, owned by the stronger player.

use super::GridError;
use super::edge::Faces;
use super::ends::{BAND, Ends, Favour};
use super::field::{self, Extent, Field};
use super::lattice::{Lattice, Node, TILE, Tile, Vector, place_at, vector};
use crate::methods::problem::Problem;
use crate::methods::problem::variables;
use crate::model::custom::TIME;
use crate::numerics::expr::{Binary, Graph, Id, Tape};
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, Ordering};

/// How many nodes the differences read to each side.
pub const GHOSTS: usize = 3;
/// Two controls have one shape if their matrices GGᵀ are in proportion to this relative error, a few roundings.
const SAME_SHAPE: f64 = 1e-12;

/// Where the differences find the value at one step along an axis.
#[derive(Clone, Copy)]
pub enum Link {
    Node {
        block: usize,
        within: usize,
    },
    /// Beyond the first face or the second.
    Ghost(usize),
}

/// A velocity along an axis, in cells.
pub struct Coefficient {
    pub field: Field,
    tape: Tape,
    axis: usize,
    extent: Extent,
    is_steady: bool,
}

/// The velocities along one axis fill drift ± |reach|. The seeker chooses if the reach is negative.
pub struct AxisTerm {
    pub axis: usize,
    pub drift: Coefficient,
    pub reach: Option<Coefficient>,
}

pub struct ControlTerm {
    /// −1 for the seeker, who minimises.
    pub sense: f32,
    pub columns: Vec<Vec<(usize, Coefficient)>>,
}

pub struct Scheme {
    pub lattice: Lattice,
    pub axes: Vec<AxisTerm>,
    pub controls: Vec<ControlTerm>,
    pub ends: Ends,
    /// For each axis, from `GHOSTS` steps before its first node.
    pub links: Vec<Vec<Link>>,
    pub ghosts: Vec<[Tile; 2]>,
    /// 0 in the part of a tile that lies past the last node, and 1 elsewhere.
    pub mask: Field,
}

impl Coefficient {
    fn new(graph: &Graph, lattice: &Lattice, axis: usize, formula: Id) -> Self {
        let is_stretched = lattice.axes[axis].padding != [0; 2] && graph.value(formula) != Some(0.0);
        let extent = std::array::from_fn(|other| graph.uses(formula, other) || (other == axis && is_stretched));
        let (tape, is_steady) = (Tape::new(graph, &[formula]), !graph.uses(formula, TIME));
        Self { field: Field::uniform(0.0), tape, axis, extent, is_steady }
    }

    /// In the padding, where a formula need not have a value, nothing moves if it has none.
    fn evaluate(&mut self, lattice: &Lattice, time: f64) -> Result<(), GridError> {
        let is_singular = AtomicBool::new(false);
        let field = Field::by_rows(lattice, self.extent, time, |row| {
            let rates = self.tape.rows(&row.variables).next().unwrap_or_default();
            std::array::from_fn(|lane| {
                Some(rates[lane] / row.widths[self.axis][lane])
                    .filter(|&rate| (rate as f32).is_finite())
                    .unwrap_or_else(|| {
                        is_singular.store(true, Ordering::Relaxed);
                        0.0
                    })
            })
        });
        let cell = lattice.axes[self.axis].cell;
        let has_value = |at: &Vector| ((self.tape.values::<1>(&variables(at, time))[0] / cell) as f32).is_finite();
        let states = (0..lattice.window_size())
            .into_par_iter()
            .map(|number| lattice.coordinates(&place_at(lattice.window_node(number))));
        if let Some(at) = is_singular.into_inner().then(|| states.find_first(|at| !has_value(at))).flatten() {
            return Err(GridError::Singular(at.as_slice()[..lattice.dimension()].to_vec()));
        }
        self.field = field;
        Ok(())
    }
}

/// Each control with its sense, after those of one constant shape have been joined.
fn joined(problem: &Problem, graph: &mut Graph) -> Vec<(f64, Vec<Vec<Id>>)> {
    let mut all: Vec<(f64, Vec<Vec<Id>>, Option<_>)> = Vec::new();
    for control in &problem.dynamics.controls {
        let square = |column: &Vec<Id>| {
            let column = vector(&column.iter().map(|&part| graph.value(part)).collect::<Option<Vec<_>>>()?);
            Some(column * column.transpose())
        };
        let shape = control.columns.iter().map(square).reduce(|a, b| Some(a? + b?)).flatten();
        let sense = if control.player == problem.seeker { -1.0 } else { 1.0 };
        let twin = all.iter_mut().find_map(|(weight, _, other): &mut (f64, _, Option<_>)| {
            let (shape, other): (_, nalgebra::Matrix6<f64>) = shape.zip(*other)?;
            let ratio = shape.trace() / other.trace();
            ((shape - ratio * other).amax() <= SAME_SHAPE * shape.amax()).then(|| (weight, ratio.sqrt()))
        });
        match twin {
            Some((weight, size)) => *weight += sense * size,
            None => all.push((sense, control.columns.clone(), shape)),
        }
    }
    let scaled = |(weight, columns, _): (f64, Vec<Vec<Id>>, _)| {
        let column = |column: &Vec<Id>| column.iter().map(|&part| graph.scaled(0.0, weight.abs(), part)).collect();
        (weight.signum(), columns.iter().map(column).collect())
    };
    all.into_iter().map(scaled).collect()
}

impl Scheme {
    /// Beyond the `open` faces the seeker has lost, unless they are `conceded`. No play crosses the others.
    /// Nothing is evaluated yet.
    pub fn new(problem: &Problem, lattice: &Lattice, open: Faces, conceded: Faces) -> Self {
        let (mut graph, dimension) = (problem.dynamics.graph.clone(), lattice.dimension());
        let (zero, mut controls) = (graph.constant(0.0), Vec::new());
        let mut reaches = vec![zero; dimension];
        for (sense, columns) in joined(problem, &mut graph) {
            let parts = |column: &Vec<Id>| -> Vec<(usize, Id)> {
                column.iter().copied().enumerate().filter(|&(_, part)| part != zero).collect()
            };
            let columns: Vec<_> = columns.iter().map(parts).filter(|parts| !parts.is_empty()).collect();
            match &columns[..] {
                [] => {}
                [column] if let [(axis, part)] = column[..] => {
                    let length = graph.length(&[part]);
                    let signed = graph.scaled(0.0, sense, length);
                    reaches[axis] = graph.binary(Binary::Add, reaches[axis], signed);
                }
                _ => {
                    let column = |parts: &Vec<(usize, Id)>| {
                        parts
                            .iter()
                            .map(|&(axis, part)| (axis, Coefficient::new(&graph, lattice, axis, part)))
                            .collect()
                    };
                    controls.push(ControlTerm { sense: sense as f32, columns: columns.iter().map(column).collect() });
                }
            }
        }
        let term = |axis: usize| AxisTerm {
            axis,
            drift: Coefficient::new(&graph, lattice, axis, problem.dynamics.drift[axis]),
            reach: (reaches[axis] != zero).then(|| Coefficient::new(&graph, lattice, axis, reaches[axis])),
        };
        let links = |axis: usize| {
            let (along, span) = (lattice.axes[axis], lattice.span(axis));
            let link = |place: usize| {
                let side = usize::from(place >= GHOSTS);
                let nearest = (!open.has(axis, side)).then_some(side * (along.count() - 1));
                let node = along.step(place, -(GHOSTS as isize)).or(nearest);
                node.map_or(Link::Ghost(side), |node| Link::Node { block: node / span, within: node % span })
            };
            (0..lattice.blocks[axis] * span + 2 * GHOSTS).map(link).collect()
        };
        let ghosts = |axis: usize| [0, 1].map(|side| Tile::of(if conceded.has(axis, side) { -BAND } else { BAND }));
        Self {
            axes: (0..dimension).map(term).collect(),
            controls,
            ends: Ends::none(),
            links: (0..dimension).map(links).collect(),
            ghosts: (0..dimension).map(ghosts).collect(),
            mask: mask(lattice),
            lattice: lattice.clone(),
        }
    }

    fn coefficients(&mut self) -> impl Iterator<Item = &mut Coefficient> {
        let of_controls =
            self.controls.iter_mut().flat_map(|control| control.columns.iter_mut().flatten().map(|(_, part)| part));
        self.axes.iter_mut().flat_map(|term| [&mut term.drift].into_iter().chain(&mut term.reach)).chain(of_controls)
    }

    /// How many tiles its coefficients take.
    pub fn size(&mut self) -> usize {
        let lattice = self.lattice.clone();
        self.coefficients().map(|coefficient| field::size(&lattice, coefficient.extent)).sum()
    }

    /// Evaluates the coefficients at a time. After the `first` call, only those that change.
    pub fn set_rates(&mut self, time: f64, is_first: bool) -> Result<(), GridError> {
        let lattice = self.lattice.clone();
        self.coefficients()
            .filter(|part| is_first || !part.is_steady)
            .try_for_each(|part| part.evaluate(&lattice, time))
    }

    pub fn set_ends(&mut self, problem: &Problem, favour: Favour, time: f64, is_first: bool) {
        self.ends.evaluate(problem, &self.lattice, favour, time, is_first);
    }

    /// A bound on Σ|∂H/∂p| in a tile, in cells.
    pub fn speed(&self, block: &Node) -> f32 {
        let add = |sum: &mut Tile, part: &Coefficient| {
            sum.0.iter_mut().zip(&part.field.tile(block).0).for_each(|(sum, part)| *sum += part.abs())
        };
        let mut total = Tile::of(0.0);
        self.axes
            .iter()
            .flat_map(|term| [&term.drift].into_iter().chain(&term.reach))
            .for_each(|part| add(&mut total, part));
        for control in &self.controls {
            let mut square = [0.0; TILE];
            for column in &control.columns {
                let mut sum = Tile::of(0.0);
                column.iter().for_each(|(_, part)| add(&mut sum, part));
                square.iter_mut().zip(sum.0).for_each(|(square, sum)| *square += sum * sum);
            }
            total.0.iter_mut().zip(square).for_each(|(total, square)| *total += square.sqrt());
        }
        super::march::most(&total)
    }
}

fn mask(lattice: &Lattice) -> Field {
    let last = lattice.dimension() - 1;
    let mut mask = Field::new(lattice, std::array::from_fn(|axis| axis + 1 == last || axis == last), |_| 0.0);
    for (index, tile) in mask.tiles.iter_mut().enumerate() {
        let mut block = Node::default();
        (block[last - 1], block[last]) = (index / lattice.blocks[last], index % lattice.blocks[last]);
        lattice.nodes_in(&block).for_each(|(offset, _)| tile.0[offset] = 1.0);
    }
    mask
}
