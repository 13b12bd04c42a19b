//! Trims a path at its first crossing with a piece of the barrier that is itself kept.

use super::family::Family;
use super::mesh::{Mesh, Triangle};
use super::path::{Finish, Spot};
use super::rib::{Crossing, Ending, Rib, cell_size};
use crate::model::custom::Frame;
use crate::numerics::geometry::Point3;
use nalgebra::Matrix3;
use std::sync::atomic::{AtomicUsize, Ordering};

/// How far beyond an edge of a sheet a crossing may lie and still count.
const EDGE: f64 = 1e-9;

/// All the paths of a fan meet at its apex, so nothing this near to one is a crossing.
const APEX: f64 = 1e-5;
/// The sine of the least angle at which a path crosses a sheet. It is above what `NEWTON_LAST_STEP` does to a normal.
const LEAST_APPROACH: f64 = 2e-6;
/// Sheets whose normals differ by less than this join smoothly.
const LEAST_CORNER: f64 = 1e-5;
/// Newton's method is quadratic, so a step this small leaves an error near 1e-13.
const NEWTON_LAST_STEP: f64 = 3e-7;
/// After a step or a gap this small, rough paths have no more to give.
const ROUGH_ENOUGH: [f64; 2] = [1e-4, 1e-8];
/// Near a double root the method is only linear.
const MAX_NEWTON_STEPS: usize = 30;

/// After so many false leads, or so many steps' work, a rib waits for the next mesh.
const MAX_FAILURES: usize = 40;
const MAX_WORK: usize = 10_000;
/// Looking at so many triangles costs about one step.
const TRIANGLES_A_STEP: usize = 16;

/// A place where a path may cross a sheet.
#[derive(Clone, Copy, Debug)]
struct Lead {
    tau: f64,
    position: Point3,
    sheet: usize,
    /// The seed and the time on that sheet.
    other: [f64; 2],
    /// How far off it may be.
    doubt: f64,
}

/// What is known of a rib's crossings.
#[derive(Default)]
pub struct Search {
    found: Vec<Crossing>,
    failed: Vec<Lead>,
    /// How many of those came from earlier meshes.
    old_failures: usize,
    waiting: Vec<Lead>,
    /// How many of the rib's chords have been compared with the mesh.
    chords: usize,
    pub work: usize,
}

impl Search {
    /// Whether it was given up, so that a crossing may have been missed.
    pub const fn is_spent(&self) -> bool {
        self.work >= MAX_WORK
    }

    pub fn add(&mut self, crossing: Crossing) {
        self.found.push(crossing);
    }

    /// For a new mesh.
    pub fn restart(&mut self) {
        let Self { found, failed, .. } = std::mem::take(self);
        *self = Self { found, old_failures: failed.len(), failed, ..Self::default() };
    }
}

/// Where one rib ends.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub s: f64,
    pub end: f64,
    pub first_switch: f64,
    pub ending: Ending,
    pub crease: Option<Crossing>,
}

/// The sheets, and how much of each is kept as far as is known.
pub struct Trimmer {
    pub frame: Frame,
    pub families: Vec<Family>,
    pub mesh: Mesh,
    /// For each sheet, in order of s.
    pub marks: Vec<Vec<Mark>>,
    /// For each sheet, where ribs of any sheet end on it, as crossings of its own.
    pub echoes: Vec<Vec<Crossing>>,
    /// How long each singular arc is.
    pub stems: Vec<f64>,
    /// Where fans start, or may start.
    pub apexes: Vec<Point3>,
    /// Crossings at later times to go than this are not yet counted.
    pub horizon: f64,
    /// No path is yet traced for longer than this.
    pub span: f64,
    /// Once the pieces are given up as tangled, the mesh is not searched, since there is no end to that work.
    pub is_tangled: bool,
    /// The work of searching the mesh, in steps.
    pub searching: AtomicUsize,
}

