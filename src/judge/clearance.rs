//! The deadline's test: the distance from L that a faster evader can keep.
//!
//! E passes P on a heading set by θ, the angle from L's outward normal at which it first touches the capture circle.
//! With sin S = 1/w, L is a threat only while θ < S.

use crate::game::Planar;
use crate::game::deadline::spare_speed;
use crate::geometry::{Point, point};

#[derive(Clone, Copy, Debug)]
pub struct Clearance {
    pub value: f64,
    /// S − θ: positive while L is a threat.
    pub urgency: f64,
    /// The optimal headings, while L is a threat.
    pub pursuit: Point,
    pub evasion: Point,
}

/// For equal speeds and the line: the distance from the capture disc and the strip below it.
pub fn static_margin(l: f64, pursuer: Point, evader: Point) -> f64 {
    let offset = evader - pursuer;
    offset.x.hypot(offset.y.max(0.0)) - l
}

/// For w > 1 and l > 0.
pub fn clearance(game: &Planar, pursuer: Point, evader: Point) -> Clearance {
    let (&Planar { w, l, .. }, offset) = (game, evader - pursuer);
    let (q, limit) = (spare_speed(w), 1f64.atan2(spare_speed(w)));
    // The length of E's tangent to the capture circle, in capture radii.
    let u = (offset.norm_squared() / (l * l) - 1.0).max(0.0).sqrt();
    let theta = offset.x.abs().atan2(-offset.y) + u.atan();
    let (sin, cos) = theta.min(limit).sin_cos();
    let dip = l * w / (q * q) * (limit - theta + q - w * cos + u * (1.0 - w * sin));
    let side = 1f64.copysign(offset.x);
    Clearance {
        value: evader.y - if theta < limit { dip } else { 0.0 },
        urgency: limit - theta,
        pursuit: point(side * cos, sin - w).normalize(),
        evasion: point(side * w * cos, w * sin - 1.0).normalize(),
    }
}
