//! Where contact arcs start: paths that run along a face, held there by the player who would lose behind it.
//!
//! On an arc φ = H = h = 0, where h is the rate of φ. One starts where natural paths begin to dive through the face,
//! where a sheet grazes it, and on an edge where the velocity is tangent to both faces. An arc is kept only if its
//! multiplier μ pushes the state off the face.

use super::locus::{Locus, Unknowns};
use super::path::{Limits, Path, Seed, part, phase};
use crate::methods::characteristics::choice::modes;
use crate::methods::characteristics::law::{DIM, Guard, Law, Setting};
use crate::methods::characteristics::sets::least_step;
use crate::methods::characteristics::system::{Block, System};
use crate::methods::characteristics::window::REACH;
use crate::model::custom::MAX_CONTROLS;
use crate::numerics::geometry::Point3;
use crate::numerics::trace::Phase;
use nalgebra::{SMatrix, SVector};

/// A control's effect or a multiplier below this is zero. It is well above the error of a located graze.
const NEGLIGIBLE: f64 = 1e-8;
/// A speed across a face below this is zero. A graze's velocity is less exact than its place.
const TANGENT: f64 = 1e-6;
/// Where paths begin to dive μ is 0/0, so the arc is started this long after. It attracts its neighbours, which makes
/// the error die; but the sheet lacks a sliver about this wide. The longer time is tried if the shorter is lost in rounding.
const DELAYS: [f64; 2] = [5e-5, 5e-4];
/// The natural path must stay off the face for this long, or it dives too.
const RISE_TIME: f64 = 0.02;
/// Of central differences. It is far below the sizes that `DELAYS` bring, and leaves eight digits.
const DIFFERENCE: f64 = 1e-8;
/// An edge is searched for points of tangency from so many places.
const EDGE_STARTS: usize = 12;

/// A root near `y` by Newton's method, with central differences.
fn solve<const N: usize>(
    residuals: impl Fn(SVector<f64, N>) -> [f64; N],
    mut y: SVector<f64, N>,
    last_step: f64,
) -> Option<SVector<f64, N>> {
    for _ in 0..25 {
        let nudged = |sign: f64| -> [_; N] {
            std::array::from_fn(|axis| residuals(y + sign * DIFFERENCE * SMatrix::<f64, N, N>::identity().column(axis)))
        };
        let (values, above, below) = (residuals(y), nudged(1.0), nudged(-1.0));
        let slope = |row: usize| SVector::from_fn(|axis, _| (above[axis][row] - below[axis][row]) / (2.0 * DIFFERENCE));
        let step = least_step::<N>((0..N).map(|row| (values[row], slope(row))));
        y += Some(step.cap_magnitude(0.25)).filter(|step| step.sum().is_finite())?;
        if step.norm() < last_step {
            return Some(y);
        }
    }
    None
}

/// The size of each control's effect on the speed in a direction, which for an interval has a sign.
fn effects(system: &System, at: Point3, direction: Point3) -> impl Iterator<Item = (&Block, f64)> {
    let effects = system.effects(at, direction);
    system.formulas.blocks.iter().map(move |block| match &effects[block.components.clone()] {
        [only] => (block, *only),
        parts => (block, parts.iter().map(|part| part * part).sum::<f64>().sqrt()),
    })
}

/// The arcs along a face from a point at which the velocity is tangent to it, or can be made so.
pub fn arcs(system: &System, face: usize, at: Point3, costate: Point3) -> Vec<Seed> {
    let (z, own) = (phase([at, costate], [Point3::zeros(); 2]), &system.sets.faces[face]);
    let (mut current, mut has_disc) = ([Setting::Idle; MAX_CONTROLS], false);
    let both = effects(system, at, own.normal(at)).zip(effects(system, at, part(&z, 1)));
    for (control, ((block, effect), (_, switching))) in both.enumerate() {
        let acts = block.player != own.owner && effect.abs() > NEGLIGIBLE;
        has_disc |= acts && block.components.len() > 1;
        if acts && block.components.len() == 1 && switching.abs() < NEGLIGIBLE && !current.contains(&Setting::Sliding) {
            current[control] = Setting::Sliding;
        }
    }
    if !has_disc && !current.contains(&Setting::Sliding) {
        return Vec::new();
    }
    let mut modes = modes(system, &z, Some(current), Some(face));
    modes.retain(|&mode| {
        let law = system.law(mode, Some(face));
        let holds = |(guard, value): (&Guard, &f64)| match guard {
            Guard::Multiplier | Guard::Control(_) => *value > -NEGLIGIBLE,
            _ => true,
        };
        !mode.contains(&Setting::Singular) && law.guards.iter().zip(&law.readings(&z)[0]).all(holds)
    });
    modes
        .into_iter()
        .map(|mode| Seed { z, mode, contact: Some(face) })
        .filter(|&seed| is_pushed(system, seed))
        .collect()
}

