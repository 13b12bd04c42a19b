//! A grid solution, as a method.

use super::{Chart, Grid, Model, Value, contour, is_interior, spell_shape};
use crate::model::planar::{Planar, Rule, positions, pursuer_in};
use crate::model::{Game, Plane, Player, Request, Scenario, Statement, Target, View};
use crate::numerics::expr::Tape;
use crate::numerics::geometry::{Point, Point3, Rect, point};
use crate::progress::Observer;
use crate::solution::play::{Play, Rules};
use crate::solution::{
    Array, Barrier, Classification, Cut, End, GridAxis, GridSummary, Kind, Section, SolveError, Summary, Verdict,
    Winner, Zone,
};
use crate::text::InputError;
use crate::text::spelling::short;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Within this many cells of the capture set or the boundary, the zero level is theirs and no barrier.
const HUG: f64 = 0.15;
const CUT_OFF: &str = " The pursuer's zone reaches the edge of the ranges, and play that leaves them is not followed.";

pub struct GridBarrier {
    pub game: Arc<dyn Game>,
    pub grid: Grid,
    view: View,
    /// g, for a custom game.
    target: Option<Tape>,
}

impl GridBarrier {
    /// `watch` sees the value along the way, and may stop it.
    pub fn solve(
        scenario: &Scenario,
        view: View,
        observer: &dyn Observer,
        watch: impl FnMut(&Value) -> ControlFlow<()>,
    ) -> Result<Self, SolveError> {
        let model = Model::new(&*scenario.game, &view)?;
        let target = (model.chart == Chart::States).then(|| Tape::new(&model.graph, &[model.capture]));
        let grid = Grid::solve(model, scenario.grid.as_deref(), scenario.horizon, observer, watch)?;
        Ok(Self { game: scenario.game.clone(), grid, view, target })
    }

    /// Whether a place is in the interior, with the pursuer where a traced surface has it.
    pub fn is_comparable(&self, place: Point3) -> bool {
        let (grid, lattice) = (&self.grid, &self.grid.value.lattice);
        let is_covered = |game: &Planar| {
            let at = lattice.coordinates(place);
            let pursuer = point(0.0, grid.model.chart.state(at)[1]);
            let reach = |radius: f64| {
                self.view.planes.iter().map(pursuer_in).fold(2.0 * radius.abs(), |most, p| most.max(p.norm()))
            };
            let in_ranges = grid
                .model
                .ranges
                .iter()
                .zip(&at)
                .all(|(([from, to], periodic), x)| *periodic || (from..=to).contains(&x));
            in_ranges
                && game.boundary.depth(pursuer) >= 0.0
                && game.boundary.radius().is_none_or(|radius| game.rule == Rule::Deadline || pursuer.y <= reach(radius))
        };
        is_interior(lattice, place)
            && match self.game.statement() {
                Statement::Planar(game) => is_covered(game),
                Statement::Custom(_) => true,
            }
    }

    pub fn grid_summary(&self) -> GridSummary {
        let (grid, lattice) = (&self.grid, &self.grid.value.lattice);
        let axes = self.axis_names().into_iter().zip(&lattice.axes).map(|(name, axis)| GridAxis {
            name: name.to_owned(),
            from: axis.from,
            cell: axis.cell,
            nodes: axis.count,
            periodic: axis.periodic,
        });
        let volume = grid.value.at_nodes().filter(|&value| value < 0.0).count() as f64
            * lattice.axes.iter().map(|axis| axis.cell).product::<f64>();
        GridSummary {
            axes: axes.collect(),
            horizon: grid.horizon,
            steps: grid.steps,
            settled: grid.settled,
            volume,
            label: self.label(),
        }
    }

    pub fn axis_names(&self) -> Vec<&str> {
        self.grid.model.chart.names().map_or(self.game.state_names(), Vec::from)
    }

    /// What must be said wherever its results are shown.
    pub fn label(&self) -> String {
        let (lattice, grid) = (&self.grid.value.lattice, &self.grid);
        let names = self.axis_names();
        let cells: Vec<_> =
            names.iter().zip(&lattice.axes).map(|(name, axis)| format!("{} in {name}", short(axis.cell, 2))).collect();
        let state = if grid.settled { "settled" } else { "had not settled" };
        let exit = grid.exit.as_ref().map(|state| {
            format!(
                " Best play leaves the ranges at {}, so the pursuer may win from more; widen them.",
                self.game.spell(state)
            )
        });
        format!(
            "Approximate: a grid of {}, with cells of {}, which {state} by time {}.{}",
            spell_shape(&lattice.shape()),
            cells.join(", "),
            short(grid.horizon, 3),
            exit.as_deref().unwrap_or(if grid.is_cut_off { CUT_OFF } else { "" })
        )
    }

    fn level(&self, state: &[f64]) -> f64 {
        self.target.as_ref().map_or(f64::INFINITY, |tape| tape.values::<1>(state)[0])
    }

