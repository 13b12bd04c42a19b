//! A grid solution, as a method.

use super::method::{Finding, Method};
use super::{Ruling, Section, Verdict};
use crate::expr::Tape;
use crate::game::{Game, Player, Station};
use crate::geometry::{Point, Rect};
use crate::grid::{Grid, is_interior, spell_shape};
use crate::judge::{Judgement, Winner, finished};
use crate::scenario::Request;
use crate::spelling::short;
use crate::surface::{Characteristic, Cut, End, Kind, Surface, Target, Zone, level};
use crate::trace::TraceError;

/// Within this many cells of the capture set or the boundary, the zero level is theirs and no barrier.
const HUG: f64 = 0.15;
const CUT_OFF: &str = " The pursuer's zone reaches the edge of the ranges, and play that leaves them is not followed.";

pub struct GridMethod {
    pub game: Game,
    pub grid: Grid,
    pub sections: (Vec<Station>, Rect),
    /// g, for a custom game.
    target: Option<Tape>,
}

impl GridMethod {
    pub(super) fn new(game: &Game, grid: Grid, sections: (Vec<Station>, Rect)) -> Self {
        let target = game.custom().map(|game| Tape::new(&game.graph, &[game.target]));
        Self { game: game.clone(), grid, sections, target }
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
    pub fn judge(&self, state: &[f64]) -> Judgement {
        let (grid, place) = (&self.grid, self.grid.place(state));
        let over = match &self.game {
            Game::Planar(game) => {
                let [pursuer, evader] = [0, 2].map(|first| Point::from_column_slice(&state[first..first + 2]));
                finished(game, (evader - pursuer).norm(), game.boundary.depth(evader))
            }
            Game::Custom(_) => {
                (grid.value.lattice.depth(place) > -1e-9 && self.level(state) <= 0.0).then_some(Player::Pursuer)
            }
        };
        let margin = grid.value.at(place);
        let side = if margin < 0.0 { Player::Pursuer } else { Player::Evader };
        let (winner, margin) = match over {
            Some(player) => (Winner::Player(player), None),
            None if grid.value.lattice.depth(place) < -1e-9 => (Winner::Unknown, None),
            // Given more time or room, the seeker may win from here too.
            None if !grid.is_final() && side != grid.model.seeker() => (Winner::Unknown, None),
            None if grid.value.is_cut(place) && grid.distance_to_end(place) > 1.0 => (Winner::Barrier, Some(margin)),
            None => (Winner::Player(side), Some(margin)),
        };
        Judgement { winner, margin }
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

impl Method for GridMethod {
    fn choose(&self, request: &Request) -> Result<(Vec<Station>, Rect), TraceError> {
        Ok(request.stations.clone().zip(request.window).unwrap_or_else(|| self.sections.clone()))
    }

    fn finding(&self) -> Finding {
        let seeker = self.grid.model.seeker();
        let (barrier, verdict, remark) = match self.sole_winner() {
            Some(player) if self.grid.is_final() || player == seeker => (
                None,
                Verdict::Everywhere(player),
                format!(" The {} wins from all of it; a zone thinner than a cell would not show.", player.name()),
            ),
            _ if self.grid.is_final() => (Some(Kind::Grid), Verdict::Closed, String::new()),
            _ if self.grid.settled => (Some(Kind::Grid), Verdict::Incomplete, String::new()),
            _ => {
                (Some(Kind::Grid), Verdict::Incomplete, format!(" Given longer, the {} wins from more.", seeker.name()))
            }
        };
        Finding {
            barrier,
            verdict,
            reason: self.label() + &remark,
            landmarks: Vec::new(),
            is_approximate: true,
            caveat: None,
        }
    }

    fn rule(&self, state: &[f64], _: f64) -> Ruling {
        let pursuer = Station::Pursuer(Point::from_column_slice(&state[..2]));
        self.game.objection_to(&pursuer).map_or_else(|| Ok(self.judge(state)), Err)
    }

    fn section(&self, station: Station, window: &Rect) -> Result<Section, TraceError> {
        let grid = &self.grid;
        let place = |p: Point| grid.place(&station.state(p));
        let zone = Zone { loops: level::loops(window, |p| grid.value.at(place(p))) };
        let is_barrier = |p: Point| !grid.is_over(place(p)) && grid.distance_to_end(place(p)) > HUG;
        let ends_on = |p: Point| {
            if grid.ends[0].distance(place(p)) < grid.ends[1].distance(place(p)) { End::Capture } else { End::Boundary }
        };
        let curves = level::curves(window, &zone, is_barrier, ends_on);
        let inside = level::loops(window, |p| self.level(&station.state(p)));
        let target = Target { outline: level::lines(window, &inside, |_| true), inside, usable: Vec::new() };
        let in_play =
            |p: Point| grid.ends.iter().fold(grid.value.at(place(p)), |level, end| level.max(-end.at(place(p))));
        let won = Zone { loops: level::loops(window, in_play) }.area();
        Ok(Section::new(station, Cut { curves, zone: Some(zone), target, paths: Vec::new() }, |_| won))
    }

    fn estimated_error(&self, _: &[Station], _: &Rect) -> Result<f64, TraceError> {
        Ok(self.grid.value.lattice.shape().into_iter().map(|count| 1.0 / count as f64).fold(0.0, f64::max))
    }

    fn characteristics(&self, _: &[Station], _: &Rect) -> Result<Vec<Characteristic>, TraceError> {
        Ok(Vec::new())
    }

    fn surface(&self, _: &[Station], _: &Rect) -> Result<Option<Surface>, TraceError> {
        Ok(None)
    }

    fn grid(&self) -> Option<&Self> {
        Some(self)
    }
}
