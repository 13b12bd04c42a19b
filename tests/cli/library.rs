//! The public interface, which must keep working.

mod bad_input;
mod files;
mod geometry;
mod observers;
mod studies;

use crate::harness::shipped;
use barrier::{Game, Plane, Scenario, Solution, Verdict, Winner};

/// A shipped scenario, with some keys changed.
fn example(name: &str, assignments: &[&str]) -> Scenario {
    let mut scenario = Scenario::from_toml(&shipped(name)).unwrap();
    assignments.iter().for_each(|assignment| scenario.set("the test", assignment).unwrap());
    scenario
}

fn game(name: &str, assignments: &[&str]) -> Game {
    example(name, assignments).game().unwrap()
}

fn tip(solution: &Solution, plane: Plane) -> f64 {
    let section = solution.section(plane).unwrap();
    section.curves.iter().flat_map(|curve| &curve.points).map(|[x, _]| *x).fold(f64::MIN, f64::max)
}

#[test]
fn a_deadline_game_is_solved_cut_and_judged() {
    let game = Game::deadline(2.0, 1.0).unwrap().with("speed_ratio", 1.2).unwrap();
    let solution = std::thread::spawn(move || game.solve().unwrap()).join().unwrap();
    // C = l cos S, with sin S = 1/w.
    assert!((solution.landmark("C").unwrap() - (1.0f64 - 1.0 / 1.44).sqrt()).abs() < 1e-9);
    let section = solution.section(Plane::Pursuer([40.0, 1.3])).unwrap();
    assert!(section.verdict == Verdict::Closed && section.area.unwrap() > 0.0);
    for [x, y] in &section.curves[0].points {
        assert_eq!(solution.classify(&[40.0, 1.3, *x, *y]).unwrap().winner, Winner::Barrier);
    }
}

#[test]
fn custom_games_are_cut_in_any_plane() {
    let cars = Game::from_toml(&shipped("two-cars")).unwrap().solve().unwrap();
    for plane in [Plane::State("psi", std::f64::consts::PI), Plane::State("y", 0.0)] {
        assert!((tip(&cars, plane) - 17.820425697566).abs() < 1e-7, "{plane:?}");
    }
    assert_eq!(
        [17.8, 17.9, 99.0].map(|x| cars.classify(&[x, 0.0, std::f64::consts::PI]).unwrap().winner),
        [Winner::Pursuer, Winner::Evader, Winner::Unknown]
    );
    let open = Game::from_toml(&shipped("chauffeur-open")).unwrap().solve().unwrap();
    assert_eq!(open.verdict(), Verdict::Open);
    // All of the window, less the target.
    assert!(
        (open.section(Plane::Whole).unwrap().area.unwrap() - (7.0 * 4.6 - 0.25 * std::f64::consts::PI)).abs() < 0.01
    );
    assert!(
        [Plane::Whole, Plane::Pursuer([0.0, 1.0]), Plane::State("z", 0.0)]
            .iter()
            .all(|&plane| cars.section(plane).is_err())
    );
}

#[test]
fn a_grid_is_fitted_to_the_section_asked_for() {
    let game = Game::lifeline(0.5, 1.0).unwrap();
    let grid = game.with("solver", "{ method = 'grid', grid = 31 }").unwrap().solve().unwrap();
    let section = grid.section(Plane::Pursuer([0.0, 9.0])).unwrap();
    let exact = game.solve().unwrap();
    let margin = |&[x, y]: &[f64; 2]| exact.classify(&[0.0, 9.0, x, y]).unwrap().margin.unwrap();
    let cell = (section.window[1] - section.window[0]) / 22.0;
    assert!(grid.is_approximate() && section.curves[0].points.iter().all(|point| margin(point).abs() < cell));
}
