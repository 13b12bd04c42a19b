//! Solves a game as a Hamilton-Jacobi-Isaacs equation on a grid. Knows nothing of the tracer.
//!
//! V starts as the signed distance from the end of the game, and obeys ∂V/∂τ = H(x, ∇V) wherever that favours the
//! player who has to end it. Where V < 0 the pursuer wins if play lasts at most τ.

mod barrier;
mod chart;
mod contour;
mod exits;
mod field;
mod kernel;
mod lattice;
mod march;
mod model;
#[cfg(test)]
mod tests;
mod value;

pub use barrier::GridBarrier;
pub use chart::Chart;
pub use lattice::Lattice;
pub use model::Model;
pub use value::Value;

use crate::model::MIN_NODES;
use crate::numerics::geometry::Point3;
use crate::progress::Observer;
use crate::solution::SolveError;
use crate::text::InputError;
use crate::text::spelling::short;
use lattice::Axis;
use march::March;
use std::ops::ControlFlow;
use std::time::Instant;

const MAX_BYTES: f64 = 2e9;
/// Of nodes times steps. It is about half an hour's work for two cores.
const MAX_WORK: f64 = 2e11;
/// The same for a march that is waiting to settle.
const PATIENCE: f64 = 6e9;
/// Nor does it wait for more than this many crossings of the grid at a typical speed.
const MAX_CROSSINGS: f64 = 40.0;
/// Cells beyond a planar game's ranges. The faces' errors do not reach so far in.
const SPARE: usize = 4;
/// The zero level has settled when it moves less than this many cells while the time grows by a quarter.
const STILL: f64 = 0.1;