impl Trimmer {
    /// All the work so far, in steps of the integrator.
    pub fn steps(&self) -> usize {
        self.families.iter().map(Family::steps).sum::<usize>() + self.searching.load(Ordering::Relaxed)
    }

    /// The ribs on either side of a seed, or the outermost.
    fn beside(&self, sheet: usize, s: f64) -> [Option<&Mark>; 2] {
        let marks = &self.marks[sheet];
        let [before, after] = [marks.partition_point(|mark| mark.s < s), marks.partition_point(|mark| mark.s <= s)];
        [marks[..before].last(), marks.get(after)]
    }

    /// Times between which the path from a seed surely ends.
    pub fn ends_near(&self, sheet: usize, s: f64) -> [f64; 2] {
        let marks = &self.marks[sheet];
        let after = marks.partition_point(|mark| mark.s < s).clamp(1, marks.len().max(2) - 1);
        let [a, b] = [after - 1, after].map(|index| marks.get(index).map_or(0.0, |mark| mark.end));
        let margin = 0.5 * (a - b).abs() + 0.02 * a.max(b) + 1e-8;
        [a.min(b) - margin, a.max(b) + margin]
    }

    /// The greatest seed of a sheet that is kept.
    pub fn last_seed(&self, sheet: usize) -> f64 {
        let family = &self.families[sheet];
        family.stem().map_or(family.range[1], |stem| self.stems[stem])
    }

    pub fn is_hem(&self, sheet: usize, s: f64) -> bool {
        self.families[sheet].is_hem(s, self.last_seed(sheet))
    }

    fn is_kept(&self, sheet: usize, [s, tau]: [f64; 2], doubt: f64) -> bool {
        s <= self.last_seed(sheet) + doubt
            && tau <= self.ends_near(sheet, s)[1] + doubt
            && self.families[sheet].start_time(s) + tau <= self.horizon
    }

    /// Whether the path that a sheet crosses has ended before that, on a third sheet. This settles triple points.
    fn is_forestalled(&self, Crossing { own, sheet, other }: &Crossing, own_sheet: Option<usize>) -> bool {
        let [Some(a), Some(b)] = self.beside(*sheet, other.s).map(|mark| mark.and_then(|mark| mark.crease)) else {
            return false;
        };
        let is_mutual = |crease: &Crossing| {
            Some(crease.sheet) == own_sheet
                || (crease.other.normal - own.normal).norm() < 0.5 * (other.normal - own.normal).norm()
        };
        if is_mutual(&a) || is_mutual(&b) {
            return false;
        }
        // The end's time is the Hermite cubic in s, and is doubted by as much as that differs from the chord.
        let (width, rise) = (b.own.s - a.own.s, b.own.tau - a.own.tau);
        let (f, [from, to]) = ((other.s - a.own.s) / width, [a, b].map(|crease| width * crease.slope() - rise));
        let bulge = f * (1.0 - f) * ((1.0 - f) * from - f * to);
        let doubt = 0.5 * f * (1.0 - f) * (from.abs() + to.abs());
        other.tau > a.own.tau + f * rise + bulge + doubt + EDGE
    }

    /// The earliest crossing that counts, on a rib of this sheet.
    fn first(&self, search: &Search, sheet: Option<usize>, start_time: f64) -> Option<Crossing> {
        let counts = |crossing: &&Crossing| {
            start_time + crossing.own.tau <= self.horizon
                && self.is_kept(crossing.sheet, [crossing.other.s, crossing.other.tau], EDGE)
                && self.apexes.iter().all(|apex| self.frame.wrapped(apex - crossing.own.position).norm() > APEX)
                && !self.is_forestalled(crossing, sheet)
        };
        search.found.iter().filter(counts).min_by(|a, b| a.own.tau.total_cmp(&b.own.tau)).copied()
    }

