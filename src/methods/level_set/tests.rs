//! The tuned scheme against a plain one, and the grid's own winners against the exact method's.

use super::GridBarrier;
use super::edge::{self, scatter};
use super::ends::{BAND, Favour, along_row};
use super::field::Field;
use super::lattice::{Node, place_at};
use super::padding;
use super::run::Setup;
use super::scheme::{Coefficient, Scheme};
use crate::io::scenario::{self, Document};
use crate::methods;
use crate::methods::problem::Problem;
use crate::model::Scenario;
use crate::progress::Unobserved;
use crate::solution::{Barrier, Winner};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

fn read(text: &str) -> Scenario {
    scenario::read(&Document::parse("", text.to_owned()).unwrap()).unwrap()
}

/// The derivative from five differences, of which the third is the one on the upwind side of the node.
fn upwind([a, b, c, d, e]: [f64; 5]) -> f64 {
    let minmod = |a: f64, b: f64| if a * b > 0.0 { a.signum() * a.abs().min(b.abs()) } else { 0.0 };
    let fifth_order = (2.0 * a - 13.0 * b + 47.0 * c + 27.0 * d - 3.0 * e) / 60.0;
    c + minmod(fifth_order - c, minmod(2.0 * (c - b), 0.8 * (d - c)))
}

/// V′ at one node, with no tiles. `value` gives V so many steps along an axis.
fn rate(scheme: &Scheme, node: &Node, value: impl Fn(usize, isize) -> f64) -> f64 {
    let at = |part: &Coefficient| f64::from(part.field.get(&scheme.lattice, node));
    let term = |axis: usize, velocity: f64| {
        let steps = if velocity > 0.0 { [2, 1, 0, -1, -2] } else { [-3, -2, -1, 0, 1] };
        velocity * upwind(steps.map(|step| value(axis, step + 1) - value(axis, step)))
    };
    let of_axes = scheme.axes.iter().map(|axis| {
        let (drift, reach) = (at(&axis.drift), axis.reach.as_ref().map_or(0.0, at));
        let (low, high) = (drift - reach.abs(), drift + reach.abs());
        let choices = [low, high, 0f64.clamp(low, high)].map(|velocity| term(axis.axis, velocity));
        choices.into_iter().reduce(if reach > 0.0 { f64::max } else { f64::min }).unwrap()
    });
    let of_controls = scheme.controls.iter().map(|control| {
        let sense = f64::from(control.sense);
        let gain = |column: &Vec<(usize, Coefficient)>| {
            let way = |sign: f64| column.iter().map(|(axis, part)| sense * term(*axis, sign * at(part))).sum::<f64>();
            way(1.0).max(way(-1.0)).max(0.0)
        };
        sense * control.columns.iter().map(|column| gain(column).powi(2)).sum::<f64>().sqrt()
    });
    of_axes.chain(of_controls).sum()
}

#[test]
fn the_tuned_scheme_agrees_with_the_plain_one() {
    for (text, shape) in [
        (include_str!("../../../scenarios/two-cars.toml"), &[16, 19, 17][..]),
        (include_str!("../../../scenarios/escape-disc.toml"), &[17, 16, 18]),
        (include_str!("../../../scenarios/interception.toml"), &[23, 37]),
        (include_str!("../../../scenarios/reach-avoid.toml"), &[70, 61]),
        (include_str!("../../../scenarios/four-states.toml"), &[7, 6, 9, 5]),
    ] {
        let scenario = read(text);
        let [problem, _] = Problem::both(&*scenario.game, &methods::view(&scenario, &Unobserved).unwrap()).unwrap();
        let (lattice, setup) = (padding::narrow(&problem, shape), Setup::new(&problem, Favour::Opponent, &Unobserved));
        let (mut march, [open, _]) = (setup.march(&lattice, None).unwrap(), edge::open(&problem, &lattice));
        let nodes = (0..lattice.tiles()).flat_map(|tile| lattice.nodes_in(&lattice.block(tile)));
        let start: BTreeMap<Node, f64> = nodes.map(|(_, node)| (node, march.sampled().get(&node).into())).collect();
        let mut plain = start.clone();
        for _ in 0..4 {
            let (base, step, scheme) = (plain.clone(), march.longest_step(), &march.scheme);
            for weight in [1.0, 0.25, 2.0 / 3.0] {
                let source = plain.clone();
                for (node, value) in &mut plain {
                    let along = |axis: usize, steps: isize| match lattice.neighbour(node, axis, steps) {
                        Some(other) => source[&other],
                        None if open.has(axis, usize::from(steps > 0)) => BAND.into(),
                        None => {
                            let mut last = *node;
                            last[axis] = if steps > 0 { lattice.axes[axis].count() - 1 } else { 0 };
                            source[&last]
                        }
                    };
                    let stepped = source[node] + step * rate(scheme, node, along);
                    let [goal, hazard] = [&scheme.ends.goal, &scheme.ends.hazard].map(|end| end.get(&lattice, node));
                    *value = ((1.0 - weight) * base[node] + weight * stepped).min(goal.into()).max(hazard.into());
                }
            }
            march.step(f64::INFINITY).unwrap();
        }
        // Far from the zero level a tile may sleep through a change, whose bound grows with 1 + V².
        let most = |other: &dyn Fn(&Node) -> f64| {
            plain.iter().map(|(node, value)| (value - other(node)).abs() / (1.0 + value * value)).fold(0.0, f64::max)
        };
        let (error, change) = (most(&|node| march.sampled().get(node).into()), most(&|node| start[node]));
        assert!(error < 1e-4 && change > 0.01, "{shape:?}: {error} {change}");
    }
}

