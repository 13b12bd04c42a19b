//! A graph of formulas in which equal parts are stored once. A node's operands always come before it.
//!
//! Constants are folded, and 0 and 1 are absorbed, so 0·x is 0 even where x has no value. Nothing is reassociated.

use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Id(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Neg,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    Sqrt,
    Abs,
    /// ±1, and +1 at zero: the slope of `Abs`.
    Sign,
    /// Only [`Graph::wrapped`] uses it.
    Floor,
}

impl Unary {
    #[inline]
    pub fn apply(self, x: f64) -> f64 {
        match self {
            Self::Neg => -x,
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Asin => x.asin(),
            Self::Acos => x.acos(),
            Self::Atan => x.atan(),
            Self::Sinh => x.sinh(),
            Self::Cosh => x.cosh(),
            Self::Tanh => x.tanh(),
            Self::Exp => x.exp(),
            Self::Ln => x.ln(),
            Self::Sqrt => x.sqrt(),
            Self::Abs => x.abs(),
            Self::Sign => (x + 0.0).signum(),
            Self::Floor => x.floor(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    Div,
    Pow,
    Atan2,
}

impl Binary {
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Sub => a - b,
            Self::Mul => a * b,
            Self::Div => a / b,
            Self::Pow => a.powf(b),
            Self::Atan2 => a.atan2(b),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The bits of an `f64`.
    Constant(u64),
    Variable(usize),
    Unary(Unary, Id),
    Binary(Binary, Id, Id),
}

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub(super) nodes: Vec<Node>,
    known: HashMap<Node, Id>,
}

impl Graph {
    fn intern(&mut self, node: Node) -> Id {
        *self.known.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            Id(self.nodes.len() - 1)
        })
    }

    pub fn constant(&mut self, value: f64) -> Id {
        // Adding 0 turns −0 into 0.
        self.intern(Node::Constant((value + 0.0).to_bits()))
    }

    pub fn variable(&mut self, index: usize) -> Id {
        self.intern(Node::Variable(index))
    }

    /// The formulas and all that they are made of, operands first.
    pub(super) fn parts(&self, formulas: &[Id]) -> Vec<Id> {
        let mut used = vec![false; formulas.iter().map(|id| id.0 + 1).max().unwrap_or(0)];
        formulas.iter().for_each(|id| used[id.0] = true);
        for index in (0..used.len()).rev() {
            match self.nodes[index] {
                Node::Unary(_, a) if used[index] => used[a.0] = true,
                Node::Binary(_, a, b) if used[index] => (used[a.0], used[b.0]) = (true, true),
                _ => {}
            }
        }
        (0..used.len()).filter(|&index| used[index]).map(Id).collect()
    }

    /// The formula's value, if it is a constant.
    pub fn value(&self, id: Id) -> Option<f64> {
        match self.nodes[id.0] {
            Node::Constant(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    pub fn unary(&mut self, op: Unary, a: Id) -> Id {
        match (op, self.nodes[a.0]) {
            (_, Node::Constant(bits)) => self.constant(op.apply(f64::from_bits(bits))),
            (Unary::Neg, Node::Unary(Unary::Neg, inner)) => inner,
            _ => self.intern(Node::Unary(op, a)),
        }
    }

    pub fn binary(&mut self, op: Binary, a: Id, b: Id) -> Id {
        use Binary::{Add, Div, Mul, Pow, Sub};
        match (op, self.value(a), self.value(b)) {
            (_, Some(x), Some(y)) => self.constant(op.apply(x, y)),
            (Add | Sub, _, Some(0.0)) | (Mul | Div | Pow, _, Some(1.0)) | (Mul | Div, Some(0.0), _) => a,
            (Add, Some(0.0), _) | (Mul, Some(1.0), _) | (Mul, _, Some(0.0)) => b,
            (Sub, Some(0.0), _) | (Mul, Some(-1.0), _) => self.unary(Unary::Neg, b),
            (Mul, _, Some(-1.0)) => self.unary(Unary::Neg, a),
            (Sub, ..) if a == b => self.constant(0.0),
            (Pow, _, Some(0.0)) => self.constant(1.0),
            (Pow, _, Some(2.0)) => self.binary(Mul, a, a),
            (Add | Mul, ..) => self.intern(Node::Binary(op, a.min(b), a.max(b))),
            _ => self.intern(Node::Binary(op, a, b)),
        }
    }
}
