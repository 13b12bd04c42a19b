use super::{Document, read, to_json};
use crate::model::custom::{Custom, FIRST_CONTROL, TIME};
use crate::model::{Scenario, Statement};
use crate::numerics::expr::{Condition, Id, Tape};
use serde_json::json;
use std::f64::consts::{PI, TAU};

const BOAT: &str = "game = 'custom'
    states.x = { rate = 'u', range = [-5, 5] }
    states.a = { rate = 1, range = ['-pi', 'pi'], periodic = true }
    pursuer.u = { interval = [-1, 1] }
    target.inside = 'x^2 <= 1'";

fn boat(settings: &[&str]) -> Scenario {
    let mut document = Document::parse("boat", BOAT.to_owned()).unwrap();
    settings.iter().for_each(|setting| document.set("test", setting).unwrap());
    read(&document).unwrap_or_else(|error| panic!("{error}"))
}

fn custom(scenario: &Scenario) -> &Custom {
    let Statement::Custom(game) = scenario.game.statement() else { panic!("not a custom game") };
    game
}

fn value(game: &Custom, formula: Id, [x, a]: [f64; 2], time: f64, scaled: &[f64]) -> f64 {
    let mut variables = [&[0.0; FIRST_CONTROL], scaled].concat();
    (variables[0], variables[1], variables[TIME]) = (x, a, time);
    Tape::new(&game.graph, &[formula]).values::<1>(&variables)[0]
}

fn holds(game: &Custom, set: &Condition, state: [f64; 2], time: f64) -> bool {
    set.level(&mut |face| value(game, face, state, time, &[])) <= 0.0
}

#[test]
fn bounds_and_sets_follow_the_state_and_the_time() {
    let scenario = boat(&[
        "parameters={ T = 2 }",
        "target.within=2*T",
        "pursuer.u.interval=['x', '5 + t']",
        "evader.d={ disc = 't*(2 + cos(a))', components = ['p', 'q'] }",
        "states.a.rate=p - q",
        "avoid.inside=t <= x <= t + 1",
    ]);
    let (game, state, scaled) = (custom(&scenario), [1.0, 0.0], [-0.5, 0.5, -0.25]);
    assert_eq!(game.within, Some(4.0));
    assert_eq!(game.control_values(&state, 2.0, &scaled), [2.5, 3.0, -1.5]);
    assert_eq!([0, 1].map(|axis| value(game, game.rates[axis], state, 2.0, &scaled)), [2.5, 4.5]);
    assert_eq!([0.5, 2.0].map(|time| holds(game, game.avoid.as_ref().unwrap(), state, time)), [true, false]);
}

#[test]
fn a_parameter_named_t_hides_the_time() {
    for (setting, is_traced) in [("name=boat", true), ("target.within=t", false)] {
        let scenario = boat(&["parameters={ t = 7 }", "states.a.rate=t", "pursuer.u.interval=[0, 't']", setting]);
        let game = custom(&scenario);
        assert_eq!(
            (game.graph.value(game.rates[1]), game.control_values(&[0.0; 2], 1.0, &[1.0])),
            (Some(7.0), vec![7.0])
        );
        assert_eq!(game.beyond_tracer().is_none(), is_traced);
    }
}

#[test]
fn only_a_formula_that_does_not_repeat_is_wrapped() {
    let scenario = boat(&["states.a.rate=abs(a)", "pursuer.u.interval=[0, 'a^2']", "target.inside=0.5 <= a <= 1"]);
    let game = custom(&scenario);
    for (a, turns) in [(-3.0, 0.0), (0.75, 0.0), (0.75, 2.0), (-0.75, 1.0), (2.0, -3.0), (0.6, -1.0)] {
        let state = [0.0, a + turns * TAU];
        assert!((value(game, game.rates[1], state, 0.0, &[]) - f64::abs(a)).abs() < 1e-13);
        assert!((value(game, game.rates[0], state, 0.0, &[1.0]) - a * a).abs() < 1e-13);
        assert!((game.control_values(&state, 0.0, &[1.0])[0] - a * a).abs() < 1e-13);
        assert_eq!(holds(game, &game.target, state, 0.0), (0.5..=1.0).contains(&a));
    }
    for (set, inside, outside) in [("-pi <= a <= 0", -3.0, 3.0), ("a <= -3 or a >= 2", 3.2, 3.4)] {
        let scenario = boat(&[&format!("target.inside={set}")]);
        let game = custom(&scenario);
        assert_eq!([inside, outside].map(|a| holds(game, &game.target, [0.0, a], 0.0)), [true, false], "{set}");
    }
    assert_eq!(custom(&boat(&["states.a.rate=abs(sin(a))"])).beyond_tracer(), None);
}

#[test]
fn sections_are_filled_in_and_read_back() {
    let more = ["b", "c", "d"].map(|name| format!("states.{name}={{ rate = 0, range = [0, 4] }}"));
    for (count, typed, held) in [
        (1, "{}", json!({ "a": [-PI / 2.0, 0.0, PI / 2.0] })),
        (2, "{}", json!({ "a": [-PI / 2.0, 0.0, PI / 2.0], "c": [2.0, 2.0, 2.0] })),
        (2, "{ x = 1 }", json!({ "x": [1.0], "a": [0.0] })),
        (2, "{ b = [1, 3], x = 4 }", json!({ "x": [4.0, 4.0], "b": [1.0, 3.0] })),
        (3, "{ x = [1, 2] }", json!({ "x": [1.0, 2.0], "a": [0.0, 0.0], "d": [2.0, 2.0] })),
        (3, "{ d = [0, 1], a = [2, 3] }", json!({ "a": [2.0, 3.0], "c": [2.0, 2.0], "d": [0.0, 1.0] })),
    ] {
        let with = |sections: &str| {
            let setting = format!("sections={sections}");
            boat(&more[..count].iter().chain([&setting]).map(String::as_str).collect::<Vec<_>>())
        };
        let scenario = with(typed);
        let mut recorded = to_json(&scenario)["sections"].take();
        assert_eq!(
            with(&recorded.to_string().replace(':', "=")).sections.view().unwrap(),
            scenario.sections.view().unwrap()
        );
        recorded.as_object_mut().unwrap().remove("window");
        assert_eq!(recorded, held, "{typed}");
    }
}

#[test]
fn levels_are_recorded_only_if_there_are_any() {
    let recorded = |setting: &str| to_json(&boat(&[setting]))["figure"].get("levels").cloned();
    assert_eq!(recorded("figure.levels=[1, '1/2']"), Some(json!([1.0, 0.5])));
    assert_eq!(recorded("figure.levels=[]"), None);
}
