//! The time that the seeker needs, and the direction in which each player should push, from a grid's values.
//!
//! Near the barrier the costate is ∇V, which keeps the state on its side. Deeper in the seeker's zone it is the gradient
//! of the time, which the seeker then makes least and its opponent greatest.

use super::barrier::GridBarrier;
use super::ends::Favour;
use super::field::Field;
use super::lattice::{Tile, Vector};
use super::run::Setup;
use crate::progress::{Observer, Unobserved};
use crate::solution::SolveError;

/// A game that changes with time is solved again for this many deadlines, between which the time is interpolated.
const DEADLINES: usize = 16;
/// V is kept at this many times of its play, if that takes no more than so many bytes.
const SNAPSHOTS: usize = 64;
const SNAPSHOT_BYTES: usize = 400_000_000;
/// Within this many cells of the zero level, staying on one's side comes before haste.
const CAUTION: f64 = 2.0;
/// A V that changes by less than this in a cell is flat.
const FLAT: f64 = 1e-3;

/// What the one march of a game that changes with time does not give.
pub struct History {
    /// From the time 0.
    arrival: Field,
    /// V at even times from the last back to the first.
    values: Vec<Field>,
}

impl GridBarrier {
    /// `None` if the game does not change with time. The first call does the work.
    pub(super) fn history(&self, observer: &dyn Observer) -> Result<Option<&History>, SolveError> {
        let Some(within) = self.problem.within.filter(|_| self.problem.is_unsteady()) else { return Ok(None) };
        if self.history.get().is_none() {
            let _ = self.history.set(self.trace_history(within, observer)?);
        }
        Ok(self.history.get())
    }

    fn trace_history(&self, within: f64, observer: &dyn Observer) -> Result<History, SolveError> {
        let setup = Setup { walls: self.survey.walls, ..Setup::new(&self.problem, Favour::Opponent, observer) };
        let lattice = self.lattice();
        let (mut earlier, mut values) = (setup.march(lattice, Some(0.0))?.value, Vec::new());
        let mut arrival = Field::full(lattice, vec![Tile::of(0.0); lattice.tiles()]);
        let (snapshots, spacing) =
            (SNAPSHOTS.min(SNAPSHOT_BYTES / (lattice.tiles() * size_of::<Tile>())).max(2), within / DEADLINES as f64);
        for number in 1..=DEADLINES {
            let deadline = within * number as f64 / DEADLINES as f64;
            let (mut march, parts) =
                (setup.march(lattice, Some(deadline))?, if number == DEADLINES { snapshots } else { 1 });
            for part in 1..=parts {
                let until = deadline * part as f64 / parts as f64;
                while march.time < until {
                    march.step(until)?;
                    observer.reached(number - 1, DEADLINES, "times to reach the target")?;
                }
                values.extend((number == DEADLINES).then(|| march.value.clone()));
            }
            for ((time, old), new) in arrival.tiles.iter_mut().zip(&earlier.tiles).zip(&march.value.tiles) {
                for ((time, old), new) in
                    time.0.iter_mut().zip(old.0).zip(new.0).filter(|((_, old), new)| *old >= 0.0 && *new < 0.0)
                {
                    *time = (deadline + spacing * f64::from(new / (old - new))) as f32;
                }
            }
            earlier = march.value;
        }
        Ok(History { arrival, values })
    }

    /// At the nodes. It means nothing where V ≥ 0.
    pub(super) fn arrivals(&self) -> Option<&Field> {
        Some(self.history(&Unobserved).ok()?.map_or(&self.survey.fine.arrival, |history| &history.arrival))
    }

    /// From those corners of a place's cell that the seeker wins from.
    pub(super) fn arrival(&self, place: &Vector) -> Option<f64> {
        let (lattice, value, arrivals) = (self.lattice(), self.survey.fine.sampled(), self.arrivals()?);
        let corners = lattice.corners(place).filter(|(node, _)| value.get(node) < 0.0);
        let add = |[sum, total]: [f64; 2], (node, weight)| {
            [sum + weight * f64::from(arrivals.get(lattice, &node)), total + weight]
        };
        let [sum, total] = corners.fold([0.0; 2], add);
        (total > 0.0).then(|| sum / total)
    }

    /// How far each of the game's own states moves in about a cell.
    pub fn cells(&self, state: &Vector) -> Vector {
        let place = self.place(state.as_slice());
        let (lattice, chart) = (self.lattice(), self.problem.chart);
        if chart.names().is_none() {
            return lattice.widths(&place);
        }
        let lengths = lattice.widths(&place).component_mul(&chart.scales(&lattice.coordinates(&place)));
        let least = lengths.iter().take(lattice.dimension()).copied().fold(f64::INFINITY, f64::min);
        Vector::from_fn(|axis, _| if axis < self.game.state_names().len() { least } else { 0.0 })
    }

    /// In cells of the game's own states, towards the evader's side. `None` where V is flat and gives no lead.
    pub fn costate(&self, state: &Vector, time: f64) -> Option<Vector> {
        let place = self.place(state.as_slice());
        let history = self.history(&Unobserved).ok()?;
        let value =
            history.zip(self.problem.within).map_or(&self.survey.fine.value, |(History { values, .. }, within)| {
                &values[((values.len() as f64 * (1.0 - time / within)).round() as usize).clamp(1, values.len()) - 1]
            });
        let value = value.on(self.lattice());
        let is_deep = history.is_none() && value.at(&place) < 0.0 && value.distance(&place) > CAUTION;
        let haste = is_deep.then(|| self.haste(state)).flatten();
        haste.or_else(|| self.gradient(state, |place| Some(value.at(place))).filter(|slope| slope.norm() > FLAT))
    }

    /// The same for the time alone. `None` outside the seeker's zone.
    pub fn haste(&self, state: &Vector) -> Option<Vector> {
        self.gradient(state, |place| self.arrival(place)).filter(|slope| slope.norm() > 0.0)
    }

    /// Of the states so many cells away along an axis or a diagonal of two, the one from which the seeker needs longest.
    pub fn slowest_near(&self, state: &Vector, cells: f64) -> Vector {
        let (reach, count) = (cells * self.cells(state), if cells > 0.0 { self.stated.ranges.len() } else { 0 });
        let pairs = (0..count).flat_map(|a| (0..=a).map(move |b| [a, b].map(|axis| Vector::ith(axis, 1.0))));
        let ways = pairs.flat_map(|[a, b]| [a + b, a - b, b - a, -a - b]).filter_map(|way| way.try_normalize(0.0));
        let timed = |near: Vector| Some((near, self.arrival(&self.place(near.as_slice()))?));
        let near = ways.filter_map(|way| timed(state + way.component_mul(&reach)));
        near.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(*state, |(near, _)| near)
    }

    /// Of a function of the place, by differences over a cell of each of the game's own states.
    fn gradient(&self, state: &Vector, f: impl Fn(&Vector) -> Option<f64>) -> Option<Vector> {
        let cells = self.cells(state);
        let at = |axis: usize, by: f64| f(&self.place((state + Vector::ith(axis, by * cells[axis])).as_slice()));
        let along = |axis: usize| if cells[axis] > 0.0 { Some(at(axis, 0.5)? - at(axis, -0.5)?) } else { Some(0.0) };
        (0..cells.len())
            .map(along)
            .collect::<Option<Vec<f64>>>()
            .map(|parts| self.problem.sign() * Vector::from_vec(parts))
    }
}
