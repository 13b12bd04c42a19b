//! What the lifeline and the deadline share: the equations of two players who turn instantly, and the static barrier.

pub mod players;
pub mod stationary;

use crate::numerics::geometry::{Point, Point3};
use crate::numerics::roots::evenly;
use crate::numerics::trace::{Flow, Knot, TraceError, Trajectory};
use crate::solution::{BarrierPoint, Characteristic, Patch, Sample};
use players::{DIM, Players};

/// A difference step, relative to the state. Only its sign is used, so it need only lie between rounding and curvature.
const NORMAL_STEP: f64 = 1e-6;

/// Why a characteristic ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It meets its mirror image, on the dispersal curve.
    Ridge,
    /// E reaches L.
    Boundary,
    /// The sheet turns back on itself.
    Fold,
    /// It leaves the part of the state space that is shown.
    Window,
}

impl Event {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ridge => "ridge",
            Self::Boundary => "boundary",
            Self::Fold => "fold",
            Self::Window => "window",
        }
    }
}

impl From<Players> for BarrierPoint {
    fn from(at: Players) -> Self {
        Self { position: at.evader, normal: at.evader_heading(), pursuit: at.pursuer_heading() }
    }
}

impl Characteristic {
    /// A trajectory at `intervals + 1` equally spaced times. `place` puts a knot in the scenario's frame.
    pub(in crate::methods) fn of_trajectory<F: Flow<DIM, Event = Event>>(
        family: &str,
        trajectory: &Trajectory<F, DIM>,
        intervals: usize,
        w: f64,
        place: impl Fn(Knot<DIM>) -> (f64, Players),
    ) -> Result<Self, TraceError> {
        let sample = |fraction: f64| {
            let (tau, at) = place(trajectory.at(fraction)?);
            let pair = |a: Point, b: Point| vec![a.x, a.y, b.x, b.y];
            let scale = at.lambda_p.norm();
            let event = match fraction {
                0.0 => Some("seed"),
                1.0 => Some(trajectory.event.map_or("section", Event::name)),
                _ => None,
            };
            let (state, costate) = (pair(at.pursuer(), at.evader), pair(at.lambda_p / scale, at.lambda_e / scale));
            Ok(Sample { tau, state, costate, hamiltonian: at.hamiltonian(w), event, controls: Vec::new() })
        };
        let samples = evenly(0.0, 1.0, intervals).map(sample).collect::<Result<_, TraceError>>()?;
        Ok(Self { family: family.to_owned(), samples })
    }
}

impl Patch {
    /// A patch through points of characteristics, which `reduce` takes to (x, y₁, y₂).
    pub(in crate::methods) fn through(rows: &[Vec<Players>], reduce: impl Fn(&Players) -> Point3) -> Self {
        let evaders_side = |i: usize, j: usize| {
            let at = rows[i][j];
            let step = NORMAL_STEP * (at.offset.norm() + at.evader.norm()) * at.evader_heading();
            reduce(&Players { evader: at.evader + step, offset: at.offset + step, ..at }) - reduce(&at)
        };
        Self::facing(rows.iter().map(|row| row.iter().map(&reduce).collect()).collect(), evaders_side)
    }
}
