//! The scheme as textbooks give it, one node at a time in double precision. It checks the tuned one.

use super::Model;
use super::kernel::EPSILON;
use super::lattice::place_at;
use super::march::March;
use crate::io::scenario::{self, Document};
use crate::model::Player;
use crate::numerics::expr::{Id, Tape};

fn weno([a, b, c, d, e]: [f64; 5]) -> f64 {
    let stencils = [
        (0.1, a / 3.0 - 7.0 * b / 6.0 + 11.0 * c / 6.0, a - 2.0 * b + c, a - 4.0 * b + 3.0 * c),
        (0.6, -b / 6.0 + 5.0 * c / 6.0 + d / 3.0, b - 2.0 * c + d, b - d),
        (0.3, c / 3.0 + 5.0 * d / 6.0 - e / 6.0, c - 2.0 * d + e, 3.0 * c - 4.0 * d + e),
    ];
    let weighted = stencils.map(|(ideal, value, bend, slope)| {
        (ideal / (13.0 / 12.0 * bend * bend + 0.25 * slope * slope + f64::from(EPSILON)).powi(2), value)
    });
    weighted.iter().map(|(weight, value)| weight * value).sum::<f64>()
        / weighted.iter().map(|(weight, _)| weight).sum::<f64>()
}

/// V′ at a node. `values` are indexed as on the lattice, but their ghosts are not read.
fn rate(model: &Model, march: &March, values: &[f64], node: [usize; 3]) -> f64 {
    let lattice = &march.value.lattice;
    let at = |formula: Id| {
        Tape::new(&model.graph, &[formula]).values::<1>(lattice.coordinates(place_at(node)).as_slice())[0]
    };
    let (mut slope, mut dissipation) = (Vec::new(), 0.0);
    for (number, axis) in lattice.axes.iter().enumerate() {
        let value = |offset: isize| {
            let (wanted, count) = (node[number] as isize + offset, axis.count as isize);
            let real = if axis.periodic { wanted.rem_euclid(count) } else { wanted.clamp(0, count - 1) };
            let index = |place: isize| {
                (lattice.index(node) as isize + (place - node[number] as isize) * lattice.strides[number] as isize)
                    as usize
            };
            values[index(real)] + f64::from(march.start[index(wanted)] - march.start[index(real)])
        };
        let difference = |offset: isize| value(offset + 1) - value(offset);
        let [left, right] =
            [[-3, -2, -1, 0, 1], [2, 1, 0, -1, -2]].map(|offsets| weno(offsets.map(difference)) / axis.cell);
        let reach =
            |columns: &Vec<Vec<Id>>| columns.iter().map(|column| at(column[number]).powi(2)).sum::<f64>().sqrt();
        let speed =
            at(model.drift[number]).abs() + model.controls.iter().map(|(_, columns)| reach(columns)).sum::<f64>();
        slope.push(0.5 * (left + right));
        dissipation += 0.5 * speed * (right - left);
    }
    let dot = |column: &Vec<Id>| column.iter().zip(&slope).map(|(&formula, p)| at(formula) * p).sum::<f64>();
    let gain = |(player, columns): &(Player, Vec<Vec<Id>>)| {
        columns.iter().map(|column| dot(column).powi(2)).sum::<f64>().sqrt()
            * if *player == Player::Evader { 1.0 } else { -1.0 }
    };
    let rate = dot(&model.drift) + model.controls.iter().map(gain).sum::<f64>() + dissipation;
    if model.seeker() == Player::Evader { rate.max(0.0) } else { rate.min(0.0) }
}

#[test]
fn the_tuned_scheme_agrees_with_the_plain_one() {
    for (text, shape) in [
        (include_str!("../../../scenarios/two-cars.toml"), &[16, 19, 17][..]),
        (include_str!("../../../scenarios/escape-disc.toml"), &[17, 16, 18]),
        (include_str!("../../../scenarios/interception.toml"), &[23, 37]),
    ] {
        let scenario = scenario::read(&Document::parse("", text.to_owned()).unwrap()).unwrap();
        let view = crate::methods::view(&scenario, &crate::Unobserved).unwrap();
        let mut model = Model::new(&*scenario.game, &view).unwrap();
        let lattice = super::lattice(&mut model, Some(shape)).unwrap();
        let mut march = March::new(&mut model, &lattice).unwrap();
        let mut plain: Vec<f64> = march.start.iter().map(|&value| value.into()).collect();
        for _ in 0..4 {
            let base = plain.clone();
            for weight in [1.0, 0.25, 2.0 / 3.0] {
                let source = plain.clone();
                for (node, index) in lattice.nodes().map(|node| (node, lattice.index(node))) {
                    let stepped = source[index] + march.longest_step * rate(&model, &march, &source, node);
                    let value = (1.0 - weight) * base[index] + weight * stepped;
                    plain[index] = value.max(march.scheme.floor.into()).min(march.scheme.ceiling.at(index).into());
                }
            }
            march.step(f64::INFINITY);
        }
        let indices = || lattice.nodes().map(|node| lattice.index(node));
        let most =
            |other: &[f32]| indices().map(|index| (plain[index] - f64::from(other[index])).abs()).fold(0.0, f64::max);
        assert!(
            most(&march.value.values) < 1e-4 && most(&march.start) > 0.01,
            "{} {}",
            most(&march.value.values),
            most(&march.start)
        );
    }
}