#[derive(Debug, thiserror::Error)]
pub enum GridError {
    #[error("the grid serves only a straight or a circular boundary")]
    Shape,
    #[error("the grid cannot take this game yet")]
    Unsupported,
    #[error("a capture radius of 0 is too thin for any grid")]
    NoRadius,
    #[error("the game has {0} coordinates, and the grid {1} numbers of nodes")]
    Dimension(usize, usize),
    #[error("the grid needs {} GB, and the limit is {} GB", short(.bytes / 1e9, 3), MAX_BYTES / 1e9)]
    Memory { bytes: f64, fits: String },
    #[error("the horizon needs {} steps on this grid", short(*.0, 2))]
    Work(f64),
    #[error("no node of the grid lies in the target")]
    TargetMissed,
    #[error("the equations have no finite value at the node {0:?}")]
    Singular(Vec<f64>),
    #[error(transparent)]
    Formula(#[from] crate::numerics::expr::FormulaError),
}

impl From<GridError> for SolveError {
    fn from(error: GridError) -> Self {
        InputError::new(error.to_string(), error.help()).into()
    }
}

impl GridError {
    pub fn help(&self) -> String {
        match self {
            Self::Shape => "use shape = \"line\" or \"circle\", or the exact method".to_owned(),
            Self::Unsupported => "use up to three states and one inequality, with no avoid set or `within`".to_owned(),
            Self::NoRadius => "give capture_radius a value of a few cells".to_owned(),
            Self::Dimension(..) => "give one number, or one for each coordinate, as in 51x40x50".to_owned(),
            Self::Memory { fits, .. } => format!("a grid of {fits} fits"),
            Self::Work(_) => "use a shorter horizon or a coarser grid".to_owned(),
            Self::TargetMissed => "use a finer grid, or ranges nearer to the target's size".to_owned(),
            Self::Singular(_) => "keep the ranges clear of there".to_owned(),
            Self::Formula(error) => error.help.clone(),
        }
    }
}

/// Numbers of nodes, as in 51x40x50.
pub fn spell_shape(shape: &[usize]) -> String {
    shape.iter().map(usize::to_string).collect::<Vec<_>>().join("x")
}

/// A game solved on a grid.
pub struct Grid {
    pub model: Model,
    pub value: Value,
    /// The clearance from capture and the evader's depth, in cells.
    pub ends: [Value; 2],
    pub horizon: f64,
    pub steps: usize,
    pub settled: bool,
    /// A state at which the zero level comes from play that leaves the ranges.
    pub exit: Option<Vec<f64>>,
    /// Whether the pursuer's zone reaches the edge of a custom game's ranges.
    pub is_cut_off: bool,
    pub seconds: f64,
}

fn lattice(model: &mut Model, shape: Option<&[usize]>) -> Result<Lattice, GridError> {
    let dimension = model.ranges.len();
    let shape = match shape.unwrap_or(if dimension == 2 { &[401] } else { &[61] }) {
        [count] => vec![*count; dimension],
        shape if shape.len() == dimension => shape.to_vec(),
        shape => return Err(GridError::Dimension(dimension, shape.len())),
    };
    let arrays = march::arrays(model) as f64;
    let bytes = |shape: &[usize]| 4.0 * arrays * shape.iter().map(|&count| (count + 8) as f64).product::<f64>();
    if bytes(&shape) > MAX_BYTES {
        let shrunk = |step: i32| {
            shape.iter().map(|&count| ((count as f64 * 0.99f64.powi(step)) as usize).max(MIN_NODES)).collect::<Vec<_>>()
        };
        let fits = (0..).map(shrunk).find(|shape| bytes(shape) <= MAX_BYTES).unwrap_or_default();
        return Err(GridError::Memory { bytes: bytes(&shape), fits: spell_shape(&fits) });
    }
    let spare = if model.chart == Chart::States { 0 } else { SPARE };
    Ok(Lattice::new(
        model
            .ranges
            .iter()
            .zip(shape)
            .map(|(&(range, periodic), count)| Axis::new(range, count, periodic, spare))
            .collect(),
    ))
}

/// Whether a place is far enough from the faces to be trusted.
pub fn is_interior(lattice: &Lattice, place: Point3) -> bool {
    lattice.depth(place) > SPARE as f64 - 1.01
}

/// How many cells the zero level has moved, in the interior.
fn movement(before: &Value, after: &Value) -> f64 {
    let from = |one: &Value, other: &Value| {
        let crossings = one.crossings().into_iter().filter(|crossing| is_interior(&one.lattice, crossing.place));
        crossings.map(|crossing| other.at(crossing.place).abs() / crossing.slope.norm()).fold(0.0, f64::max)
    };
    from(before, after).max(from(after, before))
}

impl Grid {
    /// Runs to the horizon, or else until the zero level settles. `watch` sees the value along the way, and may stop it.
    pub fn solve(
        mut model: Model,
        shape: Option<&[usize]>,
        horizon: Option<f64>,
        observer: &dyn Observer,
        mut watch: impl FnMut(&Value) -> ControlFlow<()>,
    ) -> Result<Self, SolveError> {
        let (clock, lattice) = (Instant::now(), lattice(&mut model, shape)?);
        let mut march = March::new(&mut model, &lattice)?;
        let (nodes, widest) =
            (lattice.shape().iter().product::<usize>() as f64, lattice.shape().into_iter().max().unwrap_or(0));
        let end = horizon.unwrap_or(
            (MAX_CROSSINGS * widest as f64 * march.pace).min(PATIENCE.max(2e3 * nodes) / nodes * march.longest_step),
        );
        if end / march.longest_step * nodes.max(1e4) > MAX_WORK {
            return Err(GridError::Work(end / march.longest_step).into());
        }
        // The times of looking grow by a quarter each, and the last is the end.
        let looks = ((end / (8.0 * march.pace)).ln() / 1.25f64.ln()).max(1.0) as i32;
        let (mut earlier, mut settled, mut note) = (march.value.clone(), false, String::new());
        for until in (0..=looks).rev().map(|left| end / 1.25f64.powi(left)) {
            let steps = (horizon.unwrap_or(until) / march.longest_step).ceil() as usize;
            while march.time < until {
                march.step(if until == end { end } else { f64::INFINITY });
                observer.reached(march.steps, steps, &note)?;
            }
            let is_enough = watch(&march.value).is_break();
            if horizon.is_none() || until == end {
                let moved = movement(&earlier, &march.value);
                // Sooner than that, a slow front would not have shown its motion.
                settled = moved < STILL && march.time >= 4.0 * march.slowest_pace;
                note = format!("time {}, moving {} cells", short(march.time, 3), short(moved, 2));
            }
            if settled || is_enough {
                break;
            }
            earlier.values.copy_from_slice(&march.value.values);
        }

        let (seconds, March { value, time: horizon, steps, .. }) = (clock.elapsed().as_secs_f64(), { march });
        let ends =
            march::levels(&model, &lattice)?.map(|level| Value { lattice: lattice.clone(), values: level.values });
        let exit =
            exits::false_barrier(&model, &value, &ends[0]).map(|place| model.chart.state(lattice.coordinates(place)));
        let is_cut_off = exits::is_cut_off(&model, &value, &ends[0]);
        Ok(Self { model, value, ends, horizon, steps, settled, exit, is_cut_off, seconds })
    }

    /// Whether the seeker wins from no more than the grid shows.
    pub const fn is_final(&self) -> bool {
        self.settled && self.exit.is_none()
    }

    /// Of a state as `classify` reads it.
    pub fn place(&self, state: &[f64]) -> Point3 {
        self.value.lattice.place(self.model.chart.coordinates(state))
    }

    /// How many cells it is to the nearest set in which the game ends.
    pub fn distance_to_end(&self, place: Point3) -> f64 {
        self.ends[0].distance(place).min(self.ends[1].distance(place))
    }

    pub fn is_over(&self, place: Point3) -> bool {
        self.ends.iter().any(|end| end.at(place) < 0.0)
    }
}
