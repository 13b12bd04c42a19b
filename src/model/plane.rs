//! The planes in which a barrier is cut.

use crate::numerics::geometry::{Point, Rect};

/// The states in which all coordinates but two have given values.
#[derive(Clone, Debug, PartialEq)]
pub struct Plane {
    /// The two that vary, in their order.
    pub axes: [usize; 2],
    /// The state at the plane's origin.
    pub origin: Vec<f64>,
}

impl Plane {
    /// `None` unless `held` leaves exactly two of the coordinates free.
    pub fn holding(dimension: usize, held: &[(usize, f64)]) -> Option<Self> {
        let value = |axis: usize| held.iter().find(|(known, _)| *known == axis).map(|&(_, value)| value);
        let free: Vec<usize> = (0..dimension).filter(|&axis| value(axis).is_none()).collect();
        Some(Self {
            axes: free.try_into().ok()?,
            origin: (0..dimension).map(|axis| value(axis).unwrap_or(0.0)).collect(),
        })
    }

    /// The only plane of a game with two states.
    pub fn whole() -> Self {
        Self { axes: [0, 1], origin: vec![0.0; 2] }
    }

    /// The parallel plane through a state.
    pub fn through(&self, state: &[f64]) -> Self {
        Self { axes: self.axes, origin: Self { axes: self.axes, origin: state.to_vec() }.state(Point::zeros()) }
    }

    /// Each coordinate that is held, with its value.
    pub fn held(&self) -> impl Iterator<Item = (usize, f64)> + '_ {
        self.origin.iter().copied().enumerate().filter(|(axis, _)| !self.axes.contains(axis))
    }

    pub fn state(&self, p: Point) -> Vec<f64> {
        let mut state = self.origin.clone();
        self.move_to(&mut state, p);
        state
    }

    /// Moves a state of this plane to another of its points.
    pub fn move_to(&self, state: &mut [f64], p: Point) {
        (state[self.axes[0]], state[self.axes[1]]) = (p.x, p.y);
    }

    pub fn project(&self, state: &[f64]) -> Point {
        self.axes.map(|axis| state[axis]).into()
    }
}

/// The sections asked for. The method chooses what is left open.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub planes: Option<Vec<Plane>>,
    pub window: Option<Rect>,
}

/// The sections to be cut: at least one plane, all of them parallel, and the window that they share.
#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub planes: Vec<Plane>,
    pub window: Rect,
}

impl Request {
    /// `None` if anything is left open.
    pub fn view(&self) -> Option<View> {
        Some(View { planes: self.planes.clone()?, window: self.window? })
    }
}

impl From<View> for Request {
    fn from(View { planes, window }: View) -> Self {
        Self { planes: Some(planes), window: Some(window) }
    }
}
