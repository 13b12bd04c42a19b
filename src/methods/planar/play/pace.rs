//! How long the steps are, and how long play lasts.
//!
//! Steps are proportional to the players' distance, with no estimate of error. The default horizon is a generous guess,
//! not a bound on the time that the winner needs.

use super::Motion;
use crate::model::planar::{Planar, Rule};
use crate::numerics::geometry::Point;
use crate::text::spelling::rounded;

/// The most that a step changes the offset between the players, as a fraction of their distance. A held heading is
/// wrong by about this angle, and the steps grow in number as its inverse.
const STRIDE: f64 = 1e-3;
/// The most that a step moves either player, in the same measure. It counts when they run nearly in parallel.
const LONG_STRIDE: f64 = 2e-2;
/// In sizes of the scene. `LONG_STRIDE` takes the distance as at least this, or a close parallel run would crawl.
const NEAR_DISTANCE: f64 = 0.1;
/// In times to cross the scene. Too little stops a winner short; too much only lengthens a play that nobody ends.
const HORIZON: f64 = 8.0;
/// Near equal speeds a game lasts as 1/|w² − 1|. That factor is capped at this for each capture radius in the scene.
const PATIENCE_PER_RADIUS: f64 = 50.0;
/// Its cap for any radius, which keeps the horizon at equal speeds within reach of the steps.
const MAX_PATIENCE: f64 = 2000.0;
/// Its cap for a bounded lifeline, where the evader's goal cannot recede as the speeds draw level.
const MAX_BOUNDED_PATIENCE: f64 = 20.0;

pub(super) fn scene_size(game: &Planar, pursuer: Point, evader: Point) -> f64 {
    game.l + (evader - pursuer).norm() + game.boundary.depth(evader).abs()
}

/// Ample time for the winner to win. Games last longer as the speeds draw level.
pub(super) fn default_horizon(game: &Planar, size: f64) -> f64 {
    let patience = (1.0 / (game.w * game.w - 1.0).abs()).min(PATIENCE_PER_RADIUS * size / game.l).min(MAX_PATIENCE);
    let slowness = if game.w > 0.0 { game.w.recip().max(1.0) } else { 1.0 };
    match game.boundary.outline().filter(|_| game.rule == Rule::Lifeline) {
        // The evader's goal is no farther than the far side of a bounded lifeline.
        Some(outline) => rounded(
            HORIZON * size * (slowness + patience.min(MAX_BOUNDED_PATIENCE)) + 2.0 * outline.bounds.size() * slowness,
            2,
        ),
        None => rounded(HORIZON * size * (slowness + patience), 2),
    }
}

/// The duration of a step at these velocities, in a scene of this `size`.
pub(super) fn stride(game: &Planar, at: &Motion, size: f64) -> f64 {
    let (distance, drift) = ((at.evader - at.pursuer).norm(), (at.velocities[1] - at.velocities[0]).norm());
    // Only a faster evader steers round the capture circle, which needs steps to match that.
    let longest = LONG_STRIDE * if game.w > 1.0 { distance / game.w } else { distance.max(NEAR_DISTANCE * size) };
    (STRIDE * distance / drift).min(longest)
}
