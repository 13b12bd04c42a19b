//! One scenario, solved for many values of one or two keys.

mod cases;
mod range;
mod shared;

pub use cases::Cases;
pub use range::Variation;

use crate::game::Game;
use crate::scenario::{InputError, Request, Scenario};
use crate::solve::{Solution, Verdict};
use crate::surface::Kind;

/// How many cases are tried when choosing the sections.
const PROBES: usize = 7;

/// A solved case.
pub struct Case {
    pub values: Vec<f64>,
    pub scenario: Scenario,
    pub solution: Solution,
}

/// The little that is kept of every case.
#[derive(Clone, Debug)]
pub struct Measures {
    pub barrier: Option<Kind>,
    pub verdict: Verdict,
    pub landmarks: Vec<(&'static str, f64)>,
    /// Of the pursuer's zone in each section.
    pub areas: Vec<Option<f64>>,
    pub estimated_error: f64,
    pub warning: Option<String>,
    pub has_curves: bool,
}

impl From<&Solution> for Measures {
    fn from(solution: &Solution) -> Self {
        Self {
            barrier: solution.barrier,
            verdict: solution.verdict,
            landmarks: solution.landmarks.clone(),
            areas: solution.sections.iter().map(|section| section.area).collect(),
            estimated_error: solution.estimated_error,
            warning: solution.warnings.first().cloned(),
            has_curves: solution.sections_cut() > 0,
        }
    }
}

/// A case's measures, or why it failed.
pub type Row = Result<Measures, String>;

/// The names of all the rows' landmarks, each once.
pub fn landmark_names(rows: &[Row]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for &(name, _) in rows.iter().flatten().flat_map(|measures| &measures.landmarks) {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    names
}

impl Measures {
    pub fn landmark(&self, name: &str) -> Option<f64> {
        self.landmarks.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }
}

pub struct Sweep {
    pub cases: Cases,
    /// The sections for cases that leave them open. They are the same in all, or the cases could not be compared.
    shared: Request,
    /// Of any case, for the names of its states.
    pub game: Game,
    /// The keys of the parameters that change from case to case, as formulas in a varied one do.
    pub dependent: Vec<String>,
}

impl Sweep {
    pub fn new(cases: Cases) -> Result<Self, InputError> {
        let (all, case): (Vec<usize>, _) =
            ((0..cases.count()).collect(), |index: usize| Scenario::read(&cases.document(index)?));
        let valid = |count: usize| evenly_among(&all, count).filter_map(|&index| case(index).ok());
        let mut probes: Vec<Scenario> = valid(PROBES).collect();
        if probes.is_empty() {
            // A fault that all the cases have is the input's, not a case's.
            probes.push(valid(1000).next().map_or_else(|| case(0), Ok)?);
        }
        let shared = shared::sections(Scenario::read(&cases.original).ok(), &probes);
        let mut parameters = probes.iter().filter_map(|probe| probe.game.custom()).map(|game| &game.parameters);
        let first = parameters.next().into_iter().flatten();
        let changing = first.filter(|parameter| parameters.clone().any(|others| !others.contains(parameter)));
        let dependent = changing.map(|(name, _)| format!("parameters.{name}")).collect();
        Ok(Self { cases, shared, game: probes.swap_remove(0).game, dependent })
    }

    pub fn solve(&self, index: usize) -> Result<Case, String> {
        let scenario = self
            .cases
            .document(index)
            .and_then(|document| Scenario::read(&document))
            .map_err(|error| error.in_a_line())?;
        let (scenario, solution) = shared::solve(scenario, &self.shared)?;
        Ok(Case { values: self.cases.values(index), scenario, solution })
    }

    /// At most `count` of the cases that are `wanted`, evenly spread and solved again.
    pub fn selection(&self, rows: &[Row], count: usize, wanted: impl Fn(&Measures) -> bool) -> Vec<Case> {
        let all: Vec<usize> = (0..rows.len()).filter(|&index| rows[index].as_ref().is_ok_and(&wanted)).collect();
        evenly_among(&all, count).filter_map(|&index| self.solve(index).ok()).collect()
    }
}

/// At most `count` of the items, evenly spread from the first to the last.
fn evenly_among<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    let count = count.min(items.len());
    (0..count).map(move |k| &items[(k * (items.len() - 1) + (count - 1) / 2) / (count - 1).max(1)])
}
