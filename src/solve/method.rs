//! What every way of finding a barrier must provide.

use super::{GridMethod, Ruling, Section, Verdict};
use crate::game::Station;
use crate::geometry::Rect;
use crate::scenario::Request;
use crate::surface::{Characteristic, Kind, Surface};
use crate::trace::TraceError;

/// The integrator's tolerance for one step, given the tolerance for the result. Errors add up over the steps.
pub fn step_tolerance(tolerance: f64) -> f64 {
    (1e-3 * tolerance).max(1e-15)
}

/// What holds of the barrier as a whole.
pub struct Finding {
    pub barrier: Option<Kind>,
    pub verdict: Verdict,
    /// A sentence that explains the verdict.
    pub reason: String,
    pub landmarks: Vec<(&'static str, f64)>,
    pub is_approximate: bool,
    /// The part of a closed verdict's reason that a figure must repeat.
    pub caveat: Option<&'static str>,
}

pub trait Method: Send + Sync {
    /// The sections, with what the request leaves open filled in.
    fn choose(&self, request: &Request) -> Result<(Vec<Station>, Rect), TraceError>;

    fn finding(&self) -> Finding;

    /// Who wins from a state, given the tolerance for the result.
    fn rule(&self, state: &[f64], tolerance: f64) -> Ruling;

    fn section(&self, station: Station, window: &Rect) -> Result<Section, TraceError>;

    /// Relative to the scene's size.
    fn estimated_error(&self, stations: &[Station], window: &Rect) -> Result<f64, TraceError>;

    /// The paths that do not belong to one section.
    fn characteristics(&self, stations: &[Station], window: &Rect) -> Result<Vec<Characteristic>, TraceError>;

    /// `None` if the state does not have three dimensions.
    fn surface(&self, stations: &[Station], window: &Rect) -> Result<Option<Surface>, TraceError>;

    fn grid(&self) -> Option<&GridMethod> {
        None
    }
}
