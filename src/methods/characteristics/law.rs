//! A mode of play as smooth equations: each control is replaced by its feedback law.
//!
//! The equations of x, λ and their variations are differentiated symbolically, so they are exact to rounding. They are
//! optimal only while the mode's guards stay positive.
//!
//! In contact with a face φ = 0, λ′ gains μ∇φ. With discs, μ holds the rate of φ at zero. If an interval's control acts
//! on φ it does that itself, and μ holds its σ at zero.

use super::system::{Block, Controls, Formulas};
use crate::model::custom::{MAX_CONTROLS, MAX_TRACED_FACES};
use crate::numerics::expr::{Binary, Estimate, Graph, Id, Tape};
use crate::numerics::trace::{Guards, Phase};
use std::sync::OnceLock;

/// A point of a path is (x, λ), and then the derivative of both by the seed's parameter.
pub const DIM: usize = 12;
pub const COSTATE: usize = 3;
pub const VARIATION: usize = 6;
pub const CONTROLS: usize = DIM;

/// How many derivatives by τ are tried before a function is taken to stay zero. Each order makes a longer formula.
pub const MAX_ORDER: usize = 4;
/// How far past zero a guard must go, so that the errors of integration cannot set off one that stays at zero.
const SLACK: f64 = 1e-11;
/// A speed this many times the typical one means that the equations are singular nearby.
const RUNAWAY: f64 = 1e7;
/// An idle control starts to matter at |σ| = 1e-8: well above `SLACK`, so that the errors of integration do not wake
/// it.
const IDLE_SWITCHING_SQUARED: f64 = 1e-16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Setting {
    /// At its centre, because it makes no difference.
    Idle,
    Low,
    High,
    /// An interval's control that holds σ = σ′ = 0. With σ″ = A + Bu it is u = −A/B.
    Singular,
    /// An interval's control that holds the state on a face.
    Sliding,
    /// A disc's control along εσ.
    Free,
    /// A disc's control just after σ = 0: along that derivative of εσ which is the first not to vanish.
    Leading(usize),
}

pub type Mode = [Setting; MAX_CONTROLS];

/// What a guard watches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    /// That this control's setting is still the optimal one.
    Control(usize),
    /// φ of this face. The tracer gives it the sign that it now has.
    Face(usize),
    /// μ, which can only push the state off the face.
    Multiplier,
    /// J = det[∂x/∂s, x′, λ], whose sign changes where the sheet turns back.
    Fold,
    Runaway,
    /// How far out the path is. The tracer supplies this one.
    Reach,
}

/// A function whose derivatives by τ can be asked for.
#[derive(Clone, Copy, Debug)]
pub enum Watched {
    Switching(usize),
    Face(usize),
}

pub struct Law {
    pub mode: Mode,
    /// The face along which it runs.
    pub contact: Option<usize>,
    /// μ, or 0 if it is free.
    multiplier: Id,
    pub guards: Vec<Guard>,
    /// With the controls put in.
    formulas: Formulas,
    controls: Vec<Id>,
    /// The controls, then for each control B = ∂σ″/∂u.
    feedback: OnceLock<Tape>,
    /// The rates, and the guards followed by their slacks.
    motion: OnceLock<[Tape; 2]>,
    /// The derivatives by τ of each control's σ, and then of each face's φ.
    series: [[OnceLock<Tape>; MAX_ORDER + 1]; MAX_CONTROLS + MAX_TRACED_FACES],
}

/// The `order`-th derivative by τ under these controls.
fn derived(graph: &mut Graph, field: &[Id], controls: &[Id], formulas: &[Id], order: usize) -> Vec<Id> {
    let field = graph.substitute(field, CONTROLS, controls);
    (0..order).fold(formulas.to_vec(), |formulas, _| graph.along(&formulas, &field))
}

/// A and B in σ″ = A + Bu, for one component.
fn curvature(formulas: &mut Formulas, controls: &[Id], component: usize) -> [Id; 2] {
    let Formulas { graph, field, switching, .. } = formulas;
    let mut controls = controls.to_vec();
    // σ′ does not depend on the control's own value.
    controls[component] = graph.constant(0.0);
    let slope = derived(graph, field, &controls, &[switching[component]], 1);
    let free = derived(graph, field, &controls, &slope, 1)[0];
    let column: Vec<Id> = field.iter().map(|&rate| graph.derivative(rate, CONTROLS + component)).collect();
    [free, graph.along(&slope, &column)[0]]
}

