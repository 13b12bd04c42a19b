//! Chooses the controls at a point of a path, also where switching functions vanish.
//!
//! Every setting of the undecided controls is tried together, since one's σ can depend on another's value. A setting
//! holds if the first derivative of σ by τ that is not zero has the sign that selects it.
//! Only `MAX_ORDER` derivatives and one singular control are tried, so none may hold; and several may.

use super::law::{DIM, Law, MAX_ORDER, Mode, Setting, Watched};
use super::system::System;
use crate::model::custom::MAX_CONTROLS;
use crate::numerics::expr::Estimate;
use crate::numerics::geometry::Point3;
use crate::numerics::trace::Phase;

/// How wrong a point may be. Whatever could be zero for a point so near is taken to be zero. It must exceed the slack
/// of a guard, or a switch just passed would not be seen as one.
const BLUR: f64 = 1e-10;
/// With more modes than this to try, none is chosen. It allows four undecided controls, and each mode costs a new law.
const MAX_MODES: usize = 256;
/// 1 − cos of the angle by which a disc's control may miss its derivative of εσ: above rounding, and only 4e-5 radians.
const MISALIGNMENT: f64 = 1e-9;

/// How a path from the boundary of the region of play starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Departure {
    Leaves,
    /// It stays on the boundary, or at rest.
    Slides,
    Enters,
}

/// The first derivative that is not zero, with its order.
fn leading(law: &Law, of: Watched, from: usize, z: &Phase<DIM>) -> Option<(usize, Vec<Estimate>)> {
    let mut derivatives = (from..=MAX_ORDER).map(|order| (order, law.derivative(of, order, z, BLUR)));
    derivatives.find(|(_, parts)| !parts.iter().all(Estimate::is_zero))
}

/// From a seed on these faces. On a single face the seed is on the boundary of the usable part (BUP), where φ′ = 0.
pub fn departure(system: &System, law: &Law, faces: &[usize], z: &Phase<DIM>) -> Departure {
    let from = if faces.len() == 1 { 2 } else { 1 };
    let rise = |face: usize| leading(law, Watched::Face(face), from, z).map(|(_, parts)| parts[0].value);
    let is_in_play = |if_level: f64| {
        let level = |face: usize| match faces.contains(&face) {
            true => rise(face).unwrap_or(if_level),
            false => system.sets.faces[face].clearance(Point3::from(z.fixed_rows::<3>(0))).0,
        };
        system.sets.owner_by(level).is_none()
    };
    match is_in_play(-1.0) {
        true => Departure::Leaves,
        false if is_in_play(1.0) => Departure::Slides,
        false => Departure::Enters,
    }
}

fn holds(system: &System, law: &Law, control: usize, z: &Phase<DIM>) -> bool {
    let block = &system.formulas.blocks[control];
    let sense = block.sense();
    match law.mode[control] {
        Setting::Free | Setting::Sliding => true,
        Setting::Low => {
            leading(law, Watched::Switching(control), 1, z).is_some_and(|(_, parts)| sense * parts[0].value < 0.0)
        }
        Setting::High => {
            leading(law, Watched::Switching(control), 1, z).is_some_and(|(_, parts)| sense * parts[0].value > 0.0)
        }
        Setting::Idle => {
            leading(law, Watched::Switching(control), 1, z).is_none() && law.gain(control, z, BLUR).is_zero()
        }
        Setting::Singular => {
            // Kelley's condition, εB > 0, is what lets tributaries leave on both sides.
            law.derivative(Watched::Switching(control), 1, z, BLUR)[0].is_zero()
                && Some(law.gain(control, z, BLUR)).is_some_and(|gain| sense * gain.value > gain.error)
                && law.controls(z)[block.components.start].abs() < 1.0
        }
        Setting::Leading(wanted) => leading(law, Watched::Switching(control), 1, z).is_some_and(|(order, parts)| {
            let controls = &law.controls(z)[block.components.clone()];
            let along: f64 = parts.iter().zip(controls).map(|(part, control)| sense * part.value * control).sum();
            order == wanted
                && along > (1.0 - MISALIGNMENT) * parts.iter().map(|part| part.value.powi(2)).sum::<f64>().sqrt()
        }),
    }
}

/// The modes in which a path can go on from `z`. A control that is singular or sliding in the `current` mode stays so.
pub fn modes(system: &System, z: &Phase<DIM>, current: Option<Mode>, contact: Option<usize>) -> Vec<Mode> {
    use Setting::{Free, High, Idle, Leading, Low, Singular, Sliding};
    let (mut modes, mut undecided) = (vec![[Idle; MAX_CONTROLS]], Vec::new());
    let plain = system.law(modes[0], None);
    for (control, block) in system.formulas.blocks.iter().enumerate() {
        let switching = plain.derivative(Watched::Switching(control), 0, z, BLUR);
        let (is_disc, vanishes) = (switching.len() > 1, switching.iter().all(Estimate::is_zero));
        let is_absent =
            block.components.clone().all(|part| system.formulas.graph.value(system.formulas.switching[part]).is_some());
        let options: &[Setting] = match (vanishes, is_disc) {
            _ if current.is_some_and(|mode| mode[control] == Singular) => &[Singular],
            _ if current.is_some_and(|mode| mode[control] == Sliding) => &[Sliding],
            _ if is_absent => &[Idle],
            (false, true) => &[Free],
            (false, false) if block.sense() * switching[0].value > 0.0 => &[High],
            (false, false) => &[Low],
            (true, true) => &[Leading(1), Leading(2), Leading(3), Idle],
            (true, false) => &[Low, High, Singular, Idle],
        };
        undecided.extend((options.len() > 1).then_some(control));
        let with =
            |mode: &Mode, setting: Setting| std::array::from_fn(|i| if i == control { setting } else { mode[i] });
        modes = modes.iter().flat_map(|mode| options.iter().map(|&setting| with(mode, setting))).collect();
        if modes.len() > MAX_MODES {
            return Vec::new();
        }
    }
    modes.retain(|mode| {
        mode.iter().filter(|&&setting| setting == Singular).count() <= 1 && {
            let law = system.law(*mode, contact);
            undecided.iter().all(|&control| holds(system, &law, control, z))
        }
    });
    modes
}
