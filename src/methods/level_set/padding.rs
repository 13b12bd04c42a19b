//! Lays a lattice over the window, and pads it beyond its open faces as far as is wanted and can be afforded.

use super::edge::{self, Faces, LAYER, place_in, scatter};
use super::ends::extent;
use super::field;
use super::lattice::{Axis, LANES, Lattice, ROWS, TILE, Tile, Vector};
use super::scheme::Scheme;
use super::{GridError, MAX_BYTES, spell_shape};
use crate::methods::problem::{Problem, Set};
use crate::model::MIN_NODES;
use crate::model::custom::MAX_STATES;

/// Every open face gets so many cells, which keeps its layer, and the cells in which it is judged, out of the window.
const LEAST_PADDING: usize = LAYER + 2;
/// Padding stops where the speeds, in cells, are this many times the window's greatest. That keeps it clear of poles,
/// and bounds what it does to the time step.
const FASTEST: f64 = 4.0;
/// The way out is tried at distances that grow by this factor, from this fraction of the window.
const STRIDE: f64 = 1.15;
const FIRST_STRIDE: f64 = 0.005;
/// How many points are tried at each distance, and in the search for parts of the goal.
const SAMPLES: usize = 96;
/// A padded lattice has at most so many times the window's nodes, or so many nodes if that is more.
const MAX_GROWTH: f64 = 3.0;
const SMALL: f64 = 5e6;
/// V and the arrival time, two stages, two earlier values of V, and what is kept of the coarser grid.
const ARRAYS: f64 = 7.0;
/// The nodes along each axis by default, by the number of axes. Each takes seconds.
const DEFAULT_NODES: [usize; MAX_STATES + 1] = [0, 0, 401, 61, 31, 21, 16];

/// For each face, how far beyond the window to go, in widths of it.
pub type Widths = [[f64; 2]; MAX_STATES];

fn bare(problem: &Problem, shape: &[usize]) -> Lattice {
    Lattice::new(
        problem.ranges.iter().zip(shape).map(|(range, &nodes)| Axis::new(range.ends, nodes, range.periodic)).collect(),
    )
}

fn bytes(problem: &Problem, counts: &[usize], lattice: impl FnOnce() -> Lattice) -> f64 {
    let spans = [LANES, ROWS].into_iter().chain(std::iter::repeat(1));
    let tiles: f64 = counts.iter().rev().zip(spans).map(|(count, span)| count.div_ceil(span) as f64).product();
    let least = ARRAYS * tiles * size_of::<Tile>() as f64;
    if least > MAX_BYTES {
        return least;
    }
    let lattice = lattice();
    let ends = field::size(&lattice, extent(&problem.goal)) + field::size(&lattice, extent(&problem.hazard));
    least + ((Scheme::new(problem, &lattice, Faces::NONE, Faces::NONE).size() + ends) * size_of::<Tile>()) as f64
}

/// The numbers of nodes in the window, if they fit in memory.
pub fn shape(problem: &Problem, asked: Option<&[usize]>) -> Result<Vec<usize>, GridError> {
    let dimension = problem.ranges.len();
    let shape = match asked.unwrap_or(&DEFAULT_NODES[dimension..=dimension]) {
        [count] => vec![*count; dimension],
        shape if shape.len() == dimension => shape.to_vec(),
        shape => return Err(GridError::Dimension(dimension, shape.len())),
    };
    let needs = |shape: &[usize]| bytes(problem, shape, || bare(problem, shape));
    if needs(&shape) <= MAX_BYTES {
        return Ok(shape);
    }
    let shrink = |shape: &Vec<usize>| {
        Some(shape.iter().map(|count| (count - count.div_ceil(100)).max(MIN_NODES)).collect::<Vec<_>>())
            .filter(|less| less != shape)
    };
    let fits = std::iter::successors(Some(shape.clone()), shrink).find(|shape| needs(shape) <= MAX_BYTES);
    Err(GridError::Memory { bytes: needs(&shape), fits: fits.map(|shape| spell_shape(&shape)) })
}

