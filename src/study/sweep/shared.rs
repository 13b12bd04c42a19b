//! One set of sections for all the cases of a sweep, or they could not be compared.

use crate::model::{Request, Scenario};
use crate::numerics::geometry::Rect;
use crate::progress::Observer;
use crate::solution::{Solution, SolveError};
use crate::study::solver::Solver;

/// The scenario with `shared` filling in what it leaves open, or what is wrong with that.
pub fn filled_in(mut scenario: Scenario, shared: &Request) -> Result<Scenario, String> {
    let Request { planes, window } = scenario.sections;
    scenario.sections = Request { planes: planes.or(shared.planes.clone()), window: window.or(shared.window) };
    scenario.objection().map_or(Ok(scenario), |objection| Err(objection.to_owned()))
}

pub fn solve(scenario: &Scenario, observer: &dyn Observer) -> Result<Solution, SolveError> {
    Solver::new(scenario, observer)?.solve()
}

/// Of the positions that the file as it stands or one of the `probes` would choose, those that are allowed in the most
/// probes and cut the most barriers. The window has room for all those barriers.
pub fn sections(file: Option<Scenario>, probes: &[Scenario], observer: &dyn Observer) -> Request {
    if probes.iter().all(|probe| probe.sections.planes.is_some() && probe.sections.window.is_some()) {
        return Request::default();
    }
    let own_choice = |scenario: &Scenario| crate::methods::view(scenario, observer).ok().map(Request::from);
    let mut candidates: Vec<Request> = file.iter().chain(probes).filter_map(own_choice).collect();
    candidates.dedup_by(|a, b| a.planes == b.planes);
    let trial = |candidate: Request| {
        let positions = Request { window: None, ..candidate };
        let solutions: Vec<_> = probes
            .iter()
            .filter_map(|probe| solve(&filled_in(probe.clone().exactly(), &positions).ok()?, observer).ok())
            .collect();
        let cutting = || solutions.iter().filter(|solution| solution.sections_cut() > 0);
        let window = Rect::around(cutting().flat_map(|solution| solution.window.corners()));
        let window = Some(window).filter(|window| window.width() > 0.0).or(candidate.window);
        let score = (solutions.len(), cutting().count(), cutting().map(Solution::sections_cut).sum::<usize>());
        (score, Request { window, ..positions })
    };
    // Reversed, so that the earliest of equals wins.
    candidates
        .into_iter()
        .rev()
        .map(trial)
        .max_by_key(|(score, _)| *score)
        .map(|(_, request)| request)
        .unwrap_or_default()
}
