//! Steps V through the time to go, by the third-order TVD Runge-Kutta method, in only the tiles that are awake.
//!
//! A tile is awake if it or a neighbour changed in the last step. One that sleeps holds the same values in all stages.

use super::GridError;
use super::ends::Favour;
use super::field::{Field, Sampled};
use super::kernel::{Scratch, Stage, advance, greater, lesser};
use super::lattice::{LANES, TILE, Tile};
use super::scheme::Scheme;
use crate::methods::problem::Problem;
use multiversion::multiversion;
use rayon::prelude::*;

/// The step times Σ|∂H/∂p| at the fastest node. The method is stable with upwind differences up to 1.25.
const COURANT: f64 = 1.1;
/// A tile sleeps if its zero level moves slower than this fraction of the tile's own speed. Other levels matter less,
/// and the bound grows with 1 + V².
const QUIET: f32 = 3e-5;
/// Each thread takes at least this many tiles at a time, which outweighs the cost of handing them over.
const SHARE: usize = 64;
/// A game that changes with time takes at least this many steps, even if nothing moves fast.
const LEAST_STEPS: f64 = 100.0;

pub struct March<'a> {
    problem: &'a Problem,
    pub scheme: Scheme,
    favour: Favour,
    /// Negative where the seeker wins within the time so far.
    pub value: Field,
    /// The time to go at which V last became negative.
    pub arrival: Field,
    stages: [Vec<Tile>; 2],
    /// For each tile.
    speeds: Vec<f32>,
    is_awake: Vec<bool>,
    has_changed: Vec<bool>,
    /// The game's own time at which play ends, if it changes with time.
    deadline: Option<f64>,
    /// A tile also sleeps if it moves slower than this many cells in a unit of time.
    pub neglect: f32,
    pub time: f64,
    pub steps: usize,
    /// Nodes times steps.
    pub work: f64,
}

pub fn most(tile: &Tile) -> f32 {
    let lanes = tile
        .0
        .as_chunks::<LANES>()
        .0
        .iter()
        .fold([f32::MIN; LANES], |most, row| std::array::from_fn(|i| greater(most[i], row[i])));
    lanes.into_iter().fold(f32::MIN, greater)
}

/// Moves a tile on from `time` to its `next` values. Returns whether any changed by more than `quiet`·(1 + V²).
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2+fma", "aarch64+neon"))]
fn accept(value: &mut Tile, arrival: &mut Tile, next: &Tile, [time, step]: [f32; 2], quiet: f32) -> bool {
    let mut has_changed = false;
    for i in 0..TILE {
        let (old, new) = (value.0[i], next.0[i]);
        has_changed |= (new - old).abs() > quiet * (1.0 + new * new);
        arrival.0[i] = if old >= 0.0 && new < 0.0 { time + step * old / (old - new) } else { arrival.0[i] };
        value.0[i] = new;
    }
    has_changed
}

impl<'a> March<'a> {
    /// `horizon` is the time that the seeker has, if the game gives one.
    pub fn new(
        problem: &'a Problem,
        mut scheme: Scheme,
        favour: Favour,
        horizon: Option<f64>,
    ) -> Result<Self, GridError> {
        let deadline = horizon.filter(|_| problem.is_unsteady());
        scheme.set_rates(deadline.unwrap_or(0.0), true)?;
        scheme.set_ends(problem, favour, deadline.unwrap_or(0.0), true);
        let (lattice, count) = (&scheme.lattice, scheme.lattice.tiles());
        let first = |tile: usize| {
            let [goal, hazard] = [&scheme.ends.goal, &scheme.ends.hazard].map(|field| field.tile(&lattice.block(tile)));
            Tile(std::array::from_fn(|i| greater(goal.0[i], hazard.0[i])))
        };
        let tiles: Vec<Tile> = (0..count).into_par_iter().map(first).collect();
        let mut march = Self {
            problem,
            favour,
            stages: [tiles.clone(), tiles.clone()],
            value: Field::full(lattice, tiles),
            arrival: Field::full(lattice, vec![Tile::of(0.0); count]),
            speeds: Vec::new(),
            is_awake: vec![false; count],
            has_changed: vec![false; count],
            deadline,
            neglect: 0.0,
            time: 0.0,
            steps: 0,
            work: 0.0,
            scheme,
        };
        march.find_speeds();
        march.wake();
        Ok(march)
    }

