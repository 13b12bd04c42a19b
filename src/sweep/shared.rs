//! One set of sections for all the cases of a sweep, or they could not be compared.

use crate::geometry::Rect;
use crate::scenario::{Request, Scenario};
use crate::solve::{Solution, Solver};
use indicatif::ProgressBar;

/// Solves the scenario with `shared` filling in what it leaves open.
pub fn solve(mut scenario: Scenario, shared: &Request) -> Result<(Scenario, Solution), String> {
    let Request { stations, window } = scenario.sections;
    scenario.sections = Request { stations: stations.or(shared.stations.clone()), window: window.or(shared.window) };
    let mut stations = scenario.sections.stations.iter().flatten();
    if let Some(objection) = stations.find_map(|station| scenario.game.objection_to(station)) {
        return Err(objection.to_owned());
    }
    let solution = Solver::new(&scenario, &ProgressBar::hidden())
        .and_then(|solver| solver.solve())
        .map_err(|error| error.to_string())?;
    Ok((scenario, solution))
}

/// Of the positions that the file as it stands or one of the `probes` would choose, those that are allowed in the most
/// probes and cut the most barriers. The window has room for all those barriers.
pub fn sections(file: Option<Scenario>, probes: &[Scenario]) -> Request {
    if probes.iter().all(|probe| probe.sections.stations.is_some() && probe.sections.window.is_some()) {
        return Request::default();
    }
    let own_choice = |scenario: &Scenario| Solver::exact(scenario).ok().map(|solver| solver.request());
    let mut candidates: Vec<Request> = file.iter().chain(probes).filter_map(own_choice).collect();
    candidates.dedup_by(|a, b| a.stations == b.stations);
    let trial = |candidate: Request| {
        let positions = Request { window: None, ..candidate };
        let solutions: Vec<_> = probes
            .iter()
            .filter_map(|probe| solve(probe.clone().exactly(), &positions).ok())
            .map(|pair| pair.1)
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
