//! The envelope barrier of the deadline game: arcs on which E is constrained, and the free paths that leave them
//! tangentially. It is traced once, in units of the capture radius, and then placed in the scenario's frame.
//!
//! Each path ends at its first event, and one that meets none is an error. The tolerance is raised as w nears 1, where
//! rounding limits it. The surface's points are on the barrier; its facets have no error bound.

mod landmarks;
mod section;

use super::flow::{Evasion, Mode, spare_speed};
use crate::methods::simple_motion::players::{DIM, Players};
use crate::model::planar::Planar;
use crate::numerics::geometry::{Point, Point3, left_of, point, unit_or};
use crate::numerics::roots::evenly;
use crate::numerics::trace::{Knot, Sheet, Span, TraceError, Trajectory};
use crate::solution::{Characteristic, Feature, Patch, Surface};

/// In beats, the time in which the offset changes by a capture radius. It only makes a path without an event an error.
const LONGEST_RUN: f64 = 1e12;
/// A sheet's rows and columns where P's depth is monotonic over it, so that the knots have only to bracket a cut.
const MONOTONIC_GRID: [usize; 2] = [8, 2];
/// The same inside a circle, where the knots must also separate a cut's branches. Each row costs a path.
const TURNING_GRID: [usize; 2] = [24, 8];
/// The least tolerance, times w − 1. The players' velocities differ by only that, so rounding limits what a step can
/// do.
const STEP_ROUNDING: f64 = 0.1 * f64::EPSILON;
/// Two tracings are compared on a sheet's first, middle and last paths. That samples the error, and does not bound it.
const COMPARED_INTERVALS: usize = 2;
/// The samples along a reported constrained arc, which is curved and needs many.
const ARC_INTERVALS: usize = 100;
/// The samples along a reported free path, which is straight and needs few.
const PATH_INTERVALS: usize = 8;
/// The intervals of s between reported free paths: enough to show the pattern, and few enough to tell apart.
const REPORTED_INTERVALS: usize = 24;
/// Relative to the arc's duration. The free path at B has no length but for the error of tracing, and is not reported.
const SHORTEST_PATH: f64 = 1e-9;
/// The mesh's intervals over a whole sheet. More give smoother shading and a larger file.
const MESH_ROWS: f64 = 72.0;
/// The least for the part between two corners, which may bend much in a short range of s.
const LEAST_MESH_ROWS: usize = 8;
/// The mesh's intervals along a free path. For the line it is straight, so they serve only the shading.
const LINE_MESH_COLUMNS: usize = 6;
/// The same for a circle, whose coordinates bend the path.
const CIRCLE_MESH_COLUMNS: usize = 12;
/// The intervals between the characteristics drawn from the contact arc. More lines would hide the shading.
const DRAWN_CONTACT_INTERVALS: usize = 12;
/// The same for the wall arc.
const DRAWN_WALL_INTERVALS: usize = 5;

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
    Trajectory::trace(flow, start, Span { duration: LONGEST_RUN * beat, first_step, tolerance })?.ended()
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
            return Ok(Self { arc, free: Sheet::trace(member, MONOTONIC_GRID[0], MONOTONIC_GRID[1])? });
        }
        // Inside a circle the pursuer's depth need not be monotonic over the sheet.
        let mut free = Sheet::trace(member, TURNING_GRID[0], TURNING_GRID[1])?;
        free.resolve_turns(|z| flow.depth(Players::unpack(z).pursuer()))?;
        Ok(Self { arc, free })
    }

    fn name(&self) -> &'static str {
        if self.arc.flow.mode == Mode::Wall { "wall" } else { "contact" }
    }
}

impl Envelope {
    pub fn trace(game: &Planar, tolerance: f64) -> Result<Self, TraceError> {
        let tolerance = tolerance.max(STEP_ROUNDING / (game.w - 1.0));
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
        for (s, (mine, theirs)) in evenly(0.0, 1.0, COMPARED_INTERVALS)
            .flat_map(|s| self.sheets().zip(other.sheets()).map(move |pair| (s, pair)))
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
            paths.push(Characteristic::of_trajectory(
                &format!("{}-{side}", sheet.name()),
                &sheet.arc,
                ARC_INTERVALS,
                w,
                place,
            )?);
            let name = format!("{}free-{side}", if sheet.arc.flow.mode == Mode::Wall { "wall-" } else { "" });
            for s in evenly(0.0, 1.0, REPORTED_INTERVALS) {
                let path = sheet.free.member(s)?;
                if path.duration() > SHORTEST_PATH * sheet.arc.duration() {
                    paths.push(Characteristic::of_trajectory(&name, &path, PATH_INTERVALS, w, place)?);
                }
            }
        }
        Ok(paths)
    }

    pub fn surface(&self) -> Result<Surface, TraceError> {
        let mut surface = Surface { landmarks: self.landmark_points(), ..Surface::default() };
        let columns = if self.game.boundary.radius().is_some() { CIRCLE_MESH_COLUMNS } else { LINE_MESH_COLUMNS };
        for TangentSheet { arc, free } in self.sheets().filter(|sheet| sheet.arc.duration() > 0.0) {
            let row = |path: &Path| {
                evenly(0.0, 1.0, columns)
                    .map(|f| Ok(Players::unpack(&path.at(f)?.z)))
                    .collect::<Result<Vec<_>, TraceError>>()
            };
            let line = |path: &Path| row(path).map(|row| row.iter().map(|at| self.reduce(at)).collect::<Vec<_>>());
            for (event, [from, to]) in free.spans() {
                let members =
                    evenly(from, to, ((MESH_ROWS * (to - from)) as usize).max(LEAST_MESH_ROWS)).map(|s| free.member(s));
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
            for s in evenly(
                0.0,
                1.0,
                if arc.flow.mode == Mode::Wall { DRAWN_WALL_INTERVALS } else { DRAWN_CONTACT_INTERVALS },
            ) {
                surface.lines.push((Feature::Characteristic, line(&free.member(s)?)?));
            }
        }
        Ok(surface.with_mirror_image())
    }
}
