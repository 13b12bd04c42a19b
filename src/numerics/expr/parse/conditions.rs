//! Reads inequalities, chained as in `-1 <= x <= 1`, and joined by `and`, `or` and brackets.
//!
//! No formula has a comparison in it, so a bracket holds a condition exactly if it holds a comparison. Looking ahead for
//! one settles that with no backtracking, and reads each character at most once for each bracket around it.

use super::{FormulaError, Parser, continues_name, error};
use crate::numerics::expr::{Binary, Condition, Graph, Id};
use std::ops::Range;

const LESS: &[&str] = &["<=", "≤", "<"];
const GREATER: &[&str] = &[">=", "≥", ">"];

/// A way of joining conditions.
struct Joint {
    /// In any letter case.
    word: &'static str,
    signs: &'static [&'static str],
    join: fn(Vec<Condition>) -> Condition,
}

const AND: Joint = Joint { word: "and", signs: &["&&", "&"], join: Condition::All };
const OR: Joint = Joint { word: "or", signs: &["||", "|"], join: Condition::Any };

/// The condition, and the bytes that spell each of its faces. `a <= b` and `b >= a` are both the face a − b.
pub fn parse_condition(
    text: &str,
    graph: &mut Graph,
    names: &[(String, Id)],
) -> Result<(Condition, Vec<Range<usize>>), FormulaError> {
    let parser = Parser { text, at: 0, depth: 0, graph, names, terms: Vec::new() };
    let mut reader = Reader { parser, spans: Vec::new() };
    let condition = reader.any()?;
    if reader.parser.peek().is_some() { Err(reader.stray()) } else { Ok((condition, reader.spans)) }
}

struct Reader<'a> {
    parser: Parser<'a>,
    /// Of the faces so far.
    spans: Vec<Range<usize>>,
}

/// Whether `text` starts with a bracket that has a comparison in it.
fn opens_condition(text: &str) -> bool {
    let mut depth = 0;
    let is_inside = |c: &char| {
        depth += isize::from(*c == '(') - isize::from(*c == ')');
        depth > 0
    };
    text.chars().take_while(is_inside).any(|c| "<>≤≥=".contains(c))
}

impl Joint {
    /// The length of its spelling at the start of `text`.
    fn starts(&self, text: &str) -> Option<usize> {
        let word = text.split(|c| !continues_name(c)).next().filter(|word| word.eq_ignore_ascii_case(self.word));
        word.or(self.signs.iter().copied().find(|sign| text.starts_with(sign))).map(str::len)
    }

    /// One part stands for itself.
    fn of(&self, parts: Vec<Condition>) -> Condition {
        <[_; 1]>::try_from(parts).map_or_else(self.join, |[only]| only)
    }
}

impl Reader<'_> {
    fn any(&mut self) -> Result<Condition, FormulaError> {
        self.joined(&OR, |reader| reader.joined(&AND, Self::operand))
    }

    fn joined(
        &mut self,
        joint: &Joint,
        operand: fn(&mut Self) -> Result<Condition, FormulaError>,
    ) -> Result<Condition, FormulaError> {
        let mut parts = vec![operand(self)?];
        while let Some(length) = self.parser.peek().and(joint.starts(self.parser.rest())) {
            self.parser.at += length;
            parts.push(operand(self)?);
        }
        Ok(joint.of(parts))
    }

    fn operand(&mut self) -> Result<Condition, FormulaError> {
        self.parser.peek();
        let opening = self.parser.at;
        if !opens_condition(self.parser.rest()) {
            return self.chain();
        }
        self.parser.descend()?;
        self.parser.at += 1;
        let inner = self.any()?;
        self.parser.depth -= 1;
        match self.parser.peek() {
            None | Some(')') => self.parser.close(opening).map(|()| inner),
            Some(_) => Err(self.stray()),
        }
    }

    /// a <= b <= c is a <= b and b <= c.
    fn chain(&mut self) -> Result<Condition, FormulaError> {
        let (parser, mut faces) = (&mut self.parser, Vec::new());
        let (mut start, mut left, mut direction) = (parser.at, parser.sum()?, None);
        loop {
            parser.peek();
            let sign = parser.at;
            let is_less = parser.eat(LESS);
            if !is_less && !parser.eat(GREATER) {
                break;
            }
            if direction.replace(is_less) == Some(!is_less) {
                let help = "make all its signs point one way, as in -1 <= x <= 1, or join the inequalities with `and`";
                return Err(error(sign..parser.at, "this chain of inequalities turns round", help));
            }
            let (next, right) = (parser.at, parser.sum()?);
            let [lesser, greater] = if is_less { [left, right] } else { [right, left] };
            faces.push(Condition::Face(parser.graph.binary(Binary::Sub, lesser, greater)));
            self.spans.push(parser.typed_since(start));
            (start, left) = (next, right);
        }
        if !faces.is_empty() {
            return Ok(AND.of(faces));
        }
        let span = match parser.peek() {
            None | Some('=') => parser.at..parser.text.len(),
            Some(_) if [AND, OR].iter().any(|joint| joint.starts(parser.rest()).is_some()) => parser.typed_since(start),
            Some(')') if parser.depth > 0 => parser.typed_since(start),
            Some(_) => return Err(parser.stray()),
        };
        Err(error(span, "this is not an inequality", "use <= or >=, as in x^2 + y^2 <= 1"))
    }

    /// The error for a character that cannot follow a complete condition.
    fn stray(&mut self) -> FormulaError {
        let (mut error, parser) = (self.parser.stray(), &self.parser);
        let last_face = self.spans.last().map_or(0, |span| span.end);
        let follows_bracket = parser.text[last_face..parser.at].contains(')') && !parser.rest().starts_with(')');
        if follows_bracket || parser.rest().starts_with([',', ';']) {
            error.help = "join inequalities with `and` or `or`".to_owned();
        }
        error
    }
}