/// How far, up to `wanted`, the equations stay usable beyond a face of the window.
fn room(problem: &Problem, window: &Lattice, axis: usize, side: usize, wanted: f64) -> f64 {
    let (range, along) = (problem.ranges[axis], window.axes[axis]);
    let fastest = |place: Option<f64>| {
        let speed = |(fractions, time): (Vector, f64)| {
            let mut at = place_in(window, &fractions);
            at[axis] = place.unwrap_or(at[axis]);
            let local = problem.dynamics.at(&window.coordinates(&at), time * problem.within.unwrap_or(0.0));
            Some(local.in_cells(&window.widths(&at)).speeds().sum()).filter(|speed| speed.is_finite())
        };
        scatter(SAMPLES).map(speed).try_fold(0.0, |most, speed| Some(f64::max(most, speed?)))
    };
    let limit = FASTEST * fastest(None).unwrap_or(f64::INFINITY);
    let wanted = if side == 0 { wanted.min(range.ends[0] - range.least) } else { wanted };
    let distances = std::iter::successors(Some(FIRST_STRIDE * range.width()), |distance| Some(STRIDE * distance));
    let is_usable = |distance: &f64| {
        let place = along.place(range.ends[side] + [-1.0, 1.0][side] * distance);
        fastest(Some(place)).is_some_and(|speed| speed <= limit)
    };
    distances.take_while(|&distance| distance < wanted).chain([wanted]).take_while(is_usable).last().unwrap_or(0.0)
}

fn with_least(problem: &Problem, window: &Lattice, widths: &Widths, least: usize) -> Lattice {
    let (mut lattice, mut padded) = (window.clone(), Faces::NONE);
    // Padding one axis can open a face of another.
    loop {
        let fresh = edge::open(problem, &lattice)[0].without(padded);
        if fresh == Faces::NONE {
            return lattice;
        }
        let mut axes = lattice.axes;
        for (axis, side) in
            (0..2 * axes.len()).map(|face| (face / 2, face % 2)).filter(|&(axis, side)| fresh.has(axis, side))
        {
            let along = window.axes[axis];
            let cells = along.cells_beyond(widths[axis][side] * problem.ranges[axis].width()).ceil().max(least as f64);
            let wanted = along.from - along.coordinate(-cells);
            let room = room(problem, window, axis, side, wanted);
            axes[axis].padding[side] = if room < wanted { along.cells_beyond(room) } else { cells } as usize;
        }
        (lattice, padded) = (Lattice::new(axes), padded.or(fresh));
    }
}

fn is_affordable(problem: &Problem, lattice: &Lattice) -> bool {
    let counts: Vec<usize> = lattice.axes.iter().map(Axis::count).collect();
    (lattice.tiles() * TILE) as f64 <= SMALL.max(MAX_GROWTH * lattice.window_size() as f64)
        && bytes(problem, &counts, || lattice.clone()) <= MAX_BYTES
}

/// With as much of the least padding as can be afforded.
pub fn narrow(problem: &Problem, shape: &[usize]) -> Lattice {
    let window = bare(problem, shape);
    let mut lattices = (1..=LEAST_PADDING).rev().map(|least| with_least(problem, &window, &Widths::default(), least));
    lattices.find(|lattice| is_affordable(problem, lattice)).unwrap_or_else(|| window.clone())
}

/// `None` if it cannot be afforded.
pub fn wide(problem: &Problem, shape: &[usize], widths: &Widths) -> Option<Lattice> {
    Some(with_least(problem, &bare(problem, shape), widths, LEAST_PADDING))
        .filter(|lattice| is_affordable(problem, lattice))
}

/// States of the goal, each of its parts sought from all over the window. They may lie far outside it.
pub fn goal_states(problem: &Problem, shape: &[usize]) -> Vec<Vector> {
    let window = bare(problem, shape);
    let starts =
        scatter(SAMPLES).map(|(fractions, time)| (place_in(&window, &fractions), time * problem.within.unwrap_or(0.0)));
    let find = |part: &Set, (place, time): (Vector, f64)| {
        part.find_from(window.coordinates(&place), &window.widths(&place), time)
    };
    problem
        .goal
        .parts()
        .into_iter()
        .flat_map(|part| starts.clone().filter_map(move |start| find(part, start)))
        .collect()
}
