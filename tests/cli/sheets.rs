//! Three states: sheets from faces, edges, vertices and contact arcs, against closed forms and separately found points.

use crate::custom::{EXACT, assert_verdict, exact_winners, run, scattered};
use crate::custom_zones::game;
use crate::exact::least;
use crate::harness::{Desk, Row, shipped};
use nalgebra::Vector3;
use std::collections::HashSet;
use std::f64::consts::PI;

/// The verdict, and a bound on H along the paths, where speeds are of order 1 to 10.
fn closed(text: &str, settings: &[&str]) -> Desk {
    let desk = Desk::new(text);
    let flags = settings.iter().flat_map(|&setting| ["--set", setting]);
    desk.ok("run", &flags.chain(EXACT).chain(["--formats", "ply"]).collect::<Vec<_>>());
    assert_verdict(&desk, "closed");
    let residual = desk.json("summary.json")["max_hamiltonian_residual"].as_f64().unwrap();
    assert!(residual < 1e-8, "{residual}\n{text}");
    desk
}

fn state(row: &Row, header: &str) -> Vec<f64> {
    header.split(',').map(|name| row.number(name)).collect()
}

/// To 1e-9 of the ranges.
fn passes_through(text: &str, header: &str, points: &[[f64; 3]]) -> Desk {
    let desk = closed(text, &[]);
    for row in exact_winners(&desk, header, &points.iter().map(|point| point.to_vec()).collect::<Vec<_>>()) {
        assert_eq!(row.text("winner"), "barrier", "{row:?}");
    }
    desk
}

/// Against a margin that is positive where the evader wins.
fn has_winners(desk: &Desk, header: &str, ranges: &[[f64; 2]], margin: impl Fn(&[f64]) -> f64) {
    for row in exact_winners(desk, header, &scattered(ranges, 150)) {
        let winner = if margin(&state(&row, header)) > 0.0 { "evader" } else { "pursuer" };
        assert_eq!(row.text("winner"), winner, "{row:?}");
    }
}

/// No edge of the mesh is run twice the same way, and each has a partner unless both its ends are on the `rim`.
/// Returns the volume that the mesh encloses with the origin, which is positive if it faces away from that.
fn watertight(desk: &Desk, rim: impl Fn(Vector3<f64>) -> bool) -> f64 {
    let ply = desk.text("surface.ply");
    let rows = ply.split("end_header\n").nth(1).unwrap().lines();
    let rows: Vec<Vec<f64>> = rows.map(|row| row.split(' ').map(|cell| cell.parse().unwrap()).collect()).collect();
    let (vertices, faces) = rows.split_at(rows.partition_point(|row| row.len() == 3));
    let (vertex, mut edges, mut volume) = (|at: usize| Vector3::from_row_slice(&vertices[at]), HashSet::new(), 0.0);
    for [a, b, c] in faces.iter().map(|face| [1, 2, 3].map(|corner| face[corner] as usize)) {
        assert!([(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)), "{}", vertex(a));
        volume += vertex(a).cross(&vertex(b)).dot(&vertex(c)) / 6.0;
    }
    assert!(faces.len() > 500);
    for &(a, b) in &edges {
        assert!(edges.contains(&(b, a)) || (rim(vertex(a)) && rim(vertex(b))), "{} {}", vertex(a), vertex(b));
    }
    volume
}

#[test]
fn the_rocket_is_closed_by_its_envelope_until_the_ridge_leaks() {
    let points = [
        [0.1575571085, 0.2785242495, 1.1489125293],
        [0.0915232020, 0.3066325219, 1.0],
        [0.0439875410, 0.3180766783, 0.9],
        [0.0, 0.3240588884, 0.81],
        [0.0, 0.32, 0.7991321695],
    ];
    let desk = passes_through(&shipped("rocket"), "x,y,v", &points);
    watertight(&desk, |p| p.xy().norm() < 0.32 + 1e-6 || p.z > 3.0 - 1e-9);
    // The ridge first leaks, at its tip, for l = 0.4527047242.
    for (l, verdict) in [(0.4526, "closed"), (0.453, "incomplete")] {
        assert_verdict(&run(&shipped("rocket"), &[format!("parameters.l={l}")]), verdict);
    }
}

