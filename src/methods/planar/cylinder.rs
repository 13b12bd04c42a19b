//! The capture set of a planar game in (x, y₁, y₂): a slanted cylinder, cut off by the figure's box.
//!
//! It is a prism inscribed in the cylinder, clipped by each face of the box in turn, and serves only for drawing.

use crate::numerics::geometry::{Cuboid, Point3, cut_polygon, heading};
use crate::numerics::roots::evenly;
use crate::solution::Prism;
use std::f64::consts::{FRAC_PI_2, PI};

/// A facet of 3° strays 3e-4 of the radius from the cylinder. More would slow the removal of hidden faces.
const SIDES: usize = 120;
/// The fine facets reach this many times the box's half width, so that the coarse ones beyond are out of view.
const OVERSHOOT: f64 = 1.1;
/// Neighbouring faces each give a cap the same corner, but for rounding. This is relative to the cap's size.
const SAME_CORNER: f64 = 1e-9;

pub fn capture_set(radius: f64, cuboid: &Cuboid) -> Prism {
    let margin = cuboid.max.y - cuboid.min.y;
    let ruling = |angle: f64| {
        let e = radius * heading(angle);
        [cuboid.min.y - margin, cuboid.max.y + margin].map(|y1| Point3::new(e.x, y1, y1 + e.y)).to_vec()
    };
    // A box narrower than the cylinder sees only its underside, which then gets all the facets.
    let seen = if OVERSHOOT * cuboid.max.x < radius { (OVERSHOOT * cuboid.max.x / radius).asin() } else { PI };
    let angles = [-PI].into_iter().chain(evenly(-seen, seen, SIDES).skip(1).take(SIDES - 1)).chain([PI]);
    let rulings: Vec<_> = angles.map(|angle| ruling(angle - FRAC_PI_2)).collect();
    let sides = rulings.windows(2).map(|pair| vec![pair[0][0], pair[0][1], pair[1][1], pair[1][0]]).collect();
    let mut cylinder = Prism { sides, caps: Vec::new(), rulings };
    for axis in [1, 2, 0] {
        cut_off(&mut cylinder, axis, cuboid.min[axis], -1.0);
        cut_off(&mut cylinder, axis, cuboid.max[axis], 1.0);
    }
    cylinder
}

/// Removes what is beyond `limit` in the direction `outward` of an axis, and closes the hole with a cap.
fn cut_off(solid: &mut Prism, axis: usize, limit: f64, outward: f64) {
    let inside = |p: Point3| outward * (limit - p[axis]);
    let mut cap = Vec::new();
    for face in solid.sides.iter_mut().chain(&mut solid.caps).chain(&mut solid.rulings) {
        *face = cut_polygon(face, inside, |cut| cap.push(cut));
    }
    let centre = cap.iter().sum::<Point3>() / cap.len().max(1) as f64;
    let angle = |p: &Point3| outward * (p - centre)[(axis + 2) % 3].atan2((p - centre)[(axis + 1) % 3]);
    cap.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    cap.dedup_by(|a, b| (*a - *b).norm() <= SAME_CORNER * (*a - centre).norm());
    solid.caps.push(cap);
}
