//! Looks for a second barrier that owes nothing to the target: a value of one state that the evader can hold.

use super::weave::Web;
use crate::methods::characteristics::window::AT_REST;
use crate::model::Player;
use crate::model::custom::scatter;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::{evenly, minimum};
use std::convert::Infallible;

const PLANES: usize = 48;
/// On each plane, and then on the one that seems to hold.
const SAMPLES: [usize; 2] = [40, 2000];

impl Web {
    /// A point on the pursuer's side that such a plane cuts off from all the `touched` points of the target.
    pub fn blocked(&self, touched: &[Point3]) -> Option<Point3> {
        let (system, frame) = (&self.system, &self.system.frame);
        let axes = (0..3).filter(|&axis| !frame.periodic[axis]);
        axes.flat_map(|axis| [1.0, -1.0].map(|sign| Point3::ith(axis, sign))).find_map(|normal| {
            let on_plane = |height: f64, count: usize| {
                scatter(count).map(move |point| point + (height - point.dot(&normal)) * normal)
            };
            let hold = |height: f64| {
                on_plane(height, SAMPLES[0]).map(|point| system.optimum(point, normal).0).fold(f64::INFINITY, f64::min)
            };
            let cuts_off = |point: Point3| {
                system.optimum(point, normal).0 > -AT_REST && system.sets.clearance_of(Player::Pursuer, point).0 > 0.0
            };
            let top = touched.iter().map(|point| point.dot(&normal)).fold(-0.5, f64::max) + 0.01;
            let heights: Vec<_> =
                evenly(top, 0.5, PLANES).filter(|_| top < 0.5).map(|height| (height, hold(height))).collect();
            // H may only touch zero, between two of the planes.
            let peaks = heights
                .array_windows()
                .filter(|[a, b, c]| b.1 > a.1 && b.1 >= c.1)
                .flat_map(|[a, _, c]| minimum(|height| Ok::<_, Infallible>(-hold(height)), a.0, c.0));
            let held = heights
                .iter()
                .map(|at| at.0)
                .chain(peaks)
                .filter(|&height| on_plane(height, SAMPLES[1]).all(cuts_off))
                .reduce(f64::min)?;
            let is_claimed = |point: &Point3| {
                system.clearance(*point) > 0.0
                    && self.approximate_distance(*point).is_some_and(|distance| distance.margin < -distance.error)
            };
            on_plane(held, SAMPLES[0]).find(is_claimed)
        })
    }
}
