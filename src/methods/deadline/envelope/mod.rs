//! The envelope barrier of the deadline game: arcs on which E is constrained, and the free paths that leave them
//! tangentially. It is traced once, in units of the capture radius, and then placed in the scenario's frame.

mod landmarks;
mod section;

use super::flow::{Evasion, Mode, spare_speed};
use crate::methods::simple_motion::players::{DIM, Players};
use crate::model::planar::Planar;
use crate::numerics::geometry::{Point, Point3, left_of, point, unit_or};
use crate::numerics::roots::evenly;
use crate::numerics::trace::{Knot, Sheet, Span, TraceError, Trajectory};
use crate::solution::{Characteristic, Feature, Patch, Surface};

type Path = Trajectory<Evasion, DIM>;

/// A constrained arc with its free paths, from its seed (s = 0) to its end (s = 1).
struct TangentSheet {
    /// The contact arc or the wall arc.
    arc: Path,
    /// The free paths that leave it tangentially.
    free: Sheet<Evasion, DIM>,
}

pub struct Envelope {
    game: Planar,
    contact: TangentSheet,
    /// Outside a circle only.
    wall: Option<TangentSheet>,
}

/// Traces from `start` until an event.
fn trace(flow: Evasion, start: Knot<DIM>, tolerance: f64) -> Result<Path, TraceError> {
    // The time in which the players' offset changes by one capture radius.
    let beat = 1.0 / Players::unpack(&start.z).free_rate(flow.w).offset.norm();
    // On a curved arc the steps scale with the tolerance, so that two tolerances check each other.
    let first_step = match flow.mode {
        Mode::Free => 2.0 * beat,
        Mode::Contact => beat * spare_speed(flow.w).min(1.0 / flow.w) * tolerance.powf(0.125),
        Mode::Wall => beat.min(1.0 / (flow.w * flow.curvature.abs())) * tolerance.powf(0.125),
    };
    Trajectory::trace(flow, start, Span { duration: 1e12 * beat, first_step, tolerance })?.ended()
}

impl TangentSheet {
    fn trace(flow: Evasion, tolerance: f64) -> Result<Self, TraceError> {
        let arc = trace(flow, Knot { tau: 0.0, z: flow.seed().pack() }, tolerance)?;
        let (seeds, q) = (arc.clone(), spare_speed(flow.w));
        // For w near 1 the contact arc turns fastest at its seed. This spreads the paths evenly in angle.
        let member = move |s: f64| {
            trace(Evasion { mode: Mode::Free, ..flow }, seeds.at(s * (2.0 * q + s) / (2.0 * q + 1.0))?, tolerance)
        };
        if flow.curvature <= 0.0 {
            return Ok(Self { arc, free: Sheet::trace(member, 8, 2)? });
        }
        // Inside a circle the pursuer's depth need not be monotonic over the sheet.
        let mut free = Sheet::trace(member, 24, 8)?;
        free.resolve_turns(|z| flow.depth(Players::unpack(z).pursuer()))?;
        Ok(Self { arc, free })
    }

    fn name(&self) -> &'static str {
        if self.arc.flow.mode == Mode::Wall { "wall" } else { "contact" }
    }
}

impl Envelope {
    pub fn trace(game: &Planar, tolerance: f64) -> Result<Self, TraceError> {
        // The players' velocities differ by only w − 1, so rounding limits what a step can achieve.
        let tolerance = tolerance.max(0.1 * f64::EPSILON / (game.w - 1.0));
        let curvature = game.boundary.radius().map_or(0.0, |radius| game.l / radius);
        let sheet = |mode| TangentSheet::trace(Evasion { w: game.w, curvature, mode }, tolerance);
        let wall = (curvature < 0.0).then(|| sheet(Mode::Wall)).transpose()?;
        Ok(Self { game: game.clone(), contact: sheet(Mode::Contact)?, wall })
    }

    fn sheets(&self) -> impl Iterator<Item = &TangentSheet> {
        [&self.contact].into_iter().chain(&self.wall)
    }

    /// The height of the point of L on the y axis that has the arena above it.
    fn floor(&self) -> f64 {
        -self.game.boundary.radius().unwrap_or(0.0)
    }

