//! What a grid knows at its nodes and between them, for a method that weighs it against a traced barrier.

use super::barrier::GridBarrier;
use super::lattice::{Node, place_at, vector};
use super::winners::{Doubt, Status};
use crate::model::Player;
use crate::model::custom::Custom;

/// Within this many cells of the goal or the hazard, a zone may be too thin for the nodes to see.
const CLEAR_OF_ENDS: f32 = 1.5;

/// A node at which the game is not over.
pub struct Witness {
    pub state: Vec<f64>,
    /// `None` if it is unknown.
    pub winner: Option<Player>,
    /// Whose side of the zero level it is on, which is no more than a hint.
    pub side: Player,
}

impl GridBarrier {
    /// About `most` of the window's nodes, evenly spaced, without those beside the barrier or the game's end.
    pub fn witnesses(&self, most: usize) -> Vec<Witness> {
        let (lattice, [_, goal, hazard]) = (self.lattice(), self.fields());
        let stride =
            (lattice.window_size() as f64 / most as f64).powf(1.0 / lattice.dimension() as f64).ceil() as usize;
        let is_chosen = |node: &Node| {
            lattice.axes.iter().zip(node).all(|(axis, index)| (index - axis.padding[0]).is_multiple_of(stride))
                && goal.get(node).min(-hazard.get(node)) > CLEAR_OF_ENDS
        };
        let witness = |node: Node| {
            let winner = match self.status_of(&node) {
                Status::Over | Status::Barrier => return None,
                Status::Seeker => Some(self.problem.seeker),
                Status::Opponent => Some(self.problem.seeker.opponent()),
                Status::Unknown(_) => None,
            };
            let side = if self.margin(&place_at(node)) < 0.0 { Player::Pursuer } else { Player::Evader };
            Some(Witness { state: self.state(&place_at(node)), winner, side })
        };
        (0..lattice.window_size())
            .map(|number| lattice.window_node(number))
            .filter(is_chosen)
            .filter_map(witness)
            .collect()
    }

    pub fn is_over(&self, state: &[f64]) -> bool {
        self.stated.ending(&vector(state), 0.0).is_some()
    }

    /// Whether it names a player as the winner from any node.
    pub fn names(&self, player: Player) -> bool {
        let wanted = if player == self.problem.seeker { Status::Seeker } else { Status::Opponent };
        self.winners.0.contains(&wanted)
    }

    /// The same, but if the evader's zone reaches the window's edge, all of it is unknown.
    pub fn doubting_flight(mut self) -> Self {
        let lattice = self.lattice();
        let is_on_edge = |number: usize| {
            let mut indices = lattice.axes.iter().zip(lattice.window_node(number));
            indices.any(|(axis, index)| !axis.periodic && [0, axis.nodes - 1].contains(&(index - axis.padding[0])))
        };
        if self.winners.0.iter().enumerate().any(|(number, status)| *status == Status::Opponent && is_on_edge(number)) {
            let unsure = self.winners.0.iter_mut().filter(|status| **status == Status::Opponent);
            unsure.for_each(|status| *status = Status::Unknown(Doubt::Edge));
            self.unknown_share = self.winners.share(|status| matches!(status, Status::Unknown(_)));
        }
        self
    }

    /// How many cells a state is from the zero level, to first order. `None` outside the window.
    pub fn cells_from_barrier(&self, state: &[f64]) -> Option<f64> {
        let place = self.place(state);
        self.is_in_window(&place).then(|| self.survey.fine.sampled().distance(&place))
    }

    /// Whether V is negative at every node in play.
    pub fn is_all_won(&self) -> bool {
        self.survey.fine.is_all_won()
    }

    /// The time to go that it has reached.
    pub const fn horizon(&self) -> f64 {
        self.survey.fine.horizon
    }

    /// Its widest cell, as a fraction of that state's range in a game.
    pub fn coarseness(&self, game: &Custom) -> f64 {
        let cells = self.lattice().axes.iter().zip(&game.states);
        cells.map(|(axis, state)| axis.cell / (state.range[1] - state.range[0])).fold(0.0, f64::max)
    }

    /// As in 51x40x50.
    pub fn spell_shape(&self) -> String {
        super::spell_shape(&self.lattice().shape())
    }
}
