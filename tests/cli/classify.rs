//! `barrier classify`.

use crate::exact::least;
use crate::harness::{Desk, Point, Row, parse_csv, scenario, seeded};
use proptest::prelude::*;

pub fn one(desk: &Desk, pursuer: Point, evader: Point) -> Row {
    let [pursuer, evader] = [pursuer, evader].map(|p| format!("{},{}", p.x, p.y));
    parse_csv(&desk.ok("classify", &["--pursuer", &pursuer, "--evader", &evader]).stdout).remove(0)
}

pub fn many(desk: &Desk, states: impl IntoIterator<Item = (Point, Point)>) -> Vec<Row> {
    let rows: String = states.into_iter().map(|(p, e)| format!("{:?},{:?},{:?},{:?}\n", p.x, p.y, e.x, e.y)).collect();
    desk.put("states.csv", format!("pursuer_x,pursuer_y,evader_x,evader_y\n{rows}"));
    parse_csv(&desk.ok("classify", &["--states", "states.csv"]).stdout)
}

/// Asserts that every point in `sections.csv` comes out as `barrier`.
pub fn sections_are_barrier(desk: &Desk) {
    let rows = parse_csv(&desk.ok("classify", &["--states", "output/game/sections.csv"]).stdout);
    assert!(rows.len() > 2 && rows.len() == desk.table("sections.csv").len());
    for row in rows {
        assert_eq!(row.text("winner"), "barrier", "{row:?}");
    }
}

#[test]
fn traced_section_points_come_out_as_barrier() {
    for l in [0.0, 1e-6, 1.0, 1e6] {
        for w in [0.01, 0.5, 0.999, 1.0] {
            sections_are_barrier(&Desk::solved(&scenario("lifeline", w, l, "")));
        }
        for w in [1.0, 1.001, 1.1, 10.0].into_iter().filter(|&w| l > 0.0 || w == 1.0) {
            sections_are_barrier(&Desk::solved(&scenario("deadline", w, l, "")));
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_lifeline_margin_is_the_greatest_lead(w in 0.05..0.98, x in -6.0..6.0f64, y1 in 0.0..3.0, y2 in 0.01..5.0) {
        let (pursuer, evader) = (Point::new(1.0, y1), Point::new(x, y2));
        let row = one(&Desk::new(&scenario("lifeline", w, 0.01, "")), pursuer, evader);
        let lag = |c: f64| (Point::new(c, 0.0) - evader).norm() - w * ((Point::new(c, 0.0) - pursuer).norm() - 0.01);
        prop_assert!((row.number("margin") + least(lag, -200.0, 200.0, 4000)).abs() < 1e-11);
        prop_assert_eq!(row.text("winner"), if row.number("margin") > 0.0 { "evader" } else { "pursuer" });
    }
}

#[test]
fn the_deadline_margin_is_the_height_above_the_barrier() {
    let desk = Desk::new(&scenario("deadline", 1.2, 1.0, ""));
    let row = one(&desk, Point::new(0.0, 1.628892423225 + 0.25), Point::new(-0.216150770037, 0.607482199753 + 0.25));
    assert!((row.number("margin") - 0.25).abs() < 1e-10);
}

#[test]
fn finished_games_are_judged_by_the_rules() {
    for (rule, w, evader, winner, has_margin) in [
        ("lifeline", 0.5, [5.0, 0.0], "evader", false),
        ("lifeline", 0.5, [0.1, -0.1], "pursuer", false),
        ("lifeline", 0.5, [0.8, 0.0], "barrier", true),
        ("lifeline", 2.0, [0.0, 1.0], "pursuer", false),
        ("lifeline", 2.0, [0.0, 9.0], "evader", false),
        ("lifeline", 0.0, [5.0, -1.0], "evader", false),
        ("deadline", 1.1, [5.0, -0.1], "pursuer", false),
        ("deadline", 1.1, [5.0, 0.0], "evader", true),
    ] {
        let row = one(&Desk::new(&scenario(rule, w, 1.0, "")), Point::new(0.0, 0.6), evader.into());
        assert_eq!((row.text("winner"), !row.text("margin").is_empty()), (winner, has_margin), "{rule} {w} {evader:?}");
    }
}

#[test]
fn columns_are_found_by_name_and_passed_through() {
    let desk = Desk::new(&scenario("lifeline", 0.5, 1.0, ""));
    desk.put("in.csv", "note,evader_y,evader_x,pursuer_y,pursuer_x\n\"a, b\",0.250,0,3,0\n");
    let printed = desk.ok("classify", &["--states", "in.csv"]).stdout;
    assert_eq!(printed, "note,evader_y,evader_x,pursuer_y,pursuer_x,winner,margin\n\"a, b\",0.250,0,3,0,evader,0.75\n");
}

#[test]
fn every_row_of_a_long_file_is_answered_in_order() {
    let desk = Desk::new(&scenario("lifeline", 0.5, 1.0, ""));
    let rows = many(&desk, (0..8192).map(|i| (Point::new(0.0, f64::from(3 + i)), Point::y())));
    assert!(rows.len() == 8192 && (0..).zip(rows).all(|(i, row)| row.number("margin") == 0.5 * f64::from(i)));
}

#[test]
fn a_bad_row_is_named_after_the_good_ones_are_written() {
    let desk = Desk::new(&scenario("deadline", 1.5, 1.0, ""));
    for (row, cause) in
        [("0,1,nan,1", "`evader_x`"), ("0,,2,1", "`pursuer_y`"), ("0,1,2", "3 cells"), ("0,-1,2,1", "y ≥ 0")]
    {
        desk.put("in.csv", format!("pursuer_x,pursuer_y,evader_x,evader_y\n0,1,2,1\n{row}\n"));
        let outcome = desk.command("classify", &["--states", "in.csv"]);
        assert_eq!((outcome.status, outcome.stdout.lines().count()), (2, 2));
        assert!(outcome.stderr.contains("row 3") && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
    desk.put("in.csv", "x,y\n");
    assert!(desk.command("classify", &["--states", "in.csv"]).stderr.contains("no column `pursuer_x`"));
}
