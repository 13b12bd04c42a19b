//! A family of paths, whose seeds lie along the boundary of the usable part or along a singular arc.

use super::contour::Contour;
use super::path::{Finish, Limits, Path, Spot};
use crate::methods::characteristics::law::{DIM, Mode, Setting};
use crate::methods::characteristics::system::System;
use crate::numerics::geometry::Point3;
use crate::numerics::trace::Phase;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The path at the very edge of a family may be degenerate. This fraction of the family may be given up there.
pub const HEM: f64 = 1e-6;

#[derive(Clone)]
pub enum Origin {
    Boundary(Arc<Contour>, Mode),
    /// The paths that leave singular arc number `stem` with the control that is undecided on it at one bound.
    Tributary {
        stem: usize,
        path: Arc<Path>,
        control: usize,
        bound: Setting,
    },
}

pub struct Family {
    pub system: Arc<System>,
    pub origin: Origin,
    /// Of the seeds' parameter s.
    pub range: [f64; 2],
    /// Which curve of the usable part's boundary it descends from.
    pub lineage: usize,
    /// The time to go at which its singular arc starts.
    pub delay: f64,
    pub limits: Limits,
    orientation: f64,
    /// How many steps its paths have taken in all.
    steps: AtomicUsize,
}

/// The seed at a point of the target's boundary, whose costate is the normal there.
pub fn on_boundary(system: &System, [point, tangent]: [Point3; 2]) -> Phase<DIM> {
    let [normal, turn] = system.normal(point, tangent);
    Phase::from_iterator([point, normal, tangent, turn].iter().flatten().copied())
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
        // J may be zero at the seed, so its sign is taken just after that, on a path clear of the family's edges.
        let probe = family.path_within(range[0] + 0.4 * (range[1] - range[0]), Limits { duration: 1.0, ..limits });
        let signs = probe.iter().flat_map(|path| {
            let first = path.arcs.iter().take(2);
            first.flat_map(move |arc| arc.knots().map(move |knot| path.spot_of(knot, &arc.flow.law).orientation()))
        });
        family.orientation = signs.into_iter().find(|sign| sign.abs() > 1e-9).map_or(0.0, f64::signum);
        family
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

    /// The time to go at a seed.
    pub fn start_time(&self, s: f64) -> f64 {
        self.delay + if self.stem().is_some() { s } else { 0.0 }
    }

    fn seed(&self, s: f64) -> Option<(Phase<DIM>, Mode)> {
        match &self.origin {
            Origin::Boundary(contour, mode) => Some((on_boundary(&self.system, contour.at(s)?), *mode)),
            Origin::Tributary { path, control, bound, .. } => {
                let (knot, law) = path.knot(s);
                let mut z = knot.z;
                z.fixed_rows_mut::<6>(6).copy_from(&law.rate(&knot.z).fixed_rows::<6>(0));
                let mut mode = law.mode;
                mode[*control] = *bound;
                Some((z, mode))
            }
        }
    }

    /// `None` if the seed cannot be found.
    pub fn path_within(&self, s: f64, limits: Limits) -> Option<Path> {
        let (z, mode) = self.seed(s)?;
        let trace = |limits: Limits| Path::trace(&self.system, s, z, mode, self.orientation, limits);
        let mut path = trace(limits);
        if let Some(duration) = self.system.frame.is_flat().then(|| path.touch(&self.system)).flatten() {
            path = Path { finish: Finish::Target, ..trace(Limits { duration, ..limits }) };
        }
        self.steps.fetch_add(path.cost(), Ordering::Relaxed);
        Some(path)
    }

    pub fn steps(&self) -> usize {
        self.steps.load(Ordering::Relaxed)
    }

    pub fn path(&self, s: f64, duration: f64) -> Option<Path> {
        self.path_within(s, Limits { duration: duration.clamp(0.0, self.limits.duration), ..self.limits })
    }

    /// A point of the sheet, which is continued flat beyond its edges, how far beyond them it is, and its cost.
    pub fn spot(&self, s: f64, tau: f64) -> Option<(Spot, f64, usize)> {
        let path = self.path(s.clamp(self.range[0], self.range[1]), tau)?;
        let real = path.spot(tau.clamp(0.0, path.duration()));
        let (ds, dtau) = (s - real.s, tau - real.tau);
        Some((real.moved(ds, dtau), ds.abs().max(dtau.abs()), path.cost()))
    }
}
