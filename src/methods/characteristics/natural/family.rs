//! A family of paths, which sweeps one sheet. Its seeds lie on a curve of roots, along an arc, or at one point.

use super::contour::Contour;
use super::locus::Locus;
use super::path::{Limits, Path, Seed, Spot, part, phase};
use crate::methods::characteristics::law::{Mode, Setting};
use crate::methods::characteristics::system::System;
use crate::model::Player;
use crate::numerics::geometry::Point3;
use crate::solution::Kind;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The path at the very edge of a family may be degenerate. This fraction of the family may be given up there.
pub const HEM: f64 = 1e-6;
/// A smaller J than this has no sign: a hundred times the slack of its guard.
const FLAT: f64 = 1e-9;
/// Shares of a family's seeds at which J is read. A fan may open only near one edge, where its paths switch in time.
const PROBES: [f64; 7] = [0.4, 0.1, 0.8, 0.02, 0.98, 1e-3, 0.999];

/// In steps.
const COAST_COST: usize = 8;

#[derive(Clone)]
pub enum Origin {
    Roots(Arc<Contour>, Mode),
    /// The paths that leave arc number `stem`. From a singular arc they have its undecided control at one bound.
    Tributary {
        stem: usize,
        path: Arc<Path>,
        bound: Option<(usize, Setting)>,
    },
    /// The paths from a point where another grazes a face. Their costates mix that path's with the face's normal.
    Touch {
        at: Point3,
        face: usize,
        costate: Point3,
        mode: Mode,
    },
}

pub struct Family {
    pub system: Arc<System>,
    pub origin: Origin,
    /// Of the seeds' parameter s.
    pub range: [f64; 2],
    /// Which curve of seeds it descends from.
    pub lineage: usize,
    /// The time to go at which its arc or its fan starts.
    pub delay: f64,
    pub limits: Limits,
    /// The sign of J on the sheet. It is 0 if all the paths coincide.
    pub orientation: f64,
    /// How many steps its paths have taken in all.
    steps: AtomicUsize,
}

impl Family {
    pub fn new(
        system: &Arc<System>,
        origin: Origin,
        range: [f64; 2],
        lineage: usize,
        delay: f64,
        limits: Limits,
    ) -> Self {
        let mut family =
            Self { system: system.clone(), origin, range, lineage, delay, limits, orientation: 0.0, steps: 0.into() };
        // J may be zero at the seed, so its sign is taken just after that, on paths clear of the family's edges.
        let span = if family.stem().is_some() { family.span().min(1.0) } else { family.span() };
        let probes = PROBES.into_iter().map(|fraction| range[0] + fraction * span);
        let mut paths = probes.filter_map(|s| family.path_within(s, Limits { duration: 2.0, ..limits }));
        let first =
            paths.find_map(|path| Some((path.spot(0.0), path.steps().find(|spot| spot.orientation().abs() > FLAT)?)));
        family.orientation =
            first.map_or(0.0, |(seed, spot)| spot.orientation().signum() * family.soundness(&seed, &spot));
        family
    }

    /// 0 for a fan that opens the wrong way, and is only the back of a swallowtail; otherwise 1.
    ///
    /// The fan from a vertex rounds a convex corner of its set's owner's zone. That from a touch rounds a concave one.
    fn soundness(&self, seed: &Spot, opened: &Spot) -> f64 {
        let convexity = match &self.origin {
            Origin::Roots(contour, _) if matches!(contour.locus, Locus::Vertex(..)) => {
                contour.locus.sense(&self.system)
            }
            Origin::Touch { face, .. } => Some(-self.system.sets.faces[*face].sense()),
            _ => None,
        };
        let turn = self.seed(seed.s).map_or(0.0, |start| part(&start.z, 3).cross(&seed.velocity).dot(&seed.normal));
        f64::from(convexity.is_none_or(|sign| sign * turn * opened.orientation() > 0.0))
    }

    /// With intervals a fan's paths coincide until they switch. If they are trimmed before that, they are only a ridge.
    pub fn opens_within(&self, time: f64) -> bool {
        let mut paths = PROBES.into_iter().filter_map(|share| self.path(share * self.span(), (1.0 - HEM) * time));
        paths.any(|path| path.steps().any(|spot| spot.orientation().abs() > FLAT))
    }

    pub fn span(&self) -> f64 {
        self.range[1] - self.range[0]
    }

    /// Whether a seed is at either edge of the family, if that is kept up to the seed `last`.
    pub fn is_hem(&self, s: f64, last: f64) -> bool {
        (s - self.range[0]).min(last - s) < 0.5 * HEM * self.span()
    }

    pub const fn stem(&self) -> Option<usize> {
        if let Origin::Tributary { stem, .. } = self.origin { Some(stem) } else { None }
    }

