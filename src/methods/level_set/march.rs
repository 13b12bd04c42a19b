//! Steps the value through time to go, by the third-order TVD Runge-Kutta method.

use super::exits::exits;
use super::field::{Extent, Field};
use super::kernel::{Form, Scheme, Stage, advance};
use super::lattice::{GHOSTS, Lattice, place_at};
use super::model::Model;
use super::{GridError, Value};
use crate::model::Player;
use crate::numerics::expr::{Id, Tape};
use rayon::prelude::*;

const COURANT: f64 = 0.75;

pub struct March {
    pub value: Value,
    pub scheme: Scheme,
    /// V at time 0, ghosts included.
    pub start: Vec<f32>,
    /// For each axis after the first: the ghosts in a plane, each with the node that it follows.
    followers: Vec<Vec<[u32; 2]>>,
    /// The ghosts that keep their first values.
    exits: Vec<bool>,
    stages: [Vec<f32>; 2],
    pub longest_step: f64,
    /// The time to cross a cell at a typical speed.
    pub pace: f64,
    /// The same along the slowest axis on which there is any motion.
    pub slowest_pace: f64,
    pub time: f64,
    pub steps: usize,
}

/// How many arrays with a value for every node a march needs.
pub fn arrays(model: &mut Model) -> usize {
    let speeds = model.speeds();
    let formulas =
        model.controls.iter().flat_map(|(_, columns)| columns.iter().flatten()).chain(&model.drift).chain(&speeds);
    6 + formulas.filter(|&&formula| Extent::of(&model.graph, formula).is_full()).count()
}

/// The node that a ghost follows, both counted from the first ghost.
const fn leader(count: usize, periodic: bool, ghost: usize) -> usize {
    match (periodic, ghost < GHOSTS) {
        (true, true) => ghost + count,
        (true, false) => ghost - count,
        (false, true) => GHOSTS,
        (false, false) => count + GHOSTS - 1,
    }
}

fn ghosts(count: usize) -> impl Iterator<Item = usize> {
    (0..GHOSTS).chain(count + GHOSTS..count + 2 * GHOSTS)
}

/// The sets in which the game ends, as functions of a place that change by about 1 a cell at their zeros.
pub fn levels(model: &Model, lattice: &Lattice) -> Result<[Field; 2], GridError> {
    let field = |formula: Id| {
        let tape = Tape::new(&model.graph, &[formula]);
        Field::new(lattice, Extent::FULL, |place| tape.values::<1>(lattice.coordinates(place).as_slice())[0])
    };
    let mut capture = field(model.capture);
    let least = lattice.nodes().map(|node| capture.values[lattice.index(node)]).fold(0.0, f32::min);
    if least == 0.0 {
        return Err(GridError::TargetMissed);
    }
    if model.boundary.is_none() {
        // A typed g is usually a square, which this makes a distance.
        let lift = -1.02 * least;
        capture.values.iter_mut().for_each(|g| *g = (*g + lift).max(0.0).sqrt() - lift.sqrt());
    }
    let depth =
        model.boundary.map_or_else(|| Field::new(lattice, Extent::FULL, |_| f64::INFINITY), |(depth, _)| field(depth));
    Ok([capture, depth].map(|mut level| {
        let zeros = Value { lattice: lattice.clone(), values: std::mem::take(&mut level.values) };
        let mut slopes: Vec<f64> = zeros.crossings().iter().map(|crossing| crossing.slope.norm()).collect();
        slopes.sort_by(f64::total_cmp);
        let slope = slopes.get(slopes.len() / 2).map_or(1.0, |&slope| slope as f32);
        // The limit keeps the weights from overflowing.
        level.values = zeros.values.into_iter().map(|value| (value / slope).clamp(-2e3, 2e3)).collect();
        level
    }))
}

