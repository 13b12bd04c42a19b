//! What starts where a sheet tears: where two paths from the same seed, to rounding, end far apart.
//!
//! If one switches and the other just fails to, a singular arc starts. If one lands on a face and the other just misses
//! it, the graze starts a fan, a contact arc, or both; and where it is on the face's BUP, the sheet covers seeds there.

use super::contact::{arcs, free_mixture};
use super::cover::Cover;
use super::defect::{Cause, Defect};
use super::family::{Family, Origin};
use super::path::{Finish, Path, Seed, Spot, part, phase};
use super::rib::{Crossing, Rib, is_torn};
use super::seeds::Start;
use super::weave::{Stem, Web};
use crate::methods::characteristics::choice::modes;
use crate::methods::characteristics::law::{DIM, Mode, Setting, Watched};
use crate::methods::characteristics::system::System;
use crate::model::custom::Frame;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::root_between;
use crate::numerics::trace::Phase;
use nalgebra::Matrix3x2;

const MAX_STEMS: usize = 24;
const MAX_GRAZES: usize = 48;
/// Arcs or grazes that start this close are one, found twice.
const SAME_START: f64 = 1e-6;
/// A graze is within this time of the event that the neighbouring path has there, which goes as √`CLOSEST`.
const GRAZE_TIME: f64 = 1e-3;
/// A path that comes this near to a face has touched it.
const TOUCHING: f64 = 1e-8;
/// A fan whose costates turn by less than this is one path.
const NARROWEST_FAN: f64 = 1e-6;

impl Web {
    /// Adds an arc and its tributaries, unless it is there already. Says whether it was added.
    pub fn add_stem(&mut self, Start { seed, control, lineage }: Start, delay: f64) -> bool {
        let frame = self.system.frame;
        let is_same = |stem: &Stem| {
            let (law, first) = (&stem.rib.path.arcs[0].flow.law, &stem.rib.spots[0]);
            (law.mode, law.contact) == (seed.mode, seed.contact)
                && frame.wrapped(first.position - part(&seed.z, 0)).norm() < SAME_START
                && (first.normal - part(&seed.z, 1)).norm() < SAME_START.sqrt()
        };
        if self.stems.len() >= MAX_STEMS || self.stems.iter().any(is_same) {
            return false;
        }
        let (mut rib, sheet) =
            (Rib::new(&frame, Path::trace(&self.system, 0.0, seed, 0.0, self.limits)), self.sheets.len());
        let bounds =
            control.map_or(vec![None], |control| vec![Some((control, Setting::Low)), Some((control, Setting::High))]);
        for bound in bounds {
            let origin = Origin::Tributary { stem: self.stems.len(), path: rib.path.clone(), bound };
            self.add_sheet(Family::new(&self.system, origin, [0.0, rib.path.duration()], lineage, delay, self.limits));
        }
        // A sheet is singular along its contact arc, so arcs on one face are crossed with each other directly.
        for other in
            self.stems.iter_mut().filter(|other| seed.contact.is_some() && other.rib.path.contact() == seed.contact)
        {
            if let Some([ours, theirs]) = meeting(&frame, &rib, &other.rib) {
                let as_seed = |spot: Spot| Spot { s: spot.tau, tau: 0.0, spread: spot.velocity, ..spot };
                rib.search.add(Crossing { own: ours, sheet: other.sheet, other: as_seed(theirs) });
                other.rib.search.add(Crossing { own: theirs, sheet, other: as_seed(ours) });
            }
        }
        if seed.contact.is_some() && rib.path.finish == Finish::Saturation {
            self.trimmer.apexes.push(rib.end().position);
        }
        self.stems.push(Stem { rib, sheet, lineage, delay });
        self.take_stock();
        true
    }

