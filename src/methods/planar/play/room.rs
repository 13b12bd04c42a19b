//! How a faster evader survives any deadline when the capture radius is 0.
//!
//! It keeps to a disc about its start that fits in the arena, and plays lion and man there as if the radius were
//! somewhat below the critical one.

use crate::methods::deadline::critical;
use crate::model::planar::boundary::{Arena, Outline};
use crate::model::planar::{Boundary, Planar, Rule};
use crate::numerics::geometry::Point;
use std::sync::Arc;

/// The room's radius over the evader's depth. It is below 1, so that grazing the room's wall does not touch L.
const DEPTH_SHARE: f64 = 0.99;
/// The imagined radius over the greatest that E survives. Near 1 no clearance is spare; a small one needs short steps.
const CRITICAL_SHARE: f64 = 0.8;

pub struct Room {
    pub centre: Point,
    pub radius: f64,
    /// The game that the evader imagines, about the origin.
    pub game: Planar,
}

impl Room {
    /// `None` if the evader needs no room, or has none.
    pub fn find(game: &Planar, pursuer: Point, evader: Point) -> Option<Self> {
        let radius = DEPTH_SHARE * game.boundary.depth(evader);
        let needed = game.rule == Rule::Deadline && game.w > 1.0 && game.l == 0.0 && game.boundary.outline().is_some();
        let circle = (needed && radius > 0.0 && pursuer != evader).then(|| Outline::circle(radius, Arena::Inside))?;
        let l = CRITICAL_SHARE * (radius * critical::closing_ratio(game.w)).min((evader - pursuer).norm());
        let game = Planar { l, boundary: Boundary::Curved(Arc::new(circle.ok()?)), ..*game };
        Some(Self { centre: evader, radius, game })
    }
}