    /// The pursuer's depth, and the state turned so that L's normal through P is the y axis, in the scenario's units.
    /// The evader's position is measured from the foot of that normal.
    fn upright(&self, at: &Players) -> (f64, Players) {
        let (flow, l) = (&self.contact.arc.flow, self.game.l);
        let (depth, up) = (l * flow.depth(at.pursuer()), unit_or(flow.inward(at.pursuer()), Point::y()));
        let turned = at.mapped(|v| point(-v.dot(&left_of(up)), v.dot(&up)));
        let offset = l * turned.offset;
        // On the line E's own height is exact.
        let height = if flow.curvature == 0.0 { l * at.evader.y } else { depth + offset.y };
        (depth, Players { evader: point(offset.x, height), offset, ..turned })
    }

    fn reduce(&self, at: &Players) -> Point3 {
        let (depth, at) = self.upright(at);
        Point3::new(at.evader.x, self.floor() + depth, self.floor() + at.evader.y)
    }

    /// The greatest gap between like points of two tracings of one barrier, relative to its size.
    pub fn distance_from(&self, other: &Self) -> Result<f64, TraceError> {
        let (mut gap, mut size) = (0f64, self.game.l);
        for (s, (mine, theirs)) in
            evenly(0.0, 1.0, 2).flat_map(|s| self.sheets().zip(other.sheets()).map(move |pair| (s, pair)))
        {
            let (mine, theirs) = (mine.free.member(s)?, theirs.free.member(s)?);
            for (a, b) in [(mine.start, theirs.start), (mine.end, theirs.end)] {
                let [(depth, a), (other_depth, b)] = [a, b].map(|knot| self.upright(&Players::unpack(&knot.z)));
                (gap, size) = (gap.max((a.evader - b.evader).norm()).max((depth - other_depth).abs()), size.max(depth));
            }
        }
        Ok(gap / size)
    }

    pub fn characteristics(&self) -> Result<Vec<Characteristic>, TraceError> {
        let Planar { w, l, .. } = self.game;
        let mut paths = Vec::new();
        for (sheet, side) in self.sheets().flat_map(|sheet| [(sheet, "right"), (sheet, "left")]) {
            let place = |knot: Knot<DIM>| {
                let at = Players::unpack(&knot.z);
                let at = Players { evader: l * at.evader + point(0.0, self.floor()), offset: l * at.offset, ..at };
                (l * knot.tau, if side == "left" { at.mirrored() } else { at })
            };
            paths.push(Characteristic::of_trajectory(&format!("{}-{side}", sheet.name()), &sheet.arc, 100, w, place)?);
            let name = format!("{}free-{side}", if sheet.arc.flow.mode == Mode::Wall { "wall-" } else { "" });
            for s in evenly(0.0, 1.0, 24) {
                let path = sheet.free.member(s)?;
                if path.duration() > 1e-9 * sheet.arc.duration() {
                    paths.push(Characteristic::of_trajectory(&name, &path, 8, w, place)?);
                }
            }
        }
        Ok(paths)
    }

    pub fn surface(&self) -> Result<Surface, TraceError> {
        let mut surface = Surface { landmarks: self.landmark_points(), ..Surface::default() };
        // Free paths are straight for the line, but a circle's coordinates bend them.
        let columns = if self.game.boundary.radius().is_some() { 12 } else { 6 };
        for TangentSheet { arc, free } in self.sheets().filter(|sheet| sheet.arc.duration() > 0.0) {
            let row = |path: &Path| {
                evenly(0.0, 1.0, columns)
                    .map(|f| Ok(Players::unpack(&path.at(f)?.z)))
                    .collect::<Result<Vec<_>, TraceError>>()
            };
            let line = |path: &Path| row(path).map(|row| row.iter().map(|at| self.reduce(at)).collect::<Vec<_>>());
            for (event, [from, to]) in free.spans() {
                let members = evenly(from, to, ((72.0 * (to - from)) as usize).max(8)).map(|s| free.member(s));
                let rows = members.map(|path| row(&path?)).collect::<Result<Vec<_>, _>>()?;
                let patch = Patch::through(&rows, |at| self.reduce(at));
                let seeds = if arc.flow.mode == Mode::Wall { Feature::WallArc } else { Feature::ContactArc };
                let ends = if event == Some(crate::methods::simple_motion::Event::Ridge) {
                    Feature::Ridge
                } else {
                    Feature::Edge
                };
                surface.lines.extend([(seeds, patch.column(0)), (ends, patch.column(columns))]);
                surface.patches.push(patch);
            }
            for s in evenly(0.0, 1.0, if arc.flow.mode == Mode::Wall { 5 } else { 12 }) {
                surface.lines.push((Feature::Characteristic, line(&free.member(s)?)?));
            }
        }
        Ok(surface.with_mirror_image())
    }
}