    /// The path of a sheet from any seed, trimmed.
    pub fn rib(&self, sheet: usize, s: f64) -> Option<Rib> {
        let family = &self.families[sheet];
        let traced = |duration: f64| {
            let mut rib = Rib::new(&self.frame, family.path(s, duration)?);
            self.follow_hints(&mut rib, sheet, family.start_time(s));
            rib.crease = self.first(&rib.search, Some(sheet), family.start_time(s));
            // One that ends as both its neighbours do is compared with the mesh only if it joins the sheet.
            if !self.beside(sheet, s).iter().all(|mark| mark.is_some_and(|mark| mark.ending == rib.ending()))
                || rib.finish() == Some(Finish::Horizon)
            {
                self.trim(&mut rib, Some(sheet), family.start_time(s));
            }
            Some(rib)
        };
        // It will most likely end about when its neighbours do.
        let likely = (1.1 * self.ends_near(sheet, s)[1]).min(self.span);
        traced(likely)
            .filter(|rib| likely == self.span || rib.finish() != Some(Finish::Horizon))
            .or_else(|| traced(self.span))
    }

    /// Sets the rib's crease, and says whether that changed it. `sheet` is `None` for a singular arc.
    pub fn trim(&self, rib: &mut Rib, sheet: Option<usize>, start_time: f64) -> bool {
        if let Some(sheet) = sheet {
            self.follow_hints(rib, sheet, start_time);
        }
        let mut chord = 0;
        let end = |rib: &Rib| {
            self.first(&rib.search, sheet, start_time).map_or(self.horizon - start_time, |first| first.own.tau)
        };
        while !self.is_tangled
            && chord + 1 < rib.spots.len()
            && !rib.search.is_spent()
            && rib.spots[chord].tau <= end(rib)
        {
            if chord == rib.search.chords {
                rib.search.chords += 1;
                let (leads, work) = self.leads(&rib.spots[chord], &rib.spots[chord + 1]);
                rib.search.waiting.extend(leads);
                rib.search.work += work;
                self.searching.fetch_add(work, Ordering::Relaxed);
            }
            chord += 1;
            rib.search.work += rib.search.waiting.len() / (16 * TRIANGLES_A_STEP);
            let is_due =
                |lead: &mut Lead| lead.tau <= rib.spots[chord].tau && self.is_kept(lead.sheet, lead.other, lead.doubt);
            for lead in rib.search.waiting.extract_if(.., is_due).collect::<Vec<_>>() {
                self.follow(rib, lead);
            }
        }
        let (before, after) = (rib.crease, self.first(&rib.search, sheet, start_time));
        rib.crease = after;
        before.map(|crease| crease.own.tau) != after.map(|crease| crease.own.tau)
    }

    fn follow_hints(&self, rib: &mut Rib, sheet: usize, start_time: f64) {
        for hint in self.hints(rib, sheet) {
            let is_met = |found: Crossing| (found.own.position - hint.position).norm() < hint.doubt;
            if start_time + hint.tau <= self.horizon
                && !self.first(&rib.search, Some(sheet), start_time).is_some_and(is_met)
            {
                self.follow(rib, hint);
            }
        }
    }

