//! The shipped games of two states against their closed forms.

use crate::harness::{Desk, Point, Row, parse_csv, shipped};

pub const EXACT: [&str; 2] = ["--set", "solver.method=exact"];

/// By the exact method.
pub fn run(text: &str, settings: &[String]) -> Desk {
    let desk = Desk::new(text);
    let flags = settings.iter().flat_map(|setting| ["--set", setting]);
    desk.ok("run", &flags.chain(EXACT).chain(["--formats", "none"]).collect::<Vec<_>>());
    desk
}

fn with(name: &str, parameters: &[(&str, f64)]) -> Desk {
    run(
        &shipped(name),
        &parameters.iter().map(|(key, value)| format!("parameters.{key}={value:?}")).collect::<Vec<_>>(),
    )
}

pub fn assert_verdict(desk: &Desk, verdict: &str) {
    let summary = desk.json("summary.json");
    assert_eq!(summary["verdict"], verdict, "{}\n{}", summary["reason"], summary["scenario"]);
    assert!(summary["max_hamiltonian_residual"].as_f64().unwrap().is_finite());
}

pub fn paths(desk: &Desk) -> Vec<Vec<Row>> {
    desk.table("characteristics.csv").chunk_by(|a, b| a.text("path") == b.text("path")).map(<[Row]>::to_vec).collect()
}

pub fn xy(row: &Row) -> Point {
    Point::new(row.number("x"), row.number("y"))
}

pub fn winners(desk: &Desk, header: &str, states: &[Vec<f64>]) -> Vec<Row> {
    classified(desk, header, states, &[])
}

pub fn exact_winners(desk: &Desk, header: &str, states: &[Vec<f64>]) -> Vec<Row> {
    classified(desk, header, states, &EXACT)
}

pub fn classified(desk: &Desk, header: &str, states: &[Vec<f64>], flags: &[&str]) -> Vec<Row> {
    let line = |state: &Vec<f64>| state.iter().map(|x| format!("{x:?}")).collect::<Vec<_>>().join(",") + "\n";
    desk.put("states.csv", format!("{header}\n{}", states.iter().map(line).collect::<String>()));
    parse_csv(&desk.ok("classify", &[&["--states", "states.csv"], flags].concat()).stdout)
}

/// States spread over a box with no regard to its axes.
pub fn scattered(ranges: &[[f64; 2]], count: usize) -> Vec<Vec<f64>> {
    let state = |k: usize| {
        ranges
            .iter()
            .zip([2f64, 3.0, 5.0, 7.0, 11.0, 13.0])
            .map(|([a, b], n)| a + (b - a) * (k as f64 * n.sqrt()).fract())
            .collect()
    };
    (1..=count).map(state).collect()
}

#[test]
fn the_chauffeur_follows_its_involute_to_the_right_end() {
    for (w, l, end, event, verdict) in [
        (0.3f64, 0.3, 3.750977961621, "reversal", "open"),
        (0.5, 0.5, 4.188790204786, "reversal", "open"),
        (0.5, 0.1, 0.280574918686, "ridge", "closed"),
        (0.7, 0.1, 0.167106681662, "ridge", "closed"),
    ] {
        let desk = with("chauffeur", &[("w", w), ("l", l)]);
        assert_verdict(&desk, verdict);
        assert_eq!(paths(&desk).len(), 2);
        for path in paths(&desk) {
            let side = path[0].number("x").signum();
            for row in &path {
                let (angle, string) = (w.acos() + row.number("tau"), (1.0 - w * w).sqrt() - l + w * row.number("tau"));
                let (sin, cos) = angle.sin_cos();
                let exact = Point::new(side * (1.0 - w * cos - string * sin), w * sin - string * cos);
                assert!((xy(row) - exact).norm() < 1e-9, "{row:?}");
                assert!((row.point("lambda") - Point::new(side * sin, cos)).norm() < 1e-9, "{row:?}");
            }
            let last = path.last().unwrap();
            assert!((last.number("tau") - end).abs() < 1e-9 && last.text("event") == event, "{last:?}");
            assert_eq!(path[1].number("u"), side);
        }
    }
}

#[test]
fn the_chauffeurs_barrier_opens_at_the_critical_radius() {
    let critical = 0.75f64.sqrt() + 0.5 * 0.5f64.asin() - 1.0;
    let radii = [-0.05, -1e-3, -1e-6, 1e-6, 1e-3, 0.2].map(|by| format!("{}", critical + by));
    let desk = Desk::new(&shipped("chauffeur"));
    desk.ok(
        "sweep",
        &[&["--vary", &format!("parameters.l={}", radii.join(",")), "--formats", "svg"], &EXACT[..]].concat(),
    );
    let verdicts: Vec<String> = desk.table("sweep.csv").iter().map(|row| row.text("verdict").to_owned()).collect();
    assert_eq!(verdicts, ["closed", "closed", "closed", "open", "open", "open"]);
}

#[test]
fn interception_has_two_caps_of_tangents() {
    for (w, l) in [(2f64, 1.0), (1.25, 1.0), (3.0, 0.5)] {
        let (desk, k) = (with("interception", &[("w", w), ("l", l)]), (1.0 - 1.0 / (w * w)).sqrt());
        assert_verdict(&desk, "closed");
        assert_eq!(paths(&desk).len(), 4);
        for path in paths(&desk) {
            let exact = |tau: f64| Point::new(l / w - (w - 1.0 / w) * tau, k * (l + tau));
            assert!(path.iter().all(|row| (xy(row).abs() - exact(row.number("tau"))).norm() < 1e-9));
            let last = path.last().unwrap();
            assert!((last.number("tau") - l / (w * w - 1.0)).abs() < 1e-9 && last.text("event") == "ridge");
        }
        let (half, area) = ((1.0 / w).asin(), desk.json("summary.json")["sections"][0]["area"].as_f64().unwrap());
        assert!((area / (2.0 * l * l * (half.tan() - half)) - 1.0).abs() < 1e-4, "{area}");
    }
    assert_verdict(&with("interception", &[("w", 0.8)]), "open");
}
