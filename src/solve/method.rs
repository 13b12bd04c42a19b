//! The method that builds the barrier in each regime.

use crate::game::{Planar, Player, Regime};
use crate::geometry::{Point, Point3, Rect};
use crate::surface::aim::Aim;
use crate::surface::envelope::Envelope;
use crate::surface::horn::{self, Horn};
use crate::surface::{Characteristic, Cut, Surface, Zone, stationary};
use crate::trace::TraceError;

/// The integrator's tolerance for one step, given the tolerance for the result. Errors add up over the steps.
fn step_tolerance(tolerance: f64) -> f64 {
    (1e-3 * tolerance).max(1e-15)
}

enum Barrier {
    Horn,
    Envelope(Box<Envelope>),
    Static,
    None(Player),
}

pub struct Method {
    game: Planar,
    barrier: Barrier,
    step_tolerance: f64,
}

impl Method {
    pub fn prepare(game: &Planar, tolerance: f64) -> Result<Self, TraceError> {
        let step_tolerance = step_tolerance(tolerance);
        let barrier = match game.regime() {
            Regime::Artificial => Barrier::Horn,
            Regime::Envelope => Barrier::Envelope(Box::new(Envelope::trace(game.w, game.l, step_tolerance)?)),
            Regime::Static => Barrier::Static,
            Regime::Trivial(winner, _) => Barrier::None(winner),
        };
        Ok(Self { game: game.clone(), barrier, step_tolerance })
    }

    pub fn landmarks(&self) -> Vec<(&'static str, f64)> {
        match &self.barrier {
            Barrier::Envelope(envelope) => envelope.landmarks().into(),
            _ => Vec::new(),
        }
    }

    pub fn cut(&self, pursuer: Point, window: &Rect) -> Result<Cut, TraceError> {
        let Planar { w, l, rule, .. } = self.game;
        match &self.barrier {
            Barrier::Horn => horn::cut(&Aim { w, l, pursuer, tolerance: self.step_tolerance }, window),
            Barrier::Envelope(envelope) => envelope.cut(pursuer, window),
            Barrier::Static => stationary::cut(rule, l, pursuer, window),
            Barrier::None(winner) => {
                let arena = Rect::new(window.min.x, window.max.x, 0.0, window.max.y.max(0.0));
                let loops = if *winner == Player::Pursuer { vec![arena.corners().to_vec()] } else { Vec::new() };
                Ok(Cut { curves: Vec::new(), zone: Zone { loops } })
            }
        }
    }

    /// The error relative to the scene's size.
    pub fn estimated_error(&self, pursuers: &[Point], window: &Rect) -> Result<f64, TraceError> {
        let Planar { w, l, .. } = self.game;
        let extent = self.extent(pursuers, window);
        let farthest = pursuers.iter().fold(extent.max(), |farthest, p| farthest.max(p.amax()));
        let rounding = f64::EPSILON * farthest / window.size();
        Ok(match &self.barrier {
            // Straight paths are integrated exactly, so rounding over the longest of them is all the error.
            Barrier::Horn => rounding / ((1.0 - w) * (1.0 + w)).sqrt(),
            Barrier::Envelope(envelope) => {
                let finer = Envelope::trace(w, l, (self.step_tolerance / 30.0).max(1e-16))?;
                rounding.max(envelope.distance_from(&finer)?).max(10.0 * f64::EPSILON / (w - 1.0))
            }
            Barrier::Static | Barrier::None(_) => rounding,
        })
    }

    /// The greatest |x|, y₁ and y₂ that the sections show, and at least room for the curve K.
    fn extent(&self, pursuers: &[Point], window: &Rect) -> Point3 {
        let all = Rect::around(pursuers.iter().copied());
        let across = (window.max.x - all.min.x).max(all.max.x - window.min.x);
        let least = (1.5 * self.game.l).max(0.1 * window.size());
        Point3::new(across, window.max.y.max(all.max.y), window.max.y).map(|reach| reach.max(least))
    }

    fn horn(&self, pursuers: &[Point], window: &Rect) -> Horn {
        Horn { w: self.game.w, l: self.game.l, tolerance: self.step_tolerance, bounds: self.extent(pursuers, window) }
    }

    pub fn characteristics(&self, pursuers: &[Point], window: &Rect) -> Result<Vec<Characteristic>, TraceError> {
        match &self.barrier {
            Barrier::Horn => self.horn(pursuers, window).characteristics(),
            Barrier::Envelope(envelope) => envelope.characteristics(),
            Barrier::Static | Barrier::None(_) => Ok(Vec::new()),
        }
    }

    pub fn surface(&self, pursuers: &[Point], window: &Rect) -> Result<Surface, TraceError> {
        match &self.barrier {
            Barrier::Horn => self.horn(pursuers, window).surface(),
            Barrier::Envelope(envelope) => envelope.surface(),
            Barrier::Static => Ok(stationary::surface(self.game.rule, self.game.l, self.extent(pursuers, window).y)),
            Barrier::None(_) => Ok(Surface::default()),
        }
    }
}
