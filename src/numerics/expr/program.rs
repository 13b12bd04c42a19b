//! A tape compiled for speed. Most of a derivative is sums of products, and each pair of those is one instruction.
//!
//! No product is fused with its sum, so the values equal those of the tape run step by step.

use super::graph::{Binary, Id, Node, Unary};
use std::cell::{Cell, RefCell};

/// A place among the values: the constants, then the variables, then the results. Every place is in the scratch
/// array, so no bounds need checking.
type Place = u16;
const ROOM: usize = 1 << Place::BITS;

/// Sums and differences come in runs, so that there is no choosing between them in the inner loop.
#[derive(Clone, Debug)]
enum Instruction {
    /// Each a·b + c·d.
    Sums(Vec<[Place; 4]>),
    /// Each a·b − c·d.
    Differences(Vec<[Place; 4]>),
    Unary(Unary, Place),
    Binary(Binary, Place, Place),
}

#[derive(Clone, Debug)]
pub struct Program {
    constants: Vec<f64>,
    variables: usize,
    instructions: Vec<Instruction>,
    outputs: Vec<Place>,
}

thread_local! {
    static SCRATCH: RefCell<Vec<f64>> = RefCell::new(vec![0.0; ROOM]);
}

const ONE: Place = 1;
/// The product −0·1. Adding it changes nothing, not even the sign of a zero.
const NOTHING: [Place; 2] = [0, ONE];

/// The steps that need a place, by depth, and then by kind, which makes the runs long.
fn schedule(steps: &[Node], needs_place: &[bool]) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::with_capacity(steps.len());
    for (step, &needs_place) in steps.iter().zip(needs_place) {
        let below = match *step {
            Node::Unary(_, a) => depths[a.0],
            Node::Binary(_, a, b) => depths[a.0].max(depths[b.0]),
            _ => 0,
        };
        depths.push(below + usize::from(needs_place));
    }
    let mut order: Vec<usize> = (0..steps.len()).filter(|&index| needs_place[index]).collect();
    let kind = |step: Node| match step {
        Node::Binary(Binary::Add | Binary::Mul, ..) => 0,
        Node::Binary(Binary::Sub, ..) | Node::Unary(Unary::Neg, _) => 1,
        _ => 2,
    };
    order.sort_by_key(|&index| (depths[index], kind(steps[index])));
    order
}

impl Program {
    /// `None` if there are too many values.
    pub fn new(steps: &[Node], outputs: &[usize]) -> Option<Self> {
        // A product that only sums use needs no place of its own.
        let mut needs_place: Vec<bool> =
            steps.iter().map(|step| !matches!(step, Node::Binary(Binary::Mul, ..))).collect();
        outputs.iter().for_each(|&index| needs_place[index] = true);
        let (mut constants, mut variables) = (vec![-0.0, 1.0], 0);
        let mut places = vec![0; steps.len()];
        for (index, step) in steps.iter().enumerate() {
            match *step {
                Node::Constant(bits) => {
                    places[index] = Place::try_from(constants.len()).ok()?;
                    constants.push(f64::from_bits(bits));
                }
                Node::Variable(variable) => variables = variables.max(variable + 1),
                Node::Binary(Binary::Add | Binary::Sub, ..) | Node::Unary(Unary::Neg, _) => {}
                Node::Unary(_, a) => needs_place[a.0] = true,
                Node::Binary(_, a, b) => (needs_place[a.0], needs_place[b.0]) = (true, true),
            }
        }
        let (mut instructions, mut next) = (Vec::new(), Place::try_from(constants.len() + variables).ok()?);
        for index in schedule(steps, &needs_place) {
            let factors = |id: Id| match steps[id.0] {
                Node::Binary(Binary::Mul, a, b) => [places[a.0], places[b.0]],
                _ => [places[id.0], ONE],
            };
            let both = |[a, b]: [Place; 2], [c, d]: [Place; 2]| vec![[a, b, c, d]];
            let instruction = match steps[index] {
                Node::Constant(_) => continue,
                Node::Variable(variable) => {
                    places[index] = (constants.len() + variable) as Place;
                    continue;
                }
                Node::Binary(Binary::Add, a, b) => Instruction::Sums(both(factors(a), factors(b))),
                Node::Binary(Binary::Sub, a, b) => Instruction::Differences(both(factors(a), factors(b))),
                Node::Binary(Binary::Mul, ..) => Instruction::Sums(both(factors(Id(index)), NOTHING)),
                Node::Unary(Unary::Neg, a) => Instruction::Differences(both(NOTHING, factors(a))),
                Node::Unary(op, a) => Instruction::Unary(op, places[a.0]),
                Node::Binary(op, a, b) => Instruction::Binary(op, places[a.0], places[b.0]),
            };
            match (instructions.last_mut(), instruction) {
                (Some(Instruction::Sums(run)), Instruction::Sums(more))
                | (Some(Instruction::Differences(run)), Instruction::Differences(more)) => run.extend(more),
                (_, instruction) => instructions.push(instruction),
            }
            (places[index], next) = (next, next.checked_add(1)?);
        }
        Some(Self { constants, variables, instructions, outputs: outputs.iter().map(|&index| places[index]).collect() })
    }

    pub fn run(&self, variables: &[f64], results: &mut [f64]) {
        SCRATCH.with_borrow_mut(|scratch| {
            let (values, first) = (&mut scratch[..ROOM], self.constants.len() + self.variables);
            values[..self.constants.len()].copy_from_slice(&self.constants);
            values[self.constants.len()..first].copy_from_slice(&variables[..self.variables]);
            let (values, mut next) = (Cell::from_mut(values).as_slice_of_cells(), first as Place);
            let at = |place: Place| values[usize::from(place)].get();
            let mut put = |value: f64| {
                values[usize::from(next)].set(value);
                next += 1;
            };
            for instruction in &self.instructions {
                match instruction {
                    Instruction::Sums(run) => run.iter().for_each(|&[a, b, c, d]| put(at(a) * at(b) + at(c) * at(d))),
                    Instruction::Differences(run) => {
                        run.iter().for_each(|&[a, b, c, d]| put(at(a) * at(b) - at(c) * at(d)))
                    }
                    &Instruction::Unary(op, a) => put(op.apply(at(a))),
                    &Instruction::Binary(op, a, b) => put(op.apply(at(a), at(b))),
                }
            }
            results.iter_mut().zip(&self.outputs).for_each(|(result, &place)| *result = at(place));
        });
    }
}
