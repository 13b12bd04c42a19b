//! Characteristics as rows of a table.

use crate::game::Event;
use crate::game::motion::{DIM, Players};
use crate::roots::evenly;
use crate::trace::{Arc, Flow, Knot, TraceError};

#[derive(Clone, Debug)]
pub struct Sample {
    pub tau: f64,
    pub state: Vec<f64>,
    pub costate: Vec<f64>,
    pub hamiltonian: f64,
    pub event: Option<&'static str>,
    /// Of a custom game.
    pub controls: Vec<f64>,
}

#[derive(Clone, Debug)]
pub struct Characteristic {
    pub family: String,
    pub samples: Vec<Sample>,
}

impl Characteristic {
    /// An arc of simple motion at `intervals + 1` equally spaced times. `place` puts a knot in the scenario's frame.
    pub fn of_arc<F: Flow<DIM, Event = Event>>(
        family: &str,
        arc: &Arc<F, DIM>,
        intervals: usize,
        w: f64,
        place: impl Fn(Knot<DIM>) -> (f64, Players),
    ) -> Result<Self, TraceError> {
        let sample = |fraction: f64| {
            let (tau, at) = place(arc.at(fraction)?);
            let pair = |a: crate::geometry::Point, b: crate::geometry::Point| vec![a.x, a.y, b.x, b.y];
            let scale = at.lambda_p.norm();
            let event = match fraction {
                0.0 => Some("seed"),
                1.0 => Some(arc.event.map_or("section", Event::name)),
                _ => None,
            };
            let (state, costate) = (pair(at.pursuer(), at.evader), pair(at.lambda_p / scale, at.lambda_e / scale));
            Ok(Sample { tau, state, costate, hamiltonian: at.hamiltonian(w), event, controls: Vec::new() })
        };
        let samples = evenly(0.0, 1.0, intervals).map(sample).collect::<Result<_, TraceError>>()?;
        Ok(Self { family: family.to_owned(), samples })
    }
}
