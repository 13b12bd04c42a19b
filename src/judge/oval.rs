//! The lifeline's test, for w ≤ 1.
//!
//! E reaches a point C safely exactly when its lead w(|PC| − l) − |EC| is positive. Those points fill a Cartesian oval,
//! which P can keep E inside. The margin is the greatest lead over the points of L.

use crate::game::Planar;
use crate::geometry::{Point, point};

#[derive(Clone, Copy, Debug)]
pub struct Contest {
    pub w: f64,
    pub l: f64,
    pub pursuer: Point,
    pub evader: Point,
}

impl Contest {
    pub fn new(game: &Planar, pursuer: Point, evader: Point) -> Self {
        Self { w: game.w.min(1.0), l: game.l, pursuer, evader }
    }

    pub fn lead(&self, goal: Point) -> f64 {
        self.w * ((goal - self.pursuer).norm() - self.l) - (goal - self.evader).norm()
    }

    /// The last local maximum of the lead along a straight line, at most `limit` from P's foot on it.
    ///
    /// The players are `h1` and `h2` from the line, and E's foot is at `x`. Snell's law holds where
    /// g(c) = c − w·h2·c/√(h1² + (1 − w²)c²) equals x. Since g is convex for c > 0, Newton's method descends to the root.
    fn last_peak(&self, [h1, h2]: [f64; 2], x: f64, limit: f64) -> f64 {
        let squeeze = (1.0 - self.w) * (1.0 + self.w);
        let mut c = limit;
        for _ in 0..200 {
            let root = (h1 * h1 + squeeze * c * c).sqrt();
            let (excess, slope) = (c - self.w * h2 * c / root - x, 1.0 - self.w * h2 * h1 * h1 / root.powi(3));
            if !(excess > 0.0 && slope > 0.0 && c > 0.0) || excess < 1e-10 * c * slope {
                break;
            }
            c = (c - excess / slope).max(0.0);
        }
        c
    }

    /// The best goal on the line y = 0. For w = 1 the best may lie at infinity; this one then keeps most of the margin.
    fn goal_on_line(&self) -> Point {
        let (offset, [y1, y2]) = (self.evader - self.pursuer, [self.pursuer.y.abs(), self.evader.y.abs()]);
        let x = offset.x.abs();
        let c = if self.w < 1.0 {
            self.last_peak([y1, y2], x, x + self.w * y2 / ((1.0 - self.w) * (1.0 + self.w)).sqrt())
        } else {
            let spare = self.equal_speed_margin().abs().max(1e-6 * (x + y2));
            let far = x + 2.0 * (y2 * y2 - y1 * y1).max(0.0) / spare + y2 * (2.0 * x / spare).sqrt();
            if y2 < y1 { far.min(x * y1 / (y1 - y2)) } else { far }
        };
        point(self.pursuer.x + c.copysign(offset.x), 0.0)
    }

    fn equal_speed_margin(&self) -> f64 {
        super::clearance::static_margin(
            self.l,
            point(self.pursuer.x, -self.pursuer.y),
            point(self.evader.x, -self.evader.y),
        )
    }
}

/// The point of L where the evader's lead is greatest.
pub fn best_goal(game: &Planar, pursuer: Point, evader: Point) -> Point {
    Contest::new(game, pursuer, evader).goal_on_line()
}

pub fn margin(game: &Planar, pursuer: Point, evader: Point) -> f64 {
    let contest = Contest::new(game, pursuer, evader);
    if contest.w == 1.0 { contest.equal_speed_margin() } else { contest.lead(best_goal(game, pursuer, evader)) }
}
