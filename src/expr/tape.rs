//! Formulas as a flat list of operations, for fast evaluation.

use super::graph::{Graph, Id, Node};
use std::cell::RefCell;

#[derive(Clone, Debug)]
pub struct Tape {
    /// Operands are places on this tape.
    steps: Vec<Node>,
    outputs: Vec<usize>,
}

thread_local! {
    static SCRATCH: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) };
}

impl Tape {
    pub fn new(graph: &Graph, formulas: &[Id]) -> Self {
        let parts = graph.parts(formulas);
        let place = |id: Id| Id(parts.partition_point(|part| *part < id));
        let step = |id: &Id| match graph.nodes[id.0] {
            Node::Unary(op, a) => Node::Unary(op, place(a)),
            Node::Binary(op, a, b) => Node::Binary(op, place(a), place(b)),
            leaf => leaf,
        };
        Self { steps: parts.iter().map(step).collect(), outputs: formulas.iter().map(|&id| place(id).0).collect() }
    }

    /// Writes the formulas' values to the start of `results`.
    pub fn evaluate(&self, variables: &[f64], results: &mut [f64]) {
        SCRATCH.with_borrow_mut(|values| {
            values.resize(values.len().max(self.steps.len()), 0.0);
            for (place, step) in self.steps.iter().enumerate() {
                values[place] = match *step {
                    Node::Constant(bits) => f64::from_bits(bits),
                    Node::Variable(index) => variables[index],
                    Node::Unary(op, a) => op.apply(values[a.0]),
                    Node::Binary(op, a, b) => op.apply(values[a.0], values[b.0]),
                };
            }
            results.iter_mut().zip(&self.outputs).for_each(|(result, &place)| *result = values[place]);
        });
    }

    pub fn values<const N: usize>(&self, variables: &[f64]) -> [f64; N] {
        let mut results = [0.0; N];
        self.evaluate(variables, &mut results);
        results
    }
}
