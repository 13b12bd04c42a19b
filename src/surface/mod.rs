//! Turns characteristics into the barrier: trims it, cuts sections, and says who wins. Knows nothing of files.

pub mod aim;
mod characteristic;
mod curve;
mod cut;
pub mod envelope;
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
pub struct Cut {
    pub curves: Vec<Curve>,
    pub zone: Zone,
}