    /// Leads from where the neighbouring ribs are trimmed, or else from where others end on this sheet.
    fn hints(&self, rib: &Rib, sheet: usize) -> Vec<Lead> {
        let [before, after] = self.beside(sheet, rib.s()).map(|mark| mark.and_then(|mark| mark.crease));
        let lead = |a: Crossing, b: Crossing| {
            let f = if b.own.s > a.own.s { (rib.s() - a.own.s) / (b.own.s - a.own.s) } else { 0.0 };
            let mix = |a: f64, b: f64| a + f * (b - a);
            let (tau, other) = (mix(a.own.tau, b.own.tau), [mix(a.other.s, b.other.s), mix(a.other.tau, b.other.tau)]);
            let position = rib.roughly(tau)[0];
            // Where paths nearly graze the other sheet, the crease moves far for a small change of seed.
            let slide = |near: Crossing| {
                (near.slope() * (rib.s() - near.own.s) * near.own.velocity).norm().min(cell_size(&self.frame, position))
            };
            let doubt =
                (position - a.own.position).norm() + (position - b.own.position).norm() + slide(a).min(slide(b)) + 1e-7;
            Lead { tau, position, sheet: a.sheet, other, doubt }
        };
        match (before, after) {
            // Between the two the crease may pass the place where a closed curve of seeds starts again.
            (Some(a), Some(b)) if a.sheet == b.sheet => vec![lead(a, b), lead(a, a), lead(b, b)],
            (None, None) => {
                let [low, high] = self.beside(sheet, rib.s()).map(|mark| mark.map_or(rib.s(), |mark| mark.s));
                let near = self.echoes[sheet].iter().filter(|echo| (low..=high).contains(&echo.own.s));
                near.min_by(|a, b| (a.own.s - rib.s()).abs().total_cmp(&(b.own.s - rib.s()).abs()))
                    .map(|&echo| lead(echo, echo))
                    .into_iter()
                    .collect()
            }
            _ => [before, after].into_iter().flatten().map(|only| lead(only, only)).collect(),
        }
    }

    /// Leads from the triangles that a chord passes through or close by, and the work of finding them.
    fn leads(&self, a: &Spot, b: &Spot) -> (Vec<Lead>, usize) {
        let (chord, home) = (b.position - a.position, self.frame.wrapped(a.position));
        let (turn, stray) = ((b.normal - a.normal).norm(), 0.25 * ((b.tau - a.tau) * b.velocity - chord).norm());
        let lead = |(triangle, shift): (&Triangle, Point3)| {
            // A piece that joins smoothly crosses nothing, and a coarse triangle shows nothing.
            if triangle.is_coarse
                || (triangle.normal - a.normal).norm_squared() <= (1.5 * (triangle.turn + turn) + 1e-6).powi(2)
            {
                return None;
            }
            let [from, to] = [home, home + chord].map(|end| (end + shift - triangle.corners[0]).dot(&triangle.normal));
            let blur = stray + 2.0 * triangle.error + 0.5 * triangle.turn * triangle.size + EDGE;
            if from * to > 0.0 && from.abs().min(to.abs()) > blur {
                return None;
            }
            let through = if from == to { 0.0 } else { (from / (from - to)).clamp(0.0, 1.0) };
            let at = |fraction: f64| home + shift + fraction * chord;
            let miss = (triangle.point(triangle.nearest(at(through))) - at(through)).norm();
            // Of a path that grazes a sheet the first crossing is wanted, so the search starts before both.
            let fraction = if (from - to).abs() > 2.0 * blur { through } else { 0.0 };
            (miss <= triangle.leeway() + stray).then(|| {
                let other = self.mesh.parameters(triangle, triangle.nearest(at(fraction)));
                let (tau, position) = (a.tau + fraction * (b.tau - a.tau), a.position + fraction * chord);
                let doubt = triangle.size.max(chord.norm());
                (miss, Lead { tau, position, sheet: self.mesh.sheet(triangle), other, doubt })
            })
        };
        let mut seen = 0;
        let mut leads: Vec<_> =
            self.mesh.around([home, home + chord], stray).inspect(|_| seen += 1).filter_map(lead).collect();
        leads.sort_by(|a, b| a.0.total_cmp(&b.0));
        (leads.into_iter().map(|(_, lead)| lead).collect(), seen / TRIANGLES_A_STEP)
    }

