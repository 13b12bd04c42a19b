//! Tries a custom game's formulas at points scattered over the ranges and the time.
//!
//! A formula must have a value there. Along a periodic state it must repeat, or else agree at the two ends of the range,
//! and it is then taken of the state wrapped into the range. A fault that lies between the points is missed.

use crate::io::scenario::document::Value;
use crate::model::custom::{FIRST_CONTROL, MAX_COMPONENTS, MAX_TRACED_STATES, State, TIME, scattered, spell};
use crate::numerics::expr::{Condition, Graph, Id, Tape};
use crate::text::InputError;
use crate::text::spelling::short;
use std::collections::HashMap;

/// Points for the ranges of up to three states, where a sweep reads and solves a game in milliseconds.
const FEW: usize = 200;
/// Points for more states, and for faults that may be confined to a small part of the ranges.
const MANY: usize = 2000;
/// The square of a larger value, times a length, could overflow.
const MAX_VALUE: f64 = 1e100;
/// Values that differ by this fraction of a formula's size are equal but for rounding.
const ROUNDING: f64 = 1e-11;
/// The search for a least value starts from this many of the lowest points.
const STARTS: usize = 8;
/// It halves its step this many times, from a range's width down to 1e-9 of that.
const HALVINGS: i32 = 30;

type Variables = [f64; FIRST_CONTROL + MAX_COMPONENTS];

pub struct Survey<'a> {
    states: &'a [State],
    /// Each state's variable with its range, and the time's if there is a limit to it.
    axes: Vec<(usize, [f64; 2])>,
}

/// A formula that has a value at every point tried.
struct Probe {
    tape: Tape,
    /// What rounding may do to a value.
    blur: f64,
    /// The periodic states along which it does not repeat.
    seams: Vec<usize>,
}

fn value(tape: &Tape, at: &Variables) -> f64 {
    tape.values::<1>(at)[0]
}

fn moved(mut at: Variables, variable: usize, to: f64) -> Variables {
    at[variable] = to;
    at
}

impl<'a> Survey<'a> {
    pub fn new(states: &'a [State], within: Option<f64>) -> Self {
        let time = within.map(|limit| (TIME, [0.0, limit]));
        Self { states, axes: states.iter().map(|state| state.range).enumerate().chain(time).collect() }
    }

    /// The controls have values with no relation between them, so that no terms cancel.
    fn points(&self, count: usize) -> impl Iterator<Item = Variables> {
        let controls: Variables = std::array::from_fn(|index| (index as f64).sin());
        (1..=count).map(move |index| {
            self.axes.iter().enumerate().fold(controls, |at, (axis, &(variable, [from, to]))| {
                moved(at, variable, 0.5 * (from + to) + scattered(self.axes.len(), index, axis) * (to - from))
            })
        })
    }

    /// Pairs of points that differ only in being at the two ends of a state's range.
    fn ends(&self, axis: usize) -> impl Iterator<Item = [Variables; 2]> {
        self.points(MANY).map(move |at| self.states[axis].range.map(|end| moved(at, axis, end)))
    }

    fn spell(&self, at: &Variables) -> String {
        let state = spell(self.states, at);
        if self.axes.len() > self.states.len() { format!("{state} and t = {}", short(at[TIME], 4)) } else { state }
    }

    fn usable(&self, tape: &Tape, at: &Variables, typed: &Value) -> Result<f64, InputError> {
        Some(value(tape, at)).filter(|value| value.abs() < MAX_VALUE).ok_or_else(|| {
            let problem = format!("has no usable value at {}", self.spell(at));
            typed.error(problem, "mend the formula, or keep the ranges clear of there")
        })
    }

    fn probe(&self, graph: &Graph, formula: Id, typed: &Value) -> Result<Probe, InputError> {
        let (tape, count) =
            (Tape::new(graph, &[formula]), if self.states.len() <= MAX_TRACED_STATES { FEW } else { MANY });
        let values = self.points(count).map(|at| self.usable(&tape, &at, typed)).collect::<Result<Vec<_>, _>>()?;
        let blur = ROUNDING * values.iter().fold(0.0, |size, value| value.abs().max(size));
        let repeats = |axis: usize| {
            let [from, to] = self.states[axis].range;
            let later = self.points(count).map(|at| value(&tape, &moved(at, axis, at[axis] + (to - from))));
            later.zip(&values).all(|(later, value)| (later - value).abs() <= blur)
        };
        let seams = (0..self.states.len()).filter(|&axis| self.states[axis].periodic && !repeats(axis)).collect();
        Ok(Probe { tape, blur, seams })
    }

