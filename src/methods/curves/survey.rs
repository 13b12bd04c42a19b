//! Gathers the curves of a game in one domain, and has their cells labelled.

use super::border::{self, Edge};
use super::candidate::{Candidate, Origin};
use super::cells::{Cells, Trapezoid};
use super::defect::{Cause, Defect};
use super::domain::{Domain, OVERSHOOT};
use super::equilibria::Search;
use super::faces::Faces;
use super::motion::RANGES;
use super::path::{Finish, Tracer};
use super::seeds::{Rim, Seed};
use super::sets::Ground;
use super::spline::{ANGLE, Knot, Spline};
use super::zones::{Referee, Zones};
use crate::numerics::geometry::{Point, heading, sides};
use crate::progress::{Cancelled, Observer};
use rayon::prelude::*;
use std::collections::BTreeSet;

/// Seeds whose states and costates are this near are one.
const SAME_SEED: f64 = 1e-8;
/// A game that has more is tangled.
const MAX_SEEDS: usize = 400;
/// How often the curves from leaking corners are added, and the cells labelled again.
const MAX_ROUNDS: usize = 5;
/// H is looked at between so many pieces of each side of the domain.
const EDGE_PIECES: usize = 128;
/// The observer is asked after so many seeds.
const BATCH: usize = 16;
/// So many points of the ranges are traced back in search of a closed orbit.
const SCOUTS: usize = 2;
/// A seed's cells are looked up about this far from it.
const BESIDE: f64 = 1e-5;

pub struct Survey {
    pub domain: Domain,
    pub curves: Vec<Candidate>,
    /// `None` if the curves are too tangled.
    pub zones: Option<Zones>,
    pub defects: Vec<Defect>,
    /// Whether paths from the edge of the domain have changed the zones in the ranges.
    pub rests_on_edge: bool,
}

/// The sides of the domain, anticlockwise, each a little too long.
fn edges(domain: &Domain) -> Vec<Candidate> {
    let side = |(from, to): (Point, Point)| {
        let more = OVERSHOOT * (to - from).normalize();
        Candidate::fixed(Origin::Edge, Spline::straight(from - more, to + more, EDGE_PIECES))
    };
    sides(&domain.bounds.corners()).map(side).collect()
}

/// The path with a straight first piece from its equilibrium.
fn rooted(mut path: Candidate, root: Point) -> Candidate {
    let first = path.spline.knots[0];
    let length = (first.position() - root).norm() / first.rate.xy().norm();
    let rate = ((first.position() - root) / length).fixed_resize(0.0);
    path.spline.knots.splice(..0, [Knot { s: -length, z: first.z - length * rate, rate }, Knot { rate, ..first }]);
    path
}

struct Gatherer<'a> {
    tracer: Tracer<'a>,
    observer: &'a dyn Observer,
    curves: Vec<Candidate>,
    seeds: Vec<Seed>,
}

impl Gatherer<'_> {
    /// Traces those that are new, and says whether any were.
    fn sow(&mut self, seeds: Vec<(Seed, Option<Point>)>) -> Result<bool, Cancelled> {
        let mut fresh = Vec::new();
        for (seed, root) in seeds {
            let is_same = |other: &Seed| {
                let apart = self.tracer.motion.frame.wrapped((other.z - seed.z).xy()).norm();
                apart + (heading(other.z[ANGLE]) - heading(seed.z[ANGLE])).norm() < SAME_SEED
            };
            if self.seeds.len() <= MAX_SEEDS && !self.seeds.iter().any(is_same) {
                self.seeds.push(seed);
                fresh.push((seed, root));
            }
        }
        for (done, batch) in fresh.chunks(BATCH).enumerate() {
            self.observer.reached(done * BATCH, fresh.len(), "tracing")?;
            let paths = batch.par_iter().flat_map_iter(|&(seed, root)| {
                let paths = self.tracer.paths(seed.z).into_iter().map(move |path| Candidate::traced(seed.origin, path));
                paths.map(move |path| root.into_iter().fold(path, rooted))
            });
            self.curves.extend(paths.collect::<Vec<_>>());
        }
        Ok(!fresh.is_empty())
    }

    /// Adds the closed orbits that paths from a few points wind onto. One that repels play attracts a retrograde path.
    fn scout(&mut self, zones: &Zones) -> bool {
        let Tracer { motion, domain, .. } = self.tracer;
        let is_claimed = |at: &Point| zones.is_claimed(domain.home(*at));
        let roots =
            |at: Point| Some(motion.at(at).roots(0.0)).filter(|roots| !roots.is_empty()).map(|roots| (at, roots));
        let starts =
            domain.starts(SCOUTS * BATCH).take(SCOUTS * BATCH).filter(is_claimed).filter_map(roots).take(SCOUTS);
        let seeds: Vec<Seed> = starts
            .flat_map(|(at, roots)| roots.into_iter().map(move |angle| Seed::new(at, angle, Origin::Orbit)))
            .collect();
        let orbits = |z| self.tracer.paths(z).into_iter().filter(|path| path.finish == Finish::Orbit);
        let laps = |seed: &Seed| {
            let ends =
                orbits(seed.z).map(|path| path.spline.last().z).filter(|end| (end - seed.z).xy().norm() > SAME_SEED);
            ends.flat_map(|end| orbits(end.xyz().push(0.0)))
                .map(|path| Candidate::traced(Origin::Orbit, path))
                .collect::<Vec<_>>()
        };
        let found: Vec<Candidate> = seeds.par_iter().flat_map_iter(laps).collect();
        let is_any = !found.is_empty();
        self.curves.extend(found);
        is_any
    }

    fn cells(&self) -> Option<Cells> {
        let marks: Vec<Point> = self.seeds.iter().map(|seed| seed.z.xy()).collect();
        (marks.len() <= MAX_SEEDS).then(|| Cells::new(&self.curves, &marks, self.tracer.sets, self.tracer.domain))?
    }
}