impl March {
    pub fn new(model: &mut Model, lattice: &Lattice) -> Result<Self, GridError> {
        let (speeds, model) = (model.speeds(), &*model);
        let field = |axis: usize, formula: Id| Field::of(lattice, &model.graph, formula, 1.0 / lattice.axes[axis].cell);
        let form = |column: &Vec<Id>| -> Form {
            let terms = column.iter().enumerate().filter(|(_, formula)| model.graph.value(**formula) != Some(0.0));
            terms.map(|(axis, &formula)| (axis, field(axis, formula))).collect()
        };
        let speeds: Vec<Field> = speeds.into_iter().enumerate().map(|(axis, speed)| field(axis, speed)).collect();
        let speed = |node: [usize; 3]| speeds.iter().map(|speed| f64::from(speed.at(lattice.index(node)))).sum::<f64>();
        let [capture, depth] = levels(model, lattice)?;
        let is_singular =
            |node: &[usize; 3]| !(speed(*node) + f64::from(capture.values[lattice.index(*node)])).is_finite();
        if let Some(node) = lattice.nodes().find(is_singular) {
            return Err(GridError::Singular(
                lattice.coordinates(place_at(node)).as_slice()[..lattice.axes.len()].to_vec(),
            ));
        }
        let fastest = lattice.nodes().map(speed).fold(f64::MIN_POSITIVE, f64::max);
        let median = |speed: &dyn Fn([usize; 3]) -> f64| {
            let mut sample: Vec<f64> = lattice.nodes().step_by(97).map(speed).collect();
            sample.sort_by(f64::total_cmp);
            sample[sample.len() / 2]
        };
        let along = speeds.iter().map(|speed| median(&|node| speed.at(lattice.index(node)).into()));
        let slowest_pace = along.filter(|&speed| speed > 0.0).map(f64::recip).fold(0.0, f64::max);
        let pace = lattice.axes.len() as f64 / median(&speed).max(1e-3 * fastest);

        let is_lifeline = model.seeker() == Player::Evader;
        let ends = capture.values.iter().zip(&depth.values);
        let start: Vec<f32> =
            ends.map(|(&capture, &depth)| capture.min(if is_lifeline { -depth } else { depth })).collect();
        let scheme = Scheme {
            drift: form(&model.drift),
            controls: model
                .controls
                .iter()
                .map(|(player, columns)| {
                    (if *player == Player::Evader { 1.0 } else { -1.0 }, columns.iter().map(form).collect())
                })
                .collect(),
            rates: if is_lifeline { [0.0, f32::INFINITY] } else { [f32::NEG_INFINITY, 0.0] },
            floor: start.iter().copied().fold(0.0, f32::min),
            ceiling: if is_lifeline { capture } else { Field::uniform(f32::INFINITY) },
            speeds,
        };
        let followers = (1..lattice.axes.len()).map(|axis| {
            let (along, stride) = (lattice.axes[axis], lattice.strides[axis]);
            let faces = lattice.nodes().take_while(|node| node[0] == 0).filter(|node| node[axis] == 0);
            let origins = faces.map(|node| lattice.index(node) % lattice.strides[0] - GHOSTS * stride);
            let pair = move |origin: usize, ghost: usize| {
                [ghost, leader(along.count, along.periodic, ghost)].map(|place| (origin + place * stride) as u32)
            };
            origins.flat_map(|origin| ghosts(along.count).map(move |ghost| pair(origin, ghost))).collect()
        });
        Ok(Self {
            value: Value { lattice: lattice.clone(), values: start.clone() },
            scheme,
            followers: followers.collect(),
            exits: exits(model, lattice),
            stages: [start.clone(), start.clone()],
            start,
            longest_step: COURANT / fastest,
            pace,
            slowest_pace,
            time: 0.0,
            steps: 0,
        })
    }

    /// A ghost changes as much as the node that it follows, unless it is beyond an exit. Extrapolating instead would grow a false zone wherever
    /// a face cuts the target.
    fn stage(&self, stage: &Stage, out: &mut [f32]) {
        let lattice = &self.value.lattice;
        let (plane, outer) = (lattice.strides[0], lattice.axes[0]);
        let planes = out.par_chunks_mut(plane).enumerate().skip(GHOSTS).take(outer.count);
        planes.with_min_len(4096 / plane + 1).for_each(|(number, out)| {
            advance(&self.scheme, lattice, stage, number * plane, out);
            let (start, exits) = (&self.start[number * plane..][..plane], &self.exits[number * plane..][..plane]);
            for [ghost, node] in self.followers.iter().flatten().map(|pair| pair.map(|index| index as usize)) {
                out[ghost] = if exits[ghost] { start[ghost] } else { out[node] + (start[ghost] - start[node]) };
            }
        });
        for ghost in ghosts(outer.count) {
            let [to, from] =
                [ghost, leader(outer.count, outer.periodic, ghost)].map(|number| number * plane..(number + 1) * plane);
            for (ghost, node) in to.zip(from) {
                out[ghost] = if self.exits[ghost] {
                    self.start[ghost]
                } else {
                    out[node] + (self.start[ghost] - self.start[node])
                };
            }
        }
    }

    /// One step, which does not pass the time `until`.
    pub fn step(&mut self, until: f64) {
        let ([mut first, mut second], step) =
            (std::mem::take(&mut self.stages), self.longest_step.min(until - self.time));
        let base = &self.value.values;
        let stage = |source, weight| Stage { base, source, weight, step: step as f32 };
        self.stage(&stage(base, 1.0), &mut first);
        self.stage(&Stage { source: &first, ..stage(base, 0.25) }, &mut second);
        self.stage(&Stage { source: &second, ..stage(base, 2.0 / 3.0) }, &mut first);
        self.stages = [std::mem::replace(&mut self.value.values, first), second];
        (self.time, self.steps) = (if step < self.longest_step { until } else { self.time + step }, self.steps + 1);
    }
}
