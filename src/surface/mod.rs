//! Turns characteristics into the barrier: trims it, cuts sections, and says who wins. Knows nothing of files.

pub mod aim;
mod characteristic;
mod curve;
mod cut;
pub mod envelope;
pub mod front;
pub mod horn;
pub mod level;
mod mesh;
pub mod natural;
mod sample;
pub mod stationary;
mod zone;

pub use characteristic::{Characteristic, Sample};
pub use curve::{BarrierPoint, Curve, End, Kind};
pub use mesh::{Feature, Patch, Surface};
pub use zone::{Target, Zone};

/// The whole barrier in one section, before it is clipped to a window.
#[derive(Default)]
pub struct Cut {
    pub curves: Vec<Curve>,
    /// `None` if it is not known.
    pub zone: Option<Zone>,
    pub target: Target,
    /// Characteristics that were traced for this section alone.
    pub paths: Vec<Characteristic>,
}
