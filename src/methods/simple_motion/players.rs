//! Simple motion: both players turn instantly.
//!
//! The costate (λ_P, λ_E) is the barrier's normal and points to E's side, so
//! H = w|λ_E| − |λ_P|, with v_P = −λ_P/|λ_P| and v_E = w λ_E/|λ_E|.

use crate::numerics::geometry::{Point, point};
use crate::numerics::trace::Phase;

/// The number of components in a packed [`Players`].
pub const DIM: usize = 8;

/// Both players and their costates, or the rates of these.
#[derive(Clone, Copy, Debug)]
pub struct Players {
    pub evader: Point,
    /// E − P. It is integrated in place of P, and so keeps its digits when the players are far from the origin.
    pub offset: Point,
    pub lambda_p: Point,
    pub lambda_e: Point,
}

impl Players {
    pub fn unpack(z: &Phase<DIM>) -> Self {
        let [evader, offset, lambda_p, lambda_e] = [0, 2, 4, 6].map(|i| point(z[i], z[i + 1]));
        Self { evader, offset, lambda_p, lambda_e }
    }

    pub fn pack(&self) -> Phase<DIM> {
        let Self { evader: e, offset: r, lambda_p: a, lambda_e: b } = self;
        [e.x, e.y, r.x, r.y, a.x, a.y, b.x, b.y].into()
    }

    pub fn pursuer(&self) -> Point {
        self.evader - self.offset
    }

    pub fn pursuer_heading(&self) -> Point {
        self.lambda_p * (-1.0 / self.lambda_p.norm())
    }

    pub fn evader_heading(&self) -> Point {
        self.lambda_e * (1.0 / self.lambda_e.norm())
    }

    /// H for the costate scaled to |λ_P| = 1.
    pub fn hamiltonian(&self, w: f64) -> f64 {
        w * self.lambda_e.norm() / self.lambda_p.norm() - 1.0
    }

    /// The retrograde rates while the players are apart: P' = −v_P, E' = −v_E, and λ is constant.
    pub fn free_rate(&self, w: f64) -> Self {
        let evader = -w * self.evader_heading();
        Self { evader, offset: evader + self.pursuer_heading(), lambda_p: Point::zeros(), lambda_e: Point::zeros() }
    }

    /// Turned or reflected by a linear map.
    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        let [evader, offset, lambda_p, lambda_e] = [self.evader, self.offset, self.lambda_p, self.lambda_e].map(map);
        Self { evader, offset, lambda_p, lambda_e }
    }

    /// The mirror image in the y axis.
    pub fn mirrored(&self) -> Self {
        self.mapped(|v| point(-v.x, v.y))
    }
}
