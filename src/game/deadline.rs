//! The deadline game with a faster evader, in units of the capture radius.
//!
//! Everything is in the frame of the paths' common end: there E grazes L at the origin, moving along +x with the
//! arena above. This gives the right half of the barrier; the left half is its mirror image.

use super::Event;
use super::motion::{DIM, Players};
use crate::geometry::{Point, point};
use crate::trace::{Flow, Phase};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The players are apart and run straight.
    Free,
    /// E skirts the capture circle.
    Contact,
}

#[derive(Clone, Copy, Debug)]
pub struct Evasion {
    pub w: f64,
    pub mode: Mode,
}

/// q = √(w² − 1): the speed at which E can circle a pursuer that runs straight at it.
pub fn spare_speed(w: f64) -> f64 {
    ((w - 1.0) * (w + 1.0)).sqrt()
}

impl Evasion {
    /// The end of the usable part, where E can just slip away along L: sin θ = 1/w.
    pub fn seed(&self) -> Players {
        let (w, q) = (self.w, spare_speed(self.w));
        // λ_P = −(w/q)e and λ_E = (0, 1) + (w/q)e.
        Players {
            evader: Point::zeros(),
            offset: point(1.0 / w, -q / w),
            lambda_p: point(-1.0 / q, 1.0),
            lambda_e: point(1.0 / q, 0.0),
        }
    }

    /// The multiplier μ of the constraint |PE| = 1, which keeps the radial speed at zero.
    fn multiplier(&self, at: &Players, relative_velocity: Point) -> f64 {
        let e = at.offset.normalize();
        let turning = |lambda: Point| e.perp(&lambda).powi(2) / lambda.norm().powi(3);
        -relative_velocity.norm_squared() / (self.w * turning(at.lambda_e) - turning(at.lambda_p))
    }
}

impl Flow<DIM> for Evasion {
    type Event = Event;

    fn rate(&self, z: &Phase<DIM>) -> Phase<DIM> {
        let at = Players::unpack(z);
        let mut rate = at.free_rate(self.w);
        match self.mode {
            Mode::Free => {}
            Mode::Contact => {
                rate.lambda_p = self.multiplier(&at, rate.offset) * at.offset;
                rate.lambda_e = -rate.lambda_p;
            }
        }
        rate.pack()
    }

    fn events(&self) -> &[Event] {
        &[Event::Ridge]
    }

    fn guard(&self, _: Event, z: &Phase<DIM>) -> f64 {
        Players::unpack(z).offset.x
    }
}
