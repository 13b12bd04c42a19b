//! Says of each node of the window who wins from it, where the grids bear that out.

use super::edge::{Faces, HUG, LAYER};
use super::ends::BAND;
use super::lattice::{Lattice, Node, Vector, place_at};
use super::run::Run;
use super::survey::{COARSENING, Survey};
use crate::methods::problem::Problem;
use rayon::prelude::*;

/// A node within this many cells of the zero level is on the barrier, and so is every cell that it is a corner of.
const CLEAR: f32 = 1.2;
/// Two values of V that differ by less than this many cells are alike.
const NEAR: f32 = 1.0;
/// The fine grid's error is at most this many times the gap between the grids, whose cells are as 2 to 3. An error of
/// the first order is twice that gap, and one at a jump of V, which is of a lower order, about four times.
const EXTRAPOLATION: f32 = 4.0;
/// Where the grids disagree within this many cells of it, that is the barrier's own uncertainty.
const FAIRLY_NEAR: f32 = 3.0;
/// A V below this has no sign that can be trusted, however flat it is.
const FAINT: f32 = 0.02;
/// Dissipation wins for the seeker much sooner on a coarser grid. A true win comes on the fine grid at most this many
/// times later than on the coarser, and so many cells' time.
const LATEST: [f64; 2] = [1.5, 6.0];
/// A win that is this many cells deep on both grids needs only times that are nearly the same, in the same terms.
const DEEP: f32 = 2.0;
const PUNCTUAL: [f64; 2] = [1.1, 2.0];
/// In the coarser grid's cells: the steps along each axis at which a later time is sought.
const JUMP: [f64; 4] = [-1.0, 1.0, -2.0, 2.0];

/// Why a node has no winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It depends on play beyond the grid.
    Edge,
    /// The seeker has not won yet, but its zone is still growing.
    Time,
    /// The two grids disagree.
    Resolution,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The node is in the goal or the hazard.
    Over,
    Seeker,
    Opponent,
    Barrier,
    Unknown(Doubt),
}

/// For each node of the window, in the order of an array in C.
pub struct Winners(pub Vec<Status>);

/// V on a coarser grid, in the fine grid's cells.
fn checked(run: &Run, place: &Vector) -> f32 {
    let nearest = run.lattice.corners(&place.map(f64::round)).next().map_or(0.0, |(node, _)| run.sampled().get(&node));
    let value = if nearest.abs() >= BAND { nearest } else { run.sampled().at(place) as f32 };
    (COARSENING as f32 * value).clamp(-BAND, BAND)
}

