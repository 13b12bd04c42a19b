//! Joins the kept stretches into curves, and the curves into chains that are closed or end on the capture circle.

use super::trim::Stretch;
use crate::geometry::Point;
use crate::surface::aim::Aim;
use crate::surface::sample::points_of;
use crate::surface::{Curve, End, Kind};

/// Ends this close, relative to the scene, meet. Where two curves cross at a tiny angle, rounding blurs the place.
const MEETING: f64 = 1e-6;

/// The chains, or else the ends that meet nothing.
pub fn stitch(stretches: Vec<Stretch>, aim: &Aim, size: f64) -> Result<Vec<Vec<Curve>>, Vec<Point>> {
    let reach = MEETING * size;
    let mut curves: Vec<Curve> = Vec::new();
    for Stretch { nodes, ends, .. } in stretches {
        append(&mut curves, Curve { kind: Kind::Artificial, points: points_of(&nodes), ends }, reach);
    }
    curves.retain(|curve| curve.points.iter().any(|point| (point.position - curve.tips()[0]).norm() > 0.01 * reach));

    let next = successors(&curves, reach);
    let mut has_predecessor = vec![false; curves.len()];
    next.iter().flatten().for_each(|&index| has_predecessor[index] = true);
    let mut loose = Vec::new();
    for (index, curve) in curves.iter_mut().enumerate() {
        for (side, joined) in [has_predecessor[index], next[index].is_some()].into_iter().enumerate() {
            let tip = curve.tips()[side];
            match joined {
                true => {}
                false if (tip - aim.pursuer).norm() - aim.l <= reach => curve.ends[side] = End::Capture,
                false if (curve.tips()[1] - curve.tips()[0]).norm() < reach => curve.points.truncate(1),
                false => loose.push(tip),
            }
        }
    }
    if !loose.is_empty() {
        return Err(loose);
    }

    // Open chains come first. A closed one starts at a ridge if it has one, so that no smooth curve is split.
    let mut starts: Vec<usize> = (0..curves.len()).collect();
    starts.sort_by_key(|&index| (has_predecessor[index], curves[index].ends[0] == End::Seam));
    let mut unused: Vec<Option<Curve>> = curves.into_iter().map(Some).collect();
    let chain_from = |start: usize| {
        let (mut chain, mut index) = (Vec::new(), Some(start));
        while let Some(curve) = index.and_then(|index| unused[index].take()) {
            if curve.points.len() > 1 {
                append(&mut chain, curve, reach);
            }
            index = index.and_then(|index| next[index]);
        }
        chain
    };
    Ok(starts.into_iter().map(chain_from).filter(|chain| !chain.is_empty()).collect())
}

/// Adds a curve to the list, as part of the last one if it goes on smoothly from that.
fn append(curves: &mut Vec<Curve>, curve: Curve, reach: f64) {
    match curves.last_mut() {
        Some(last)
            if [last.ends[1], curve.ends[0]] == [End::Seam; 2]
                && (last.tips()[1] - curve.tips()[0]).norm() <= reach =>
        {
            last.extend(curve);
        }
        _ => curves.push(curve),
    }
}

/// For each curve, the one that starts where it ends. The closest pairs are matched first.
fn successors(curves: &[Curve], reach: f64) -> Vec<Option<usize>> {
    // Sorted along a direction that no common boundary lies across.
    let key = |p: Point| 0.8 * p.x + 0.6 * p.y;
    let open_starts = (0..curves.len()).filter(|&index| curves[index].ends[0] != End::Capture);
    let mut starts: Vec<(f64, usize)> = open_starts.map(|index| (key(curves[index].tips()[0]), index)).collect();
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs = Vec::new();
    for (from, curve) in curves.iter().enumerate().filter(|(_, curve)| curve.ends[1] != End::Capture) {
        let end = curve.tips()[1];
        let near = starts[starts.partition_point(|start| start.0 < key(end) - reach)..].iter();
        let gaps = near
            .take_while(|start| start.0 <= key(end) + reach)
            .map(|&(_, to)| ((curves[to].tips()[0] - end).norm(), from, to));
        pairs.extend(gaps.filter(|pair| pair.0 <= reach));
    }
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut next, mut taken) = (vec![None; curves.len()], vec![false; curves.len()]);
    for (_, from, to) in pairs {
        if next[from].is_none() && !taken[to] {
            (next[from], taken[to]) = (Some(to), true);
        }
    }
    next
}
