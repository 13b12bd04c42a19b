//! The grid as a method: its labels and its refusals.

use crate::custom::{scattered, winners};
use crate::harness::{Desk, scenario, shipped};
use crate::input::refused;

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
    // The grid says `barrier` within its own error: here a margin of 0.3, which is one and a half of its widest cells.
    let mut undecided = ours.iter().zip(&theirs).filter(|(_, row)| row.text("winner") == "barrier");
    assert!(undecided.all(|(exact, _)| exact.number("margin").abs() < 0.3));
    assert!(decided.len() > 690 && decided.iter().all(|(a, b)| a.text("winner") == b.text("winner")));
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
}

#[test]
fn a_sweep_on_the_grid_is_labelled_approximate() {
    let desk = Desk::new(&shipped("reach-avoid"));
    let arguments = ["--vary", "parameters.current=1.2,1.6", "--set", "solver.grid=61", "--formats", "svg"];
    assert!(desk.ok("sweep", &arguments).stdout.contains("Approximate"));
    assert!(["sweep.svg", "sweep-sections.svg"].iter().all(|name| desk.text(name).contains("Approximate")));
    let rows = desk.table("sweep.csv");
    assert!(rows.iter().all(|row| row.text("approximate") == "true"));
    assert!(rows[0].number("area_1") > rows[1].number("area_1"));
}

#[test]
fn what_is_unknown_is_so_in_the_table_the_figure_and_the_arrays() {
    let desk = Desk::new(&format!("{}\n[solver]\nmethod = 'grid'\ngrid = 81\nhorizon = 1", super::BOAT));
    assert!(desk.ok("classify", &["--state", "0,-4.6"]).stdout.contains("unknown"));
    assert!(desk.ok("run", &["--formats", "svg,npy"]).stdout.contains("target.within"));
    let summary = desk.json("summary.json");
    assert!(summary["verdict"] == "incomplete" && summary["settled"] == false);
    assert!(desk.text("sections.svg").contains("unknown") && !desk.text("sections.svg").contains("grid barrier"));
    assert!(desk.table("sections.csv").iter().all(|row| row.text("family") == "unconfirmed"));
    // The node (40, 3) is at (0, −4.625), and (40, 28) at (0, −1.5).
    let codes = super::array(&desk, "winner");
    assert_eq!([codes[40 * 81 + 3], codes[40 * 81 + 28]], [2.0, -1.0]);
    assert!(desk.ok("classify", &["--state", "0,-4.6", "--set", "target.within=1"]).stdout.contains("evader"));
}
