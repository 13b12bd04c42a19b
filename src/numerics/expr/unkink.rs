//! Rewrites min, max and abs in a condition as `and` and `or`, so that each face is smooth.
//!
//! They are drawn outwards through sums, constant factors and rising functions. One that stands inside anything else
//! stays in its face.

use super::condition::Condition;
use super::graph::{Binary, Graph, Id, Node, Unary};

/// A sum of kinks multiplies their faces. A formula that would have more than this is left whole.
const MAX_FACES: usize = 64;
/// Kinks are not sought deeper in a formula than this, which bounds the recursion.
const MAX_DEPTH: usize = 200;

/// Here a condition stands for a function: `All` is the greatest of its parts, and `Any` the least.
fn negated(graph: &mut Graph, function: &Condition) -> Condition {
    match function {
        Condition::Face(id) => Condition::Face(graph.unary(Unary::Neg, *id)),
        Condition::All(parts) => Condition::Any(parts.iter().map(|part| negated(graph, part)).collect()),
        Condition::Any(parts) => Condition::All(parts.iter().map(|part| negated(graph, part)).collect()),
    }
}

/// Puts a condition in place of each face.
fn grafted(condition: &Condition, graft: &mut impl FnMut(Id) -> Condition) -> Condition {
    match condition {
        Condition::Face(id) => graft(*id),
        Condition::All(parts) => Condition::All(parts.iter().map(|part| grafted(part, graft)).collect()),
        Condition::Any(parts) => Condition::Any(parts.iter().map(|part| grafted(part, graft)).collect()),
    }
}

impl Graph {
    /// The same set. A face may be constant, as one of max(x, 0) ≤ 1 is.
    pub fn unkinked(&mut self, condition: &Condition) -> Condition {
        grafted(condition, &mut |face| self.piecewise(face, 0))
    }

    /// The operands of (a + b ± |a − b|)/2, as the parser writes max and min, and whether it is max.
    fn extremum(&mut self, formula: Id) -> Option<([Id; 2], bool)> {
        let Node::Binary(Binary::Mul, a, b) = self.nodes[formula.0] else { return None };
        let (_, twice) = [(a, b), (b, a)].into_iter().find(|&(half, _)| self.value(half) == Some(0.5))?;
        let Node::Binary(op @ (Binary::Add | Binary::Sub), a, b) = self.nodes[twice.0] else { return None };
        let zero = self.constant(0.0);
        [(a, b), (b, a)].into_iter().take(if op == Binary::Add { 2 } else { 1 }).find_map(|(sum, gap)| {
            let Node::Unary(Unary::Abs, difference) = self.nodes[gap.0] else { return None };
            let typed =
                if let Node::Binary(Binary::Sub, a, b) = self.nodes[difference.0] { Some([a, b]) } else { None };
            // With an operand of 0, the sum is the other.
            let is_alone = sum == difference || self.unary(Unary::Neg, sum) == difference;
            let operands =
                typed.filter(|&[a, b]| self.binary(Binary::Add, a, b) == sum).or(is_alone.then_some([sum, zero]))?;
            Some((operands, op == Binary::Add))
        })
    }

    fn piecewise(&mut self, formula: Id, depth: usize) -> Condition {
        let whole = Condition::Face(formula);
        if depth > MAX_DEPTH || self.kinks(formula).is_empty() {
            return whole;
        }
        let depth = depth + 1;
        let split = match (self.extremum(formula), self.nodes[formula.0]) {
            (Some((operands, is_max)), _) => {
                let parts = operands.map(|operand| self.piecewise(operand, depth)).to_vec();
                if is_max { Condition::All(parts) } else { Condition::Any(parts) }
            }
            (_, Node::Unary(op @ (Unary::Abs | Unary::Neg), a)) => {
                let inner = self.piecewise(a, depth);
                let opposite = negated(self, &inner);
                if op == Unary::Abs { Condition::All(vec![inner, opposite]) } else { opposite }
            }
            (_, Node::Unary(op @ (Unary::Exp | Unary::Atan | Unary::Sinh | Unary::Tanh), a)) => {
                self.piecewise(a, depth).map(&mut |face| self.unary(op, face))
            }
            (_, Node::Binary(op @ (Binary::Add | Binary::Sub), a, b)) if a != b => {
                let [left, right] = [a, b].map(|operand| self.piecewise(operand, depth));
                let right = if op == Binary::Sub { negated(self, &right) } else { right };
                grafted(&left, &mut |a| right.map(&mut |b| self.binary(Binary::Add, a, b)))
            }
            (_, Node::Binary(op @ (Binary::Mul | Binary::Div), a, b)) => {
                let (factor, a) = match (op, self.value(a), self.value(b)) {
                    (Binary::Mul, Some(factor), _) => (factor, b),
                    (_, _, Some(factor)) => (if op == Binary::Mul { factor } else { factor.recip() }, a),
                    _ => return whole,
                };
                let scaled = self.piecewise(a, depth).map(&mut |face| self.scaled(0.0, factor.abs(), face));
                if factor < 0.0 { negated(self, &scaled) } else { scaled }
            }
            _ => return whole,
        };
        if split.faces().len() > MAX_FACES { whole } else { split }
    }
}

#[test]
fn the_faces_are_smooth_and_give_the_same_level() {
    use super::{Tape, parse_condition};
    for (text, count) in [
        ("max(abs(x), abs(y)) <= 1", 4),
        ("abs(x - 1) + 2*abs(y) >= 1.5", 4),
        ("min(x^2 + y^2 - 1, (y + 2.5)/-3) <= 0 and max(0, x) <= min(y, 0) + 1", 6),
        ("exp(-abs(x)) <= y or max(x, min(y, x*y)) <= 0", 5),
    ] {
        let mut graph = Graph::default();
        let names = [("x".to_owned(), graph.variable(0)), ("y".to_owned(), graph.variable(1))];
        let typed = parse_condition(text, &mut graph, &names).unwrap().0;
        let smooth = graph.unkinked(&typed);
        assert_eq!(smooth.faces().len(), count, "{text}");
        assert!(smooth.faces().iter().all(|&face| graph.kinks(face).is_empty()), "{text}");
        for at in (0..100).map(f64::from).map(|k| [3.0 * k.sin(), 3.0 * (1.7 * k).cos()]) {
            let level = |set: &Condition| set.level(&mut |face| Tape::new(&graph, &[face]).values::<1>(&at)[0]);
            assert!((level(&typed) - level(&smooth)).abs() < 1e-14, "{text} at {at:?}");
        }
    }
}
