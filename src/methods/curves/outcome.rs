//! What the zones amount to, as far as the ranges show them.

use super::border::Edge;
use super::candidate::{Candidate, Origin};
use super::cells::{Stretch, Trapezoid};
use super::defect::Defect;
use super::domain::OVERSHOOT;
use super::motion::RANGES;
use super::path::Finish;
use super::piece::Piece;
use super::sets::Ground;
use super::survey::Survey;
use super::zones::Zones;
use crate::numerics::geometry::Point;

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    /// The barrier separates the two zones.
    Closed,
    /// No curve keeps any of the ranges for E. If the natural paths all just stop, one of them does so at this place.
    Open(Option<Point>),
    Incomplete(Defect),
    /// No part of the target's boundary is usable.
    Impregnable,
    AllTarget,
    NoTarget,
}

impl Survey {
    pub fn is_in_ranges(&self, at: Point) -> bool {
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
        let Some(zones) = &self.zones else {
            return first.map_or(Outcome::NoTarget, |&defect| Outcome::Incomplete(defect));
        };
        let is_won = |place: &Trapezoid| place.ground == Ground::Play && zones.is_pursuers(place);
        let is_far = |edge: &Edge| {
            edge.grounds == [Ground::Play, Ground::Outside] && !edge.is_seam(&self.curves, &self.domain.frame)
        };
        let is_bounded = zones.barrier().next().is_some() && !zones.border.iter().flatten().any(is_far);
        let is_evaders = |place: &Trapezoid| place.ground == Ground::Play && !zones.is_pursuers(place);
        if let Some(&defect) = first {
            // An open barrier claims nothing that E's flight from a distant edge could refute.
            let is_on_edge = |defect: &Defect| self.domain.room(defect.place) < 2.0 * OVERSHOOT;
            let is_open = self.defects.iter().all(is_on_edge) && !self.shows(zones, is_evaders);
            if is_open { Outcome::Open(None) } else { Outcome::Incomplete(defect) }
        } else if zones.border.is_empty() {
            Outcome::NoTarget
        } else if !self.shows(zones, |place| matches!(place.ground, Ground::Play | Ground::Avoid)) {
            Outcome::AllTarget
        } else if !zones.cells.trapezoids.iter().any(is_won) {
            Outcome::Impregnable
        } else if self.shows(zones, is_evaders) || is_bounded {
            Outcome::Closed
        } else {
            Outcome::Open(None)
        }
    }
}