fn status(problem: &Problem, Survey { fine, lower, upper, is_cramped, .. }: &Survey, node: &Node) -> Status {
    let (lattice, value) = (&fine.lattice, fine.sampled());
    let (here, [goal, hazard]) = (value.get(node), [&fine.ends.goal, &fine.ends.hazard].map(|field| field.on(lattice)));
    if goal.get(node) < 0.0 || hazard.get(node) > 0.0 {
        return Status::Over;
    }
    let at = lattice.coordinates(&place_at(*node));
    let place = lower.lattice.place(&at);
    let (optimist, low) = (upper.as_ref().unwrap_or(lower), checked(lower, &place));
    let high = upper.as_ref().map_or(low, |upper| checked(upper, &upper.lattice.place(&at)).min(low));
    let steepness = if here.abs() >= BAND && low == here && high == here { 0.0 } else { value.steepness(node) };
    // The boundary of the goal or of the hazard is known exactly, and is no barrier.
    let hugs = || {
        let end = if here < 0.0 { hazard } else { goal };
        let around =
            (0..lattice.dimension()).flat_map(|axis| [-1, 1].map(|step| lattice.neighbour(node, axis, step))).flatten();
        around
            .chain([*node])
            .all(|node| (end.get(&node) < 0.0) != (here < 0.0) || (value.get(&node) - end.get(&node)).abs() <= HUG)
    };
    // With ever smaller cells V could get this far.
    let limit = |coarse: f32| here + (here - coarse) * EXTRAPOLATION;
    let is_confirmed = |coarse: f32| coarse * here > 0.0 && limit(coarse) * here > 0.0;
    let is_clear = |coarse: f32| {
        (is_confirmed(coarse) && here.abs() > FAINT.max(CLEAR * steepness)) || ((coarse - here).abs() < NEAR && hugs())
    };
    // The coarser grid's arrival time, at its latest over the cell round a place.
    let latest = |place: &Vector| {
        let corners = lower.lattice.corners(place).filter(|(node, _)| lower.sampled().get(node) < 0.0);
        f64::from(corners.map(|(node, _)| lower.arrival.get(&lower.lattice, &node)).fold(0.0, f32::max))
    };
    let is_within = |[factor, cells]: [f64; 2]| {
        // Where the time jumps, each grid puts the jump in a place of its own.
        let steps = (0..lattice.dimension()).flat_map(|axis| JUMP.map(|by| Vector::ith(axis, by)));
        let mut times = [Vector::zeros()].into_iter().chain(steps).map(|step| latest(&(place + step)));
        times.any(|time| f64::from(fine.arrival.get(lattice, node)) <= factor * time + cells * lower.pace)
    };
    let is_timely = || problem.within.is_some() || is_within(LATEST);
    // Deep down V is cut off, by its band or by the goal's own depth, so it cannot be extrapolated. The times can.
    let is_deep =
        || problem.within.is_none() && here.max(low) < -DEEP && -here > FAIRLY_NEAR * steepness && is_within(PUNCTUAL);
    let is_in_layer = || fine.touched.near(lattice, node, LAYER) != Faces::NONE;
    match here < 0.0 {
        true if (is_clear(low) && is_timely()) || is_deep() => Status::Seeker,
        _ if high < 0.0 && low > high + NEAR && here.max(low) >= 0.0 => Status::Unknown(Doubt::Edge),
        false if (*is_cramped && low < 0.0 && here > low + NEAR) || is_in_layer() => Status::Unknown(Doubt::Edge),
        false if !(fine.is_final && optimist.is_final) => Status::Unknown(Doubt::Time),
        false if is_clear(high) => Status::Opponent,
        _ if here.abs() <= FAIRLY_NEAR * steepness => Status::Barrier,
        _ => Status::Unknown(Doubt::Resolution),
    }
}

impl Winners {
    pub fn new(problem: &Problem, survey: &Survey) -> Self {
        let lattice = &survey.fine.lattice;
        let numbers = (0..lattice.window_size()).into_par_iter();
        Self(numbers.map(|number| status(problem, survey, &lattice.window_node(number))).collect())
    }

    /// A node outside the window has the status of the nearest in it.
    pub fn of(&self, lattice: &Lattice, node: &Node) -> Status {
        let add = |number: usize, (axis, index): (&super::lattice::Axis, &usize)| {
            number * axis.nodes + index.saturating_sub(axis.padding[0]).min(axis.nodes - 1)
        };
        self.0[lattice.axes.iter().zip(node).fold(0, add)]
    }

    /// At a place of the window at which the game is not over: what all the corners of its cell agree on.
    pub fn at(&self, lattice: &Lattice, place: &Vector) -> Status {
        let statuses =
            lattice.corners(place).map(|(node, _)| self.of(lattice, &node)).filter(|&status| status != Status::Over);
        let joined = statuses.reduce(|a, b| match (a, b) {
            (Status::Unknown(_), _) => a,
            (_, Status::Unknown(_)) => b,
            _ if a == b => a,
            _ => Status::Barrier,
        });
        joined.unwrap_or(Status::Barrier)
    }

    /// The fraction of the nodes in play that have a status that passes a test.
    pub fn share(&self, test: impl Fn(Status) -> bool + Sync) -> f64 {
        let count =
            |test: &(dyn Fn(Status) -> bool + Sync)| self.0.par_iter().filter(|&&status| test(status)).count() as f64;
        count(&test) / count(&|status| status != Status::Over).max(1.0)
    }
}
