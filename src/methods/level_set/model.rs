//! A game as the grid sees it: f = f₀ + Σ G·u in two or three coordinates, and the sets in which it ends.

use super::GridError;
use super::chart::{Chart, Ranges};
use crate::model::custom::{Custom, FIRST_CONTROL};
use crate::model::planar::{Planar, Rule};
use crate::model::{Game, Player, Statement, View};
use crate::numerics::expr::{self, Graph, Id, Tape};
use crate::numerics::geometry::Point3;

pub struct Model {
    pub chart: Chart,
    pub ranges: Ranges,
    pub graph: Graph,
    pub drift: Vec<Id>,
    /// Each control's owner, and a column of G for each of its components, which lie in the unit ball.
    pub controls: Vec<(Player, Vec<Vec<Id>>)>,
    /// Negative where the pursuer has won.
    pub capture: Id,
    /// For each coordinate, whether the rates or the capture depend on it. If not, its faces make no difference.
    pub matters: Vec<bool>,
    /// For a planar game, the evader's depth in the arena, and what reaching 0 means.
    pub boundary: Option<(Id, Rule)>,
}

impl Model {
    /// The grid of a planar game covers these sections.
    pub fn new(game: &dyn Game, view: &View) -> Result<Self, GridError> {
        match game.statement() {
            Statement::Custom(game)
                if game.states.len() > 3
                    || game.avoid.is_some()
                    || game.within.is_some()
                    || game.target.faces().len() > 1 =>
            {
                Err(GridError::Unsupported)
            }
            Statement::Custom(game) => Ok(Self::custom(game)),
            Statement::Planar(game) => Self::planar(game, view),
        }
    }

    fn custom(game: &Custom) -> Self {
        let sizes: Vec<_> = game.controls.iter().map(|control| (control.player, control.components.len())).collect();
        let ranges = game.states.iter().map(|state| (state.range, state.periodic)).collect();
        Self::affine(Chart::States, ranges, game.graph.clone(), &game.rates, &sizes, game.target.faces()[0])
    }

    fn planar(game: &Planar, view: &View) -> Result<Self, GridError> {
        let (chart, ranges) = Chart::choose(game, view)?;
        let (mut graph, formulas) = (Graph::default(), chart.formulas());
        let variables = ["a", "b", "c", "p1", "p2", "e1", "e2"]
            .into_iter()
            .zip([graph.variables(0..3), graph.variables(FIRST_CONTROL..FIRST_CONTROL + 4)].concat());
        let constants = [("w", game.w), ("l", game.l), ("R", game.boundary.radius().unwrap_or(0.0))];
        let names: Vec<_> = variables
            .chain(constants.map(|(name, value)| (name, graph.constant(value))))
            .map(|(name, id)| (name.to_owned(), id))
            .collect();
        let parsed =
            formulas.iter().map(|text| expr::parse(text, &mut graph, &names)).collect::<Result<Vec<_>, _>>()?;
        let model =
            Self::affine(chart, ranges, graph, &parsed[..3], &[(Player::Pursuer, 2), (Player::Evader, 2)], parsed[3]);
        Ok(Self { boundary: Some((parsed[4], game.rule)), ..model })
    }

    fn affine(
        chart: Chart,
        ranges: Ranges,
        mut graph: Graph,
        rates: &[Id],
        sizes: &[(Player, usize)],
        capture: Id,
    ) -> Self {
        let (mut next, mut controls) = (FIRST_CONTROL, Vec::new());
        for &(player, size) in sizes {
            let column = |variable: usize| rates.iter().map(|&rate| graph.derivative(rate, variable)).collect();
            controls.push((player, (next..next + size).map(column).collect()));
            next += size;
        }
        let centres = vec![graph.constant(0.0); next - FIRST_CONTROL];
        let drift = graph.substitute(rates, FIRST_CONTROL, &centres);
        let matters =
            (0..rates.len()).map(|axis| rates.iter().chain([&capture]).any(|&id| graph.uses(id, axis))).collect();
        Self { chart, ranges, graph, drift, controls, capture, matters, boundary: None }
    }

    /// The player who has to bring the game to an end, and whose zone grows with the horizon.
    pub fn seeker(&self) -> Player {
        if matches!(self.boundary, Some((_, Rule::Lifeline))) { Player::Evader } else { Player::Pursuer }
    }

    /// f at some coordinates, with each player making its product with a costate least (−1) or greatest (1).
    pub fn velocity(&self, [pursuer, evader]: [f64; 2]) -> impl Fn(Point3, Point3) -> Point3 + '_ {
        let column = |parts: &Vec<Id>| Tape::new(&self.graph, parts);
        let controls: Vec<(Player, Vec<Tape>)> =
            self.controls.iter().map(|(player, columns)| (*player, columns.iter().map(column).collect())).collect();
        let drift = column(&self.drift);
        move |at, costate| {
            let vector = |tape: &Tape| Point3::from(tape.values::<3>(at.as_slice()));
            let push = |(player, columns): &(Player, Vec<Tape>)| {
                let (sum, square) = columns.iter().map(vector).fold((Point3::zeros(), 0.0), |(sum, square), column| {
                    (sum + column * column.dot(&costate), square + column.dot(&costate).powi(2))
                });
                sum / f64::sqrt(square).max(f64::MIN_POSITIVE)
                    * if *player == Player::Evader { evader } else { pursuer }
            };
            vector(&drift) + controls.iter().map(push).sum::<Point3>()
        }
    }

    /// For each axis, a bound on |∂H/∂p| that holds for every p.
    pub fn speeds(&mut self) -> Vec<Id> {
        let graph = &mut self.graph;
        let speed = |axis: usize| {
            let rows = self.controls.iter().map(|(_, columns)| columns.iter().map(|column| column[axis]).collect());
            let lengths: Vec<Id> =
                rows.chain([vec![self.drift[axis]]]).map(|row: Vec<Id>| graph.length(&row)).collect();
            let ones = vec![graph.constant(1.0); lengths.len()];
            graph.dot(&lengths, &ones)
        };
        (0..self.drift.len()).map(speed).collect()
    }
}
