//! The grid, against closed forms.

mod method;
mod stating;
mod values;
mod verify;
mod winners;

use crate::custom::{scattered, winners};
use crate::custom_zones::game;
use crate::harness::{Desk, Row};
use std::f64::consts::PI;

/// A name, a rate and a range.
type State<'a> = (&'a str, &'a str, [f64; 2]);

const TURN: [f64; 2] = [-PI, PI];

/// It drifts up at speed 1, steers across as fast, and has to enter a square.
const BOAT: &str = "game = 'custom'\npursuer.u.interval = [-1, 1]\ntarget.inside = '-1 <= x <= 1 and -1 <= y <= 1'\n\
                    states.x = { rate = 'u', range = [-5, 5] }\nstates.y = { rate = '1', range = [-5, 5] }";

/// A defender on the unit circle. Best play runs inwards, out of the range of r.
const PERIMETER: &str = "game = 'custom'\npursuer.w.interval = [-1, 1]\ntarget.inside = 'theta^2 <= 0.01'\n\
                         evader.a = { disc = 0.8, components = ['a1', 'a2'] }\n\
                         states.r = { rate = 'a1', range = [1, 5] }\n\
                         states.theta = { rate = 'a2/r - w', range = ['-pi', 'pi'], periodic = true }";

/// `rest` holds the players and any further keys.
fn on_grid(states: &[State], rest: &str, target: &str, nodes: usize) -> Desk {
    Desk::new(&game(states, &format!("{rest}\nsolver = {{ method = 'grid', grid = {nodes} }}"), target))
}

fn state_of(row: &Row, states: &[State]) -> Vec<f64> {
    states.iter().map(|state| row.number(state.0)).collect()
}

/// No state has the wrong winner, and nineteen in twenty have one if the true winner is the same `cells` to each side.
fn has_zones(
    states: &[State],
    rest: &str,
    target: &str,
    nodes: usize,
    cells: f64,
    pursuer_wins: impl Fn(&[f64]) -> bool,
) {
    let (names, ranges): (Vec<&str>, Vec<[f64; 2]>) = states.iter().map(|state| (state.0, state.2)).unzip();
    let (mut clear, mut named) = (0, 0);
    for row in winners(&on_grid(states, rest, target, nodes), &names.join(","), &scattered(&ranges, 2000)) {
        let state = state_of(&row, states);
        let [right, wrong] = if pursuer_wins(&state) { ["pursuer", "evader"] } else { ["evader", "pursuer"] };
        assert_ne!(row.text("winner"), wrong, "{target}: {row:?}");
        let corner = |bits: usize| {
            let moved = |(axis, [from, to]): (usize, &[f64; 2])| {
                state[axis] + [-cells, cells][bits >> axis & 1] * (to - from) / (nodes - 1) as f64
            };
            ranges.iter().enumerate().map(moved).collect::<Vec<_>>()
        };
        if (0..1 << states.len()).all(|bits| pursuer_wins(&corner(bits)) == pursuer_wins(&state)) {
            (clear, named) = (clear + 1, named + usize::from(row.text("winner") == right));
        }
    }
    assert!(clear > 100 && 20 * named >= 19 * clear, "{target}: {named} of {clear}");
}

/// The numbers of a `.npy` file.
fn array(desk: &Desk, name: &str) -> Vec<f32> {
    desk.bytes(&format!("{name}.npy"))[128..].as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}