    fn wrapped(&self, graph: &mut Graph, formula: Id, seams: &[usize]) -> Id {
        seams.iter().fold(formula, |formula, &axis| graph.wrapped(formula, axis, self.states[axis].range))
    }

    /// The two ends of a state's range, in words.
    fn spell_ends(&self, axis: usize) -> String {
        let State { name, range: [from, to], .. } = &self.states[axis];
        format!("{name} = {} and {name} = {}", short(*from, 6), short(*to, 6))
    }

    /// A rate or a bound, which must not jump at a seam.
    pub fn formula(&self, graph: &mut Graph, formula: Id, typed: &Value) -> Result<Id, InputError> {
        let Probe { tape, blur, seams } = self.probe(graph, formula, typed)?;
        for &axis in &seams {
            for [first, last] in self.ends(axis) {
                if (self.usable(&tape, &first, typed)? - self.usable(&tape, &last, typed)?).abs() > blur {
                    let (name, ends) = (&self.states[axis].name, self.spell_ends(axis));
                    let problem =
                        format!("does not repeat along the periodic state `{name}`: it differs between {ends}");
                    let help = format!(
                        "make it the same at both, as sin({name}) is over exactly [0, \"2*pi\"], or remove `periodic`"
                    );
                    return Err(typed.error(problem, help));
                }
            }
        }
        Ok(self.wrapped(graph, formula, &seams))
    }

    /// A set, which must not have one end of a range strictly inside it and the other strictly outside.
    pub fn set(&self, graph: &mut Graph, set: &Condition, typed: &Value) -> Result<Condition, InputError> {
        let probes = set.faces().into_iter().map(|face| Ok((face, self.probe(graph, face, typed)?)));
        let probes = probes.collect::<Result<HashMap<_, _>, InputError>>()?;
        let level = |at: &Variables| {
            set.faces().iter().try_for_each(|face| self.usable(&probes[face].tape, at, typed).map(drop))?;
            Ok(set.level(&mut |face| {
                Some(value(&probes[&face].tape, at)).filter(|g| g.abs() > probes[&face].blur).unwrap_or(0.0)
            }))
        };
        for axis in (0..self.states.len()).filter(|axis| probes.values().any(|probe| probe.seams.contains(axis))) {
            for [first, last] in self.ends(axis) {
                let [a, b]: [f64; 2] = [level(&first)?, level(&last)?];
                if a.min(b) < 0.0 && a.max(b) > 0.0 {
                    let (name, ends) = (&self.states[axis].name, self.spell_ends(axis));
                    let problem =
                        format!("holds at only one of {ends}, which are one value of the periodic state `{name}`");
                    let help = format!(
                        "bound {name} on both sides within its range, as in a <= {name} <= b; across the ends write \
                         {name} <= a or {name} >= b"
                    );
                    return Err(typed.error(problem, help));
                }
            }
        }
        Ok(set.map(&mut |face| self.wrapped(graph, face, &probes[&face].seams)))
    }

    /// A place in words where `lesser` exceeds `greater`, if a compass search from the likeliest points finds one.
    pub fn disorder(&self, graph: &Graph, lesser: Id, greater: Id) -> Option<String> {
        let tape = Tape::new(graph, &[lesser, greater]);
        let sizes = self.points(MANY).flat_map(|at| tape.values::<2>(&at)).map(f64::abs);
        let blur = ROUNDING * sizes.filter(|size| size.is_finite()).fold(0.0, f64::max);
        let gap = |at: Variables| {
            let [lesser, greater] = tape.values(&at);
            (Some(greater - lesser).filter(|gap| !gap.is_nan()).unwrap_or(f64::INFINITY), at)
        };
        let descend = |mut least: (f64, Variables)| {
            for step in (0..=HALVINGS).map(|halvings| 0.5_f64.powi(halvings)).flat_map(|step| [step, -step]) {
                for &(variable, [from, to]) in &self.axes {
                    let next = gap(moved(least.1, variable, (least.1[variable] + step * (to - from)).clamp(from, to)));
                    least = if next.0 < least.0 { next } else { least };
                }
            }
            least
        };
        let mut starts: Vec<_> = self.points(MANY).map(gap).collect();
        starts.sort_by(|a, b| a.0.total_cmp(&b.0));
        starts.into_iter().take(STARTS).map(descend).find(|(gap, _)| *gap < -blur).map(|(_, at)| self.spell(&at))
    }
}