    /// The locus of its seeds, if they are roots.
    pub fn locus(&self) -> Option<&Locus> {
        if let Origin::Roots(contour, _) = &self.origin { Some(&contour.locus) } else { None }
    }

    /// The one point from which all its paths start, if it is a fan.
    pub fn apex(&self) -> Option<Point3> {
        match (&self.origin, self.locus()) {
            (Origin::Touch { at, .. }, _) | (_, Some(Locus::Vertex(_, at))) => Some(*at),
            _ => None,
        }
    }

    /// Whose set its seeds lie on. On both it is the pursuer's, and on a singular arc nobody's.
    pub fn footing(&self) -> Option<Player> {
        let face = match &self.origin {
            Origin::Roots(contour, _) => contour.locus.faces()[0],
            Origin::Tributary { path, .. } => path.contact()?,
            Origin::Touch { face, .. } => *face,
        };
        Some(self.system.sets.faces[face].owner)
    }

    pub fn kind(&self) -> Kind {
        match &self.origin {
            Origin::Roots(contour, _) if contour.locus.sense(&self.system).is_none() => Kind::Artificial,
            Origin::Tributary { path, .. } if path.contact().is_some() => Kind::Envelope,
            _ => Kind::Natural,
        }
    }

    /// The time to go at a seed.
    pub fn start_time(&self, s: f64) -> f64 {
        self.delay + if self.stem().is_some() { s } else { 0.0 }
    }

    fn seed(&self, s: f64) -> Option<Seed> {
        let system = &self.system;
        let (z, mode) = match &self.origin {
            Origin::Roots(contour, mode) => (contour.locus.seed(system, &contour.at(s)?), *mode),
            &Origin::Touch { at, face, costate, mode } => {
                let normal = system.sets.faces[face].normal(at);
                (phase([at, costate.lerp(&normal, s)], [Point3::zeros(), normal - costate]), mode)
            }
            Origin::Tributary { path, bound, .. } => {
                let (knot, law) = path.knot(s);
                let (mut at, mut mode, rate) = (part(&knot.z, 0), law.mode, law.rate(&knot.z));
                let mut costate = part(&knot.z, 1);
                if let Some((control, bound)) = *bound {
                    // With σ off zero by the arc's error, one of the two tributaries would switch at once.
                    (mode[control], costate) = (bound, system.indifferent(at, costate, control));
                }
                if let Some(face) = path.contact() {
                    // The arc drifts off its face by the errors of integration.
                    let (drift, outward) = system.sets.faces[face].clearance(at);
                    at -= drift * outward;
                    // A sliding control goes to the bound that takes the path off the face, backwards in time.
                    if let Some(control) = mode.iter().position(|&setting| setting == Setting::Sliding) {
                        let effect = system.effects(at, outward)[system.formulas.blocks[control].components.start];
                        mode[control] = if effect < 0.0 { Setting::High } else { Setting::Low };
                    }
                }
                (phase([at, costate], [part(&rate, 0), part(&rate, 1)]), mode)
            }
        };
        Some(Seed { z, mode, contact: None })
    }

    /// `None` if the seed cannot be found.
    pub fn path_within(&self, s: f64, limits: Limits) -> Option<Path> {
        let path = Path::trace(&self.system, s, self.seed(s)?, self.orientation, limits);
        self.steps.fetch_add(path.cost(), Ordering::Relaxed);
        Some(path)
    }

    pub fn steps(&self) -> usize {
        self.steps.load(Ordering::Relaxed)
    }

    pub fn path(&self, s: f64, duration: f64) -> Option<Path> {
        self.path_within(s, Limits { duration: duration.clamp(0.0, self.limits.duration), ..self.limits })
    }

    /// As [`Self::spot`], but roughly, and only for a path that has not switched.
    pub fn rough_spot(&self, s: f64, tau: f64) -> Option<(Spot, f64, usize)> {
        let within = s.clamp(self.range[0], self.range[1]);
        let real = self.seed(within)?.coast(&self.system, within, tau.max(0.0))?;
        self.steps.fetch_add(COAST_COST, Ordering::Relaxed);
        let (ds, dtau) = (s - real.s, tau - real.tau);
        Some((real.moved(ds, dtau), ds.abs().max(dtau.abs()), COAST_COST))
    }

    /// A point of the sheet, which is continued flat beyond its edges, how far beyond them it is, and its cost.
    pub fn spot(&self, s: f64, tau: f64) -> Option<(Spot, f64, usize)> {
        let path = self.path(s.clamp(self.range[0], self.range[1]), tau)?;
        let real = path.spot(tau.clamp(0.0, path.duration()));
        let (ds, dtau) = (s - real.s, tau - real.tau);
        Some((real.moved(ds, dtau), ds.abs().max(dtau.abs()), path.cost()))
    }
}