#[test]
fn a_slower_car_has_a_ridge_that_starts_on_the_target() {
    let text = shipped("two-cars").replace("v*cos", "4*cos").replace("v*sin", "4*sin");
    let points = [
        [5.7001515038, -1.7615740186, 0.0782864399],
        [5.2799963668, 0.4709012664, 0.3],
        [4.2027672863, 2.7170221329, 0.6],
        [5.9160797831, 0.0, 0.0],
        [15.2984943549, 0.0, PI],
    ];
    // At equal headings the barrier lies on the target, to the 1e-4 of the ranges within which edges are joined.
    let rim = |p: Vector3<f64>| p.xy().norm() < 5.0 + 2e-3 || (p.z - PI).abs() > PI - 1e-9;
    watertight(&passes_through(&text, "x,y,psi", &points), rim);
    watertight(&closed(&shipped("two-cars"), &[]), rim);
}

#[test]
fn two_cars_has_no_zone_at_equal_headings() {
    let text = shipped("two-cars").replace("[0, \"2*pi\"]", "[\"-pi\", \"pi\"]");
    let desk = closed(&text, &["sections.psi=0"]);
    assert!(desk.json("summary.json")["sections"][0]["area"].as_f64().unwrap().abs() < 1e-6);
}

#[test]
fn the_evader_slides_along_a_wall_with_a_disc_or_an_interval() {
    let states = [("x", "y - 1 + a", [-0.25, 1.2]), ("y", "z + b", [-1.8, 2.2]), ("z", "1", [-2.0, 2.0])];
    let wall = game(&states, "evader.d = { disc = 1, components = ['a', 'b'] }", "x <= 0");
    passes_through(&wall, "x,y,z", &[[0.0, 0.0119570190, -0.25], [0.0, 0.1791164298, -0.9559282467]]);

    let states = [("y", "v - s", [-0.5, 3.2]), ("v", "d", [-0.6, 1.3]), ("s", "u - s", [0.2, 3.0])];
    let limit = game(&states, "pursuer.u.interval = [0, 0.5]\nevader.d.interval = [-1, 1]", "y <= 0 or v >= 1");
    let on_envelope = |v: f64, s: f64| [s - 1.0 - 0.5 * (2.0 * s - 1.0).ln() + 0.5 * (1.0 - v).powi(2), v, s];
    passes_through(&limit, "y,v,s", &[on_envelope(0.5, 2.0), on_envelope(0.9, 1.3), on_envelope(-0.2, 2.8)]);
}

#[test]
fn a_follower_must_allow_for_a_leader_that_stops() {
    let ranges = [[-5.0, 120.0], [0.0, 30.0], [-2.0, 30.0]];
    let states = [("gap", "lead - own", ranges[0]), ("own", "u", ranges[1]), ("lead", "d", ranges[2])];
    let rest = "pursuer.d.interval = [-6, 2]\nevader.u.interval = [-4, 2]\navoid.inside = 'lead <= 0'";
    has_winners(&closed(&game(&states, rest, "gap <= 2"), &[]), "gap,own,lead", &ranges, |s| {
        if s[2] <= 0.0 { 1.0 } else { s[0] - 2.0 - (s[1] * s[1] / 8.0 - s[2] * s[2] / 12.0).max(0.0) }
    });
}

#[test]
fn a_pursuer_goes_round_a_pond() {
    let states = [("x", "u1 + d1", [-2.0, 6.0]), ("y", "u2 + d2", [-3.0, 3.0]), ("z", "-1", [-0.6, 6.0])];
    let rest = "pursuer.u = { disc = 1.5, components = ['u1', 'u2'] }\nevader.d = { disc = 0.5, components = ['d1', 'd2'] }\n\
                avoid.inside = '(x - 3)^2 + y^2 <= 1 or z <= 0'";
    // The time is that of the shortest way: a tangent and an arc.
    let behind = [4.0, 0.0, 8f64.sqrt() - 0.5 + PI - (1f64 / 3.0).acos()];
    passes_through(&game(&states, rest, "x^2 + y^2 <= 0.25"), "x,y,z", &[behind]);
}