impl Survey {
    pub fn new(tracer: Tracer, observer: &dyn Observer) -> Result<Self, Cancelled> {
        let Tracer { motion, sets, domain, tolerances: [_, tolerance], .. } = tracer;
        let (faces, mut curves) = (Faces::find(sets, domain, tolerance), edges(domain));
        curves.extend(faces.curves.into_iter().map(|(id, spline)| Candidate::fixed(Origin::Face(id), spline)));
        let mut gatherer = Gatherer { tracer, observer, curves, seeds: Vec::new() };
        let is_in_play = |place: &Trapezoid| place.ground == Ground::Play;
        let rim = gatherer.cells().map_or(Vec::new(), |cells| border::loops(&cells, &gatherer.curves, is_in_play));
        let seeds = Rim { motion, sets, curves: &gatherer.curves }.seeds(&rim);
        let search = Search { motion, sets, domain };
        let separatrices = search.separatrices(&search.guesses()).into_iter().map(|(seed, root)| (seed, Some(root)));
        gatherer.sow(seeds.iter().map(|&seed| (seed, None)).chain(separatrices).collect())?;
        gatherer.curves.extend(search.static_curves(&seeds, tolerance));

        let mut defects = Vec::from_iter(faces.lost.map(|place| Defect { cause: Cause::Irregular, place }));
        let (mut rounds, mut without_edge) = (0, None);
        let zones = loop {
            observer.reached(rounds, MAX_ROUNDS, "trimming")?;
            let Some(cells) = gatherer.cells() else {
                defects.push(Defect { cause: Cause::Tangled, place: Point::zeros() });
                break None;
            };
            let (zones, findings) = Referee { motion, domain, curves: &gatherer.curves }.label(cells);
            let found = |cause: Cause| findings.defects.iter().find(|defect| defect.cause == cause);
            rounds += 1;
            let mut seeds = found(Cause::Haven).map_or(Vec::new(), |haven| search.round_haven(haven.place));
            seeds.extend(findings.seeds.iter().map(|&seed| (seed, None)));
            if without_edge.is_none() && found(Cause::Flight).is_some() {
                without_edge = Some(sight(&zones, &gatherer.curves, domain));
                let far = Rim { motion, sets, curves: &gatherer.curves }.far_seeds(&rim);
                let beside = |seed: &Seed| RANGES.corners().map(|corner| domain.home(seed.z.xy() + BESIDE * corner));
                let is_needed = |seed: &Seed| beside(seed).into_iter().any(|at| zones.is_claimed(at));
                seeds.extend(far.into_iter().filter(is_needed).map(|seed| (seed, None)));
            }
            let is_unbounded =
                zones.border.iter().flatten().any(|edge| edge.grounds == [Ground::Play, Ground::Outside]);
            let has_orbits = rounds == 1 && is_unbounded && gatherer.scout(&zones);
            if rounds == MAX_ROUNDS || !(gatherer.sow(seeds)? || has_orbits) {
                defects.extend(findings.defects);
                break Some(zones);
            }
        };
        let rests_on_edge = without_edge
            .is_some_and(|before| zones.as_ref().is_some_and(|zones| sight(zones, &gatherer.curves, domain) != before));
        Ok(Self { domain: *domain, curves: gatherer.curves, zones, defects, rests_on_edge })
    }
}

/// What the ranges show of the zones: the curves of the barrier that pass through them, and whose the middle is.
fn sight(zones: &Zones, curves: &[Candidate], domain: &Domain) -> (BTreeSet<usize>, bool) {
    let is_seen = |edge: &&Edge| {
        edge.stretch.knots(curves).iter().any(|knot| RANGES.contains(domain.frame.remoteness(knot.position())))
    };
    (zones.barrier().filter(is_seen).map(|edge| edge.stretch.curve).collect(), zones.is_claimed(Point::zeros()))
}
