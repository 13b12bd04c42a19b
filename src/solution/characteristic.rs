//! Characteristics as rows of a table.

/// A point of a characteristic.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sample {
    /// The time to go.
    pub tau: f64,
    /// In the order of the game's state names.
    pub state: Vec<f64>,
    /// λ, which points to the evader's side.
    pub costate: Vec<f64>,
    /// H, which is zero but for the error.
    pub hamiltonian: f64,
    /// What happens here, as in `characteristics.csv`.
    pub event: Option<&'static str>,
    /// In the order of the game's control names. Empty in simple motion, where the costate gives the headings.
    pub controls: Vec<f64>,
}

/// A path of optimal play in the barrier, traced back from its end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Characteristic {
    /// As in `characteristics.csv`.
    pub family: String,
    /// In order of rising time to go.
    pub samples: Vec<Sample>,
}
