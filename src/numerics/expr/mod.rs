//! Typed formulas: parsed into a graph, differentiated exactly, and evaluated from a tape. Knows nothing of games.

mod algebra;
mod condition;
mod derive;
mod graph;
mod parse;
mod program;
mod tape;
mod unkink;

pub use algebra::Degree;
pub use condition::Condition;
pub use graph::{Binary, Graph, Id};
pub use parse::{FormulaError, is_name, parse, parse_condition, parse_terms};
pub use tape::{Estimate, Tape};

/// The value of a formula in no variables, such as `pi/2`, which may use the named `constants`.
pub fn constant(text: &str, constants: &[(String, f64)]) -> Result<f64, FormulaError> {
    let mut graph = Graph::default();
    let names: Vec<_> = constants.iter().map(|(name, value)| (name.clone(), graph.constant(*value))).collect();
    let formula = parse(text, &mut graph, &names)?;
    Ok(graph.value(formula).unwrap_or(f64::NAN))
}

#[cfg(test)]
mod tests;