    /// The margin is V, which is only roughly a number of cells.
    fn side(&self, state: &[f64]) -> Classification {
        let (grid, place) = (&self.grid, self.grid.place(state));
        let over = match self.game.statement() {
            Statement::Planar(game) => {
                let [pursuer, evader] = positions(state);
                game.winner_if_over((evader - pursuer).norm(), game.boundary.depth(evader))
            }
            Statement::Custom(_) => {
                (grid.value.lattice.depth(place) > -1e-9 && self.level(state) <= 0.0).then_some(Player::Pursuer)
            }
        };
        let margin = grid.value.at(place);
        let side = if margin < 0.0 { Player::Pursuer } else { Player::Evader };
        let (winner, margin) = match over {
            Some(player) => (Winner::of(player), None),
            None if grid.value.lattice.depth(place) < -1e-9 => (Winner::Unknown, None),
            // Given more time or room, the seeker may win from here too.
            None if !grid.is_final() && side != grid.model.seeker() => (Winner::Unknown, None),
            None if grid.value.is_cut(place) && grid.distance_to_end(place) > 1.0 => (Winner::Barrier, Some(margin)),
            None => (Winner::of(side), Some(margin)),
        };
        Classification { winner, margin }
    }

    /// The player who wins from all the interior that is clear of the game's end, if one does.
    pub fn sole_winner(&self) -> Option<Player> {
        let (grid, lattice) = (&self.grid, &self.grid.value.lattice);
        let places = lattice
            .places()
            .filter(|&place| is_interior(lattice, place) && grid.ends.iter().all(|end| end.at(place) > 1.0));
        let mut sides = places.map(|place| if grid.value.at(place) < 0.0 { Player::Pursuer } else { Player::Evader });
        sides.next().filter(|&first| sides.all(|side| side == first))
    }
}

impl Barrier for GridBarrier {
    fn view(&self, request: &Request) -> Result<View, SolveError> {
        Ok(request.view().unwrap_or_else(|| self.view.clone()))
    }

    /// A planar game's grid is fitted to its sections.
    fn covers(&self, request: &Request) -> bool {
        self.grid.model.chart == Chart::States || request.view().is_some_and(|view| view == self.view)
    }

    fn summary(&self) -> Result<Summary, SolveError> {
        let seeker = self.grid.model.seeker();
        let (barrier, verdict, remark) = match self.sole_winner() {
            Some(player) if self.grid.is_final() || player == seeker => (
                None,
                Verdict::everywhere(player),
                format!(" The {} wins from all of it; a zone thinner than a cell would not show.", player.name()),
            ),
            _ if self.grid.is_final() => (Some(Kind::Grid), Verdict::Closed, String::new()),
            _ if self.grid.settled => (Some(Kind::Grid), Verdict::Incomplete, String::new()),
            _ => {
                (Some(Kind::Grid), Verdict::Incomplete, format!(" Given longer, the {} wins from more.", seeker.name()))
            }
        };
        Ok(Summary { grid: Some(self.grid_summary()), ..Summary::new(barrier, verdict, self.label() + &remark) })
    }

    fn classify(&self, state: &[f64]) -> Classification {
        self.side(state)
    }

    fn section(&self, plane: &Plane, window: &Rect) -> Result<Section, SolveError> {
        let grid = &self.grid;
        let place = |p: Point| grid.place(&plane.state(p));
        let zone = Zone { loops: contour::loops(window, |p| grid.value.at(place(p))) };
        let is_barrier = |p: Point| !grid.is_over(place(p)) && grid.distance_to_end(place(p)) > HUG;
        let ends_on = |p: Point| {
            if grid.ends[0].distance(place(p)) < grid.ends[1].distance(place(p)) { End::Capture } else { End::Boundary }
        };
        let curves = contour::curves(window, &zone, is_barrier, ends_on);
        let inside = contour::loops(window, |p| self.level(&plane.state(p)));
        let target = Target { outline: contour::lines(window, &inside, |_| true), inside, usable: Vec::new() };
        let in_play =
            |p: Point| grid.ends.iter().fold(grid.value.at(place(p)), |level, end| level.max(-end.at(place(p))));
        let won = Zone { loops: contour::loops(window, in_play) }.area();
        Ok(Section::new(plane, Cut { curves, zone: Some(zone), target, paths: Vec::new() }, |_| won))
    }

    fn estimated_error(&self, _: &View) -> Result<f64, SolveError> {
        Ok(self.grid.value.lattice.shape().into_iter().map(|count| 1.0 / count as f64).fold(0.0, f64::max))
    }

    fn play(&self, _: &[f64], _: Rules) -> Result<Box<dyn Play + '_>, SolveError> {
        Err(InputError::new("play does not use a grid", "add --set solver.method=exact").into())
    }

    fn warnings(&self) -> Vec<String> {
        vec![self.label()]
    }

    fn array_names(&self) -> &[&'static str] {
        &["value"]
    }

    fn array(&self, name: &str) -> Option<Array> {
        let value = &self.grid.value;
        (name == "value").then(|| Array { shape: value.lattice.shape(), values: value.at_nodes().collect() })
    }
}