/// A cube in a wind of 2, against which the pursuer has the first speed and the evader the second.
fn cube([pursuer, evader]: [f64; 2], rest: &str) -> String {
    let states = [("x", "u1 + d1 - 2", [-2.0, 7.0]), ("y", "u2 + d2", [-4.0, 4.0]), ("z", "u3 + d3", [-4.0, 4.0])];
    let players = format!(
        "pursuer.u = {{ disc = {pursuer}, components = ['u1', 'u2', 'u3'] }}\n\
         evader.d = {{ disc = {evader}, components = ['d1', 'd2', 'd3'] }}\n{rest}"
    );
    game(&states, &players, "max(abs(x), max(abs(y), abs(z))) <= 1")
}

#[test]
fn a_cube_has_fans_at_its_vertices_or_a_pyramid_before_it() {
    let with_ball = cube([1.5, 0.5], "avoid.inside = '(x - 4)^2 + y^2 + z^2 <= 1'");
    passes_through(&with_ball, "x,y,z", &[[6f64.sqrt() - 1.0, 2.0, 2.0], [6.0 - 0.75f64.sqrt(), 0.5, 0.0]]);

    let height = 3f64.sqrt();
    let desk = passes_through(&cube([0.5, 1.5], ""), "x,y,z", &[[1.0 + height, 0.0, 0.0]]);
    has_winners(&desk, "x,y,z", &[[-1.6, 3.6], [-1.6, 1.6], [-1.6, 1.6]], |s| {
        (s[1].abs().max(s[2].abs()) - 1.0 + (s[0] - 1.0).max(0.0) / height).max(-1.0 - s[0])
    });
    // With the origin, the four sides enclose two pyramids on a base of area 4.
    let volume = watertight(&desk, |p| p.x < 1.0 + 1e-6);
    assert!((volume - 4.0 * (1.0 + height) / 3.0).abs() < 1e-3, "{volume}");
}

#[test]
fn a_barrier_behind_a_thin_wall_does_not_tell_the_side() {
    // The state must brake before the wall from either side. Beside it, a barrier on the far side is the nearest.
    let ranges = [[-4.0, 4.0], [-3.0, 3.0], [1.0, 2.0]];
    let states = [("x", "v", ranges[0]), ("v", "k*u", ranges[1]), ("k", "0", ranges[2])];
    let desk = closed(&game(&states, "evader.u.interval = [-1, 1]", "abs(x) <= 0.02"), &[]);
    has_winners(&desk, "x,v,k", &[[-0.1, 0.1], [-0.8, 0.8], ranges[2]], |s| {
        s[0].abs() - 0.02 - (s[1] * s[0].signum()).min(0.0).powi(2) / (2.0 * s[2])
    });
}

