//! The paths as rows of a table, in the user's units and inside the ranges.

use super::Natural;
use super::family::Origin;
use super::locus::Locus;
use super::path::{Finish, part};
use super::rib::Rib;
use super::weave::Web;
use crate::methods::characteristics::law::Setting;
use crate::numerics::geometry::Point3;
use crate::numerics::roots::{evenly, root_between};
use crate::solution::{Characteristic, Kind, Sample};
use rayon::prelude::*;

const PATHS: usize = 12;
const INTERVALS: usize = 24;

/// The ribs nearest to evenly spaced seeds.
pub fn selection<'a>(web: &Web, ribs: &'a [Rib], count: usize) -> Vec<&'a Rib> {
    let (Some(first), Some(last)) = (ribs.first(), ribs.last()) else { return Vec::new() };
    let mut seen = ribs.iter().filter(|rib| rib.kept().any(|spot| web.system.frame.contains(spot.position)));
    let (from, to) = (seen.next().unwrap_or(first), seen.next_back().unwrap_or(last));
    let nearest = |s: f64| ribs.iter().min_by(|a, b| (a.s() - s).abs().total_cmp(&(b.s() - s).abs()));
    let mut chosen: Vec<&Rib> = evenly(from.s(), to.s(), count).filter_map(nearest).collect();
    chosen.dedup_by_key(|rib| rib.s());
    chosen
}

impl Web {
    pub fn family_name(&self, sheet: usize) -> String {
        let (family, number) = (&self.trimmer.families[sheet], sheet + 1);
        match (&family.origin, family.locus()) {
            (Origin::Tributary { stem, bound: None, .. }, _) => format!("envelope-{}", stem + 1),
            (Origin::Tributary { stem, bound: Some((_, Setting::Low)), .. }, _) => {
                format!("tributary-{}-low", stem + 1)
            }
            (Origin::Tributary { stem, .. }, _) => format!("tributary-{}-high", stem + 1),
            (_, Some(Locus::Face(_))) => format!("natural-{number}"),
            (_, Some(Locus::Edge(_))) if family.kind() == Kind::Artificial => format!("artificial-{number}"),
            (_, Some(Locus::Edge(_))) => format!("edge-{number}"),
            _ => format!("fan-{number}"),
        }
    }
}

impl Natural {
    pub fn paths(&self) -> Vec<Characteristic> {
        let web = &self.web;
        let mut chosen: Vec<(String, &Rib, f64)> = Vec::new();
        for (sheet, (ribs, family)) in web.sheets.iter().zip(&web.trimmer.families).enumerate() {
            let named = |rib| (web.family_name(sheet), rib, family.start_time(Rib::s(rib)));
            chosen.extend(selection(web, ribs, PATHS).into_iter().map(named));
        }
        for (number, stem) in (1..).zip(&web.stems) {
            let kind = if stem.rib.path.contact().is_some() { "contact" } else { "singular" };
            chosen.push((format!("{kind}-{number}"), &stem.rib, stem.delay));
        }
        chosen.retain(|(_, rib, _)| rib.end().tau > 1e-9);
        chosen.par_iter().flat_map_iter(|(family, rib, start_time)| self.runs(family, rib, *start_time)).collect()
    }

    /// The parts of a path that are in the ranges.
    fn runs(&self, family: &str, rib: &Rib, start_time: f64) -> Vec<Characteristic> {
        let (frame, end) = (&self.system().frame, rib.end().tau);
        let excess = |tau: f64| frame.excess(rib.path.spot(tau).position) - 1e-12;
        let kept: Vec<_> = rib.kept().collect();
        let crossings = kept.array_windows().filter(|[a, b]| frame.contains(a.position) != frame.contains(b.position));
        let mut marks: Vec<(f64, &str)> = vec![(0.0, "seed")];
        marks.extend(crossings.map(|[a, b]| {
            (root_between(excess, a.tau, b.tau), if frame.contains(a.position) { Finish::Far.name() } else { "entry" })
        }));
        marks.push((end, rib.finish().map_or("ridge", Finish::name)));
        let switches: Vec<_> =
            rib.path.history(end).into_iter().skip(1).map(|(_, tau)| (tau, Some("switch"))).collect();
        let run = |[(from, first), (to, last)]: [(f64, &'static str); 2]| {
            let mut times: Vec<_> = evenly(from, to, INTERVALS).map(|tau| (tau, None)).collect();
            (times[0].1, times[INTERVALS].1) = (Some(first), Some(last));
            times.extend(switches.iter().filter(|(tau, _)| from < *tau && *tau < to));
            times.sort_by(|a, b| a.0.total_cmp(&b.0));
            let samples = times.into_iter().map(|(tau, event)| self.sample(rib, tau, start_time, event)).collect();
            Characteristic { family: family.to_owned(), samples }
        };
        let pairs = marks.array_windows().skip(usize::from(!frame.contains(kept[0].position))).step_by(2);
        pairs.filter(|[from, to]| to.0 > from.0).copied().map(run).collect()
    }

    fn sample(&self, rib: &Rib, tau: f64, start_time: f64, event: Option<&'static str>) -> Sample {
        let (system, (knot, law)) = (self.system(), rib.path.knot(tau));
        let (frame, position, normal) = (&system.frame, part(&knot.z, 0), part(&knot.z, 1));
        let costate: Point3 = normal.component_div(&frame.width);
        let inside = Point3::from_fn(|axis, _| frame.wrapped(position)[axis].clamp(-0.5, 0.5));
        Sample {
            tau: (start_time + tau) * system.time,
            state: frame.state(inside),
            costate: costate.normalize().as_slice().to_vec(),
            hamiltonian: system.optimum(position, normal).0 / (system.time * costate.norm()),
            event,
            // Where a disc's σ is zero its control makes no difference, and is given at its centre.
            controls: self.game.control_values(
                &frame.state(inside),
                0.0,
                &law.controls(&knot.z).map(|part| if part.is_finite() { part } else { 0.0 }),
            ),
        }
    }
}
