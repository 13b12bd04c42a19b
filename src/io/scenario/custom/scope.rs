//! The names that a custom game declares, and formulas in them.

use super::survey::Survey;
use crate::io::scenario::document::{Data, Value};
use crate::model::custom::{FIRST_CONTROL, TIME};
use crate::numerics::expr::{self, Condition, Degree, FormulaError, Graph, Id};
use crate::text::{InputError, Place};

/// Derivatives of the fourth order are taken, and they are far larger than the formulas.
const MAX_TERMS: usize = 3000;
/// Of one set. Each is evaluated at every node of a grid.
const MAX_FACES: usize = 200;
/// A longer name would not fit along an axis.
const MAX_NAME_LENGTH: usize = 40;
const TIME_NAME: &str = "t";
/// Other columns of the tables in which the states and the controls are columns.
const COLUMNS: &[&str] = &[
    TIME_NAME,
    "tau",
    "section",
    "curve",
    "kind",
    "end",
    "family",
    "path",
    "hamiltonian",
    "event",
    "winner",
    "margin",
    "window",
];

const WITHOUT_CONTROLS: &str = "write it in the states and the parameters alone";

#[derive(Default)]
pub struct Scope {
    pub graph: Graph,
    pub parameters: Vec<(String, f64)>,
    names: Vec<(String, Id)>,
}

impl Scope {
    fn declare(&mut self, name: &str, place: &Place, value: Id) -> Result<(), InputError> {
        if !expr::is_name(name) || name.chars().count() > MAX_NAME_LENGTH {
            let help = format!("use a letter and then letters, digits or `_`, up to {MAX_NAME_LENGTH} in all");
            return Err(place.error(format!("`{name}` cannot be a name in a formula"), help));
        }
        if ["pi", "π"].contains(&name) || self.names.iter().any(|(known, _)| known == name) {
            return Err(place.error(format!("the name `{name}` is already in use"), "rename one of the two"));
        }
        self.names.push((name.to_owned(), value));
        Ok(())
    }

    pub fn declare_parameter(&mut self, entry: &Value) -> Result<(), InputError> {
        let number = self.number(entry)?;
        let value = self.graph.constant(number);
        self.parameters.push((entry.key.clone(), number));
        self.declare(&entry.key, &entry.key_place, value)
    }

    /// A parameter of the same name keeps its meaning.
    pub fn declare_time(&mut self) {
        if self.names.iter().all(|(name, _)| name != TIME_NAME) {
            self.names.push((TIME_NAME.to_owned(), self.graph.variable(TIME)));
        }
    }

    /// A state or a control.
    pub fn declare_column(&mut self, name: &str, place: &Place, value: Id) -> Result<(), InputError> {
        if COLUMNS.contains(&name) || self.names.iter().any(|(known, _)| name.strip_prefix("lambda_") == Some(known)) {
            let problem = format!("`{name}` is the name of another column in the results");
            return Err(place.error(problem, format!("rename it, as to {name}1")));
        }
        self.declare(name, place, value)
    }

    /// A number, or a formula in the parameters so far.
    pub fn number(&self, value: &Value) -> Result<f64, InputError> {
        value.number_with(&self.parameters)
    }

    /// An interval whose ends are numbers.
    pub fn interval(&self, value: &Value, [from, to]: &[Value; 2]) -> Result<[f64; 2], InputError> {
        let (from, to) = (self.number(from)?, self.number(to)?);
        if from > to {
            return Err(value.error("runs backwards", "put the lesser number first"));
        }
        Ok([from, to])
    }

    fn limit_size(&self, value: &Value) -> Result<(), InputError> {
        if self.graph.size() > MAX_TERMS {
            return Err(value.error(format!("brings the formulas to more than {MAX_TERMS} terms"), "simplify them"));
        }
        Ok(())
    }

    /// The text of a formula that is not one in the parameters alone.
    pub fn varying<'a>(&self, value: &'a Value) -> Option<&'a str> {
        value.text().ok().filter(|text| expr::constant(text, &self.parameters).is_err())
    }

    /// An end of an interval, or a radius.
    pub fn bound(&mut self, value: &Value, survey: &Survey) -> Result<Id, InputError> {
        let Some(text) = self.varying(value) else {
            return self.number(value).map(|number| self.graph.constant(number));
        };
        let bound = expr::parse(text, &mut self.graph, &self.names).map_err(|error| explained(value, text, error))?;
        self.limit_size(value)?;
        if self.graph.degrees(FIRST_CONTROL)(bound) != Degree::Constant {
            return Err(value.error("depends on a control", WITHOUT_CONTROLS));
        }
        survey.formula(&mut self.graph, bound, value)
    }

    /// A formula that is affine in the controls.
    pub fn rate(&mut self, value: &Value, survey: &Survey) -> Result<Id, InputError> {
        let Data::Text(text) = &value.data else { return value.number().map(|number| self.graph.constant(number)) };
        let (rate, terms) =
            expr::parse_terms(text, &mut self.graph, &self.names).map_err(|error| explained(value, text, error))?;
        self.limit_size(value)?;
        let degree = self.graph.degrees(FIRST_CONTROL);
        let Some((_, span)) =
            terms.into_iter().find(|(term, _)| degree(rate) == Degree::Higher && degree(*term) == Degree::Higher)
        else {
            return survey.formula(&mut self.graph, rate, value);
        };
        let help = if ["sin", "cos"].iter().any(|function| text[span.clone()].starts_with(function)) {
            "in place of a heading angle use a disc: d = { disc = 1, components = [\"dx\", \"dy\"] }, with dx for its \
             cosine and dy for its sine"
        } else {
            "a control may be added, or multiplied by a formula in the states; make this whole term a control, or \
             make one of its controls a state"
        };
        let problem = format!("`{}` is not affine in the controls", &text[span.clone()]);
        Err(value.place.inside(text, span).error(problem, help))
    }

    /// Inequalities in the states and the time.
    pub fn set(&mut self, value: &Value, survey: &Survey) -> Result<Condition, InputError> {
        let text = value.text()?;
        let (set, spans) =
            expr::parse_condition(text, &mut self.graph, &self.names).map_err(|error| explained(value, text, error))?;
        self.limit_size(value)?;
        if spans.len() > MAX_FACES {
            return Err(value.error(format!("has {} inequalities", spans.len()), format!("use at most {MAX_FACES}")));
        }
        let degree = self.graph.degrees(FIRST_CONTROL);
        for (face, span) in set.faces().into_iter().zip(&spans) {
            let (problem, help) = match (degree(face), self.graph.value(face)) {
                (Degree::Constant, None) => continue,
                (Degree::Constant, Some(_)) => ("depends on no state", "write it like \"x^2 + y^2 <= 1\""),
                _ => ("depends on a control", WITHOUT_CONTROLS),
            };
            return Err(if spans.len() == 1 {
                value.error(problem, help)
            } else {
                value.place.inside(text, span.clone()).error(format!("`{}` {problem}", &text[span.clone()]), help)
            });
        }
        survey.set(&mut self.graph, &set, value)
    }
}

/// An error in a formula that could use the time, if the game had a limit to it.
fn explained(value: &Value, text: &str, mut error: FormulaError) -> InputError {
    if error.problem == format!("unknown name `{TIME_NAME}`") {
        error.help = "to use the time, add a limit to it under [target], as in within = 3".to_owned();
    }
    value.formula_error(text, error)
}
