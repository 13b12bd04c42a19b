//! Building formulas from others, and questions about their form.

use super::graph::{Binary, Graph, Id, Node, Unary};

/// How a formula depends on some of the variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Degree {
    Constant,
    Affine,
    Higher,
}

impl Graph {
    pub fn variables(&mut self, indices: std::ops::Range<usize>) -> Vec<Id> {
        indices.map(|index| self.variable(index)).collect()
    }

    /// How many different parts the formulas so far have.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// offset + factor·a.
    pub fn scaled(&mut self, offset: f64, factor: f64, a: Id) -> Id {
        let (offset, factor) = (self.constant(offset), self.constant(factor));
        let product = self.binary(Binary::Mul, factor, a);
        self.binary(Binary::Add, offset, product)
    }

    pub fn dot(&mut self, a: &[Id], b: &[Id]) -> Id {
        a.iter().zip(b).fold(self.constant(0.0), |sum, (&a, &b)| {
            let product = self.binary(Binary::Mul, a, b);
            self.binary(Binary::Add, sum, product)
        })
    }

    pub fn length(&mut self, vector: &[Id]) -> Id {
        let square = self.dot(vector, vector);
        self.unary(Unary::Sqrt, square)
    }

    pub fn direction(&mut self, vector: &[Id]) -> Vec<Id> {
        let length = self.length(vector);
        vector.iter().map(|&part| self.binary(Binary::Div, part, length)).collect()
    }

    pub fn gradient(&mut self, formula: Id, variables: std::ops::Range<usize>) -> Vec<Id> {
        variables.map(|index| self.derivative(formula, index)).collect()
    }

    /// The formulas with `values[i]` in place of variable `first + i`.
    pub fn substitute(&mut self, formulas: &[Id], first: usize, values: &[Id]) -> Vec<Id> {
        let mut images: Vec<Id> = (0..self.nodes.len()).map(Id).collect();
        for id in self.parts(formulas) {
            images[id.0] = match self.nodes[id.0] {
                Node::Variable(index) if index >= first => values.get(index - first).copied().unwrap_or(id),
                Node::Unary(op, a) => self.unary(op, images[a.0]),
                Node::Binary(op, a, b) => self.binary(op, images[a.0], images[b.0]),
                _ => id,
            };
        }
        formulas.iter().map(|id| images[id.0]).collect()
    }

    /// The formula with a variable x brought into its range by whole periods P: x − P·⌊(x − from)/P⌋.
    pub fn wrapped(&mut self, formula: Id, variable: usize, [from, to]: [f64; 2]) -> Id {
        let (x, start, period) = (self.variable(variable), self.constant(from), self.constant(to - from));
        let offset = self.binary(Binary::Sub, x, start);
        let turns = self.binary(Binary::Div, offset, period);
        let whole = self.unary(Unary::Floor, turns);
        let shift = self.binary(Binary::Mul, period, whole);
        let inside = self.binary(Binary::Sub, x, shift);
        self.substitute(&[formula], variable, &[inside])[0]
    }

    /// Whether any part of the formulas is [wrapped](Self::wrapped).
    pub fn wraps(&self, formulas: &[Id]) -> bool {
        self.parts(formulas).into_iter().any(|id| matches!(self.nodes[id.0], Node::Unary(Unary::Floor, _)))
    }

    /// The degree of any formula so far in the variables from `first` on, judged by its form.
    pub fn degrees(&self, first: usize) -> impl Fn(Id) -> Degree + use<> {
        use Degree::{Affine, Constant, Higher};
        let mut degrees: Vec<Degree> = Vec::new();
        for node in &self.nodes {
            degrees.push(match *node {
                Node::Variable(index) if index >= first => Affine,
                Node::Variable(_) | Node::Constant(_) => Constant,
                Node::Unary(op, a) if op == Unary::Neg || degrees[a.0] == Constant => degrees[a.0],
                Node::Unary(..) => Higher,
                Node::Binary(op, a, b) => match (op, degrees[a.0], degrees[b.0]) {
                    (Binary::Add | Binary::Sub, a, b) => a.max(b),
                    (Binary::Mul | Binary::Div, only, Constant) | (Binary::Mul, Constant, only) => only,
                    (_, Constant, Constant) => Constant,
                    _ => Higher,
                },
            });
        }
        move |id| degrees[id.0]
    }

    pub fn uses(&self, formula: Id, variable: usize) -> bool {
        self.parts(&[formula]).into_iter().any(|id| self.nodes[id.0] == Node::Variable(variable))
    }

    /// The formulas at whose zeros this one has a kink.
    pub fn kinks(&self, formula: Id) -> Vec<Id> {
        let argument = |id: Id| if let Node::Unary(Unary::Abs, a) = self.nodes[id.0] { Some(a) } else { None };
        self.parts(&[formula]).into_iter().filter_map(argument).collect()
    }
}
