//! A section from a function that is negative in the pursuer's zone, by marching squares.

use crate::numerics::geometry::{Point, Rect, left_of, point, unit_or};
use crate::solution::runs;
use crate::solution::{BarrierPoint, Curve, End, Kind, Zone};
use std::collections::BTreeMap;

/// Squares along each side of the window.
const SQUARES: i32 = 300;

/// Loops round the part of the window in which `level` is negative, with that part on their left.
pub fn loops(window: &Rect, level: impl Fn(Point) -> f64) -> Vec<Vec<Point>> {
    let position = |[i, j]: [i32; 2]| {
        let fraction = point(i.into(), j.into()).map(|index| (index / f64::from(SQUARES)).clamp(0.0, 1.0));
        window.at(fraction)
    };
    // A ring of positive nodes on the window's edge closes every loop.
    let is_real = |node: [i32; 2]| node.iter().all(|index| (0..=SQUARES).contains(index));
    let nodes = (-1..=SQUARES + 1).flat_map(|i| (-1..=SQUARES + 1).map(move |j| [i, j]));
    let values: Vec<f64> = nodes.clone().map(|node| if is_real(node) { level(position(node)) } else { 1.0 }).collect();
    let value = |[i, j]: [i32; 2]| values[((i + 1) * (SQUARES + 3) + j + 1) as usize];
    // A side of a square is its negative node and then its other one.
    let mut links = BTreeMap::new();
    for [i, j] in nodes.filter(|node| node.iter().all(|&index| index <= SQUARES)) {
        let corner = |k: usize| [[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]][k % 4];
        let is_in = |k: usize| value(corner(k)) < 0.0;
        for from in (0..4).filter(|&k| is_in(k) && !is_in(k + 1)) {
            let to = (from + 1..from + 4).find(|&k| is_in(k + 1)).unwrap_or(from);
            links.insert([corner(from), corner(from + 1)], [corner(to + 1), corner(to)]);
        }
    }
    let mut loops = Vec::new();
    while let Some((&first, _)) = links.first_key_value() {
        let sides = std::iter::successors(Some(first), |side| links.remove(side));
        let mut corners: Vec<Point> =
            sides.map(|[a, b]| position(a).lerp(&position(b), value(a) / (value(a) - value(b)))).collect();
        corners.dedup();
        loops.extend((corners.len() > 3).then_some(corners));
    }
    loops
}

/// The parts of the loops that are not on the window's edge.
pub fn lines(window: &Rect, loops: &[Vec<Point>], kept: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
    let is_kept = |side: &&[Point; 2]| window.depth(0.5 * (side[0] + side[1])) > 1e-9 * window.size() && kept(side[0]);
    let of_loop = |corners: &Vec<Point>| {
        let sides: Vec<&[Point; 2]> = corners.array_windows().collect();
        let line =
            |(run, _): (&[&[Point; 2]], _)| run.iter().map(|side| side[0]).chain([run[run.len() - 1][1]]).collect();
        runs(&sides, is_kept, [End::Seam; 2], End::Seam).map(line).collect::<Vec<_>>()
    };
    loops.iter().flat_map(of_loop).collect()
}

/// The borders of a zone where they are `kept`. `ends_on` tells what a curve that stops at a point has met.
pub fn curves(window: &Rect, zone: &Zone, kept: impl Fn(Point) -> bool, ends_on: impl Fn(Point) -> End) -> Vec<Curve> {
    let lines = lines(window, &zone.loops, kept);
    let curve = |line: &Vec<Point>| {
        let normal = |index: usize| {
            -left_of(unit_or(line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)], Point::x()))
        };
        let points = (0..line.len()).map(|index| BarrierPoint {
            position: line[index],
            normal: normal(index),
            pursuit: Point::zeros(),
        });
        let end = |(side, tip): (usize, Point)| match tip {
            _ if lines.iter().any(|other| other[(1 - side) * (other.len() - 1)] == tip) => End::Seam,
            _ if window.depth(tip) < 1e-9 * window.size() => End::Window,
            _ => ends_on(tip),
        };
        Curve {
            kind: Kind::Grid,
            points: points.collect(),
            ends: [(0, line[0]), (1, line[line.len() - 1])].map(end),
            family: String::new(),
        }
    };
    lines.iter().map(curve).collect()
}