/// Sets the control that slides along a face, if there is one, and adds μ∇φ to λ′. Returns μ.
fn constrain(formulas: &mut Formulas, controls: &mut [Id], mode: Mode, face: usize) -> Id {
    let Formulas { graph, field, switching, faces, blocks } = formulas;
    let level = faces[face].0;
    let mut held = derived(graph, field, controls, &[level], 1)[0];
    if let Some(block) = mode.iter().position(|&setting| setting == Setting::Sliding) {
        let component = blocks[block].components.start;
        let rate = graph.along(&[level], field)[0];
        let gain = graph.derivative(rate, CONTROLS + component);
        let ratio = graph.binary(Binary::Div, held, gain);
        (controls[component], held) = (graph.scaled(0.0, -1.0, ratio), switching[component]);
    }
    let push = [vec![graph.constant(0.0); COSTATE], graph.gradient(level, 0..3)].concat();
    let (free, gain) = (derived(graph, field, controls, &[held], 1)[0], graph.along(&[held], &push)[0]);
    let ratio = graph.binary(Binary::Div, free, gain);
    let multiplier = graph.scaled(0.0, -1.0, ratio);
    for (rate, &push) in field.iter_mut().zip(&push) {
        let turn = graph.binary(Binary::Mul, multiplier, push);
        *rate = graph.binary(Binary::Add, *rate, turn);
    }
    multiplier
}

impl Law {
    pub fn new(formulas: &Formulas, mode: Mode, contact: Option<usize>) -> Self {
        let mut formulas = formulas.clone();
        let mut controls = vec![formulas.graph.constant(0.0); formulas.switching.len()];
        // The laws that depend on other controls come last.
        let mut blocks: Vec<(Block, Setting)> = formulas.blocks.iter().cloned().zip(mode).collect();
        blocks.sort_by_key(|&(_, setting)| (setting == Setting::Singular, setting));
        for (block, setting) in blocks {
            let (first, graph) = (block.components.start, &mut formulas.graph);
            match setting {
                Setting::Idle | Setting::Sliding => {}
                Setting::Low | Setting::High => {
                    controls[first] = graph.constant(if setting == Setting::High { 1.0 } else { -1.0 });
                }
                Setting::Singular => {
                    let [free, gain] = curvature(&mut formulas, &controls, first);
                    let ratio = formulas.graph.binary(Binary::Div, free, gain);
                    controls[first] = formulas.graph.scaled(0.0, -1.0, ratio);
                }
                Setting::Free | Setting::Leading(_) => {
                    let order = if let Setting::Leading(order) = setting { order } else { 0 };
                    let switching = &formulas.switching[block.components.clone()];
                    let vector = derived(graph, &formulas.field, &controls, switching, order);
                    for (index, part) in graph.direction(&vector).into_iter().enumerate() {
                        controls[first + index] = graph.scaled(0.0, block.sense(), part);
                    }
                }
            }
        }
        let zero = formulas.graph.constant(0.0);
        let multiplier = contact.map_or(zero, |face| constrain(&mut formulas, &mut controls, mode, face));
        let watched =
            (0..formulas.blocks.len()).filter(|&index| !matches!(mode[index], Setting::Free | Setting::Leading(_)));
        let faces = (0..formulas.faces.len())
            .map(|face| if contact == Some(face) { Guard::Multiplier } else { Guard::Face(face) });
        let guards =
            watched.map(Guard::Control).chain(faces).chain([Guard::Fold, Guard::Runaway, Guard::Reach]).collect();
        let (feedback, motion, series) = Default::default();
        Self { mode, contact, multiplier, guards, formulas, controls, feedback, motion, series }
    }

