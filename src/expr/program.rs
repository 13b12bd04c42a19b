//! A tape compiled for speed. Most of a derivative is sums of products, and each pair of those is one instruction.

use super::graph::{Binary, Id, Node, Unary};
use std::cell::RefCell;

/// Operands are places among the values: the constants, then the variables, then the results.
#[derive(Clone, Copy, Debug)]
enum Instruction {
    /// a·b + sign·c·d.
    Products([u32; 4], f32),
    Unary(Unary, u32),
    Binary(Binary, u32, u32),
}

#[derive(Clone, Debug)]
pub struct Program {
    constants: Vec<f64>,
    variables: usize,
    instructions: Vec<Instruction>,
    outputs: Vec<u32>,
}

thread_local! {
    static SCRATCH: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

const ONE: u32 = 1;
/// The product −0·1. Adding it changes nothing, not even the sign of a zero.
const NOTHING: [u32; 2] = [0, ONE];

impl Program {
    pub fn new(steps: &[Node], outputs: &[usize]) -> Self {
        // A product that only sums use needs no place of its own.
        let mut needs_place: Vec<bool> =
            steps.iter().map(|step| !matches!(step, Node::Binary(Binary::Mul, ..))).collect();
        outputs.iter().for_each(|&index| needs_place[index] = true);
        let (mut constants, mut variables) = (vec![-0.0, 1.0], 0);
        let mut places = vec![0; steps.len()];
        for (index, step) in steps.iter().enumerate() {
            match *step {
                Node::Constant(bits) => {
                    places[index] = constants.len() as u32;
                    constants.push(f64::from_bits(bits));
                }
                Node::Variable(variable) => variables = variables.max(variable + 1),
                Node::Binary(Binary::Add | Binary::Sub, ..) | Node::Unary(Unary::Neg, _) => {}
                Node::Unary(_, a) => needs_place[a.0] = true,
                Node::Binary(_, a, b) => (needs_place[a.0], needs_place[b.0]) = (true, true),
            }
        }
        let mut instructions = Vec::new();
        for (index, step) in steps.iter().enumerate().filter(|(index, _)| needs_place[*index]) {
            let factors = |id: Id| match steps[id.0] {
                Node::Binary(Binary::Mul, a, b) => [places[a.0], places[b.0]],
                _ => [places[id.0], ONE],
            };
            let products = |[a, b]: [u32; 2], sign: f32, [c, d]: [u32; 2]| Instruction::Products([a, b, c, d], sign);
            instructions.push(match *step {
                Node::Constant(_) => continue,
                Node::Variable(variable) => {
                    places[index] = (constants.len() + variable) as u32;
                    continue;
                }
                Node::Binary(Binary::Add, a, b) => products(factors(a), 1.0, factors(b)),
                Node::Binary(Binary::Sub, a, b) => products(factors(a), -1.0, factors(b)),
                Node::Binary(Binary::Mul, ..) => products(factors(Id(index)), 1.0, NOTHING),
                Node::Unary(Unary::Neg, a) => products(NOTHING, -1.0, factors(a)),
                Node::Unary(op, a) => Instruction::Unary(op, places[a.0]),
                Node::Binary(op, a, b) => Instruction::Binary(op, places[a.0], places[b.0]),
            });
            places[index] = (constants.len() + variables + instructions.len() - 1) as u32;
        }
        Self { constants, variables, instructions, outputs: outputs.iter().map(|&index| places[index]).collect() }
    }

    pub fn run(&self, variables: &[f64], results: &mut [f64]) {
        SCRATCH.with_borrow_mut(|scratch| {
            let first = self.constants.len() + self.variables;
            scratch.resize(scratch.len().max(first + self.instructions.len()), 0.0);
            let values = &mut scratch[..];
            values[..self.constants.len()].copy_from_slice(&self.constants);
            values[self.constants.len()..first].copy_from_slice(&variables[..self.variables]);
            for (place, instruction) in (first..).zip(&self.instructions) {
                let at = |place: u32| values[place as usize];
                values[place] = match *instruction {
                    Instruction::Products([a, b, c, d], sign) => at(a) * at(b) + f64::from(sign) * at(c) * at(d),
                    Instruction::Unary(op, a) => op.apply(at(a)),
                    Instruction::Binary(op, a, b) => op.apply(at(a), at(b)),
                };
            }
            results.iter_mut().zip(&self.outputs).for_each(|(result, &place)| *result = values[place as usize]);
        });
    }
}
