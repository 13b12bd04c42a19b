//! Turns characteristics into the barrier: trims it, cuts sections, and says who wins. Knows nothing of files.

pub mod aim;
mod characteristic;
mod curve;
mod cut;
pub mod envelope;
pub mod front;
pub mod horn;
mod mesh;
mod sample;
pub mod stationary;
mod zone;

pub use characteristic::Characteristic;
pub use curve::{BarrierPoint, Curve, End, Kind};
pub use mesh::{Feature, Patch, Surface};
pub use zone::Zone;

/// The whole barrier for one position of the pursuer, before it is clipped to a window.
#[derive(Default)]
pub struct Cut {
    pub curves: Vec<Curve>,
    /// `None` if it is not known.
    pub zone: Option<Zone>,
    /// Characteristics that were traced for this section alone.
    pub paths: Vec<Characteristic>,
}