#[test]
fn a_ridge_may_end_in_a_fold_and_the_avoid_set_may_not_matter() {
    let states =
        [("x", "u1 + d1 - 0.47", [-4.0, 4.0]), ("y", "u2 + d2 - 0.126*z", [-4.0, 4.0]), ("z", "1.24", [-4.0, 4.0])];
    let players =
        "evader.u = { disc = 0.74, components = ['u1', 'u2'] }\npursuer.d = { disc = 0.26, components = ['d1', 'd2'] }";
    let desk = closed(&game(&states, players, "(x - 1.8)^2 + 0.75*(y + 1.3)^2 + (z - 1.8)^2 <= 0.7"), &[]);
    // The pursuer wins if at some time the disc that the evader can reach lies in the target's section.
    has_winners(&desk, "x,y,z", &[[1.6, 3.0], [-2.2, -0.6], [-0.6, 1.0]], |s| {
        let excess = |t: f64| {
            let (x, y, z) = (s[0] - 0.47 * t - 1.8, s[1] - 0.126 * t * (s[2] + 0.62 * t) + 1.3, s[2] + 1.24 * t - 1.8);
            let level = |angle: f64| (x + 0.48 * t * angle.cos()).powi(2) + 0.75 * (y + 0.48 * t * angle.sin()).powi(2);
            z * z - 0.7 - least(|angle| -level(angle), 0.0, 2.0 * PI, 12)
        };
        least(excess, 0.0, 3.0, 12)
    });

    // A car that can keep off a wall wins, whether or not it then drives into the avoid set.
    let ranges = [[-4.0, 4.0], [-1.0, 7.0], [-PI, PI]];
    let states = [("x", "cos(h)", ranges[0]), ("y", "sin(h)", ranges[1]), ("h", "u", ranges[2])];
    let rest = "evader.u.interval = [-1, 1]\navoid.inside = 'x^2 + (y - 5)^2 <= 0.25'";
    has_winners(&closed(&game(&states, rest, "y <= 0"), &[]), "x,y,h", &ranges, |s| {
        s[1] - if s[2] < 0.0 { 1.0 - s[2].cos().abs() } else { 0.0 }
    });
}

#[test]
fn an_obstacles_barrier_is_not_closed_without_a_target_to_reach() {
    let states = [("x", "cos(h)", [-4.0, 4.0]), ("y", "sin(h)", [-4.0, 4.0]), ("h", "u", [-PI, PI])];
    let rest = "pursuer.u.interval = [-1, 1]\navoid.inside = 'x^2 + y^2 <= 1'";
    assert_verdict(&run(&game(&states, rest, "x^2 + y^2 <= -1"), &[]), "incomplete");
    let reason =
        closed(&game(&states, rest, "(x - 3)^2 + (y - 3)^2 <= 1.44"), &[]).json("summary.json")["reason"].to_string();
    assert!(reason.contains("not proved"), "{reason}");
}

#[test]
fn the_lifeline_and_the_deadline_may_be_typed() {
    let typed = |speed: f64, target: &str, rest: &str| {
        let states = [("x", "d1 - u1", [-3.0, 3.0]), ("p", "u2", [-3.5, 3.5]), ("e", "d2", [-0.4, 1.8])];
        let pursuer = "pursuer.u = { disc = 1, components = ['u1', 'u2'] }";
        game(&states, &format!("{pursuer}\nevader.d = {{ disc = {speed}, components = ['d1', 'd2'] }}\n{rest}"), target)
    };
    let lifeline = typed(0.5, "x^2 + (p - e)^2 <= 1", "avoid.inside = 'e <= 0'");
    passes_through(&lifeline, "x,p,e", &[[1.4116061835, 2.4760068447, 0.9593199254]]);
    let points = [
        [0.8333333333, 0.5527707984, 0.0],
        [0.4166666667, 1.1809194329, 0.0],
        [0.2364638870, 1.5932170928, 0.5851947877],
        [0.0, 2.2230065675, 1.2230065675],
    ];
    passes_through(&typed(1.2, "x^2 + (p - e)^2 <= 1 or e <= 0", ""), "x,p,e", &points);
}

