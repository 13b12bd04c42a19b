//! Reads a formula as a mathematician does: `-x^2` is −(x²), and `2^3^2` is 2⁹.
//!
//! Recursive descent, in one pass. Any text gives a formula or an error with its place, and never exhausts the stack.

mod conditions;

pub use conditions::parse_condition;

use super::graph::{Binary, Graph, Id, Unary};
use crate::text::spelling::nearest;
use std::ops::Range;

/// Far deeper than any typed formula, and far shallower than the stack.
const MAX_NESTING: usize = 100;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}")]
pub struct FormulaError {
    pub problem: String,
    pub help: String,
    /// Bytes of the formula.
    pub span: Range<usize>,
}

#[derive(Clone, Copy)]
enum Function {
    One(Unary),
    Atan2,
    Hypot,
    Min,
    Max,
}

const FUNCTIONS: [(&str, Function); 21] = [
    ("sin", Function::One(Unary::Sin)),
    ("cos", Function::One(Unary::Cos)),
    ("tan", Function::One(Unary::Tan)),
    ("asin", Function::One(Unary::Asin)),
    ("acos", Function::One(Unary::Acos)),
    ("atan", Function::One(Unary::Atan)),
    ("arcsin", Function::One(Unary::Asin)),
    ("arccos", Function::One(Unary::Acos)),
    ("arctan", Function::One(Unary::Atan)),
    ("sinh", Function::One(Unary::Sinh)),
    ("cosh", Function::One(Unary::Cosh)),
    ("tanh", Function::One(Unary::Tanh)),
    ("exp", Function::One(Unary::Exp)),
    ("ln", Function::One(Unary::Ln)),
    ("log", Function::One(Unary::Ln)),
    ("sqrt", Function::One(Unary::Sqrt)),
    ("abs", Function::One(Unary::Abs)),
    ("atan2", Function::Atan2),
    ("hypot", Function::Hypot),
    ("min", Function::Min),
    ("max", Function::Max),
];

/// Adds the formula to the graph. `names` are the variables and constants that it may use, besides `pi`.
pub fn parse(text: &str, graph: &mut Graph, names: &[(String, Id)]) -> Result<Id, FormulaError> {
    parse_terms(text, graph, names).map(|(formula, _)| formula)
}

/// A part of a formula, and the bytes that spell it.
pub type Term = (Id, Range<usize>);

/// As [`parse`], and also returns the products, powers and calls, each after those inside it.
pub fn parse_terms(text: &str, graph: &mut Graph, names: &[(String, Id)]) -> Result<(Id, Vec<Term>), FormulaError> {
    let mut parser = Parser { text, at: 0, depth: 0, graph, names, terms: Vec::new() };
    let formula = parser.sum()?;
    parser.finish().map(|()| (formula, parser.terms))
}

/// Whether a formula could use this as the name of a value.
pub fn is_name(text: &str) -> bool {
    text.starts_with(starts_name) && text.chars().all(continues_name)
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    graph: &'a mut Graph,
    names: &'a [(String, Id)],
    terms: Vec<Term>,
}

fn error(span: Range<usize>, problem: impl Into<String>, help: impl Into<String>) -> FormulaError {
    FormulaError { problem: problem.into(), help: help.into(), span }
}

fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_ascii_digit() || ('₀'..='₉').contains(&c)
}

impl<'a> Parser<'a> {
    fn finish(&mut self) -> Result<(), FormulaError> {
        if self.peek().is_some() { Err(self.stray()) } else { Ok(()) }
    }

    /// The bytes from `start` up to here, without the space around them.
    fn typed_since(&self, start: usize) -> Range<usize> {
        let typed = &self.text[start..self.at];
        let start = start + typed.len() - typed.trim_start().len();
        start..start + typed.trim().len()
    }

