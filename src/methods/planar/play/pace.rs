//! How long the steps are, and how long play lasts.

use super::Motion;
use crate::model::planar::{Planar, Rule};
use crate::numerics::geometry::Point;
use crate::text::spelling::rounded;

/// The most that a step changes the offset between the players, as a fraction of their distance.
const STRIDE: f64 = 1e-3;
/// The most that a step moves either player, in the same measure. It counts when they run nearly in parallel.
const LONG_STRIDE: f64 = 2e-2;

pub(super) fn scene_size(game: &Planar, pursuer: Point, evader: Point) -> f64 {
    game.l + (evader - pursuer).norm() + game.boundary.depth(evader).abs()
}

/// Ample time for the winner to win. Games last longer as the speeds draw level.
pub(super) fn default_horizon(game: &Planar, size: f64) -> f64 {
    let patience = (1.0 / (game.w * game.w - 1.0).abs()).min(50.0 * size / game.l).min(2000.0);
    let slowness = if game.w > 0.0 { game.w.recip().max(1.0) } else { 1.0 };
    match game.boundary.outline().filter(|_| game.rule == Rule::Lifeline) {
        // The evader's goal is no farther than the far side of a bounded lifeline.
        Some(outline) => {
            rounded(8.0 * size * (slowness + patience.min(20.0)) + 2.0 * outline.bounds.size() * slowness, 2)
        }
        None => rounded(8.0 * size * (slowness + patience), 2),
    }
}

/// The duration of a step at these velocities, in a scene of this `size`.
pub(super) fn stride(game: &Planar, at: &Motion, size: f64) -> f64 {
    let (distance, drift) = ((at.evader - at.pursuer).norm(), (at.velocities[1] - at.velocities[0]).norm());
    // Only a faster evader steers round the capture circle, which needs steps to match that.
    let longest = LONG_STRIDE * if game.w > 1.0 { distance / game.w } else { distance.max(0.1 * size) };
    (STRIDE * distance / drift).min(longest)
}
