//! `barrier verify`, and the grid as a method.

use crate::custom::{scattered, winners};
use crate::custom_zones::game;
use crate::harness::{Desk, scenario, shipped};
use crate::input::refused;

fn verified(name: &str, arguments: &[&str]) -> serde_json::Value {
    let desk = Desk::new(&shipped(name));
    desk.ok("verify", &[arguments, &["--formats", "none"]].concat());
    let report = desk.json("verify.json");
    assert!(report["agrees"] == true && report["max_distance_cells"].as_f64().unwrap() <= 1.5, "{report}");
    report
}

#[test]
fn the_shipped_games_agree_at_the_default_grid() {
    for name in ["lifeline", "deadline", "lion-and-man", "round-obstacle", "chauffeur", "interception", "two-cars"] {
        assert_eq!(verified(name, &[])["settled"], true, "{name}");
    }
}

#[test]
fn the_slower_shipped_games_agree_on_a_coarse_grid() {
    for name in ["guard-disc", "escape-disc", "lifeline-static", "deadline-static"] {
        verified(name, &["--grid", "31"]);
    }
    assert!(verified("chauffeur-open", &["--grid", "161"])["grid_to_traced"].is_null());
}

#[test]
fn the_distance_shrinks_on_refinement() {
    for (name, grids) in [("deadline", ["31", "55"]), ("two-cars", ["25", "49"]), ("interception", ["51", "151"])] {
        let [coarse, fine] = grids.map(|grid| verified(name, &["--grid", grid])["max_distance"].as_f64().unwrap());
        assert!(fine < 0.8 * coarse, "{name}: {coarse} {fine}");
    }
}

#[test]
fn a_thin_zone_or_a_short_horizon_is_no_agreement() {
    for (name, arguments, outcome) in [
        ("chauffeur", ["--grid", "61"], "unresolved"),
        ("deadline", ["--set", "speed_ratio=4"], "unresolved"),
        ("interception", ["--horizon", "0.3"], "disagrees"),
    ] {
        let desk = Desk::new(&shipped(name));
        assert_eq!(desk.command("verify", &[&arguments[..], &["--formats", "svg"]].concat()).status, 1, "{name}");
        let report = desk.json("verify.json");
        assert!(report["agrees"] == false && report["outcome"] == outcome, "{}", report["reason"]);
        assert!(desk.text("verify.svg").contains(outcome));
    }
}

#[test]
fn the_grid_as_a_method_is_labelled_and_classifies_like_the_exact_one() {
    let text = scenario("lifeline", 0.5, 1.0, "[sections]\npursuer = [1.5]\nwindow = [-4, 4, 0, 4]");
    let (exact, grid) = (Desk::solved(&text), Desk::new(&format!("{text}[solver]\nmethod = \"grid\"\ngrid = 41")));
    assert!(
        grid.ok("run", &["--formats", "svg,npy"]).stdout.contains("Approximate: a grid of 41x41x41, with cells of")
    );
    assert!(grid.text("sections.svg").contains("Approximate") && grid.json("summary.json")["approximate"] == true);
    let [a, b] = [&exact, &grid].map(|desk| desk.json("summary.json")["sections"][0]["area"].as_f64().unwrap());
    assert!((a / b - 1.0).abs() < 0.01, "{a} {b}");
    let bytes = grid.bytes("value.npy");
    assert!(bytes.starts_with(b"\x93NUMPY") && bytes.len() == 128 + 4 * 41usize.pow(3));

    let states: Vec<_> =
        scattered(&[[0.0, 4.0], [-4.0, 4.0], [0.0, 4.0]], 800).iter().map(|s| [&[0.0], &s[..]].concat()).collect();
    let [ours, theirs] = [&exact, &grid].map(|desk| winners(desk, "pursuer_x,pursuer_y,evader_x,evader_y", &states));
    let decided: Vec<_> = ours.iter().zip(&theirs).filter(|(_, row)| row.text("winner") != "barrier").collect();
    assert!(decided.len() > 720 && decided.iter().all(|(a, b)| a.text("winner") == b.text("winner")));
    assert!(grid.ok("classify", &["--pursuer", "0,1", "--evader", "40,1"]).stdout.contains("unknown"));
}

#[test]
fn a_grid_that_cannot_serve_is_refused_at_once() {
    let on_grid = |name: &str, setting: &str, words: &[&str]| {
        refused(&shipped(name), &["--set", "solver.method=grid", "--set", setting], words)
    };
    on_grid("two-cars", "solver.grid=4000", &["2 GB", "a grid of 4", "fits"]);
    on_grid("two-cars", "solver.grid=40x40", &["3 coordinates"]);
    on_grid("two-cars", "solver.grid=3", &["too small"]);
    on_grid("two-cars", "solver.horizon=1e9", &["shorter horizon"]);
    on_grid("rocket", "states.v.range=[0,3]", &["no finite value"]);
    on_grid("lifeline", "capture_radius=0", &["too thin"]);
    on_grid("l-room", "solver.grid=20", &["circle"]);
}

#[test]
fn the_grid_does_not_take_its_own_edge_or_a_slow_front_for_a_barrier() {
    const TURN: [f64; 2] = [-std::f64::consts::PI, std::f64::consts::PI];
    let steers = "pursuer.u.interval = [-1, 1]";
    // In the first three the pursuer wins in the end, and in the last the target is gone before it can be reached.
    for (text, grid, state, wrong) in [
        (shipped("chauffeur-open"), "81", "0,-2.5", "evader"),
        (game(&[("x", "v", [-3.0, 3.0]), ("v", "u", [-3.0, 3.0])], steers, "x^2 + v^2 <= 0.25"), "81", "2,2", "evader"),
        (
            game(&[("x", "0.002", [-3.0, 3.0]), ("y", "u - y", [-3.0, 3.0])], steers, "x^2 + y^2 <= 0.25"),
            "81",
            "-2,0",
            "evader",
        ),
        (
            game(
                &[("x", "cos(a)", [-4.0, 1.0]), ("T", "-1", [-1.0, 4.0]), ("a", "u", TURN)],
                steers,
                "x^2/4 + (T + 1)^2 <= 1",
            ),
            "31",
            "-3.8,-0.5,0",
            "pursuer",
        ),
    ] {
        let (desk, solver) = (Desk::new(&text), format!("solver = {{ method = 'grid', grid = {grid} }}"));
        assert!(!desk.ok("classify", &["--set", &solver, "--state", state]).stdout.contains(wrong), "{text}");
        desk.ok("run", &["--set", &solver, "--formats", "none"]);
        assert_eq!(desk.json("summary.json")["verdict"], "incomplete", "{text}");
    }
    let desk = Desk::new(&shipped("two-cars"));
    desk.ok("run", &["--set", "solver = { method = 'grid', grid = 31, horizon = 0.06 }", "--formats", "none"]);
    assert_eq!(desk.json("summary.json")["settled"], false);
    let wall = game(&[("x", "v", [-4.0, 2.0]), ("v", "a", [-3.0, 3.0])], "evader.a.interval = [-1, 1]", "x >= 1");
    assert!(Desk::new(&wall).ok("verify", &["--grid", "81", "--formats", "none"]).stdout.contains("reaches the edge"));
}

#[test]
fn play_refuses_a_grid_before_it_is_solved() {
    // Solving this grid would fail with another message.
    let solver = "solver = { method = 'grid', grid = 4000 }";
    let outcome = Desk::new(&shipped("two-cars")).command("play", &["--set", solver, "--state", "12,0,pi"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("solver.method=exact"), "{}", outcome.stderr);
}
