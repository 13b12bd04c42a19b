//! The curves from which the barrier is chosen.

use super::hamiltonian::Mode;
use super::path::{Finish, Path};
use super::spline::Spline;
use crate::numerics::expr::Id;
use crate::solution::Kind;

/// Where a curve comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A side of the domain.
    Edge,
    /// The boundary of one inequality.
    Face(Id),
    /// A path from the boundary of the usable part, of the target or of the avoid set.
    Natural,
    /// A path from a corner of either set.
    Corner,
    /// A path from where the target meets the avoid set.
    Artificial,
    /// A path from a corner at which earlier curves leak, or from where a root of H is born.
    Second,
    /// A path from the edge of the domain, which stands for one that comes from infinity.
    Far,
    /// A path that leaves an equilibrium.
    Separatrix,
    /// A closed orbit that no seed leads to.
    Orbit,
    /// A curve on which H turns at zero, so that neither player can force a crossing.
    Static,
}

impl Origin {
    pub const fn is_semipermeable(self) -> bool {
        !matches!(self, Self::Edge | Self::Face(_))
    }

    pub const fn kind(self) -> Kind {
        match self {
            Self::Artificial => Kind::Artificial,
            Self::Static => Kind::Static,
            _ => Kind::Natural,
        }
    }

    /// As in the column `family`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Edge | Self::Face(_) => "",
            Self::Natural => "natural",
            Self::Corner => "corner",
            Self::Artificial => "artificial",
            Self::Second => "second",
            Self::Far => "far",
            Self::Separatrix => "separatrix",
            Self::Orbit => "orbit",
            Self::Static => "static",
        }
    }
}

pub struct Candidate {
    pub origin: Origin,
    /// A semipermeable curve's normal is its costate.
    pub spline: Spline,
    /// Of a path: each mode, with the parameter at which it starts.
    pub modes: Vec<(f64, Mode)>,
    pub finish: Finish,
}

impl Candidate {
    pub const fn fixed(origin: Origin, spline: Spline) -> Self {
        Self { origin, spline, modes: Vec::new(), finish: Finish::Out }
    }

    pub fn traced(origin: Origin, Path { spline, modes, finish }: Path) -> Self {
        Self { origin, spline, modes, finish }
    }

    pub const fn is_unfinished(&self) -> bool {
        matches!(self.finish, Finish::Horizon | Finish::Spent | Finish::Breakdown)
    }
}