    fn motion(&self) -> &[Tape; 2] {
        self.motion.get_or_init(|| {
            let Formulas { mut graph, field, switching, faces, blocks } = self.formulas.clone();
            let (z, mut rates) = (graph.variables(0..DIM), graph.substitute(&field, CONTROLS, &self.controls));
            let (costate, variation) = (&z[COSTATE..VARIATION], &z[VARIATION..]);
            // Only the costate's direction matters, so its growth is taken out.
            let (growth, square) = (graph.dot(costate, &rates[COSTATE..]), graph.dot(costate, costate));
            let growth = graph.binary(Binary::Div, growth, square);
            for index in COSTATE..VARIATION {
                let outward = graph.binary(Binary::Mul, growth, z[index]);
                rates[index] = graph.binary(Binary::Sub, rates[index], outward);
            }
            // A contact arc is one of no family, and has no variation.
            let at_rest = vec![graph.constant(0.0); VARIATION];
            rates.extend(if self.contact.is_some() { at_rest } else { graph.along(&rates, variation) });

            let [zero, slack] = [0.0, SLACK].map(|value| graph.constant(value));
            let guard = |guard: &Guard| match *guard {
                Guard::Control(index) => {
                    let (block, setting) = (&blocks[index], self.mode[index]);
                    let (switching, control) =
                        (&switching[block.components.clone()], self.controls[block.components.start]);
                    let (square, effect) = (graph.dot(switching, switching), graph.dot(switching, &[control]));
                    match setting {
                        Setting::Idle => [graph.scaled(IDLE_SWITCHING_SQUARED, -1.0, square), zero],
                        Setting::Singular | Setting::Sliding => {
                            let square = graph.dot(&[control], &[control]);
                            [graph.scaled(1.0, -1.0, square), slack]
                        }
                        _ => [graph.scaled(0.0, block.sense(), effect), slack],
                    }
                }
                Guard::Face(face) => {
                    let slope = graph.gradient(faces[face].0, 0..3);
                    let steepness = graph.length(&slope);
                    [faces[face].0, graph.scaled(0.0, SLACK, steepness)]
                }
                Guard::Multiplier => {
                    let (level, sense) = faces[self.contact.unwrap_or(0)];
                    let slope = graph.gradient(level, 0..3);
                    let steepness = graph.length(&slope);
                    let push = graph.binary(Binary::Mul, self.multiplier, steepness);
                    [graph.scaled(0.0, sense, push), slack]
                }
                Guard::Fold => {
                    let minor = |axis: usize| {
                        let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
                        let [plus, minus] = [(a, b), (b, a)].map(|(a, b)| graph.dot(&[variation[a]], &[rates[b]]));
                        graph.binary(Binary::Sub, plus, minus)
                    };
                    let across = [0, 1, 2].map(minor);
                    [graph.dot(&across, costate), slack]
                }
                Guard::Runaway => {
                    let square = graph.dot(&rates[..VARIATION], &rates[..VARIATION]);
                    [graph.scaled(1.0, -RUNAWAY.powi(-2), square), zero]
                }
                Guard::Reach => [zero; 2],
            };
            let guards: Vec<Id> = self.guards.iter().flat_map(guard).collect();
            [Tape::new(&graph, &rates), Tape::new(&graph, &guards)]
        })
    }

    pub fn rate(&self, z: &Phase<DIM>) -> Phase<DIM> {
        self.motion()[0].values::<DIM>(z.as_slice()).into()
    }

    /// The guards, and how far below zero each may go.
    pub fn readings(&self, z: &Phase<DIM>) -> [Guards; 2] {
        let values: [f64; 2 * (MAX_CONTROLS + MAX_TRACED_FACES + 3)] = self.motion()[1].values(z.as_slice());
        [0, 1].map(|part| Guards::from_fn(|index, _| values.get(2 * index + part).copied().unwrap_or(0.0)))
    }

    fn feedback(&self) -> &Tape {
        self.feedback.get_or_init(|| {
            let (mut formulas, mut outputs) = (self.formulas.clone(), self.controls.clone());
            for block in &self.formulas.blocks {
                outputs.push(curvature(&mut formulas, &self.controls, block.components.start)[1]);
            }
            Tape::new(&formulas.graph, &outputs)
        })
    }

    /// The scaled controls, and after them values that mean nothing.
    pub fn controls(&self, z: &Phase<DIM>) -> Controls {
        self.feedback().values(z.as_slice())
    }

    /// B in σ″ = A + Bu.
    pub fn gain(&self, control: usize, z: &Phase<DIM>, error: f64) -> Estimate {
        self.feedback().estimates(z.as_slice(), error)[self.controls.len() + control]
    }

    /// A derivative by τ.
    pub fn derivative(&self, of: Watched, order: usize, z: &Phase<DIM>, error: f64) -> Vec<Estimate> {
        let place = match of {
            Watched::Switching(control) => control,
            Watched::Face(face) => MAX_CONTROLS + face,
        };
        let tape = self.series[place][order].get_or_init(|| {
            let Formulas { mut graph, field, switching, faces, blocks } = self.formulas.clone();
            let start = match of {
                Watched::Switching(control) => switching[blocks[control].components.clone()].to_vec(),
                Watched::Face(face) => vec![faces[face].0],
            };
            let formulas = derived(&mut graph, &field, &self.controls, &start, order);
            Tape::new(&graph, &formulas)
        });
        tape.estimates(z.as_slice(), error)
    }
}