#[test]
fn a_car_in_a_room_is_safe_if_it_can_turn_a_full_circle_or_pass_a_wall() {
    let ranges = [[-3.0, 3.0], [-3.0, 3.0], [-PI, PI]];
    let states = [("x", "cos(h)", ranges[0]), ("y", "sin(h)", ranges[1]), ("h", "u", ranges[2])];
    let desk = closed(&game(&states, "evader.u.interval = [-1, 1]", "abs(x) >= 2.8 or abs(y) >= 2.8"), &[]);
    watertight(&desk, |p| p.xy().amax() > 2.8 - 1e-5 || p.z.abs() > PI - 1e-9);
    // The car turns hard one way, and is safe once the circle of either turn lies in the room.
    let room = |x: f64, y: f64| 2.8 - x.abs().max(y.abs());
    let turning = |s: &[f64], way: f64| {
        let (centre, mut clear, mut best) = ([s[0] - way * s[2].sin(), s[1] + way * s[2].cos()], 9f64, -9f64);
        for heading in (0..6300).map(|step| s[2] + way * 1e-3 * f64::from(step)) {
            let at =
                |radius: f64| room(centre[0] + radius * way * heading.sin(), centre[1] - radius * way * heading.cos());
            clear = clear.min(at(1.0));
            best = best.max(clear.min(at(0.0).max(at(2.0)) - 1.0));
        }
        best
    };
    has_winners(&desk, "x,y,h", &ranges, |s| turning(s, 1.0).max(turning(s, -1.0)));
}

#[test]
fn a_state_that_cannot_leave_its_range_owes_nothing_to_what_is_beyond() {
    let ranges = [[-4.0, 4.0], [-0.5, 3.5], [10.0, 12.0]];
    let states = [("v", "k*u - 9.8", ranges[0]), ("z", "v", ranges[1]), ("k", "0", ranges[2])];
    let desk = closed(&game(&states, "evader.u.interval = [-1, 1]", "abs(z - 1.5) >= 1.5"), &[]);
    has_winners(&desk, "v,z,k", &ranges, |s| {
        (s[1] - s[0].min(0.0).powi(2) / (2.0 * (s[2] - 9.8)))
            .min(3.0 - s[1] - s[0].max(0.0).powi(2) / (2.0 * (s[2] + 9.8)))
    });
}

#[test]
fn a_sliding_control_that_reaches_its_bound_starts_a_fan() {
    let states = [
        ("V", "-V^2/30000 - 9.81*sin(g) + T", [82.0, 180.0]),
        ("g", "V*(1 - 6*g + 6*a)/2000 - 9.81*cos(g)/V", [-0.45, 0.45]),
        ("h", "V*sin(g)", [-15.0, 135.0]),
    ];
    let evader = "evader.T.interval = ['2/3', '4/3']\nevader.a.interval = ['-pi/9', 'pi/9']";
    let desk = closed(&game(&states, evader, "abs(V - 131) >= 39 or abs(g) >= pi/9 or abs(h - 60) >= 60"), &[]);
    let rows = desk.table("characteristics.csv");
    let names: HashSet<&str> = rows.iter().map(|row| row.text("family")).collect();
    let count = |kind: &str| names.iter().filter(|name| name.starts_with(kind)).count();
    assert_eq!(["natural", "contact", "envelope", "fan"].map(count), [4, 2, 2, 2]);
    // Along a contact arc the thrust holds the speed at its limit.
    for row in rows.iter().filter(|row| row.text("family").starts_with("contact")) {
        let (speed, thrust) = (row.number("V"), row.number("T"));
        assert!(((speed - 131.0).abs() - 39.0).abs() < 1e-8, "{row:?}");
        assert!((thrust - speed * speed / 30000.0 - 9.81 * row.number("g").sin()).abs() < 1e-8, "{row:?}");
    }
}

#[test]
fn a_window_that_holds_the_barrier_does_not_change_it() {
    let areas = [3.0, 4.0, 9.0].map(|half| {
        let states = [("x", "cos(h) + a", [-half, half]), ("y", "sin(h) + b", [-half, half]), ("h", "u", [-PI, PI])];
        let players =
            "evader.u.interval = [-1, 1]\npursuer.d = { disc = 0.2, components = ['a', 'b'] }\nsections.h = 0";
        closed(&game(&states, players, "x^8 + y^8 <= 1"), &[]).json("summary.json")["sections"][0]["area"]
            .as_f64()
            .unwrap()
    });
    assert!(areas[0] > 0.5 && areas.iter().all(|area| (area - areas[0]).abs() < 1e-3), "{areas:?}");
}
