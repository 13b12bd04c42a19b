//! Custom games against their closed forms.

use crate::harness::{Desk, Point, Row, parse_csv, shipped};
use nalgebra::Complex;
use std::f64::consts::{PI, TAU};

pub fn run(text: &str, settings: &[String]) -> Desk {
    let desk = Desk::new(text);
    let flags = settings.iter().flat_map(|setting| ["--set", setting]);
    desk.ok("run", &flags.chain(["--formats", "none"]).collect::<Vec<_>>());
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

fn paths(desk: &Desk) -> Vec<Vec<Row>> {
    desk.table("characteristics.csv").chunk_by(|a, b| a.text("path") == b.text("path")).map(<[Row]>::to_vec).collect()
}

pub fn xy(row: &Row) -> Point {
    Point::new(row.number("x"), row.number("y"))
}

pub fn winners(desk: &Desk, header: &str, states: &[Vec<f64>]) -> Vec<Row> {
    let line = |state: &Vec<f64>| state.iter().map(|x| format!("{x:?}")).collect::<Vec<_>>().join(",") + "\n";
    desk.put("states.csv", format!("{header}\n{}", states.iter().map(line).collect::<String>()));
    parse_csv(&desk.ok("classify", &["--states", "states.csv"]).stdout)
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
    desk.ok("sweep", &["--vary", &format!("parameters.l={}", radii.join(",")), "--formats", "svg"]);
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

#[test]
fn the_rocket_is_exact_where_it_is_natural_and_incomplete_below() {
    for l in [0.32f64, 1.0] {
        let ranges = ["states.x.range=[-5,5]", "states.y.range=[-2,9]", "states.v.range=[0.5,4]"].map(String::from);
        let desk = run(&shipped("rocket"), &[&ranges[..], &[format!("parameters.l={l}")]].concat());
        assert_verdict(&desk, "incomplete");
        let reason = desk.json("summary.json")["reason"].to_string();
        assert!(reason.contains("into the target") && reason.contains(&format!("{:.3}", (1.0 + l).sqrt())), "{reason}");
        let mut ended = 0;
        for path in paths(&desk).iter().filter(|path| path[0].text("event") == "seed") {
            let q = (path[0].number("v").powi(2) - 1.0).sqrt();
            for row in path {
                let tau = row.number("tau");
                let (m, radius) = (1.0 - tau, l - tau + 0.5 * tau * tau);
                let v = q.hypot(m);
                let error = (row.number("x").abs() - radius * q / v).hypot(row.number("y") - radius * m / v - v * tau);
                assert!(error.hypot(row.number("v") - v) < 1e-9, "{row:?}");
            }
            let last = path.last().unwrap();
            let end = match last.text("event") {
                "ridge" => 1.0 - (1.0 - 2.0 * l).sqrt(),
                "fold" => 1.0 + (1.0 - 2.0 * l + 2.0 * q * q).sqrt(),
                _ => continue,
            };
            assert!((last.number("tau") - end).abs() < 1e-8, "{last:?}");
            ended += 1;
        }
        assert!(ended >= 6, "{ended}");
        let drawn = [desk.table("characteristics.csv"), desk.table("sections.csv")].concat();
        assert!(drawn.iter().all(|row| xy(row).norm() > l - 1e-9));
        let judged = winners(&desk, "x,y,v", &[vec![0.0, 1.2, 1.0], vec![0.0, 0.1, 1.0], vec![9.0, 0.0, 1.0]]);
        assert_eq!(judged.iter().map(|row| row.text("winner")).collect::<Vec<_>>(), ["unknown", "pursuer", "unknown"]);
    }
}

/// A point of one branch of the two cars' barrier, in turn radii, for the capture radius `beta`.
fn branch(beta: f64, psi: f64, tau: f64) -> Complex<f64> {
    let (i, turn) = (Complex::i(), |angle: f64| Complex::new(angle.cos(), angle.sin()));
    match tau {
        _ if tau <= 0.5 * psi => -turn(0.5 * psi) * (beta + 2.0 * i * ((0.5 * psi - tau).cos() - (0.5 * psi).cos())),
        _ if tau <= psi => i * (1.0 + turn(psi)) - (beta + 2.0 * tau - psi + 2.0 * i) * turn(tau),
        _ => i * (1.0 - turn(psi)) - (beta + psi) * turn(tau),
    }
}

pub fn distance_from_two_cars(beta: f64, psi: f64, p: Point) -> f64 {
    let on = |psi: f64, z: Complex<f64>| {
        let gap = |tau: f64| (branch(beta, psi, tau) - z).norm_sqr().sqrt();
        let closer = |best: f64, round: i32| {
            let near = (-40..=40).map(|k| (best + 0.05 * f64::from(k) * 0.1f64.powi(round)).max(0.0));
            near.min_by(|a, b| gap(*a).total_cmp(&gap(*b))).unwrap()
        };
        gap((0..13).fold(1.6, closer))
    };
    5.0 * on(psi, Complex::new(p.x, p.y) / 5.0).min(on(TAU - psi, Complex::new(p.x, -p.y) / 5.0))
}

#[test]
fn two_cars_has_closed_slices_of_all_four_families() {
    let crossovers = [
        (10.0, 5.344989878584, -3.724947641598),
        (30.0, 6.699890104859, -5.685813750679),
        (90.0, 12.505916338282, -5.434848526417),
        (120.0, 15.518696073531, -3.186344031198),
        (180.0, 17.820425697566, 0.0),
        (270.0, 12.505916338282, 5.434848526417),
    ];
    let headings = crossovers.map(|(degrees, ..)| format!("\"{degrees}*pi/180\""));
    let desk = run(&shipped("two-cars"), &[format!("sections.psi=[{}]", headings.join(","))]);
    assert_verdict(&desk, "closed");
    let rows = desk.table("sections.csv");
    for row in &rows {
        assert!(distance_from_two_cars(1.0, row.number("psi"), xy(row)) < 1e-8, "{row:?}");
    }
    for (section, (degrees, x, y)) in (1..).zip(crossovers) {
        let ends = |end: &'static str| {
            rows.iter().filter(move |row| row.number("section") == f64::from(section) && row.text("end") == end)
        };
        assert_eq!([ends("ridge").count(), ends("capture").count(), ends("open").count()], [2, 2, 0], "{degrees}");
        assert!(ends("ridge").all(|row| (xy(row) - Point::new(x, y)).norm() < 1e-8), "{degrees}");
    }
    // At 120° one branch has three pieces, and the other a second piece only 0.03 long.
    assert_eq!(desk.curves().iter().filter(|curve| curve[0].text("section") == "4").count(), 5);
    let arcs: Vec<_> = paths(&desk).into_iter().filter(|path| path[0].text("family").starts_with("singular")).collect();
    assert_eq!(arcs.len(), 2);
    for arc in arcs {
        let last = arc.last().unwrap();
        assert!((last.number("tau") - 2.504868780328).abs() < 1e-8 && last.number("b").abs() < 1e-9);
        assert!((xy(last).abs() - Point::new(17.063234946310, 1.399112622077)).norm() < 1e-8);
    }
}

#[test]
fn two_cars_is_exact_for_other_radii_and_in_other_planes() {
    for (l, sections) in
        [(2.0, "psi=[0.02,2.3,6]"), (3.3557, "psi=[0,2.3432]"), (5.0, "x=[-3,4,12,17.5]"), (6.0, "y=[0,-4,7]")]
    {
        let text = shipped("two-cars").replace("psi = [\"pi/2\", \"2*pi/3\", \"pi\"]", sections);
        let desk = run(&text, &[format!("parameters.l={l}")]);
        assert_verdict(&desk, "closed");
        let rows = desk.table("sections.csv");
        assert!(rows.len() > 50);
        for row in rows.iter().step_by(3) {
            assert!(distance_from_two_cars(l / 5.0, row.number("psi"), xy(row)) < 1e-7, "{row:?}");
        }
    }
}

#[test]
fn classify_agrees_with_the_two_cars_closed_form() {
    let desk = Desk::new(&shipped("two-cars"));
    let step = |tau: f64, by: f64| {
        let (z, along) = (branch(1.0, 2.0, tau), branch(1.0, 2.0, tau + 1e-7) - branch(1.0, 2.0, tau - 1e-7));
        let p = 5.0 * z - by * Complex::<f64>::i() * along / along.norm_sqr().sqrt();
        vec![p.re, p.im, 2.0 - TAU]
    };
    for (by, winner) in [(1e-6, "evader"), (0.0, "barrier"), (-1e-6, "pursuer"), (0.3, "evader")] {
        for row in winners(&desk, "x,y,psi", &[0.5, 0.9, 1.3, 1.9, 2.2].map(|tau| step(tau, by))) {
            assert_eq!(row.text("winner"), winner, "{row:?}");
        }
    }
    // Head on, the zone is the same on both sides of the axis, and the evader is safe astern.
    let exact = |x: f64, y: f64| {
        let edge = (0..2546).map(|k| 5.0 * branch(1.0, PI, 1e-3 * f64::from(k))).find(|z| z.re >= x);
        x.hypot(y) < 5.0 || (x > 0.0 && edge.is_some_and(|z| y.abs() < z.im.abs()))
    };
    for row in winners(&desk, "x,y,psi", &scattered(&[[-6.0, 20.0], [-10.0, 10.0], [PI, PI]], 600)) {
        assert_eq!(row.text("winner") == "pursuer", exact(row.number("x"), row.number("y")), "{row:?}");
    }
}

#[test]
fn the_forecast_winner_wins_against_every_strategy() {
    for (name, states) in [
        ("chauffeur", &["0.01,0.24", "0.01,0.27"][..]),
        ("interception", &["0.05,1.55", "0.1,1.65"]),
        ("two-cars", &["17,0.1,3.1", "18.2,0,3.1", "9,-5,1.6", "-2,7,4"]),
    ] {
        let desk = Desk::new(&shipped(name));
        for state in states {
            let forecast = parse_csv(&desk.ok("classify", &["--state", state]).stdout)[0].text("winner").to_owned();
            let loser = if forecast == "pursuer" { "--evader-strategy" } else { "--pursuer-strategy" };
            for strategy in ["optimal", "pure", "random"] {
                desk.ok("play", &["--state", state, loser, strategy, "--formats", "none", "--horizon", "6"]);
                assert_eq!(desk.json("play.json")["winner"], forecast, "{name} {state} {strategy}");
            }
        }
    }
}
