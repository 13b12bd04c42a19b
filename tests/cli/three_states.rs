//! Games of three states against their closed forms.

use crate::custom::{assert_verdict, exact_winners, paths, run, scattered, winners, xy};
use crate::custom_general::{disguised, disguises, unmasked};
use crate::custom_zones::{agrees, game, has_zones};
use crate::exact::least;
use crate::harness::{Desk, Point, seeded, shipped};
use nalgebra::Complex;
use proptest::prelude::*;
use std::f64::consts::{PI, TAU};

#[test]
fn the_rockets_natural_paths_are_exact_whether_or_not_they_close() {
    for (l, verdict) in [(0.32f64, "closed"), (1.0, "incomplete")] {
        let ranges = ["states.x.range=[-5,5]", "states.y.range=[-2,9]", "states.v.range=[0.5,4]"].map(String::from);
        let desk = run(&shipped("rocket").replace("l = 0.32", &format!("l = {l}")), &ranges);
        assert_verdict(&desk, verdict);
        let mut ended = 0;
        for path in paths(&desk)
            .iter()
            .filter(|path| path[0].text("event") == "seed" && path[0].text("family").starts_with("natural"))
        {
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
        if verdict == "incomplete" {
            let states = [vec![0.0, 1.2, 1.0], vec![0.0, 0.1, 1.0], vec![9.0, 0.0, 1.0]];
            let judged = exact_winners(&desk, "x,y,v", &states);
            assert_eq!(
                judged.iter().map(|row| row.text("winner")).collect::<Vec<_>>(),
                ["unknown", "pursuer", "unknown"]
            );
        }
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

fn distance_from_two_cars(beta: f64, psi: f64, p: Point) -> f64 {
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
fn the_two_cars_margin_is_the_distance_from_the_closed_form() {
    let row = &exact_winners(&Desk::new(&shipped("two-cars")), "x,y,psi", &[vec![10.0, 3.0, 2.5]])[0];
    let distance = |psi: f64, tau: f64| {
        let z = 5.0 * branch(1.0, TAU - psi, tau);
        ((z.re - 10.0) / 26.0).hypot((-z.im - 3.0) / 20.0).hypot((psi - 2.5) / TAU)
    };
    let exact = least(|psi| least(|tau| distance(psi, tau), 0.5, 2.5, 50), 2.3, 3.0, 50);
    assert!((row.number("margin") - exact).abs() < 1e-9, "{exact} {row:?}");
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
    // Beside the path at which a natural sheet stops spreading, and the tributaries take over.
    let beside = |at: &Vec<f64>| {
        let p = 5.0 * (1.0 - 1e-7) * branch(1.0, at[0], 0.5 * at[0] + at[1]);
        vec![p.re, p.im, at[0]]
    };
    let states: Vec<_> = scattered(&[[1.6, 2.8], [-0.02, 0.01]], 400).iter().map(beside).collect();
    for row in exact_winners(&desk, "x,y,psi", &states) {
        assert!(row.text("winner") == "pursuer" && row.number("margin") > -1e-7, "{row:?}");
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

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn two_cars_survives_new_names_units_and_axes(disguise in disguises()) {
        let rest = "heading = { rate = \"PACE*(b - a)*180/pi\", range = [-180, 180], periodic = true }\n\
                    [pursuer]\nb = { interval = [-1, 1] }\n[evader]\na = { interval = [-1, 1] }\n\
                    [target]\ninside = \"X^2 + Y^2 <= 25\"\n[sections]\nheading = [-90, 180]";
        let rates = ["-5 + 5*cos(heading*pi/180) + a*Y", "5*sin(heading*pi/180) - a*X"];
        let desk = run(&disguised(rates, rest, 19.0, disguise), &[]);
        assert_verdict(&desk, "closed");
        let rows = desk.table("sections.csv");
        for row in rows.iter().step_by(5) {
            let psi = row.number("heading").to_radians().rem_euclid(TAU);
            prop_assert!(distance_from_two_cars(1.0, psi, unmasked(row, disguise)) < 1e-7);
        }
        let tip = rows.iter().map(|row| unmasked(row, disguise).x).fold(0.0, f64::max);
        prop_assert!((tip - 17.820425697566).abs() < 1e-7);
    }
}

#[test]
fn a_car_turns_away_from_a_wall_on_either_side() {
    let text = "game = \"custom\"\n[states]\nx = { rate = \"cos(θ)\", range = [-2, 2] }\ny = { rate = \"sin(θ)\", range = [-1, 2] }\n\
                \"θ\" = { rate = \"a\", range = [\"-pi\", \"pi\"], periodic = true }\n[evader]\na = { interval = [-1, 1] }\n\
                [target]\ninside = \"y <= 0\"\n[sections]\nx = 0.5";
    agrees(text, "x,y,θ", &[[-2.0, 2.0], [-1.0, 2.0], [-PI, PI]], |s| {
        s[1] - if s[2] < 1e-9 { 1.0 - s[2].cos().abs() } else { 0.0 }
    });
}

/// For a unit ball and a state that falls at speed 1: the margin from a cone of a given slope round it, or from the ball.
fn cone(radius: f64, z: f64, slope: f64) -> f64 {
    if z - slope * radius > -1e-12 { (radius + slope * z) / slope.hypot(1.0) - 1.0 } else { radius.hypot(z) - 1.0 }
}

#[test]
fn all_that_is_beyond_the_apex_of_a_cone_is_the_evaders() {
    let states = [("x", "a", [-2.0, 2.0]), ("y", "b", [-2.0, 2.0]), ("z", "-1", [-2.0, 4.0])];
    let evader = "evader.d = { disc = 0.5, components = ['a', 'b'] }";
    has_zones(&states, evader, "x^2 + y^2 + z^2 <= 1", |s| cone(s[0].hypot(s[1]), s[2], 0.5));
}

#[test]
fn two_intervals_of_the_pursuer_give_flat_faces() {
    let states = [("x", "a", [-3.0, 3.0]), ("y", "b", [-3.0, 3.0]), ("z", "-1", [-2.0, 3.0])];
    let pursuer = "pursuer.a.interval = [-0.5, 0.5]\npursuer.b.interval = [-0.5, 0.5]";
    // The least distance from the centre that the pursuer can reach, over the time t, is convex in t.
    let gap =
        |s: &[f64], t: f64| (s[0].abs() - 0.5 * t).max(0.0).hypot((s[1].abs() - 0.5 * t).max(0.0)).hypot(s[2] - t);
    has_zones(&states, pursuer, "x^2 + y^2 + z^2 <= 1", |s| least(|t| gap(s, t.max(0.0)), -1.0, 9.0, 50) - 1.0);
}

#[test]
fn a_singular_arc_may_begin_in_the_middle_of_a_sheet() {
    let states = [("x", "-y^2 - z", [-4.0, 1.0]), ("y", "u", [-1.0, 1.5]), ("z", "1", [-3.0, 2.0])];
    let desk = Desk::solved(&game(&states, "pursuer.u.interval = [-1, 1]", "x + 0.5*y >= 0"));
    // Until near the end, the pursuer rests at y = 0, where x gains most.
    let rows = desk.table("characteristics.csv");
    let arc: Vec<_> = rows.iter().filter(|row| row.text("family").starts_with("singular")).collect();
    assert!(arc.len() > 2 && arc.iter().all(|row| row.number("y").abs() < 1e-8 && row.number("u").abs() < 1e-8));
    // Above this range the incomplete result has a piece inside the pursuer's zone, which `verify` rightly rejects.
    desk.ok("verify", &["--grid", "37", "--set", "states.y.range=[-1, 1.25]", "--formats", "none"]);
}

#[test]
fn degenerate_and_tangled_games_still_get_a_verdict() {
    const RANGE: [f64; 2] = [-3.0, 3.0];

    for text in [
        game(
            &[("x", "y^2", RANGE), ("y", "-1 + u + d1 + 2*d2", RANGE), ("z", "1", RANGE)],
            "pursuer.u.interval = [-1, 1]\nevader.d = { disc = 0.5, components = ['d1', 'd2'] }",
            "x^2 + y^2 + z^2 >= 4",
        ),
        game(
            &[("x", "2*u2 + 2*d1*y - 0.3*d2", RANGE), ("y", "-0.3*z^2 + z", RANGE), ("z", "-0.5 + 0.2*u1", RANGE)],
            "pursuer.u = { disc = 1, components = ['u1', 'u2'] }\nevader.d = { disc = 0.5, components = ['d1', 'd2'] }",
            "x^2 + y^2 + z^2 <= 1",
        ),
    ] {
        assert_verdict(&run(&text, &[]), "incomplete");
    }
}
