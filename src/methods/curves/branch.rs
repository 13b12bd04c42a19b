//! The smooth branches of the barrier, each with what it ends on, and the nearest point of them all.

use super::border::{Edge, SMOOTH};
use super::candidate::Candidate;
use super::cells::Stretch;
use super::sets::Ground;
use super::spline::Knot;
use crate::numerics::geometry::{Point, foot_on_segment};
use crate::solution::End;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};
use std::collections::BTreeSet;

/// The nearest point is sought from so many of the nearest chords. Beside a corner they lie on both branches.
const CHORDS: usize = 4;

pub struct Branch {
    /// With P's side on its left.
    pub stretch: Stretch,
    pub ends: [End; 2],
    pub family: String,
}

/// With its branch, and the parameters at its ends.
type Chord = GeomWithData<Line<[f64; 2]>, (usize, [f64; 2])>;

pub struct Branches {
    pub all: Vec<Branch>,
    chords: RTree<Chord>,
}

/// The pieces of barrier in a loop round P's zone and the target.
pub fn along(edges: &[Edge], curves: &[Candidate]) -> Vec<(Stretch, [End; 2])> {
    let end = |other: &Edge, turn: f64| match other.grounds {
        [_, Ground::Avoid] => End::Avoid,
        [Ground::Target, _] => End::Capture,
        [_, Ground::Play] if turn.abs() > SMOOTH => End::Ridge,
        _ => End::Seam,
    };
    let piece = |(index, edge): (usize, &Edge)| {
        let [before, after] = [edges.len() - 1, 1].map(|step| &edges[(index + step) % edges.len()]);
        (edge.stretch, [end(before, before.turn(edge, curves)), end(after, edge.turn(after, curves))])
    };
    edges.iter().enumerate().filter(|(_, edge)| edge.is_barrier()).map(piece).collect()
}

impl Branches {
    pub fn new(mut pieces: Vec<(Stretch, [End; 2])>, curves: &[Candidate]) -> Self {
        pieces.sort_by_key(|(stretch, _)| stretch.curve);
        let used: BTreeSet<usize> = pieces.iter().map(|(stretch, _)| stretch.curve).collect();
        let branch = |(stretch, ends): (Stretch, [End; 2])| {
            let origin = curves[stretch.curve].origin;
            let number = used.range(..=stretch.curve).filter(|&&curve| curves[curve].origin == origin).count();
            Branch { stretch, ends, family: format!("{}-{number}", origin.name()) }
        };
        let all: Vec<Branch> = pieces.into_iter().map(branch).collect();
        let chords = |(index, branch): (usize, &Branch)| {
            let chord = |[a, b]: &[Knot; 2]| {
                GeomWithData::new(Line::new(a.position().into(), b.position().into()), (index, [a.s, b.s]))
            };
            branch
                .stretch
                .knots(curves)
                .array_windows()
                .filter(|[a, b]| a.position() != b.position())
                .map(chord)
                .collect::<Vec<_>>()
        };
        Self { chords: RTree::bulk_load(all.iter().enumerate().flat_map(chords).collect()), all }
    }

    /// With the normal towards E's side.
    pub fn nearest(&self, at: Point, curves: &[Candidate]) -> Option<Knot> {
        let feet = self.chords.nearest_neighbor_iter(at.into()).take(CHORDS).map(|chord| {
            let ((index, [from, to]), line) = (chord.data, chord.geom());
            let (stretch, s) =
                (self.all[index].stretch, from + (to - from) * foot_on_segment(at, line.from.into(), line.to.into()));
            stretch.placed(curves, curves[stretch.curve].spline.foot(at - stretch.shift, s, stretch.s))
        });
        feet.min_by(|a, b| (a.position() - at).norm().total_cmp(&(b.position() - at).norm()))
    }
}