/// No theorem is consulted here, as one is for `solver.method = "grid"`.
#[test]
fn near_equal_speeds_the_grid_never_contradicts_the_exact_method() {
    let (mut dice, mut named) = (ChaCha8Rng::seed_from_u64(1965), 0);
    let mut ratios = vec![0.999, 1.0, 1.001];
    ratios.extend([0.9..0.95, 0.95..1.0, 1.0..1.05, 1.05..1.1].map(|range| dice.random_range(range)));
    for (w, rule) in ratios.into_iter().flat_map(|w| [(w, "lifeline"), (w, "deadline")]) {
        let scenario = read(&format!(
            "speed_ratio = {w:?}\ncapture_radius = {:?}\nboundary.type = '{rule}'\nsolver.grid = 17\n\
             sections = {{ pursuer = [2], window = [-3, 3, 0, 4] }}",
            dice.random_range(0.7..1.3)
        ));
        let (exact, view) = (methods::solve(&scenario, &Unobserved).unwrap(), scenario.sections.view().unwrap());
        let grid = GridBarrier::solve(&scenario, view, &Unobserved, &mut |_| ControlFlow::Continue(())).unwrap();
        for (at, _) in scatter(2000) {
            let state = [0.0, 0.01 + 3.9 * at[0], 5.8 * at[1] - 2.9, 0.01 + 3.9 * at[2]];
            let answer = grid.classify(&state);
            if matches!(answer.winner, Winner::Pursuer | Winner::Evader) {
                assert_eq!(answer.winner, exact.classify(&state).winner, "{rule}, w = {w}, at {state:?}");
                named += usize::from(answer.margin.is_some());
            }
        }
    }
    assert!(named > 4000, "{named}");
}

#[test]
fn a_set_has_the_same_distances_by_rows_as_by_nodes() {
    let scenario = read(
        "game = 'custom'\npursuer.u.interval = [-1, 1]\n\
         target = { inside = '(hypot(x - t, y) <= 1 and sqrt(abs(x)) >= y) or abs(y + 2) <= 0.1*x^2', within = 1 }\n\
         states = { x = { rate = 'u', range = [-3, 3] }, y = { rate = '1', range = [-3, 3] } }",
    );
    let [problem, _] = Problem::both(&*scenario.game, &methods::view(&scenario, &Unobserved).unwrap()).unwrap();
    let lattice = padding::narrow(&problem, &[25, 37]);
    let field = Field::by_rows(&lattice, [true; _], 0.5, |row| along_row(&problem.goal, row));
    for (_, node) in (0..lattice.tiles()).flat_map(|tile| lattice.nodes_in(&lattice.block(tile))) {
        let (place, by_rows) = (place_at(node), field.get(&lattice, &node));
        let alone = problem.goal.distance(&lattice.coordinates(&place), &lattice.widths(&place), 0.5).0 as f32;
        assert!(by_rows == alone || (by_rows - alone).abs() < 1e-5, "{node:?}: {by_rows} {alone}");
    }
}
