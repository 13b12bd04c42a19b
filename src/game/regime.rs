//! Which kind of solution a planar game has.

use super::{Planar, Player, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regime {
    /// Lifeline, w < 1.
    Artificial,
    /// Deadline, w > 1.
    Envelope,
    /// w = 1.
    Static,
    /// One player wins from every state, for the reason given.
    Trivial(Player, &'static str),
}

impl Planar {
    pub fn regime(&self) -> Regime {
        let Self { w, l, .. } = *self;
        match self.rule {
            _ if w == 0.0 => {
                Regime::Trivial(Player::Pursuer, "The evader cannot move, so the pursuer captures it from every start.")
            }
            _ if w == 1.0 => Regime::Static,
            Rule::Lifeline if w < 1.0 => Regime::Artificial,
            Rule::Lifeline => Regime::Trivial(
                Player::Evader,
                "The evader is faster, so from every start it goes round the capture disc and reaches the line.",
            ),
            Rule::Deadline if w < 1.0 => {
                Regime::Trivial(Player::Pursuer, "The evader is slower, so the pursuer runs it down from every start.")
            }
            Rule::Deadline if l == 0.0 => Regime::Trivial(
                Player::Evader,
                "The evader is faster and the capture radius is 0, so it can dodge for ever in any room, however small.",
            ),
            Rule::Deadline => Regime::Envelope,
        }
    }
}
