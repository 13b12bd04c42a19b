//! A traced path of a sheet, and the part of it that is kept.

use super::crease::Search;
use super::path::{Finish, Path, Spot};
use crate::methods::characteristics::law::Mode;
use crate::model::custom::Frame;
use crate::numerics::geometry::{Point3, fraction_along, hermite};
use std::sync::Arc;

/// The greatest turn of the normal across one cell of the mesh, in radians.
pub const TURN: f64 = 0.2;

/// The longest side of a cell. Outside the ranges it grows.
pub fn cell_size(frame: &Frame, at: Point3) -> f64 {
    0.08 + 0.4 * frame.excess(at).max(0.0)
}

/// Where a path crosses a sheet.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub own: Spot,
    pub sheet: usize,
    pub other: Spot,
}

impl Crossing {
    /// dτ/ds along the crease, on its own sheet.
    pub fn slope(&self) -> f64 {
        -self.own.spread.dot(&self.other.normal) / self.own.velocity.dot(&self.other.normal)
    }

    /// Whether the pursuer's zone has a convex corner here, so that each piece is on the pursuer's side of the other.
    pub fn is_convex(&self) -> bool {
        self.other.normal.dot(&self.own.velocity) + self.own.normal.dot(&self.other.velocity) > 0.0
    }
}

/// What a rib ends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Sheet(usize),
    Untrimmed(Finish),
}

pub struct Rib {
    pub path: Arc<Path>,
    /// Along the whole path, ends included.
    pub spots: Vec<Spot>,
    /// Where it is trimmed.
    pub crease: Option<Crossing>,
    pub search: Search,
}

impl Rib {
    pub fn new(frame: &Frame, path: Path) -> Self {
        let mut spots: Vec<Spot> = Vec::new();
        for next in path.steps() {
            match spots.last().copied() {
                Some(last) if next.tau <= last.tau => continue,
                Some(last) => {
                    let length = (next.position - last.position).norm() / cell_size(frame, last.position);
                    let pieces = length.max((next.normal - last.normal).norm() / TURN).ceil().min(16.0);
                    let times = (1..pieces as usize).map(|k| last.tau + (next.tau - last.tau) * k as f64 / pieces);
                    spots.extend(times.map(|tau| path.spot(tau)));
                }
                None => {}
            }
            spots.push(next);
        }
        Self { path: Arc::new(path), spots, crease: None, search: Search::default() }
    }

    pub fn s(&self) -> f64 {
        self.path.s
    }

    pub fn end(&self) -> &Spot {
        self.crease.as_ref().map_or(&self.spots[self.spots.len() - 1], |crease| &crease.own)
    }

    /// `None` if it is trimmed.
    pub fn finish(&self) -> Option<Finish> {
        self.crease.is_none().then_some(self.path.finish)
    }

    pub fn ending(&self) -> Ending {
        self.crease.map_or(Ending::Untrimmed(self.path.finish), |crease| Ending::Sheet(crease.sheet))
    }

    /// How far the part that is kept gets from the seed.
    pub fn reach(&self) -> f64 {
        self.kept().map(|spot| (spot.position - self.spots[0].position).norm()).fold(0.0, f64::max)
    }

    /// The spots of the part that is kept.
    pub fn kept(&self) -> impl Iterator<Item = &Spot> {
        self.spots.iter().take_while(|spot| spot.tau < self.end().tau).chain([self.end()])
    }

    /// What neighbours in one smooth piece of a sheet have in common.
    pub fn signature(&self) -> (Vec<Mode>, Option<Finish>) {
        (self.path.history(self.end().tau).into_iter().map(|(mode, _)| mode).collect(), self.finish())
    }

