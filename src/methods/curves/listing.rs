//! The paths of the barrier as rows of a table, in the user's units and inside the ranges.

use super::CurveBarrier;
use super::branch::Branch;
use super::candidate::Candidate;
use super::motion::RANGES;
use super::path::Finish;
use super::spline::TAU;
use crate::numerics::roots::{evenly, root_between};
use crate::solution::{Characteristic, End, Sample};

const INTERVALS: usize = 24;
/// A point this far outside the ranges is on their edge but for rounding.
const ON_THE_EDGE: f64 = 1e-12;

impl CurveBarrier {
    /// One list for each time that a path passes through the ranges. A static curve is no path.
    pub(super) fn paths(&self) -> Vec<Characteristic> {
        let of_curves = self.branches.all.chunk_by(|a, b| a.stretch.curve == b.stretch.curve);
        of_curves
            .filter(|branches| !self.survey.curves[branches[0].stretch.curve].modes.is_empty())
            .flat_map(|branches| self.runs(branches))
            .collect()
    }

    /// `branches` are all that lie on one path.
    fn runs(&self, branches: &[Branch]) -> Vec<Characteristic> {
        let (path, frame) = (&self.survey.curves[branches[0].stretch.curve], &self.motion.frame);
        let tips = || branches.iter().flat_map(|branch| branch.stretch.s.into_iter().zip(branch.ends));
        let from = tips().map(|(s, _)| s).fold(f64::MAX, f64::min).max(0.0);
        let (to, end) = tips().fold((0.0, End::Open), |last, next| if next.0 > last.0 { next } else { last });
        let ending = match end {
            End::Capture => "target",
            End::Avoid => "avoid",
            End::Ridge => "ridge",
            End::Open if path.finish == Finish::Reversal => "reversal",
            End::Open => "fold",
            _ => "seam",
        };
        let depth = |s: f64| RANGES.depth(frame.remoteness(path.spline.at(s).position())) + ON_THE_EDGE;
        let sides: Vec<_> = path.spline.stretch(from, to).iter().map(|knot| (knot.s, depth(knot.s) >= 0.0)).collect();
        let crossings = sides.array_windows().filter(|[a, b]| a.1 != b.1);
        let crossings = crossings.map(|[a, b]| (root_between(depth, a.0, b.0), if a.1 { "domain" } else { "entry" }));
        let marks: Vec<_> = [(from, "seed")].into_iter().chain(crossings).chain([(to, ending)]).collect();
        let run = |&[(from, first), (to, last)]: &[(f64, &'static str); 2]| {
            let time = |s: f64| path.spline.at(s).z[TAU];
            let at_time = |tau: f64| (root_between(|s| time(s) - tau, from, to), None);
            let mut places: Vec<_> = evenly(time(from), time(to), INTERVALS).map(at_time).collect();
            (places[0], places[INTERVALS]) = ((from, Some(first)), (to, Some(last)));
            places.extend(path.modes.iter().filter(|(s, _)| from < *s && *s < to).map(|&(s, _)| (s, Some("switch"))));
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            let samples = places.into_iter().map(|(s, event)| self.sample(path, s, event)).collect();
            Characteristic { family: branches[0].family.clone(), samples }
        };
        marks
            .array_windows()
            .skip(usize::from(!sides[0].1))
            .step_by(2)
            .filter(|[from, to]| to.0 > from.0)
            .map(run)
            .collect()
    }

    fn sample(&self, path: &Candidate, s: f64, event: Option<&'static str>) -> Sample {
        let (knot, frame) = (path.spline.at(s), &self.motion.frame);
        let (local, costate) = (self.motion.at(knot.position()), knot.normal().component_div(&frame.width));
        let (_, mode) = path.modes[path.modes.partition_point(|(start, _)| *start < s).max(1) - 1];
        let state = frame.state(frame.wrapped(knot.position()).sup(&RANGES.min).inf(&RANGES.max));
        Sample {
            tau: knot.z[TAU] * self.motion.time,
            state: state.as_slice().to_vec(),
            costate: costate.normalize().as_slice().to_vec(),
            hamiltonian: local.value(knot.normal()) / (self.motion.time * costate.norm()),
            event,
            controls: self.game.control_values(state.as_slice(), 0.0, &local.weights(knot.normal(), mode)[1..]),
        }
    }
}
