//! How far beyond the ranges a game is solved. They are only a window.
//!
//! To leave the domain is a win for E. So the widest domain vouches for E's zone, and any domain without a defect vouches
//! for P's. Where the widest has defects far away, or its edge shapes the zones in the ranges, a narrower one must agree.

use super::defect::{Cause, Defect};
use super::domain::Domain;
use super::motion::{Motion, RANGES, scatter};
use super::piece::TOUCHING;
use super::sets::Sets;
use super::survey::Survey;
use crate::numerics::geometry::Point;
use crate::progress::Cancelled;

/// In widths of the ranges.
const REACHES: [f64; 3] = [8.0, 1.0, 0.1];
/// A barrier that moves less than this with the edge of the domain does not depend on it. Cells are no sharper.
const STEADY: f64 = 3.0 * TOUCHING;
/// Two surveys are compared beside their barriers, and at so many other points.
const PROBES: usize = 16;

impl Survey {
    /// A point of the ranges, at least `slack` off this one's barrier, at which the other survey names another winner.
    fn departure_from(&self, other: &Self, slack: f64) -> Option<Point> {
        let (Some(own), Some(others)) = (&self.zones, &other.zones) else { return Some(Point::zeros()) };
        let knots = own.barrier().flat_map(|edge| {
            let knots = edge.stretch.knots(&self.curves);
            (1..knots.len() - 1).map(move |index| knots[index])
        });
        let beside = knots.flat_map(|knot| [-slack, slack].map(|by| knot.position() + by * knot.normal()));
        let mut seen = beside.chain(scatter(RANGES, PROBES)).filter(|&at| self.is_in_ranges(at));
        seen.find(|&at| own.is_claimed(self.domain.home(at)) != others.is_claimed(other.domain.home(at)))
    }

    fn is_sound_within(&self, reach: f64) -> bool {
        self.defects.iter().all(|defect| !RANGES.grown(reach).contains(self.domain.frame.remoteness(defect.place)))
    }
}

pub fn widest(
    motion: &Motion,
    sets: &Sets,
    tolerance: f64,
    survey: impl Fn(&Domain) -> Result<Survey, Cancelled>,
) -> Result<Survey, Cancelled> {
    let mut wide = survey(&Domain::new(motion, sets, REACHES[0]))?;
    let is_tangled = wide.zones.is_none();
    if is_tangled {
        wide = survey(&Domain::new(motion, sets, REACHES[1]))?;
    }
    let slack = tolerance.max(STEADY);
    let difference = |a: &Survey, b: &Survey| a.departure_from(b, slack).or_else(|| b.departure_from(a, slack));
    if wide.defects.is_empty() && (wide.rests_on_edge || is_tangled) {
        let moved = difference(&wide, &survey(&wide.domain.narrowed())?);
        wide.defects.extend(moved.map(|place| Defect { cause: Cause::Remote, place }));
    } else if !wide.defects.is_empty() {
        for reach in REACHES.into_iter().skip(1 + usize::from(is_tangled)).filter(|&reach| wide.is_sound_within(reach))
        {
            let narrow = survey(&Domain::new(motion, sets, reach))?;
            if narrow.defects.is_empty() && difference(&wide, &narrow).is_none() {
                return Ok(narrow);
            }
        }
    }
    Ok(wide)
}