    /// A position and a normal, by interpolation.
    pub fn roughly(&self, tau: f64) -> [Point3; 2] {
        let index = self.spots.partition_point(|spot| spot.tau < tau).min(self.spots.len() - 1);
        let (a, b) = (&self.spots[index.saturating_sub(1)], &self.spots[index]);
        let time = b.tau - a.tau;
        let f = if time > 0.0 { ((tau - a.tau) / time).min(1.0) } else { 0.0 };
        // After a switch the velocity jumps, so the one on the near side of it is used.
        let from = if self.path.arcs.iter().skip(1).any(|arc| arc.start.tau == a.tau) {
            2.0 * (b.position - a.position) - time * b.velocity
        } else {
            time * a.velocity
        };
        [hermite([a.position, b.position], [from, time * b.velocity], f), a.normal.lerp(&b.normal, f)]
    }

    /// The distance from a point to the part that is kept.
    pub fn distance(&self, frame: &Frame, point: Point3) -> f64 {
        let kept: Vec<&Spot> = self.kept().collect();
        let foot = |pair: &[&Spot]| {
            let (offset, chord) = (frame.wrapped(point - pair[0].position), pair[1].position - pair[0].position);
            let fraction = fraction_along(offset, chord);
            ((offset - fraction * chord).norm(), pair[0].tau + fraction * (pair[1].tau - pair[0].tau))
        };
        let mut tau = kept.windows(2).map(foot).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, tau)| tau);
        let mut least = f64::INFINITY;
        for _ in 0..4 {
            let spot = self.path.spot(tau);
            let offset = frame.wrapped(point - spot.position);
            least = least.min(offset.norm());
            tau =
                (tau + offset.dot(&spot.velocity) / spot.velocity.norm_squared().max(1e-20)).clamp(0.0, self.end().tau);
        }
        least
    }
}

/// The greatest distance between points at equal fractions of two times on two ribs, in cells, and as a length.
pub fn separation(frame: &Frame, a: &Rib, b: &Rib, until: [f64; 2]) -> (f64, f64) {
    let count = (a.kept().count() / 3).clamp(4, 64);
    (0..=count).fold((0.0, 0.0), |(cells, length): (f64, f64), step| {
        let [[p, m], [q, n]] =
            [(a, until[0]), (b, until[1])].map(|(rib, end)| rib.roughly(end * step as f64 / count as f64));
        let distance = (p - q).norm();
        (cells.max(distance / cell_size(frame, p)).max((m - n).norm() / TURN), length.max(distance))
    })
}

/// Whether two neighbours are as close as their seeds can be, and yet far apart.
pub fn is_torn(frame: &Frame, a: &Rib, b: &Rib) -> bool {
    b.s() - a.s() < 2.0 * CLOSEST && separation(frame, a, b, [a.end().tau, b.end().tau]).1 > JOINED
}

/// No rib is put between seeds that are closer than this.
pub const CLOSEST: f64 = 1e-11;
/// Edges closer than this are one. Next to a singular arc a gap goes as the square root of the guards' slack.
pub const JOINED: f64 = 1e-4;

/// A pinch's radius is at most this share of its sheet's length.
const PINCH_SHARE: f64 = 0.01;
const PLAIN_PINCH: f64 = 1e-3;
/// Where σ = σ′ = 0 and Kelley's condition fails, a ridge starts on the target. At a distance r its two sheets cross at
/// an angle of order r², so the crossing is lost sooner; but they are only r³ apart.
const TANGENT_PINCH: f64 = 1e-2;

/// Where a sheet narrows to a point. Near it crossings and folds cannot be told apart, and are too small to matter.
pub struct Pinch {
    centre: Point3,
    radius: f64,
}

impl Pinch {
    /// At either edge of a sheet.
    pub fn of(ribs: &[Rib]) -> impl Iterator<Item = Self> {
        let widest = ribs.iter().map(|rib| PINCH_SHARE * rib.reach()).fold(0.0, f64::max);
        [ribs.first(), ribs.last()].into_iter().flatten().filter_map(move |rib| {
            let radius = widest.min(if rib.path.finish == Finish::Reversal { TANGENT_PINCH } else { PLAIN_PINCH });
            (rib.reach() < radius).then_some(Self { centre: rib.spots[0].position, radius })
        })
    }

    pub fn covers(&self, frame: &Frame, point: Point3) -> bool {
        frame.wrapped(point - self.centre).norm() < self.radius
    }
}
