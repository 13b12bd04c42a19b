//! The envelope barrier of the deadline game: the contact arc, and the free paths that leave it tangentially.

use super::cut::{Border, Cutter, Spot};
use super::sample::{Node, points_of, sample};
use super::zone::side_along;
use super::{BarrierPoint, Characteristic, Curve, Cut, End, Feature, Kind, Patch, Surface, Zone};
use crate::game::deadline::{Evasion, Mode, spare_speed};
use crate::game::motion::{DIM, Players};
use crate::geometry::{Point, Point3, Rect, point};
use crate::roots::evenly;
use crate::trace::{Arc, Knot, Phase, Sheet, Span, TraceError};

type Path = Arc<Evasion, DIM>;

pub struct Envelope {
    l: f64,
    contact: Path,
    sheet: Sheet<Evasion, DIM>,
}

/// Traces from `start` until an event, in units of the capture radius.
fn trace(flow: Evasion, start: Knot<DIM>, tolerance: f64) -> Result<Path, TraceError> {
    // The time in which the players' offset changes by one capture radius.
    let beat = 1.0 / Players::unpack(&start.z).free_rate(flow.w).offset.norm();
    // A free path is straight. On a curved one the steps scale with the tolerance, so that two tolerances check each other.
    let turn = spare_speed(flow.w).min(1.0 / flow.w) * tolerance.powf(0.125);
    let first_step = beat * if flow.mode == Mode::Free { 2.0 } else { turn };
    Arc::trace(flow, start, Span { duration: 1e12 * beat, first_step, tolerance })?.ended()
}

/// The free paths that leave `lead`, from its seed (s = 0) to its end (s = 1).
fn tributaries(lead: &Path, tolerance: f64, rows: usize, columns: usize) -> Result<Sheet<Evasion, DIM>, TraceError> {
    let (lead, q) = (lead.clone(), spare_speed(lead.flow.w));
    // For w near 1 the contact arc turns fastest at its seed. This spreads the paths evenly in angle.
    let family = move |s: f64| {
        let fraction = s * (2.0 * q + s) / (2.0 * q + 1.0);
        trace(Evasion { mode: Mode::Free, ..lead.flow }, lead.at(fraction)?, tolerance)
    };
    Sheet::trace(family, rows, columns)
}

fn height(z: &Phase<DIM>) -> f64 {
    Players::unpack(z).pursuer().y
}

impl Envelope {
    pub fn trace(w: f64, l: f64, tolerance: f64) -> Result<Self, TraceError> {
        // The players' velocities differ by only w − 1, so rounding limits what a step can achieve.
        let tolerance = tolerance.max(0.1 * f64::EPSILON / (w - 1.0));
        let flow = Evasion { w, mode: Mode::Contact };
        let contact = trace(flow, Knot { tau: 0.0, z: flow.seed().pack() }, tolerance)?;
        Ok(Self { l, sheet: tributaries(&contact, tolerance, 8, 2)?, contact })
    }

