//! What the zones amount to, as far as the ranges show them.

use super::border::Edge;
use super::candidate::{Candidate, Origin};
use super::cells::{Stretch, Trapezoid};
use super::defect::Defect;
use super::motion::RANGES;
use super::path::Finish;
use super::piece::Piece;
use super::sets::Ground;
use super::survey::Survey;
use super::zones::Zones;
use crate::numerics::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The barrier separates the two zones. `unbounded` if P's reaches the edge of the domain.
    Closed {
        unbounded: bool,
    },
    /// No curve keeps any of the ranges for E. If the natural paths all just stop, one of them does so at this place.
    Open(Option<Point>),
    Incomplete(Defect),
    /// No part of the target's boundary is usable.
    Impregnable,
    AllTarget,
    NoTarget,
}

impl Survey {
    fn is_in_ranges(&self, at: Point) -> bool {
        RANGES.contains(self.domain.frame.wrapped(at))
    }

    /// Whether any trapezoid that passes a test meets the ranges.
    fn shows(&self, zones: &Zones, test: impl Fn(&Trapezoid) -> bool) -> bool {
        let is_seen =
            |edge: &Edge| edge.stretch.knots(&self.curves).iter().any(|knot| self.is_in_ranges(knot.position()));
        zones.at(Point::zeros()).is_some_and(&test)
            || super::border::loops(&zones.cells, &self.curves, test).iter().flatten().any(is_seen)
    }

    /// The paths of an open barrier: those from the usable part's boundary, if they stop short and none meets another.
    pub fn open_paths(&self, is_in_play: impl Fn(Point) -> bool) -> Vec<Stretch> {
        let is_natural = |curve: &Candidate| {
            matches!(curve.origin, Origin::Natural | Origin::Corner)
                && is_in_play(curve.spline.at(0.5 * curve.spline.last().s).position())
        };
        let paths: Vec<(usize, &Candidate)> =
            self.curves.iter().enumerate().filter(|(_, curve)| is_natural(curve)).collect();
        let pieces = |&(index, path): &(usize, &Candidate)| {
            let shifts = self.domain.frame.shifts(&path.spline.bounds(), &self.domain.bounds);
            shifts
                .into_iter()
                .flat_map(|shift| Piece::all(index, &path.spline, shift, &self.domain.bounds))
                .collect::<Vec<_>>()
        };
        let pieces: Vec<Piece> = paths.iter().flat_map(pieces).collect();
        let meets = |a: &Piece| pieces.iter().any(|b| a.curve < b.curve && !a.meetings(b).is_empty());
        if !paths.iter().all(|(_, path)| matches!(path.finish, Finish::Fold | Finish::Reversal))
            || pieces.iter().any(meets)
        {
            return Vec::new();
        }
        let whole = |(curve, path): (usize, &Candidate)| {
            let stretch = Stretch { curve, shift: Point::zeros(), s: [0.0, path.spline.last().s] };
            if stretch.faces_right(&self.curves) { stretch } else { stretch.reversed() }
        };
        paths.into_iter().map(whole).collect()
    }

    /// Never `Open` with a place, which is for the caller to find.
    pub fn outcome(&self) -> Outcome {
        let first = self.defects.iter().min_by_key(|defect| !self.is_in_ranges(defect.place));
        let zones = match (first, &self.zones) {
            (Some(&defect), _) => return Outcome::Incomplete(defect),
            (None, Some(zones)) => zones,
            (None, None) => return Outcome::NoTarget,
        };
        let is_won = |place: &Trapezoid| place.ground == Ground::Play && zones.is_pursuers(place);
        let is_seam = |edge: &Edge| self.domain.frame.periodic[edge.stretch.middle(&self.curves).normal().iamax()];
        let reaches_out = |ground: Ground| {
            zones.border.iter().flatten().any(|edge| edge.grounds == [ground, Ground::Outside] && !is_seam(edge))
        };
        let is_evaders = |place: &Trapezoid| place.ground == Ground::Play && !zones.is_pursuers(place);
        if zones.border.is_empty() {
            Outcome::NoTarget
        } else if !self.shows(zones, |place| matches!(place.ground, Ground::Play | Ground::Avoid)) {
            Outcome::AllTarget
        } else if !zones.cells.trapezoids.iter().any(is_won) {
            Outcome::Impregnable
        } else if self.shows(zones, is_evaders) || (zones.barrier().next().is_some() && !reaches_out(Ground::Play)) {
            Outcome::Closed { unbounded: reaches_out(Ground::Play) }
        } else {
            Outcome::Open(None)
        }
    }
}