    /// Settles a lead, unless an earlier one has.
    fn follow(&self, rib: &mut Rib, lead: Lead) {
        let is_near =
            |sheet: usize, at: Point3, within: f64| sheet == lead.sheet && (at - lead.position).norm() <= within;
        // A lead from an earlier mesh is worth another try if it is now much better.
        let has_failed = |(index, failed): (usize, &Lead)| {
            is_near(failed.sheet, failed.position, 0.2 * lead.doubt)
                && (index >= rib.search.old_failures || lead.doubt > 0.5 * failed.doubt)
        };
        if rib.search.failed.len() > rib.search.old_failures + MAX_FAILURES
            || rib.search.is_spent()
            || rib.search.found.iter().any(|found| is_near(found.sheet, found.own.position, lead.doubt))
            || rib.search.failed.iter().enumerate().any(has_failed)
        {
            return;
        }
        match self.solve(rib, &lead) {
            Some(crossing)
                if !rib
                    .search
                    .found
                    .iter()
                    .any(|found| (found.own.tau - crossing.own.tau).abs() < 1e-10 && found.sheet == crossing.sheet) =>
            {
                rib.search.found.push(crossing);
            }
            _ => rib.search.failed.push(lead),
        }
    }

    /// Newton's method for x(τ) = y(s′, τ′). It ends on real paths, but rough ones serve until it is close.
    fn solve(&self, rib: &mut Rib, lead: &Lead) -> Option<Crossing> {
        let family = &self.families[lead.sheet];
        let mut at = Point3::new(lead.tau, lead.other[0], lead.other[1]);
        let (mut least, mut setbacks, mut is_close) = (f64::INFINITY, 0, false);
        for _ in 0..MAX_NEWTON_STEPS {
            let is_rough = !is_close
                && self.beside(lead.sheet, at.y).iter().flatten().all(|mark| at.z < mark.first_switch)
                && at.z <= self.span;
            let (other, beyond, work) = if is_rough { family.rough_spot(at.y, at.z) } else { family.spot(at.y, at.z) }?;
            let own = rib.path.spot(at.x);
            rib.search.work += work;
            let gap = self.frame.wrapped(other.position - own.position);
            let step = Matrix3::from_columns(&[own.velocity, -other.spread, -other.velocity]).lu().solve(&gap);
            let step = step.filter(|step| step.sum().is_finite());
            let [small, closed] = if is_rough { ROUGH_ENOUGH } else { [NEWTON_LAST_STEP, 1e-13] };
            if let Some(step) = step.filter(|step| step.norm() < small).or((gap.norm() < closed).then(Point3::zeros)) {
                at += step;
                let slack = if is_rough { small } else { EDGE };
                let is_on_both = beyond <= slack + step.norm()
                    && (family.range[0] - slack..=family.range[1] + slack).contains(&at.y)
                    && (-slack..=rib.path.duration() + slack).contains(&at.x);
                if !is_on_both {
                    return None;
                } else if !is_rough {
                    let own = rib.path.spot(at.x.clamp(0.0, rib.path.duration()));
                    return Some(Crossing { own, sheet: lead.sheet, other: other.moved(step.y, step.z) })
                        .filter(|crossing| is_across(rib, crossing));
                }
                (is_close, least) = (true, f64::INFINITY);
                continue;
            }
            // It must keep closing in, and not on a point of the sheet's flat continuation.
            setbacks += usize::from(gap.norm() > 0.7 * least) + usize::from(beyond > 1e-4);
            least = least.min(gap.norm());
            let step = step.filter(|_| setbacks < 3)?;
            let moves = [step.x * own.velocity, step.y * other.spread, step.z * other.velocity];
            let longest = moves.iter().map(Point3::norm).fold(0.0, f64::max);
            at += step * (2.0 * lead.doubt / longest).min(1.0);
            if (own.position - lead.position).norm() > 6.0 * lead.doubt + 1e-3 {
                break;
            }
        }
        None
    }
}

/// A path that lies in the other sheet, as along an edge that they share, does not cross it. Nor does one that lay in
/// it until a switch.
fn is_across(rib: &Rib, Crossing { own, other, .. }: &Crossing) -> bool {
    let arrival = rib.path.velocity_before_switch(own.tau, APEX).unwrap_or(own.velocity);
    arrival.dot(&other.normal).abs() > LEAST_APPROACH * arrival.norm()
        && (own.normal - other.normal).norm() > LEAST_CORNER
}
