//! Formulas as a flat list of operations, for fast evaluation.

use super::graph::{Binary, Graph, Id, Node};
use super::program::Program;

#[derive(Clone, Debug)]
pub struct Tape {
    /// Operands are places on this tape.
    steps: Vec<Node>,
    outputs: Vec<usize>,
    /// A vast tape has none, and is run step by step.
    program: Option<Program>,
}

/// A value, and a bound on its error to first order.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    pub value: f64,
    pub error: f64,
}

impl Estimate {
    /// Whether nothing tells it from zero. The test needs no scale, so it holds in any units.
    pub fn is_zero(&self) -> bool {
        self.value.abs() <= self.error
    }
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
        let (steps, outputs): (Vec<_>, Vec<_>) =
            (parts.iter().map(step).collect(), formulas.iter().map(|&id| place(id).0).collect());
        Self { program: Program::new(&steps, &outputs), steps, outputs }
    }

    /// The formulas' values when each variable may be wrong by `error`.
    pub fn estimates(&self, variables: &[f64], error: f64) -> Vec<Estimate> {
        let mut all: Vec<Estimate> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            // Where a nudge leaves a function's domain, the nudge the other way counts.
            let swing = |value: f64, f: &dyn Fn(f64) -> f64, x: Estimate| {
                (f(x.value + x.error) - value).abs().max((f(x.value - x.error) - value).abs())
            };
            let (value, error) = match *step {
                Node::Constant(bits) => {
                    all.push(Estimate { value: f64::from_bits(bits), error: 0.0 });
                    continue;
                }
                Node::Variable(index) => (variables[index], error),
                Node::Unary(op, a) => {
                    let value = op.apply(all[a.0].value);
                    (value, swing(value, &|x| op.apply(x), all[a.0]))
                }
                Node::Binary(op, a, b) => {
                    let (a, b) = (all[a.0], all[b.0]);
                    let value = op.apply(a.value, b.value);
                    (value, swing(value, &|x| op.apply(x, b.value), a) + swing(value, &|x| op.apply(a.value, x), b))
                }
            };
            all.push(Estimate { value, error: error + f64::EPSILON * value.abs() });
        }
        self.outputs.iter().map(|&place| all[place]).collect()
    }

    /// Each formula's values at a row of points, for which every step is one short loop.
    pub fn rows<const N: usize>(&self, variables: &[[f64; N]]) -> impl Iterator<Item = [f64; N]> + '_ {
        let mut all: Vec<[f64; N]> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            all.push(match *step {
                Node::Constant(bits) => [f64::from_bits(bits); N],
                Node::Variable(index) => variables[index],
                Node::Unary(op, a) => all[a.0].map(|x| op.apply(x)),
                Node::Binary(op, a, b) => {
                    let (a, b) = (&all[a.0], &all[b.0]);
                    match op {
                        Binary::Add => std::array::from_fn(|i| a[i] + b[i]),
                        Binary::Sub => std::array::from_fn(|i| a[i] - b[i]),
                        Binary::Mul => std::array::from_fn(|i| a[i] * b[i]),
                        _ => std::array::from_fn(|i| op.apply(a[i], b[i])),
                    }
                }
            });
        }
        self.outputs.iter().map(move |&place| all[place])
    }

    pub fn values<const N: usize>(&self, variables: &[f64]) -> [f64; N] {
        let mut results = [0.0; N];
        match &self.program {
            Some(program) => program.run(variables, &mut results),
            None => results.iter_mut().zip(self.estimates(variables, 0.0)).for_each(|(result, at)| *result = at.value),
        }
        results
    }
}

#[test]
fn a_tape_too_long_to_compile_is_still_evaluated() {
    for count in [30_000, 40_000] {
        let mut graph = Graph::default();
        let x = graph.variable(0);
        let sum = (1..=count).fold(x, |sum, term| {
            let term = graph.constant(f64::from(term));
            let product = graph.binary(Binary::Mul, term, x);
            graph.binary(Binary::Add, sum, product)
        });
        let tape = Tape::new(&graph, &[sum]);
        assert_eq!(
            (tape.program.is_some(), tape.values(&[2.0])),
            (count < 32_000, [f64::from(2 + count * (count + 1))])
        );
    }
}
