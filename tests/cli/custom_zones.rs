//! Games that are not shipped, whose zones are known in closed form.

use crate::custom::{assert_verdict, exact_winners, run, scattered};
use crate::harness::Desk;
use std::f64::consts::PI;

/// The zones of a closed game against a margin that is positive where the evader wins.
pub fn agrees(text: &str, header: &str, ranges: &[[f64; 2]], margin: impl Fn(&[f64]) -> f64) {
    let desk = run(text, &[]);
    assert_verdict(&desk, "closed");
    let state = |row: &crate::harness::Row| header.split(',').map(|name| row.number(name)).collect::<Vec<_>>();
    let rows = desk.table("sections.csv");
    assert!(rows.len() >= 4);
    rows.iter().for_each(|row| assert!(margin(&state(row)).abs() < 1e-9, "{row:?}"));
    for row in exact_winners(&desk, header, &scattered(ranges, 500)) {
        assert_eq!(row.text("winner"), if margin(&state(&row)) > 0.0 { "evader" } else { "pursuer" }, "{row:?}");
    }
}

#[test]
fn braking_against_a_push_gives_a_parabola() {
    let text = "game = \"custom\"\n[states]\nx = { rate = \"v\", range = [-4, 2] }\nv = { rate = \"brake + push\", range = [-3, 3] }\n\
                [pursuer]\npush = { interval = [-0.2, 0.5] }\n[evader]\nbrake = { interval = [-2, 1] }\n[target]\ninside = \"x >= 1\"";
    agrees(text, "x,v", &[[-4.0, 2.0], [-3.0, 3.0]], |s| 1.0 - s[0] - s[1].max(0.0).powi(2) / 3.0);
}

#[test]
fn a_boat_reaches_an_island_from_a_wedge_upstream() {
    let text = "game = \"custom\"\n[states]\nx = { rate = \"ux + 2\", range = [-6, 3] }\ny = { rate = \"uy\", range = [-6, 6] }\n\
                [pursuer]\nu = { disc = 1, components = [\"ux\", \"uy\"] }\n[target]\ninside = \"x^2 + y^2 < 1\"";
    agrees(text, "x,y", &[[-6.0, 3.0], [-6.0, 6.0]], |s| {
        let behind = 0.75f64.sqrt() * s[0] - 0.5 * s[1].abs() > 1e-12;
        if behind { s[0].hypot(s[1]) - 1.0 } else { 0.5 * s[0] + 0.75f64.sqrt() * s[1].abs() - 1.0 }
    });
}

/// Each state has a name, a rate and a range, and is periodic if that range is 2π.
pub fn game(states: &[(&str, &str, [f64; 2])], players: &str, target: &str) -> String {
    let state = |(name, rate, range): &(&str, &str, [f64; 2])| {
        format!("{name} = {{ rate = '{rate}', range = {range:?}, periodic = {} }}\n", *range == [-PI, PI])
    };
    format!(
        "game = 'custom'\n{players}\ntarget.inside = '{target}'\n[states]\n{}",
        states.iter().map(state).collect::<String>()
    )
}

pub fn has_zones(states: &[(&str, &str, [f64; 2])], players: &str, target: &str, margin: impl Fn(&[f64]) -> f64) {
    let (header, ranges): (Vec<&str>, Vec<[f64; 2]>) = states.iter().map(|state| (state.0, state.2)).unzip();
    agrees(&game(states, players, target), &header.join(","), &ranges, margin);
}

#[test]
fn a_barrier_may_end_on_the_far_wall() {
    let states = [("x", "v", [-1.5, 1.5]), ("v", "a", [-3.0, 3.0])];
    let stop = |s: &[f64]| s[0] + 0.5 * s[1] * s[1].abs();
    has_zones(&states, "evader.a.interval = [-1, 1]", "x^2 >= 1", |s| 1.0 - s[0].abs().max(stop(s).abs()));
    // In a strip 2 wide, the evader's zone has the area 16/3.
    let desk = Desk::solved(&game(&states, "evader.a.interval = [-1, 1]", "x^2 >= 1"));
    assert!((desk.json("summary.json")["sections"][0]["area"].as_f64().unwrap() - 20.0 / 3.0).abs() < 1e-4);
}

#[test]
fn a_barrier_may_be_a_closed_orbit() {
    let states = [("x", "-y", [-3.0, 3.0]), ("y", "x", [-3.0, 3.0])];
    has_zones(&states, "", "(x - 1.5)^2 + y^2 <= 0.25", |s| (s[0].hypot(s[1]) - 1.5).abs() - 0.5);
    let states = [("a", "w", [-PI, PI]), ("w", "-sin(a)", [-3.0, 3.0])];
    has_zones(&states, "", "cos(a) <= -0.5", |s| 0.5 + s[0].cos() - 0.5 * s[1] * s[1]);
}

#[test]
fn a_spiral_separates_nothing_and_an_endless_zone_is_not_proved() {
    let states = [("a", "1", [-PI, PI]), ("y", "u", [-3.0, 3.0])];
    let desk = Desk::solved(&game(&states, "pursuer.u.interval = [-0.1, 0.1]", "y^2 + 2*(1 - cos(a)) <= 1"));
    assert_verdict(&desk, "incomplete");
    assert!(
        exact_winners(&desk, "a,y", &scattered(&[[-PI, PI], [-3.0, 3.0]], 100))
            .iter()
            .all(|row| row.text("winner") != "evader")
    );

    let desk = Desk::new(&game(
        &[("x", "1", [-3.0, 2.0]), ("y", "u", [-2.0, 2.0])],
        "pursuer.u.interval = [-0.3, 0.3]",
        "x^2 + y^2 <= 0.5",
    ));
    desk.ok("run", &["--formats", "svg"]);
    assert!(desk.text("sections.svg").contains("proved"));
}

#[test]
fn a_state_that_can_be_held_short_of_the_target_is_a_further_barrier() {
    for (rate, held) in [("(x + 1)*(x + 2)", -1.0), ("1 + sin(x)", -0.5 * PI), ("1 + d*x", -1.0)] {
        let players = "pursuer.u.interval = [-1, 1]\nevader.d.interval = [0, 1]";
        let desk =
            Desk::solved(&game(&[("x", rate, [-3.0, 2.0]), ("y", "u", [-2.0, 2.0])], players, "x^2 + y^2 <= 0.5"));
        let reason = desk.json("summary.json")["reason"].to_string();
        let place: f64 = reason.split("= (").nth(1).unwrap().split(',').next().unwrap().parse().unwrap();
        assert!(reason.contains("further barrier") && (place - held).abs() < 0.05, "{reason}");
    }
}
