//! The shipped custom games in other coordinates, what the method cannot do, and bad input.

use crate::custom::{assert_verdict, run, xy};
use crate::harness::{Point, seeded, shipped};
use crate::input::refused;
use proptest::prelude::*;
use std::f64::consts::TAU;

/// A scenario's states x and y, replaced by q and p with (x, y) = R(angle)·((p − 3)/a, q/b), and its time slowed.
pub fn disguised(rates: [&str; 2], rest: &str, reach: f64, (angle, [a, b], pace): (f64, [f64; 2], f64)) -> String {
    let (sin, cos) = angle.sin_cos();
    let (x, y) =
        (format!("({cos:?}*(p/{a:?} - 3) - {sin:?}*q/{b:?})"), format!("({sin:?}*(p/{a:?} - 3) + {cos:?}*q/{b:?})"));
    let [f, g] = rates;
    let text = format!(
        "game = \"custom\"\n[states]\n\
         q = {{ rate = \"{pace:?}*{b:?}*({cos:?}*({g}) - {sin:?}*({f}))\", range = [{:?}, {:?}] }}\n\
         {rest}\n[states.p]\nrate = \"{pace:?}*{a:?}*({cos:?}*({f}) + {sin:?}*({g}))\"\nrange = [{:?}, {:?}]\n",
        -reach * b,
        reach * b,
        (3.0 - reach) * a,
        (3.0 + reach) * a,
    );
    text.replace("PACE", &format!("{pace:?}")).replace('X', &x).replace('Y', &y)
}

pub fn disguises() -> impl Strategy<Value = (f64, [f64; 2], f64)> {
    let scale = || (-4.0..4.0).prop_map(|power| 10f64.powf(power));
    (0.0..TAU, [scale(), scale()], scale())
}

pub fn unmasked(row: &crate::harness::Row, (angle, [a, b], _): (f64, [f64; 2], f64)) -> Point {
    nalgebra::Rotation2::new(angle) * Point::new(row.number("p") / a - 3.0, row.number("q") / b)
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn the_chauffeur_survives_new_names_units_and_axes(disguise in disguises()) {
        let rest = "[pursuer]\n\"ω\" = { interval = [-1, 1] }\n[evader]\ne = { disc = 0.5, components = [\"e1\", \"e2\"] }\n\
                    [target]\ninside = \"0.1 >= hypot(X, Y)\"";
        let desk = run(&disguised(["-ω*Y + e1", "ω*X - 1 + e2"], rest, 1.0, disguise), &[]);
        assert_verdict(&desk, "closed");
        let rows = desk.table("characteristics.csv");
        let tips: Vec<_> = rows.iter().filter(|row| row.text("event") == "ridge").collect();
        prop_assert_eq!(tips.len(), 2);
        for tip in tips {
            prop_assert!((unmasked(tip, disguise) - Point::new(0.0, 0.267213408852)).norm() < 1e-9);
            prop_assert!((tip.number("tau") * disguise.2 - 0.280574918686).abs() < 1e-9);
        }
    }
}

#[test]
fn a_path_that_the_horizon_cuts_short_leaves_the_barrier_incomplete() {
    let desk = run(&shipped("chauffeur-open"), &["solver.horizon=1".to_owned()]);
    assert_verdict(&desk, "incomplete");
    assert!(desk.json("summary.json")["reason"].to_string().contains("solver.horizon"));
    assert!(desk.table("sections.csv").is_empty());
}

#[test]
fn seeds_that_dive_and_corners_are_no_defects() {
    assert_verdict(&run(&shipped("chauffeur"), &["parameters.l=0.95".to_owned()]), "open");
    let desk = run(&shipped("chauffeur"), &["target.inside=max(abs(x), abs(y)) <= l/2".to_owned()]);
    assert_verdict(&desk, "closed");
    assert!(desk.table("characteristics.csv").iter().any(|row| (xy(row) - Point::new(0.05, 0.05)).norm() < 1e-9));
}

#[test]
fn faults_in_the_equations_are_pointed_at() {
    let line = |text: &str, part: &str| {
        format!("game.toml:{}:", 1 + text.lines().position(|line| line.contains(part)).unwrap())
    };
    for (old, new, mend) in [
        ("-u*y + dx", "-u*z + dx", "unknown name `z`"),
        ("-u*y + dx", "-u*y + + * dx", "unexpected `*`"),
        ("-u*y + dx", "-y + sin(u)", "disc"),
        ("-u*y + dx", "y + u*dx", "`u*dx` is not affine"),
        ("-u*y + dx", "sqrt(x)", "no usable value"),
        ("x^2 + y^2 <= l^2", "x^2 + y^2 - l", "not an inequality"),
        ("x^2 + y^2 <= l^2", "x <= u", "depends on a control"),
        ("interval = [-1, 1]", "interval = [1, -1]", "backwards"),
        ("interval = [-1, 1]", "disc = 1", "components"),
        ("\"dx\", \"dy\"", "\"dx\", \"w\"", "already in use"),
        ("\"dx\", \"dy\"", "\"dx\", \"tau\"", "column"),
        ("dx\", range = [-4, 4]", "dx\", range = [-4, 4], periodic = true", "repeat"),
        ("window = [-0.3, 0.3,", "window = [-9, 0.3,", "ranges"),
    ] {
        let text = shipped("chauffeur").replace(old, new);
        let place = if mend == "repeat" { line(&text, "u*x") } else { line(&text, new) };
        refused(&text, &[], &[&place, mend]);
    }
    refused(&shipped("chauffeur").replace("game = \"custom\"", ""), &[], &["game = \"custom\""]);
    refused(&shipped("chauffeur"), &["--set", "parameters.L=1"], &["did you mean `l`"]);
    refused(&shipped("rocket"), &["--set", "sections.v=9"], &["from 0.5 to 3"]);
}
