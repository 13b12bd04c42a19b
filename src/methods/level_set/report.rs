//! What is said of a grid's answer: its label, its doubts and its measures.

use super::barrier::GridBarrier;
use super::spell_shape;
use super::winners::{Doubt, Status};
use crate::model::Statement;
use crate::solution::{GridAxis, GridSummary};
use crate::text::spelling::short;
use rayon::prelude::*;

impl GridBarrier {
    fn axis_names(&self) -> Vec<&str> {
        self.problem.chart.names().map_or(self.game.state_names(), Vec::from)
    }

    /// What must be said wherever its results are shown.
    pub(super) fn label(&self) -> String {
        let (lattice, fine, names) = (self.lattice(), &self.survey.fine, self.axis_names());
        let cells: Vec<_> =
            names.iter().zip(&lattice.axes).map(|(name, axis)| format!("{} in {name}", short(axis.cell, 2))).collect();
        let time = match (self.problem.within, fine.is_final) {
            (Some(_), _) => "for a time of",
            (None, true) => "which settled by time",
            (None, false) => "which had not settled by time",
        };
        format!(
            "Approximate: a grid of {}, with cells of {}, {time} {}.",
            spell_shape(&lattice.shape()),
            cells.join(", "),
            short(fine.horizon, 3)
        )
    }

    /// A sentence for each reason why some nodes have no winner.
    pub(super) fn doubts(&self) -> String {
        let seeker = self.problem.seeker.name();
        let sentence = |(doubt, why): (Doubt, String)| {
            let share = 100.0 * self.winners.share(|status| status == Status::Unknown(doubt));
            let share =
                if share < 0.1 { Some("under 0.1".to_owned()).filter(|_| share > 0.0) } else { Some(short(share, 2)) };
            share.map(|share| format!(" For {share}% of the states the winner is unknown: {why}."))
        };
        let all = [
            (Doubt::Edge, "it depends on play far outside the ranges".to_owned()),
            (Doubt::Time, format!("the {seeker} has not won by then, but its zone was not seen to stop growing")),
            (Doubt::Resolution, "a coarser grid does not confirm it".to_owned()),
        ];
        let is_cut_short =
            self.has_horizon && !self.is_settled() && matches!(self.game.statement(), Statement::Custom(_));
        let advice =
            is_cut_short.then(|| " If the pursuer must arrive by that time, give it as target.within.".to_owned());
        all.into_iter().filter(|_| self.proof.is_none()).filter_map(sentence).chain(advice).collect()
    }

    pub fn grid_summary(&self) -> GridSummary {
        let (fine, lattice) = (&self.survey.fine, self.lattice());
        let axes = self.axis_names().into_iter().zip(&lattice.axes).map(|(name, axis)| GridAxis {
            name: name.to_owned(),
            from: axis.from,
            cell: axis.cell,
            nodes: axis.nodes,
            periodic: axis.periodic,
        });
        let is_pursuers =
            |&number: &usize| self.problem.sign() as f32 * fine.sampled().get(&lattice.window_node(number)) < 0.0;
        let count = (0..lattice.window_size()).into_par_iter().filter(is_pursuers).count();
        GridSummary {
            axes: axes.collect(),
            horizon: fine.horizon,
            steps: fine.steps,
            settled: fine.is_final,
            volume: count as f64 * lattice.axes.iter().map(|axis| axis.cell).product::<f64>(),
            unknown_fraction: self.unknown_share,
            label: self.label(),
        }
    }
}
