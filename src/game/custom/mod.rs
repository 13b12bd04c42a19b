//! A game given by its equations.
//!
//! P wants the state in the target g ≤ 0 and minimises; E maximises. The costate ν points to E's side. With
//! H(x, ν) = min max ν·f and τ the time to go, a barrier's paths obey x′ = −f and ν′ = (∂f/∂x)ᵀν, and keep H = 0.

mod choice;
mod frame;
mod law;
mod system;

pub use choice::{Departure, departure, modes};
pub use frame::{Frame, scatter};
pub use law::{DIM, Guard, Law, Mode, Setting};
pub use system::{Controls, System};

use super::{Player, Slice};
use crate::expr::{Graph, Id};
use crate::geometry::Rect;
use crate::spelling::short;

pub const MAX_CONTROLS: usize = 6;
/// A disc may have three components, which makes it a ball.
pub const MAX_COMPONENTS: usize = 3 * MAX_CONTROLS;
/// In a game's formulas the states are variables 0 to 2, and the controls' components follow.
pub const FIRST_CONTROL: usize = 3;

#[derive(Clone, Debug)]
pub struct State {
    pub name: String,
    /// As a label, if the name will not do.
    pub label: Option<String>,
    pub range: [f64; 2],
    pub periodic: bool,
}

/// A control that lies within `radius` of `centre`. With one component it is an interval, and with more a disc.
#[derive(Clone, Debug)]
pub struct Control {
    pub player: Player,
    pub components: Vec<String>,
    pub centre: f64,
    pub radius: f64,
}

#[derive(Clone, Debug)]
pub struct Custom {
    /// For the heading of figures.
    pub name: Option<String>,
    pub parameters: Vec<(String, f64)>,
    /// Two or three.
    pub states: Vec<State>,
    pub controls: Vec<Control>,
    pub graph: Graph,
    /// Affine in the control variables, which are scaled to lie in [−1, 1] or the unit disc.
    pub rates: Vec<Id>,
    /// g, which is negative in the target.
    pub target: Id,
}

impl Custom {
    pub fn state_names(&self) -> Vec<&str> {
        self.states.iter().map(|state| state.name.as_str()).collect()
    }

    pub fn control_names(&self) -> Vec<&str> {
        self.controls.iter().flat_map(|control| &control.components).map(String::as_str).collect()
    }

    /// The controls as the user knows them, from their scaled values.
    pub fn control_values(&self, scaled: &[f64]) -> Vec<f64> {
        let owners = self.controls.iter().flat_map(|control| control.components.iter().map(move |_| control));
        owners.zip(scaled).map(|(control, value)| control.centre + control.radius * value).collect()
    }

    /// The ranges of the two states that vary in a section.
    pub fn window(&self, slice: Slice) -> Rect {
        let [[a, b], [c, d]] = slice.axes().map(|axis| self.states[axis].range);
        Rect::new(a, b, c, d)
    }

    /// A state in words, as in "(x, y) = (1, 0.5)".
    pub fn spell(&self, state: &[f64]) -> String {
        let value = |(value, State { range: [from, to], .. }): (&f64, &State)| {
            short(if value.abs() < 1e-6 * (to - from) { 0.0 } else { *value }, 4)
        };
        let values: Vec<_> = state.iter().zip(&self.states).map(value).collect();
        format!("({}) = ({})", self.state_names().join(", "), values.join(", "))
    }
}