    /// Notes a term that has been read from `start` up to here.
    fn note(&mut self, term: Id, start: usize) {
        self.terms.push((term, self.typed_since(start)));
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.rest().chars().next()
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !keep(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn eat(&mut self, spellings: &[&str]) -> bool {
        self.peek();
        let found = spellings.iter().find(|spelling| self.rest().starts_with(**spelling));
        self.at += found.map_or(0, |spelling| spelling.len());
        found.is_some()
    }

    /// The error for a character that cannot follow a complete term.
    fn stray(&mut self) -> FormulaError {
        let c = self.peek().unwrap_or(' ');
        let help = match c {
            ',' => "write decimals with a point, as in 0.5",
            ')' => "remove it, or add the `(` that it closes",
            '²' | '³' => "write powers with `^`, as in x^2",
            _ if c == '(' || c.is_alphanumeric() => "write `*` between factors, as in 2*x",
            _ => "the operators are + - * / and ^",
        };
        error(self.at..(self.at + c.len_utf8()).min(self.text.len()), format!("unexpected `{c}`"), help)
    }

    /// Operands joined from the left by two operators of one rank.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<Id, FormulaError>,
        operators: [(&[&str], Binary); 2],
    ) -> Result<Id, FormulaError> {
        let start = self.at;
        let mut left = operand(self)?;
        while let Some((_, op)) = operators.iter().find(|(spellings, _)| self.eat(spellings)) {
            let right = operand(self)?;
            left = self.graph.binary(*op, left, right);
            self.note(left, start);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<Id, FormulaError> {
        self.chain(Self::product, [(&["+"], Binary::Add), (&["-", "−"], Binary::Sub)])
    }

    fn product(&mut self) -> Result<Id, FormulaError> {
        self.chain(Self::factor, [(&["*", "·", "×"], Binary::Mul), (&["/"], Binary::Div)])
    }

    /// All recursion passes through here, so this is where its depth is limited.
    fn descend(&mut self) -> Result<(), FormulaError> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let problem = format!("the formula is nested more than {MAX_NESTING} deep");
            return Err(error(self.at..self.at, problem, "remove brackets and signs that are not needed"));
        }
        Ok(())
    }

    /// A signed power.
    fn factor(&mut self) -> Result<Id, FormulaError> {
        self.descend()?;
        let start = self.at;
        let value = if self.eat(&["-", "−"]) {
            let operand = self.factor()?;
            self.graph.unary(Unary::Neg, operand)
        } else if self.eat(&["+"]) {
            self.factor()?
        } else {
            let base = self.atom()?;
            if self.eat(&["^", "**"]) {
                let exponent = self.factor()?;
                self.graph.binary(Binary::Pow, base, exponent)
            } else {
                base
            }
        };
        self.depth -= 1;
        self.note(value, start);
        Ok(value)
    }

    fn atom(&mut self) -> Result<Id, FormulaError> {
        let (next, start) = (self.peek(), self.at);
        match next {
            Some('(') => {
                self.at += 1;
                let inner = self.sum()?;
                self.close(start).map(|()| inner)
            }
            Some(c) if c.is_ascii_digit() || c == '.' => self.number(),
            Some(c) if starts_name(c) => self.name(),
            Some(c) => {
                Err(error(start..start + c.len_utf8(), format!("unexpected `{c}`"), "put a number, a name or `(` here"))
            }
            None => Err(error(start..start, "the formula stops short", "end it with a number, a name or `)`")),
        }
    }

    fn close(&mut self, opening: usize) -> Result<(), FormulaError> {
        match (self.eat(&[")"]), self.rest().is_empty()) {
            (true, _) => Ok(()),
            (false, true) => Err(error(opening..opening + 1, "this `(` is never closed", "add the missing `)`")),
            (false, false) => Err(self.stray()),
        }
    }

    fn number(&mut self) -> Result<Id, FormulaError> {
        let start = self.at;
        self.take_while(|c| c.is_ascii_digit() || c == '.');
        if let Some(exponent) = self.rest().strip_prefix(['e', 'E']) {
            let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            if digits.starts_with(|c: char| c.is_ascii_digit()) {
                self.at = self.text.len() - digits.len();
                self.take_while(|c| c.is_ascii_digit());
            }
        }
        let digits = &self.text[start..self.at];
        match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => Ok(self.graph.constant(value)),
            _ => Err(error(start..self.at, format!("`{digits}` is not a finite number"), "write it like 1.5 or 1e-3")),
        }
    }

    fn name(&mut self) -> Result<Id, FormulaError> {
        let start = self.at;
        let name = self.take_while(continues_name);
        let span = start..self.at;
        let function = FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, function)| function);
        let value = self.names.iter().find(|(known, _)| known == name).map(|&(_, id)| id);
        match (function, value, self.peek() == Some('(')) {
            (Some(function), _, true) => self.call(function, name, start),
            (_, Some(id), _) => Ok(id),
            (Some(_), None, false) => Err(error(span, format!("`{name}` needs brackets"), format!("write {name}(x)"))),
            _ if name == "pi" || name == "π" => Ok(self.graph.constant(std::f64::consts::PI)),
            (None, None, called) => {
                let (what, known): (_, Vec<&str>) = if called {
                    ("function", FUNCTIONS.iter().map(|(name, _)| *name).collect())
                } else {
                    ("name", self.names.iter().map(|(name, _)| name.as_str()).chain(["pi"]).collect())
                };
                let help = match nearest(name, &known) {
                    _ if name == "e" => "for powers of e write exp(x)".to_owned(),
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("the {what}s known here are {}", known.join(", ")),
                };
                Err(error(span, format!("unknown {what} `{name}`"), help))
            }
        }
    }

    fn call(&mut self, function: Function, name: &str, start: usize) -> Result<Id, FormulaError> {
        let opening = self.at;
        self.at += 1;
        let mut arguments = vec![self.sum()?];
        while self.eat(&[","]) {
            arguments.push(self.sum()?);
        }
        self.close(opening)?;
        let graph = &mut *self.graph;
        match (function, &arguments[..]) {
            (Function::One(op), &[a]) => Ok(graph.unary(op, a)),
            (Function::Atan2, &[a, b]) => Ok(graph.binary(Binary::Atan2, a, b)),
            (Function::Hypot, &[a, b]) => Ok(graph.length(&[a, b])),
            (Function::Min | Function::Max, &[a, b]) => {
                // (a + b ± |a − b|)/2
                let [sum, difference] = [Binary::Add, Binary::Sub].map(|op| graph.binary(op, a, b));
                let (gap, half) = (graph.unary(Unary::Abs, difference), graph.constant(0.5));
                let twice =
                    graph.binary(if matches!(function, Function::Max) { Binary::Add } else { Binary::Sub }, sum, gap);
                Ok(graph.binary(Binary::Mul, half, twice))
            }
            _ => {
                let (count, example) = if matches!(function, Function::One(_)) {
                    ("one argument", "x")
                } else {
                    ("two arguments", "a, b")
                };
                Err(error(start..self.at, format!("`{name}` takes {count}"), format!("write {name}({example})")))
            }
        }
    }
}