/// Whether an arc lasts, and is more than a free path that happens to lie in the face.
fn is_pushed(system: &System, seed: Seed) -> bool {
    let path = Path::trace(system, 0.0, seed, 0.0, Limits::brief(RISE_TIME));
    let is_positive = |z: &Phase<DIM>, law: &Law| {
        law.guards
            .iter()
            .zip(&law.readings(z)[0])
            .any(|(guard, value)| *guard == Guard::Multiplier && *value > NEGLIGIBLE)
    };
    let (knot, law) = path.knot(0.5 * path.duration());
    path.duration() > DELAYS[0] && is_positive(&knot.z, law)
}

/// The arcs from the point of a face's BUP beyond which natural paths dive. `rising` points along the BUP to the others.
pub fn at_dive(system: &System, face: usize, seed: Seed, rising: Point3) -> Vec<Seed> {
    let path = Path::trace(system, 0.0, seed, 0.0, Limits::brief(RISE_TIME));
    let (own, end) = (&system.sets.faces[face], path.spot(path.duration()));
    if path.spot(0.0).velocity.dot(&rising) >= 0.0 || own.clearance(end.position).0 < 1e-13 {
        return Vec::new();
    }
    let after = |delay: f64| {
        let spot = path.spot(delay);
        let residuals = |at: Point3| {
            let ((level, normal), (value, _, velocity)) = (own.clearance(at), system.slopes(at, spot.normal));
            [level, value, normal.dot(&velocity)]
        };
        let at =
            solve(residuals, spot.position, 1e-6 * delay).filter(|at| (at - spot.position).norm() < 100.0 * delay)?;
        Some(arcs(system, face, at, spot.normal)).filter(|arcs| !arcs.is_empty())
    };
    DELAYS.into_iter().find_map(after).unwrap_or_default()
}

/// The arcs from the points of an edge at which H = 0 and the velocity is tangent to both faces.
pub fn on_edge(system: &System, faces: [usize; 2], points: &[Point3]) -> Vec<Seed> {
    let (locus, blocks) = (Locus::Edge(faces), &system.formulas.blocks);
    // With discs ∂H/∂α = 0 there. With an interval H has a kink in α, and is smooth without that control's term.
    let kinks = (0..blocks.len()).filter(|&control| blocks[control].components.len() == 1).map(Some);
    let mut roots: Vec<Unknowns> = Vec::new();
    for kink in kinks.chain(blocks.iter().any(|block| block.components.len() > 1).then_some(None)) {
        let residuals = |y: Unknowns| {
            let [a, b, (value, slope)] = locus.equations(system, &y);
            match kink.and_then(|control| effects(system, y.xyz(), locus.costate(system, &y)).nth(control)) {
                Some((block, switching)) => [a.0, b.0, value - block.sense() * switching.abs(), switching],
                None => [a.0, b.0, value, slope.w],
            }
        };
        let starts = points.iter().step_by(points.len().div_ceil(EDGE_STARTS).max(1));
        let starts = starts.zip([0.5, 0.2, 0.8].into_iter().cycle()).map(|(at, weight)| at.push(weight));
        for y in starts.filter_map(|start| solve(residuals, start, 1e-13)) {
            let is_new = roots.iter().all(|known| locus.wrapped(system, known - y).norm() > NEGLIGIBLE);
            roots.extend((is_new && locus.is_within(system, &y, REACH) && locus.admits(system, &y)).then_some(y));
        }
    }
    let at_root = |y: &Unknowns| faces.map(|face| arcs(system, face, y.xyz(), locus.costate(system, y))).concat();
    roots.iter().flat_map(at_root).collect()
}

/// A path with this costate grazes a face. How far its costate can be mixed with the face's normal, from 0 to 1,
/// before a control changes. Up to there H stays zero, so each mixture starts a path.
pub fn free_mixture(system: &System, face: usize, at: Point3, costate: Point3) -> f64 {
    let normal = system.sets.faces[face].normal(at);
    let limit = |((block, effect), (_, switching)): ((&Block, f64), (&Block, f64))| match effect {
        _ if effect.abs() < NEGLIGIBLE => 1.0,
        _ if block.components.len() > 1 => 0.0,
        _ if switching.abs() > NEGLIGIBLE && effect * switching < 0.0 => switching / (switching - effect),
        _ => 1.0,
    };
    let last = effects(system, at, normal).zip(effects(system, at, costate)).map(limit).fold(1.0, f64::min);
    // A control that was undecided takes the normal's choice at once, which may not be tangent to the face.
    if system.optimum(at, costate.lerp(&normal, last)).0.abs() < TANGENT { last } else { 0.0 }
}
