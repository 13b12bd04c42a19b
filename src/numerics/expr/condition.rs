//! Sets given by inequalities that are joined by `and` and `or`.

use super::graph::Id;

#[derive(Clone, Debug)]
pub enum Condition {
    /// Holds where the formula g is at most 0.
    Face(Id),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

impl Condition {
    /// Depth first, which is the order in which they are typed.
    pub fn faces(&self) -> Vec<Id> {
        match self {
            Self::Face(face) => vec![*face],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::faces).collect(),
        }
    }

    /// At most 0 exactly where the condition holds. `face` is asked once for each of [`Self::faces`], in that order.
    pub fn level(&self, face: &mut impl FnMut(Id) -> f64) -> f64 {
        match self {
            Self::Face(id) => face(*id),
            Self::All(parts) => parts.iter().map(|part| part.level(face)).fold(f64::NEG_INFINITY, f64::max),
            Self::Any(parts) => parts.iter().map(|part| part.level(face)).fold(f64::INFINITY, f64::min),
        }
    }

    /// The same joining of other faces, which are asked for in the order of [`Self::faces`].
    pub fn map(&self, face: &mut impl FnMut(Id) -> Id) -> Self {
        match self {
            Self::Face(id) => Self::Face(face(*id)),
            Self::All(parts) => Self::All(parts.iter().map(|part| part.map(face)).collect()),
            Self::Any(parts) => Self::Any(parts.iter().map(|part| part.map(face)).collect()),
        }
    }
}
