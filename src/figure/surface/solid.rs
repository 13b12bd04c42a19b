//! The capture set of a planar game in (x, y₁, y₂): a slanted cylinder, cut off by the figure's box.

use crate::figure::camera::Cuboid;
use crate::geometry::{Point3, cut_polygon, heading};
use crate::roots::evenly;
use std::f64::consts::{FRAC_PI_2, PI};

const SIDES: usize = 120;

/// A convex solid. Faces are anticlockwise as seen from outside.
pub struct Cylinder {
    /// In order round the axis; a side that is cut away wholly is empty.
    pub sides: Vec<Vec<Point3>>,
    pub caps: Vec<Vec<Point3>>,
    /// The line that each side shares with the one before it.
    pub rulings: Vec<Vec<Point3>>,
}

impl Cylinder {
    pub fn new(radius: f64, cuboid: &Cuboid) -> Self {
        let margin = cuboid.max.y - cuboid.min.y;
        let ruling = |angle: f64| {
            let e = radius * heading(angle);
            [cuboid.min.y - margin, cuboid.max.y + margin].map(|y1| Point3::new(e.x, y1, y1 + e.y)).to_vec()
        };
        // A box narrower than the cylinder sees only its underside, which then gets all the facets.
        let seen = if 1.1 * cuboid.max.x < radius { (1.1 * cuboid.max.x / radius).asin() } else { PI };
        let angles = [-PI].into_iter().chain(evenly(-seen, seen, SIDES).skip(1).take(SIDES - 1)).chain([PI]);
        let rulings: Vec<_> = angles.map(|angle| ruling(angle - FRAC_PI_2)).collect();
        let sides = rulings.windows(2).map(|pair| vec![pair[0][0], pair[0][1], pair[1][1], pair[1][0]]).collect();
        let mut cylinder = Self { sides, caps: Vec::new(), rulings };
        for axis in [1, 2, 0] {
            cylinder.cut_off(axis, cuboid.min[axis], -1.0);
            cylinder.cut_off(axis, cuboid.max[axis], 1.0);
        }
        cylinder
    }

    /// Removes what is beyond `limit` in the direction `outward` of an axis, and closes the wound with a cap.
    fn cut_off(&mut self, axis: usize, limit: f64, outward: f64) {
        let inside = |p: Point3| outward * (limit - p[axis]);
        let mut cap = Vec::new();
        for face in self.sides.iter_mut().chain(&mut self.caps).chain(&mut self.rulings) {
            *face = cut_polygon(face, inside, |cut| cap.push(cut));
        }
        let centre = cap.iter().sum::<Point3>() / cap.len().max(1) as f64;
        let angle = |p: &Point3| outward * (p - centre)[(axis + 2) % 3].atan2((p - centre)[(axis + 1) % 3]);
        cap.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        cap.dedup_by(|a, b| (*a - *b).norm() <= 1e-9 * (*a - centre).norm());
        self.caps.push(cap);
    }
}
