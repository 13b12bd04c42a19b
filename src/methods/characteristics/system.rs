//! A custom game in its [`Frame`], with a unit of time in which typical speeds are 1.
//!
//! The rates are affine in the controls, so H = λ·f₀ + Σ ε|σ| in closed form. The typical speed is a median over
//! scattered points, and does not bound the speed.

use super::law::{CONTROLS, COSTATE, Law, Mode, VARIATION};
use crate::model::custom::{Custom, FIRST_CONTROL, Frame, MAX_COMPONENTS, scatter};
use crate::model::{Game, Player};
use crate::numerics::expr::{Graph, Id, Tape};
use crate::numerics::geometry::Point3;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// Their median sets only the unit of time, so a rough one will do. An odd count has a middle.
const SPEED_SAMPLES: usize = 63;

/// The scaled components of all the controls.
pub type Controls = [f64; MAX_COMPONENTS];

/// The components that make one control.
#[derive(Clone, Debug)]
pub struct Block {
    pub player: Player,
    pub components: Range<usize>,
}

impl Block {
    /// ε: +1 for E, who maximises, and −1 for P.
    pub fn sense(&self) -> f64 {
        if self.player == Player::Evader { 1.0 } else { -1.0 }
    }
}

/// The formulas of a system. Its variables are the state, the costate, their variations, and the controls.
#[derive(Clone, Debug)]
pub struct Formulas {
    pub graph: Graph,
    /// x′ and λ′.
    pub field: Vec<Id>,
    /// σ = ∂(λ·f)/∂u, for each component.
    pub switching: Vec<Id>,
    pub target: Id,
    pub blocks: Vec<Block>,
}

pub struct System {
    pub frame: Frame,
    /// The unit of time, in the user's.
    pub time: f64,
    pub formulas: Formulas,
    /// g and ∇g.
    level: Tape,
    /// The target's unit normal n, and its variation.
    normal: Tape,
    /// f with the controls at their centres, and ∂f/∂u for each component.
    affine: Tape,
    /// ∇(n·f) with the controls held.
    approach: Tape,
    /// For each kink of g, a function that is zero there, and its gradient.
    pub kinks: Vec<Tape>,
    laws: Mutex<HashMap<Mode, Arc<Law>>>,
}

/// The drift and the controls' columns.
fn affine(graph: &mut Graph, rates: &[Id], components: usize) -> Tape {
    let mut parts = rates.to_vec();
    for component in CONTROLS..CONTROLS + components {
        parts.extend(rates.iter().map(|&rate| graph.derivative(rate, component)).collect::<Vec<_>>());
    }
    let centres = vec![graph.constant(0.0); components];
    let parts = graph.substitute(&parts, CONTROLS, &centres);
    Tape::new(graph, &parts)
}

fn columns(affine: &Tape, at: Point3) -> [Point3; 1 + MAX_COMPONENTS] {
    let values: [f64; 3 * (1 + MAX_COMPONENTS)] = affine.values(at.as_slice());
    std::array::from_fn(|index| Point3::from_column_slice(&values[3 * index..3 * index + 3]))
}

fn with_gradient(graph: &mut Graph, formula: Id) -> Tape {
    let parts = [vec![formula], graph.gradient(formula, 0..3)].concat();
    Tape::new(graph, &parts)
}

