//! What can keep the barrier of a game with two states from being complete.

use super::path::Finish;
use crate::numerics::geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The boundary of a set could not be followed.
    Irregular,
    Unfinished(Finish),
    /// E can force the state out through a corner of P's zone.
    Leak,
    /// Or through a side of it.
    Exit,
    /// Or out of the domain.
    Flight,
    /// The barrier in the ranges moves with the edge of the domain.
    Remote,
    /// E can hold the state still inside it.
    Haven,
    Tangled,
}

#[derive(Clone, Copy, Debug)]
pub struct Defect {
    pub cause: Cause,
    pub place: Point,
}

impl Cause {
    /// A clause that follows the name of the place.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Irregular => {
                "the boundary of the target or the avoid set is no regular curve, or the set has no inside"
            }
            Self::Unfinished(Finish::Horizon) => "a path has not ended when solver.horizon is reached",
            Self::Unfinished(Finish::Breakdown) => "the integrator cannot follow a path any farther",
            Self::Unfinished(_) => "a path has used up its steps, by winding, switching or turning too often",
            Self::Leak => "two pieces meet in a corner that the evader can force a way through",
            Self::Exit => "the evader can force the state out of the pursuer's side, so there is a further barrier",
            Self::Flight => "the evader can force the state far away from the pursuer's side, and may never come back",
            Self::Remote => "it depends on how far beyond the ranges the evader is followed",
            Self::Haven => "the evader can hold the state still on the pursuer's side, so there is a further barrier",
            Self::Tangled => "the pieces are too many to be sorted",
        }
    }
}
