//! The names that a custom game declares, and formulas in them.

use crate::io::scenario::document::{Data, Value};
use crate::io::scenario::form::Pair;
use crate::model::custom::FIRST_CONTROL;
use crate::numerics::expr::{self, Degree, Graph, Id};
use crate::text::{InputError, Place};

/// Derivatives of the fourth order are taken, and they are far larger than the formulas.
const MAX_TERMS: usize = 3000;
const MAX_NAME_LENGTH: usize = 40;
/// Other columns of the tables in which the states and the controls are columns.
const COLUMNS: &[&str] = &[
    "t",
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

    /// A state or a control, which stands for `centre + scale·variable`.
    pub fn declare_variable(
        &mut self,
        name: &str,
        place: &Place,
        variable: usize,
        [centre, scale]: [f64; 2],
    ) -> Result<(), InputError> {
        if COLUMNS.contains(&name) || self.names.iter().any(|(known, _)| name.strip_prefix("lambda_") == Some(known)) {
            let problem = format!("`{name}` is the name of another column in the results");
            return Err(place.error(problem, format!("rename it, as to {name}1")));
        }
        let variable = self.graph.variable(variable);
        let value = self.graph.scaled(centre, scale, variable);
        self.declare(name, place, value)
    }

    /// A number, or a formula in the parameters so far.
    pub fn number(&self, value: &Value) -> Result<f64, InputError> {
        value.number_with(&self.parameters)
    }

    pub fn interval(&self, value: &Value, form: &Pair) -> Result<[f64; 2], InputError> {
        let [from, to] = form.items(value)?;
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

    /// A formula that is affine in the controls.
    pub fn rate(&mut self, value: &Value) -> Result<Id, InputError> {
        let Data::Text(text) = &value.data else { return value.number().map(|number| self.graph.constant(number)) };
        let (rate, terms) =
            expr::parse_terms(text, &mut self.graph, &self.names).map_err(|error| value.formula_error(text, error))?;
        self.limit_size(value)?;
        let degree = self.graph.degrees(FIRST_CONTROL);
        let Some((_, span)) =
            terms.into_iter().find(|(term, _)| degree(rate) == Degree::Higher && degree(*term) == Degree::Higher)
        else {
            return Ok(rate);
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

    /// g, for an inequality g ≤ 0 in the states.
    pub fn inequality(&mut self, value: &Value) -> Result<Id, InputError> {
        let text = value.text()?;
        let level = expr::parse_inequality(text, &mut self.graph, &self.names)
            .map_err(|error| value.formula_error(text, error))?;
        self.limit_size(value)?;
        if self.graph.degrees(FIRST_CONTROL)(level) != Degree::Constant {
            return Err(value.error("depends on a control", "write it in the states and the parameters alone"));
        }
        if self.graph.value(level).is_some() {
            return Err(value.error("depends on no state", "write it like \"x^2 + y^2 <= 1\""));
        }
        Ok(level)
    }
}
