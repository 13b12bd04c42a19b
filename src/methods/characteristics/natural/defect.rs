//! What can keep a natural barrier from being complete.

use crate::numerics::geometry::Point3;

/// In order of precedence: an earlier cause tends to bring later ones with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Enters,
    NoMode,
    Degenerate,
    Undecided,
    Saturation,
    Breakdown,
    Horizon,
    Strays,
    Leak,
    Fold,
    FreeEdge,
    Mismatch,
    Tangled,
    Unreached,
    Exposed,
    Unseparated,
    Blocked,
    Unresolved,
}

#[derive(Clone, Copy, Debug)]
pub struct Defect {
    pub cause: Cause,
    pub place: Point3,
    /// The curve of seeds that it comes from.
    pub lineage: Option<usize>,
}

impl Cause {
    /// A clause that follows the name of the place.
    pub const fn words(self) -> &'static str {
        match self {
            Self::Enters => {
                "paths from the usable part's boundary run into the target or the avoid set, and no piece covers them"
            }
            Self::NoMode => "no choice of controls starts a path from the usable part's boundary",
            Self::Degenerate => "the usable part's boundary is not a regular curve; move a parameter a little",
            Self::Undecided => "no single choice of controls continues a path, or the controls chatter",
            Self::Saturation => "a control that is singular, or holds the state on a face, reaches its bound",
            Self::Breakdown => "the equations are singular, and a path cannot be followed",
            Self::Horizon => "a path has not ended when solver.horizon is reached",
            Self::Strays => "a path leaves the ranges, and far outside them it ends or comes back; widen them",
            Self::Leak => "two pieces meet in a corner that one player can force a way through",
            Self::Fold => "a piece turns back and stops, while other pieces meet",
            Self::FreeEdge => "a piece has an edge that joins no other piece",
            Self::Mismatch => "two pieces cross without forming a corner of one zone",
            Self::Tangled => "the pieces are too tangled to be trimmed",
            Self::Exposed => "a player can force the state into that player's set from the other's side of the pieces",
            Self::Unreached => "no usable part of the target was found in or near the ranges",
            Self::Unseparated => "the two players' sides meet with no barrier between them",
            Self::Blocked => "the evader can keep the state from the target beyond here, so there is a further barrier",
            Self::Unresolved => "a section could not be followed; move it a little",
        }
    }
}
