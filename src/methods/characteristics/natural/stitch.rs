//! Joins the triangles of all the sheets into one surface with no cracks.
//!
//! Two sheets that meet along a curve each have their own vertices on it. Those that coincide are made one, and each of
//! the others is put into the edge that faces it. What is then left is a small hole where three sheets meet.

use super::rib::JOINED;
use crate::model::custom::Frame;
use crate::numerics::geometry::{Point3, fraction_along};
use std::collections::{BTreeMap, BTreeSet};

/// A curve may stray from its chord by this share of the chord's length.
const SAG: f64 = 0.25;
/// A hole with more edges than this is not one of those that stitching leaves.
const MAX_HOLE: usize = 12;

/// Triangles that share their vertices, to whole periods.
pub struct Net {
    pub frame: Frame,
    pub points: Vec<Point3>,
    /// Anticlockwise from the evader's side.
    pub triangles: Vec<[usize; 3]>,
}

const fn sides([a, b, c]: [usize; 3]) -> [[usize; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

impl Net {
    fn offset(&self, from: usize, to: usize) -> Point3 {
        self.frame.wrapped(self.points[to] - self.points[from])
    }

    /// A triangle's corners, all in one period.
    pub fn corners(&self, triangle: [usize; 3]) -> [Point3; 3] {
        let first = self.points[triangle[0]];
        triangle.map(|vertex| {
            self.points[vertex] + (first + self.offset(triangle[0], vertex) - self.points[vertex]).map(f64::round)
        })
    }

    /// The sides that have a triangle on their left only.
    fn open_edges(&self) -> Vec<[usize; 2]> {
        let all: BTreeSet<[usize; 2]> = self.triangles.iter().copied().flat_map(sides).collect();
        all.iter().copied().filter(|&[a, b]| !all.contains(&[b, a])).collect()
    }

    /// Makes one of the vertices on open edges that are within `JOINED` of each other.
    fn weld(&mut self) {
        let on_edges: BTreeSet<usize> = self.open_edges().into_iter().flatten().collect();
        let (mut kept, mut names) = (Vec::new(), Vec::from_iter(0..self.points.len()));
        for vertex in on_edges {
            match kept.iter().find(|&&other| self.offset(vertex, other).norm() < JOINED) {
                Some(&other) => names[vertex] = other,
                None => kept.push(vertex),
            }
        }
        self.triangles.iter_mut().for_each(|triangle| *triangle = triangle.map(|vertex| names[vertex]));
        self.drop_flat();
    }

    /// Drops the triangles that repeat a vertex, and pairs that lie back to back.
    fn drop_flat(&mut self) {
        let least_first = |[a, b, c]: [usize; 3]| [[a, b, c], [b, c, a], [c, a, b]].into_iter().min();
        let all: BTreeSet<[usize; 3]> = self.triangles.iter().copied().filter_map(least_first).collect();
        self.triangles =
            all.iter().copied().filter(|&[a, b, c]| a != b && b != c && a != c && !all.contains(&[a, c, b])).collect();
    }

    /// Puts each vertex of these edges into the nearest of them that runs past it the other way.
    fn zip(&mut self, edges: &[[usize; 2]]) {
        let mut inserted: BTreeMap<[usize; 2], Vec<(f64, usize)>> = BTreeMap::new();
        for (vertex, [from, to]) in edges.iter().flat_map(|&edge| edge.map(|vertex| (vertex, edge))) {
            let heading = self.offset(from, to);
            let passes = |&[a, b]: &[usize; 2]| {
                let (offset, chord) = (self.offset(a, vertex), self.offset(a, b));
                let fraction = fraction_along(offset, chord);
                let gap = (offset - fraction * chord).norm();
                let faces = chord.dot(&heading) < -0.5 * chord.norm() * heading.norm();
                (faces && gap < SAG * chord.norm() * fraction.min(1.0 - fraction) + JOINED).then_some((
                    gap,
                    [a, b],
                    fraction,
                ))
            };
            let nearest = edges.iter().filter_map(passes).min_by(|a, b| a.0.total_cmp(&b.0));
            if let Some((_, edge, fraction)) =
                nearest.filter(|(_, edge, fraction)| !edge.contains(&vertex) && 0.0 < *fraction && *fraction < 1.0)
            {
                inserted.entry(edge).or_default().push((fraction, vertex));
            }
        }
        let mut waiting = std::mem::take(&mut self.triangles);
        while let Some(triangle) = waiting.pop() {
            let split = (0..3).find_map(|side| Some((side, inserted.remove(&sides(triangle)[side])?)));
            let Some((side, mut between)) = split else {
                self.triangles.push(triangle);
                continue;
            };
            between.sort_by(|a, b| a.0.total_cmp(&b.0));
            between.dedup();
            let [from, to] = sides(triangle)[side];
            let chain: Vec<usize> = [from].into_iter().chain(between.iter().map(|at| at.1)).chain([to]).collect();
            waiting.extend(chain.array_windows().map(|&[a, b]| [a, b, triangle[(side + 2) % 3]]));
        }
        self.drop_flat();
    }

    /// Covers each short loop of these edges.
    fn patch(&mut self, edges: &[[usize; 2]]) {
        let mut onward: BTreeSet<[usize; 2]> = edges.iter().copied().collect();
        while let Some(first) = onward.pop_first() {
            let mut trail = first.to_vec();
            while let Some(&last) = trail.last()
                && let Some(&[_, next]) = onward.range([last, 0]..=[last, usize::MAX]).next()
            {
                onward.remove(&[last, next]);
                if let Some(start) = trail.iter().position(|&vertex| vertex == next) {
                    let hole = trail.split_off(start);
                    let fan = hole[1..].array_windows().map(|&[a, b]| [next, b, a]);
                    self.triangles.extend(fan.filter(|_| hole.len() <= MAX_HOLE));
                }
                trail.push(next);
            }
        }
        self.drop_flat();
    }

    /// `is_rim` tells the points at which the surface rightly ends. Holes are covered only if it `is_whole`.
    pub fn stitch(&mut self, is_rim: impl Fn(Point3) -> bool, is_whole: bool) {
        let seams = |net: &Self| -> Vec<[usize; 2]> {
            net.open_edges().into_iter().filter(|edge| !edge.iter().all(|&vertex| is_rim(net.points[vertex]))).collect()
        };
        self.weld();
        self.zip(&seams(self));
        if is_whole {
            self.patch(&seams(self));
        }
    }
}