    /// Adds what starts at the tears. Returns a place where something did.
    pub fn branch(&mut self) -> Option<Defect> {
        let (mut starts, mut grazes, system) = (Vec::new(), Vec::new(), self.system.clone());
        for (ribs, family) in self.sheets.iter().zip(&self.trimmer.families) {
            let tears = ribs.array_windows().filter(|[a, b]| is_torn(&system.frame, a, b));
            for (a, b) in tears.flat_map(|[a, b]| [(a, b), (b, a)]) {
                let (lineage, time) = (family.lineage, family.start_time(a.s()));
                if let Some((face, spot)) = graze(&system, a, b) {
                    let left = b.crease.map_or(f64::INFINITY, |crease| crease.own.tau - spot.tau);
                    grazes.push((face, spot, lineage, time + spot.tau, left));
                } else if let Some((tau, z)) = missed_switch(a, b) {
                    let singular = |mode: Mode| {
                        let control = mode.iter().position(|&setting| setting == Setting::Singular);
                        control.map(|_| (Start { seed: Seed { z, mode, contact: None }, control, lineage }, time + tau))
                    };
                    starts.extend(modes(&system, &z, None, None).into_iter().filter_map(singular));
                }
            }
        }
        // Where a sliding control reaches its bound, the arc itself grazes the face's BUP.
        for Stem { rib, lineage, delay, .. } in
            self.stems.iter().filter(|stem| stem.rib.finish() == Some(Finish::Saturation))
        {
            grazes.extend(
                rib.path.contact().map(|face| (face, *rib.end(), *lineage, delay + rib.end().tau, f64::INFINITY)),
            );
        }
        let mut grown = None;
        for (face, Spot { position: at, normal: costate, .. }, lineage, delay, left) in grazes {
            let is_known = self.grazes.iter().any(|known| system.frame.wrapped(known - at).norm() < SAME_START);
            if is_known || self.grazes.len() >= MAX_GRAZES {
                continue;
            }
            self.grazes.push(at);
            let (normal, last) = (system.sets.faces[face].normal(at), free_mixture(&system, face, at, costate));
            if last == 1.0 {
                self.covers.push(Cover { face, at, costate });
            } else {
                let seeds = arcs(&system, face, at, costate.lerp(&normal, last));
                starts.extend(seeds.into_iter().map(|seed| (Start { seed, control: None, lineage }, delay)));
            }
            let middle = phase([at, costate.lerp(&normal, 0.5 * last)], [Point3::zeros(); 2]);
            if let ([mode], true) =
                (&modes(&system, &middle, None, None)[..], last * (normal - costate).norm() > NARROWEST_FAN)
            {
                let origin = Origin::Touch { at, face, costate, mode: *mode };
                let fan = Family::new(&system, origin, [0.0, last], lineage, delay, self.limits);
                self.trimmer.apexes.push(at);
                if fan.opens_within(left) && self.add_fan(fan) {
                    grown = Some(Defect { cause: Cause::Tangled, place: at, lineage: Some(lineage) });
                }
            }
        }
        starts.retain(|&(start, delay)| self.add_stem(start, delay));
        self.take_stock();
        let of_start = |(start, _): &(Start, f64)| Defect {
            cause: Cause::Tangled,
            place: part(&start.seed.z, 0),
            lineage: Some(start.lineage),
        };
        starts.first().map(of_start).or(grown)
    }
}

/// The face on which `landing` ends, and the point at which `passing` touches it.
fn graze(system: &System, landing: &Rib, passing: &Rib) -> Option<(usize, Spot)> {
    let Some(Finish::Lands(face, _)) = landing.finish() else { return None };
    let clearance = |spot: Spot| system.sets.faces[face].clearance(spot.position);
    let approach = |tau: f64| {
        let spot = passing.path.spot(tau);
        clearance(spot).1.dot(&spot.velocity)
    };
    let (from, to) = (landing.end().tau - GRAZE_TIME, landing.end().tau + GRAZE_TIME);
    let turns = from > 0.0 && to < passing.end().tau && approach(from) < 0.0 && approach(to) > 0.0;
    let mut spot = turns.then(|| passing.path.spot(root_between(approach, from, to)))?;
    let (gap, outward) = clearance(spot);
    spot.position -= gap * outward;
    (gap.abs() < TOUCHING).then_some((face, spot))
}

/// The point of `steady` at which σ = σ′ = 0, next to the first switch that only `switching` makes.
fn missed_switch(switching: &Rib, steady: &Rib) -> Option<(f64, Phase<DIM>)> {
    let [ours, theirs] = [switching, steady].map(|rib| rib.path.history(rib.end().tau));
    let is_shared = |index: usize| {
        theirs.get(index).is_some_and(|other| other.0 == ours[index].0 && (other.1 - ours[index].1).abs() < GRAZE_TIME)
    };
    let index = (1..ours.len()).find(|&index| !is_shared(index))?;
    let control = ours[index].0.iter().zip(&ours[index - 1].0).position(|(after, before)| after != before)?;
    let slope = |tau: f64| {
        let (knot, law) = steady.path.knot(tau);
        law.derivative(Watched::Switching(control), 1, &knot.z, 0.0)[0].value
    };
    let tau = root_between(slope, ours[index].1 - GRAZE_TIME, ours[index].1 + GRAZE_TIME);
    Some((tau, steady.path.knot(tau).0.z))
}

/// Where two arcs on one face first cross, by the Gauss-Newton method from each pair of chords that come close.
fn meeting(frame: &Frame, a: &Rib, b: &Rib) -> Option<[Spot; 2]> {
    let solve = |mut times: [f64; 2]| {
        for _ in 0..20 {
            let [p, q] = [a.path.spot(times[0]), b.path.spot(times[1])];
            let (gap, tangents) =
                (frame.wrapped(q.position - p.position), Matrix3x2::from_columns(&[p.velocity, -q.velocity]));
            let step = tangents.tr_mul(&tangents).try_inverse()? * tangents.tr_mul(&gap);
            times = [times[0] + step.x, times[1] + step.y];
            if step.norm() < 1e-12 {
                let is_on = |rib: &Rib, tau: f64| (SAME_START..=rib.path.duration()).contains(&tau);
                return (gap.norm() < TOUCHING && is_on(a, p.tau) && is_on(b, q.tau)).then_some([p, q]);
            }
        }
        None
    };
    let pairs = a.spots.array_windows().flat_map(|ours| b.spots.array_windows().map(move |theirs| (ours, theirs)));
    let length = |[from, to]: &[Spot; 2]| (to.position - from.position).norm();
    let close = pairs.filter(|(p, q)| frame.wrapped(p[0].position - q[0].position).norm() <= length(p) + length(q));
    close.take(64).find_map(|(p, q)| solve([p, q].map(|[from, to]| 0.5 * (from.tau + to.tau))))
}
