//! Weighs a traced barrier that settles every state against a grid.
//!
//! The two are compared at the nodes for which the grid names a winner, clear of both barriers. Either may be wrong
//! where they differ: a grid lets the pursuer through any barrier that is thinner than its cells, and misses a zone that
//! is fed through a thin neck. So a difference is put to trial: each method steers the player that it says wins.

use super::Tracing;
use super::play::Steering;
use crate::methods::course::Course;
use crate::methods::level_set::{GridBarrier, Witness};
use crate::model::Player;
use crate::model::custom::Custom;
use crate::progress::Observer;
use crate::solution::play::{Ending, Play, Rules};
use crate::solution::{Classification, SolveError};
use rayon::prelude::*;

/// How many nodes are compared: every node of the check in two states, and every second along each axis in three. A
/// zone in which the grid names a winner is thicker than that.
const WITNESSES: usize = 5000;
/// In cells: how far from the traced barrier a node must be to count, on the pursuer's side and on the evader's. The
/// grid's own zero level is over a cell further. Behind a contact arc it lags by up to three, on the pursuer's side.
const CLEAR: [f64; 2] = [2.0, 0.5];
/// How many of the nodes on each side at which the two differ are played from.
const TRIALS: usize = 3;
/// An evader has passed its trial if it lasts this many times as long as the grid's march.
const ENDURANCE: f64 = 1.5;

/// A state, and who wins from it by the tracer.
pub type Claim = (Vec<f64>, Player);

pub struct Comparison {
    /// The fraction of the compared nodes at which the grid names the traced winner.
    pub share: f64,
    /// Whether those include all on the pursuer's side, and there are some.
    pub bears_out_pursuer: bool,
    /// A few of the nodes at which it names the other player.
    pub contradicted: Vec<Claim>,
    /// A few at which it names none, but leans to the other.
    pub doubted: Vec<Claim>,
}

pub fn compare(game: &Custom, tracing: &Tracing, grid: &GridBarrier) -> Comparison {
    let (witnesses, cell) = (grid.witnesses(WITNESSES), grid.coarseness(game));
    let traced = |state: &[f64]| {
        let Classification { winner, margin } = tracing.barrier.classify_roughly(state);
        let depth = margin.map_or(f64::INFINITY, f64::abs) / cell;
        winner.player().filter(|&player| depth > CLEAR[player as usize]).map(|player| (player, depth))
    };
    let compared: Vec<_> =
        witnesses.par_iter().filter_map(|witness| Some((witness, traced(&witness.state)?))).collect();
    let on_side = |side: Player| compared.iter().filter(move |(_, (player, _))| *player == side);

    let disputed = |is_named: bool| {
        let of_side = |side: Player| {
            let differs = |witness: &Witness| witness.side != side && witness.winner.is_some() == is_named;
            let mut all: Vec<_> = on_side(side).filter(|(witness, _)| differs(witness)).collect();
            all.sort_by(|(_, (_, a)), (_, (_, b))| b.total_cmp(a));
            let stride = all.len().div_ceil(TRIALS).max(1);
            all.into_iter().step_by(stride).map(move |(witness, _)| (witness.state.clone(), side))
        };
        [Player::Evader, Player::Pursuer].into_iter().flat_map(of_side).collect()
    };
    let same = compared.iter().filter(|(witness, (player, _))| witness.winner == Some(*player)).count();
    Comparison {
        share: same as f64 / compared.len().max(1) as f64,
        contradicted: disputed(true),
        doubted: disputed(false),
        bears_out_pursuer: on_side(Player::Pursuer).next().is_some()
            && on_side(Player::Pursuer).all(|(witness, _)| witness.winner == Some(Player::Pursuer)),
    }
}

/// The first of the claims that fails in play. A pursuer who has not won within so many `steps` has lost.
pub fn trial(
    game: &Custom,
    tracing: &Tracing,
    grid: &GridBarrier,
    claims: &[Claim],
    steps: usize,
    observer: &dyn Observer,
) -> Result<Option<Vec<f64>>, SolveError> {
    let fails = |(state, claimant): &Claim| {
        observer.reached(0, 0, "playing the tracer against the grid")?;
        let rules = Rules::default().with_horizon((*claimant == Player::Evader).then(|| ENDURANCE * grid.horizon()));
        let mut course = Course::new(game, Steering::on_trial(game, tracing, grid), state, rules);
        for count in 0..steps {
            if course.ending().is_some() {
                break;
            }
            course.choose(count);
            course.advance();
        }
        Ok(((course.ending() == Some(Ending::Capture)) != (*claimant == Player::Pursuer)).then(|| state.clone()))
    };
    claims.par_iter().find_map_first(|claim| fails(claim).transpose()).transpose()
}
