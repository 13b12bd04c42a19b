//! Joins traced curves with a grid's in one section. Lengths are in the grid's cells.
//!
//! Nearness to a grid cannot trim a curve, since a false tail starts on the true barrier. So a traced curve is kept whole
//! or not at all, and the grid's curves are drawn wherever no kept curve runs beside them.

use crate::numerics::geometry::Point;
use crate::solution::{Curve, End, Section, runs};

/// A traced curve is borne out if every point of it is this near the border of the grid's zone.
const NEAR: f64 = 1.0;
/// It must also run beside the grid's barrier for this long. The grid cannot tell where a shorter one belongs.
const LEAST_LENGTH: f64 = 4.0;
/// The cosine of the greatest angle between two curves that run beside each other.
const ALIGNED: f64 = 0.9;

/// Whether a point is near a line, and if so whether its foot is between the line's tips, and the direction there.
fn beside(line: &[Point], p: Point) -> Option<(bool, Point)> {
    let foot = |(index, &[a, b]): (usize, &[Point; 2])| {
        let along = (p - a).dot(&(b - a)) / (b - a).norm_squared().max(f64::MIN_POSITIVE);
        let is_past = (index == 0 && along < 0.0) || (index + 2 == line.len() && along > 1.0);
        ((a.lerp(&b, along.clamp(0.0, 1.0)) - p).norm(), !is_past, b - a)
    };
    let (gap, is_between, chord) = line.array_windows().enumerate().map(foot).min_by(|a, b| a.0.total_cmp(&b.0))?;
    (gap <= NEAR).then(|| (is_between, chord.try_normalize(0.0).unwrap_or_default()))
}

/// The traced curves that the grid's section bears out, and the rest of its own.
pub fn merged(traced: Vec<Curve>, filled: &Section, cell: Point) -> Vec<Curve> {
    let scaled = |line: &[Point]| line.iter().map(|p| p.component_div(&cell)).collect::<Vec<_>>();
    let borders: Vec<_> = filled.zone.iter().flat_map(|zone| &zone.loops).map(|corners| scaled(corners)).collect();
    let confirmed = filled.curves.iter().filter(|curve| !curve.is_unconfirmed());
    let barrier: Vec<_> = confirmed.map(|curve| scaled(&curve.positions())).collect();
    let is_borne_out = |curve: &Curve| {
        let line = scaled(&curve.positions());
        // Both kinds of curve have the pursuer's zone on their left.
        let shared = |&[a, b]: &[Point; 2]| {
            let mut near = barrier.iter().filter_map(|other| beside(other, 0.5 * (a + b)));
            if near.any(|(_, direction)| direction.dot(&(b - a)) > ALIGNED * (b - a).norm()) {
                (b - a).norm()
            } else {
                0.0
            }
        };
        line.iter().all(|&p| borders.iter().any(|border| beside(border, p).is_some()))
            && line.array_windows().map(shared).sum::<f64>() >= LEAST_LENGTH
    };
    let mut kept: Vec<Curve> = traced.into_iter().filter(is_borne_out).collect();
    // What stopped short now goes on as the grid's curve.
    kept.iter_mut().flat_map(|curve| &mut curve.ends).filter(|end| **end == End::Open).for_each(|end| *end = End::Seam);

    let lines: Vec<_> = kept.iter().map(|curve| scaled(&curve.positions())).collect();
    for curve in &filled.curves {
        let is_bare = |point: &crate::solution::BarrierPoint| {
            let mut near = lines.iter().filter_map(|line| beside(line, point.position.component_div(&cell)));
            !near.any(|(is_between, _)| is_between)
        };
        for (run, ends) in runs(&curve.points, is_bare, curve.ends, End::Seam).filter(|(run, _)| run.len() > 1) {
            // A scrap at a corner or a tip of the kept curves is only the grid's rounding of that.
            let is_scrap = run
                .iter()
                .all(|point| lines.iter().any(|line| beside(line, point.position.component_div(&cell)).is_some()));
            kept.extend((!is_scrap).then(|| Curve { points: run.to_vec(), ends, ..curve.clone() }));
        }
    }
    kept
}