    pub const fn sampled(&self) -> Sampled<'_> {
        self.value.on(&self.scheme.lattice)
    }

    fn find_speeds(&mut self) {
        let scheme = &self.scheme;
        self.speeds =
            (0..scheme.lattice.tiles()).into_par_iter().map(|tile| scheme.speed(&scheme.lattice.block(tile))).collect();
    }

    /// Wakes every tile in which V is not flat, and those beside a conceded face.
    pub fn wake(&mut self) {
        let (scheme, lattice) = (&self.scheme, &self.scheme.lattice);
        self.has_changed.par_iter_mut().zip(&self.value.tiles).enumerate().for_each(|(tile, (is_live, values))| {
            let (block, first) = (lattice.block(tile), values.0[0]);
            let differs = |axis: usize| {
                let ghosts = &scheme.ghosts[axis];
                let next = (block[axis] + 1) % lattice.blocks[axis];
                let beside =
                    &self.value.tiles[tile + next * lattice.strides[axis] - block[axis] * lattice.strides[axis]];
                beside.0[0] != first
                    || [0, lattice.blocks[axis] - 1]
                        .iter()
                        .zip(ghosts)
                        .any(|(&end, ghost)| block[axis] == end && ghost.0[0] != first)
            };
            let is_moved = |end: &Field, bound: fn(f32, f32) -> f32| {
                end.tile(&block).0.iter().fold(false, |any, &end| any | (bound(first, end) != first))
            };
            *is_live = values.0.iter().fold(false, |any, &value| any | (value != first))
                || (0..lattice.dimension()).any(differs)
                || is_moved(&scheme.ends.goal, lesser)
                || is_moved(&scheme.ends.hazard, greater);
        });
        self.spread();
    }

    /// Wakes the tiles that have changed and their neighbours, and puts the others to sleep.
    fn spread(&mut self) {
        let (lattice, mut is_awake) = (&self.scheme.lattice, self.has_changed.clone());
        for axis in 0..lattice.dimension() {
            let (stride, run) = (lattice.strides[axis], lattice.strides[axis] * lattice.blocks[axis]);
            for (awake, changed) in is_awake.chunks_mut(run).zip(self.has_changed.chunks(run)) {
                let mut wake = |to: usize, from: usize, length: usize| {
                    awake[to..][..length]
                        .iter_mut()
                        .zip(&changed[from..])
                        .for_each(|(awake, changed)| *awake |= changed);
                };
                wake(0, stride, run - stride);
                wake(stride, 0, run - stride);
                if lattice.axes[axis].periodic {
                    wake(0, run - stride, stride);
                    wake(run - stride, 0, stride);
                }
            }
        }
        for tile in (0..is_awake.len()).filter(|&tile| self.is_awake[tile] && !is_awake[tile]) {
            self.stages.iter_mut().for_each(|stage| stage[tile] = self.value.tiles[tile]);
        }
        self.is_awake = is_awake;
    }

    pub fn is_asleep(&self) -> bool {
        self.deadline.is_none() && !self.is_awake.contains(&true)
    }

    /// As long as the tiles that are awake allow.
    pub fn longest_step(&self) -> f64 {
        let speeds =
            self.speeds.iter().zip(&self.is_awake).map(|(&speed, &is_awake)| if is_awake { speed } else { 0.0 });
        (COURANT / f64::from(speeds.fold(0.0, greater)))
            .min(self.deadline.map_or(f64::INFINITY, |time| time / LEAST_STEPS))
    }

    /// One step, which does not pass the time `until`.
    pub fn step(&mut self, until: f64) -> Result<(), GridError> {
        let mut step = self.longest_step().min(until - self.time);
        if let Some(deadline) = self.deadline {
            // The rates are those of the middle of the step, and the sets those of its end.
            self.scheme.set_rates(deadline - self.time - 0.5 * step, false)?;
            self.find_speeds();
            self.wake();
            step = step.min(self.longest_step());
            self.scheme.set_ends(self.problem, self.favour, (deadline - self.time - step).max(0.0), false);
            self.wake();
        }
        let (scheme, is_awake, [first, second]) = (&self.scheme, &self.is_awake, &mut self.stages);
        let stage = |source, weight| Stage { source, weight, step: step as f32 };
        let run = |stage: &Stage, out: &mut [Tile]| {
            let awake: Vec<_> = out.iter_mut().enumerate().filter(|&(tile, _)| is_awake[tile]).collect();
            awake.into_par_iter().with_min_len(SHARE).for_each_init(Scratch::new, |scratch, (tile, out)| {
                advance(scheme, stage, tile, &self.value.tiles[tile], scratch, out);
            });
        };
        run(&stage(&self.value.tiles, 1.0), first);
        run(&stage(first, 0.25), second);
        let last = Stage { source: second, weight: 2.0 / 3.0, step: step as f32 };
        let tiles = self.value.tiles.iter_mut().zip(&mut self.arrival.tiles).zip(&mut self.has_changed).enumerate();
        let awake: Vec<_> = tiles.filter(|&(tile, _)| is_awake[tile]).collect();
        self.work += (awake.len() * TILE) as f64;
        let scratch = || (Scratch::new(), Tile::of(0.0));
        awake.into_par_iter().with_min_len(SHARE).for_each_init(
            scratch,
            |(scratch, next), (tile, ((value, arrival), has_changed))| {
                advance(scheme, &last, tile, value, scratch, next);
                *has_changed = accept(
                    value,
                    arrival,
                    next,
                    [self.time as f32, last.step],
                    last.step * (QUIET * self.speeds[tile]).max(self.neglect),
                );
            },
        );
        self.spread();
        (self.time, self.steps) = (if step < until - self.time { self.time + step } else { until }, self.steps + 1);
        Ok(())
    }
}
