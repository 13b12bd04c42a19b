//! The lifeline game on a lattice, solved backwards, approaches the traced barrier.

use super::induction::{Rules, Solved, Value};
use super::stones::StonesError;
use crate::numerics::geometry::{Point, distance_to_segment, point};
use crate::{Game, Unobserved};

/// A position is |x|, y₁ and y₂ in cells, and 1 if it is P's turn. The capture radius is 1, and E has half P's speed.
struct Lattice {
    /// Cells to a unit of length.
    cells: i64,
    /// How many cells E can go in a move.
    stride: i64,
}

impl Rules for Lattice {
    type Error = StonesError;

    fn width(&self) -> usize {
        4
    }

    fn ending(&self, at: &[u64]) -> Option<Value> {
        let is_caught = at[0].pow(2) + at[1].abs_diff(at[2]).pow(2) < self.cells.pow(2) as u64;
        // A round is E's move and then P's, and the rules are applied after both.
        (at[3] == 0 && (is_caught || at[2] == 0)).then_some(if is_caught { Value::LOST } else { Value::WON })
    }

    fn moves(&self, at: &[u64], mut visit: impl FnMut(&[u64]) -> Result<(), StonesError>) -> Result<(), StonesError> {
        let (mover, reach) = if at[3] == 0 { (2, self.stride) } else { (1, 2 * self.stride) };
        let steps = (-reach..=reach).flat_map(|across| (-reach..=reach).map(move |up| (across, up)));
        for (across, up) in steps.filter(|(across, up)| across * across + up * up <= reach * reach) {
            let mut after = [(at[0] as i64 + across).unsigned_abs(), at[1], at[2], 1 - at[3]];
            after[mover] = (at[mover] as i64 + up).max(0) as u64;
            if after.iter().zip([2.3, 2.1, 1.3]).all(|(&place, most)| place as f64 <= most * self.cells as f64) {
                visit(&after)?;
            }
        }
        Ok(())
    }
}

#[test]
fn the_frontier_on_a_lattice_approaches_the_traced_barrier() {
    let text = "speed_ratio = 0.5\ncapture_radius = 1\n[boundary]\ntype = \"lifeline\"\n[sections]\npursuer = 2\nwindow = [-3, 3, 0, 3]";
    let sections = Game::from_toml(text).unwrap().solve().unwrap().sections();
    let barrier: Vec<Point> = sections[0].curves[0].points.iter().map(|&p| p.into()).collect();
    let errors = [(4, 1), (10, 2), (24, 3)].map(|(cells, stride)| {
        let (lattice, size) = (Lattice { cells, stride }, cells as u64);
        let start = |x: u64, y2: u64| vec![x, 2 * size, y2, 0];
        let solved = Solved::new(
            &lattice,
            (0..=2 * size).flat_map(|x| (0..=size + size / 4).map(move |y2| start(x, y2))),
            &Unobserved,
        )
        .unwrap();
        let distance = |x: u64| {
            let first_lost = (0..).find(|&y2| !solved.value(&lattice, &start(x, y2)).unwrap().is_win()).unwrap();
            let frontier = point(x as f64, first_lost as f64 - 0.5) / cells as f64;
            barrier.array_windows().map(|&[a, b]| distance_to_segment(frontier, a, b)).fold(f64::INFINITY, f64::min)
        };
        (0..=3 * size / 2).map(distance).fold(0.0, f64::max)
    });
    assert!(errors[1] < 0.8 * errors[0] && errors[2] < 0.8 * errors[1] && errors[2] < 0.08, "{errors:?}");
}
