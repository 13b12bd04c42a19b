//! Exact derivatives, by the chain rule in one forward pass. Each adds a few nodes for each node of the formula.
//!
//! At a kink the derivative is that of one side.

use super::graph::{Binary, Graph, Id, Node, Unary};
use Binary::{Add, Atan2, Div, Mul, Pow, Sub};

impl Graph {
    /// The derivative of a formula by one variable.
    pub fn derivative(&mut self, formula: Id, variable: usize) -> Id {
        let direction: Vec<_> = (0..=variable).map(|index| self.constant(f64::from(index == variable))).collect();
        self.along(&[formula], &direction)[0]
    }

    /// The formulas' rates of change when variable i changes at `rates[i]`, and later variables are held.
    pub fn along(&mut self, formulas: &[Id], rates: &[Id]) -> Vec<Id> {
        let zero = self.constant(0.0);
        let mut slopes = vec![zero; self.nodes.len()];
        for id in self.parts(formulas) {
            slopes[id.0] = match self.nodes[id.0] {
                Node::Variable(index) => rates.get(index).copied().unwrap_or(zero),
                Node::Unary(op, a) if slopes[a.0] != zero => {
                    let outer = self.outer_slope(op, a, id);
                    self.binary(Mul, outer, slopes[a.0])
                }
                Node::Binary(op, a, b) if [slopes[a.0], slopes[b.0]] != [zero; 2] => {
                    self.binary_slope(op, [a, b], [slopes[a.0], slopes[b.0]], id)
                }
                _ => zero,
            };
        }
        formulas.iter().map(|id| slopes[id.0]).collect()
    }

    /// f′(a), where `value` is f(a).
    fn outer_slope(&mut self, op: Unary, a: Id, value: Id) -> Id {
        let mut one_and_square = |op: Binary, x: Id| {
            let (one, square) = (self.constant(1.0), self.binary(Mul, x, x));
            self.binary(op, one, square)
        };
        let (numerator, denominator) = match op {
            Unary::Tan => return one_and_square(Add, value),
            Unary::Tanh => return one_and_square(Sub, value),
            Unary::Atan => (1.0, one_and_square(Add, a)),
            Unary::Asin | Unary::Acos => {
                let square = one_and_square(Sub, a);
                (if op == Unary::Asin { 1.0 } else { -1.0 }, self.unary(Unary::Sqrt, square))
            }
            Unary::Ln => (1.0, a),
            Unary::Sqrt => (0.5, value),
            Unary::Neg => return self.constant(-1.0),
            Unary::Sign | Unary::Floor => return self.constant(0.0),
            Unary::Exp => return value,
            Unary::Sin => return self.unary(Unary::Cos, a),
            Unary::Sinh => return self.unary(Unary::Cosh, a),
            Unary::Cosh => return self.unary(Unary::Sinh, a),
            Unary::Abs => return self.unary(Unary::Sign, a),
            Unary::Cos => {
                let sine = self.unary(Unary::Sin, a);
                return self.unary(Unary::Neg, sine);
            }
        };
        let numerator = self.constant(numerator);
        self.binary(Div, numerator, denominator)
    }

    /// a·b ± c·d.
    fn products(&mut self, [a, b]: [Id; 2], op: Binary, [c, d]: [Id; 2]) -> Id {
        let (left, right) = (self.binary(Mul, a, b), self.binary(Mul, c, d));
        self.binary(op, left, right)
    }

    fn binary_slope(&mut self, op: Binary, [a, b]: [Id; 2], [da, db]: [Id; 2], value: Id) -> Id {
        let one = self.constant(1.0);
        match op {
            Add | Sub => self.binary(op, da, db),
            Mul => self.products([da, b], Add, [a, db]),
            Div => {
                let numerator = self.products([da, one], Sub, [value, db]);
                self.binary(Div, numerator, b)
            }
            Atan2 => {
                let (numerator, denominator) =
                    (self.products([b, da], Sub, [a, db]), self.products([a, a], Add, [b, b]));
                self.binary(Div, numerator, denominator)
            }
            Pow => {
                // b·a^(b−1)·da + a^b·ln a·db. A constant exponent drops the logarithm, so the base may be negative.
                let (lower, log) = (self.binary(Sub, b, one), self.unary(Unary::Ln, a));
                let power = self.binary(Pow, a, lower);
                let (by_base, by_exponent) = (self.binary(Mul, b, power), self.binary(Mul, value, log));
                self.products([by_base, da], Add, [by_exponent, db])
            }
        }
    }
}