    /// A is where the ridge meets L; B and C are the contact arc's end and seed.
    fn landmark_knots(&self) -> [(&'static str, Knot<DIM>); 3] {
        [("A", self.sheet.ribs[0].arc.end), ("B", self.contact.end), ("C", self.contact.start)]
    }

    /// The pursuer's distance from L at each landmark.
    pub fn landmarks(&self) -> [(&'static str, f64); 3] {
        self.landmark_knots().map(|(name, knot)| (name, self.l * height(&knot.z)))
    }

    /// The greatest gap between like points of two tracings of one barrier, relative to its size.
    pub fn distance_from(&self, other: &Self) -> Result<f64, TraceError> {
        let (mut gap, mut size) = (0f64, 0f64);
        for s in evenly(0.0, 1.0, 2) {
            let (mine, theirs) = (self.sheet.member(s)?, other.sheet.member(s)?);
            for (a, b) in [(mine.start, theirs.start), (mine.end, theirs.end)] {
                let [a, b] = [a, b].map(|knot| self.reduce(&Players::unpack(&knot.z)));
                (gap, size) = (gap.max((a - b).norm()), size.max(a.amax()));
            }
        }
        Ok(gap / size)
    }

    fn reduce(&self, at: &Players) -> Point3 {
        self.l * Point3::new(at.offset.x, at.pursuer().y, at.evader.y)
    }

    pub fn cut(&self, pursuer: Point, window: &Rect) -> Result<Cut, TraceError> {
        let mut cut = Cut { curves: Vec::new(), zone: Zone::default() };
        let cutter = Cutter { sheet: &self.sheet, level: |z: &Phase<DIM>| height(z) - pursuer.y / self.l };
        for trail in cutter.trails()? {
            let ends = trail.borders.map(|border| match border {
                Border::Seeds | Border::LastRib => End::Capture,
                Border::FirstRib => End::Boundary,
                Border::Ends(_) => End::Ridge,
                Border::None => End::Seam,
            });
            let half = |side: f64| {
                let node = |spot: Spot<DIM>| {
                    let at = Players::unpack(&spot.knot.z);
                    let at = if side < 0.0 { at.mirrored() } else { at };
                    let position = point(pursuer.x + self.l * at.offset.x, self.l * at.evader.y);
                    Node { at: spot, point: BarrierPoint { position, ..at.into() } }
                };
                let between = |a, b, f| {
                    let near = node(a).point.position;
                    cutter.between(a, b, f)?.map(node).ok_or(TraceError::Lost(near.x, near.y))
                };
                let nodes: Vec<_> = trail.spots.iter().copied().map(node).collect();
                sample(&nodes, between, window).map(|nodes| Curve::oriented(Kind::Envelope, points_of(&nodes), ends))
            };
            if let (Some(left), Some(right)) = (half(-1.0)?, half(1.0)?) {
                // At C and at B the section shrinks to a point.
                if (right.tips()[1] - right.tips()[0]).norm() > 1e-10 * self.l {
                    cut.zone.loops.push([side_along(&left), side_along(&right)].concat());
                    cut.curves.extend([left, right]);
                }
            }
        }
        Ok(cut)
    }

    pub fn characteristics(&self) -> Result<Vec<Characteristic>, TraceError> {
        let free: Vec<Path> = evenly(0.0, 1.0, 24).map(|s| self.sheet.member(s)).collect::<Result<_, _>>()?;
        let mut paths = Vec::new();
        for (side, name) in [(1.0, "right"), (-1.0, "left")] {
            let place = |knot: Knot<DIM>| {
                let at = Players::unpack(&knot.z);
                let at = Players { evader: self.l * at.evader, offset: self.l * at.offset, ..at };
                (self.l * knot.tau, if side < 0.0 { at.mirrored() } else { at })
            };
            let w = self.contact.flow.w;
            paths.push(Characteristic::of_arc(&format!("contact-{name}"), &self.contact, 100, w, place)?);
            // The last path, at B, has no length.
            for arc in &free[..24] {
                paths.push(Characteristic::of_arc(&format!("free-{name}"), arc, 8, w, place)?);
            }
        }
        Ok(paths)
    }

    pub fn surface(&self) -> Result<Surface, TraceError> {
        let row = |s: f64| {
            let arc = self.sheet.member(s)?;
            evenly(0.0, 1.0, 6).map(|f| Ok(Players::unpack(&arc.at(f)?.z))).collect::<Result<Vec<_>, TraceError>>()
        };
        let rows = evenly(0.0, 1.0, 72).map(row).collect::<Result<Vec<_>, _>>()?;
        let patch = Patch::through(&rows, |at| self.reduce(at));
        let mut lines: Vec<_> =
            patch.rows.iter().step_by(6).map(|row| (Feature::Characteristic, row.clone())).collect();
        lines.extend([(Feature::ContactArc, patch.column(0)), (Feature::Ridge, patch.column(usize::MAX))]);
        let landmarks = self.landmark_knots().map(|(name, knot)| (name, self.reduce(&Players::unpack(&knot.z))));
        Ok(Surface { patches: vec![patch], lines, landmarks: landmarks.into() }.with_mirror_image())
    }
}