impl System {
    pub fn new(game: &Custom) -> Self {
        let (frame, mut graph) = (Frame::of(game), game.graph.clone());
        let mut blocks: Vec<Block> = Vec::new();
        for control in &game.controls {
            let first = blocks.last().map_or(0, |block| block.components.end);
            blocks.push(Block { player: control.player, components: first..first + control.components.len() });
        }
        let count = game.control_names().len();
        let mut images = graph.variables(0..FIRST_CONTROL);
        (0..3).for_each(|axis| images[axis] = graph.scaled(frame.centre[axis], frame.width[axis], images[axis]));
        images.extend(graph.variables(CONTROLS..CONTROLS + count));
        let target = graph.substitute(&game.target.faces(), 0, &images)[0];
        let mut typed = graph.substitute(&game.rates, 0, &images);
        typed.resize(3, graph.constant(0.0));
        let rates_in = |graph: &mut Graph, time: f64| -> Vec<Id> {
            (0..3).map(|axis| graph.scaled(0.0, time / frame.width[axis], typed[axis])).collect()
        };

        let raw = rates_in(&mut graph, 1.0);
        let raw = affine(&mut graph, &raw, count);
        let speed = |at: Point3| columns(&raw, at).iter().map(Point3::norm).sum::<f64>();
        let mut speeds: Vec<f64> =
            scatter(&frame, SPEED_SAMPLES).map(speed).filter(|speed| speed.is_normal()).collect();
        speeds.sort_by(f64::total_cmp);
        let time = speeds.get(speeds.len() / 2).map_or(1.0, |median| median.recip());

        let (rates, costate) = (rates_in(&mut graph, time), graph.variables(COSTATE..COSTATE + 3));
        let hamiltonian = graph.dot(&costate, &rates);
        let mut field: Vec<Id> = rates.iter().map(|&rate| graph.scaled(0.0, -1.0, rate)).collect();
        field.extend(graph.gradient(hamiltonian, 0..3));
        let switching = graph.gradient(hamiltonian, CONTROLS..CONTROLS + count);
        let slope = graph.gradient(target, 0..3);
        let (normal, variation) = (graph.direction(&slope), graph.variables(VARIATION..VARIATION + 3));
        let (turn, approach) = (graph.along(&normal, &variation), graph.dot(&normal, &rates));
        let approach = graph.gradient(approach, 0..3);
        Self {
            frame,
            time,
            level: with_gradient(&mut graph, target),
            normal: Tape::new(&graph, &[normal, turn].concat()),
            affine: affine(&mut graph, &rates, count),
            approach: Tape::new(&graph, &approach),
            kinks: graph.kinks(target).into_iter().map(|kink| with_gradient(&mut graph, kink)).collect(),
            formulas: Formulas { graph, field, switching, target, blocks },
            laws: Mutex::default(),
        }
    }

    pub fn law(&self, mode: Mode) -> Arc<Law> {
        let mut laws = self.laws.lock().unwrap_or_else(PoisonError::into_inner);
        laws.entry(mode).or_insert_with(|| Arc::new(Law::new(&self.formulas, mode))).clone()
    }

    /// g, whose scale means nothing.
    pub fn level(&self, at: Point3) -> f64 {
        self.level.values::<1>(at.as_slice())[0]
    }

    /// The distance from the target to first order, negative inside, and the direction in which it grows.
    pub fn clearance(&self, at: Point3) -> (f64, Point3) {
        let [level, x, y, z] = self.level.values(at.as_slice());
        let slope = Point3::new(x, y, z);
        (level / slope.norm(), slope.normalize())
    }

    /// The target's normal, and its rate of change in the direction `tangent`.
    pub fn normal(&self, at: Point3, tangent: Point3) -> [Point3; 2] {
        let values: [f64; 6] = self.normal.values(&[at, Point3::zeros(), tangent].map(<[f64; 3]>::from).concat());
        [0, 3].map(|first| Point3::from_column_slice(&values[first..first + 3]))
    }

    /// H, and the controls that attain it. A control that makes no difference is at its centre.
    pub fn optimum(&self, at: Point3, costate: Point3) -> (f64, Controls) {
        let effects = columns(&self.affine, at).map(|column| column.dot(&costate));
        let (gain, controls) = self.best(|component| effects[1 + component]);
        (effects[0] + gain, controls)
    }

    /// The value and the controls of the game in which each component has a given effect on the payoff.
    pub fn best(&self, effect: impl Fn(usize) -> f64) -> (f64, Controls) {
        let (mut value, mut controls) = (0.0, [0.0; MAX_COMPONENTS]);
        for block in &self.formulas.blocks {
            let parts = &mut controls[block.components.clone()];
            parts.iter_mut().zip(block.components.clone()).for_each(|(part, index)| *part = effect(index));
            let size = parts.iter().map(|part| part * part).sum::<f64>().sqrt();
            parts.iter_mut().for_each(|part| *part = if size > 0.0 { block.sense() * *part / size } else { 0.0 });
            value += block.sense() * size;
        }
        (value, controls)
    }

    /// h = H(x, n), which is negative on the usable part of the target's boundary, and ∇h.
    pub fn usability(&self, at: Point3) -> (f64, Point3) {
        let (value, controls) = self.optimum(at, self.clearance(at).1);
        let mut variables = [0.0; CONTROLS + MAX_COMPONENTS];
        variables[..3].copy_from_slice(at.as_slice());
        variables[CONTROLS..].copy_from_slice(&controls);
        // At an optimum, a change of the controls adds nothing to first order.
        (value, self.approach.values::<3>(&variables).into())
    }
}
