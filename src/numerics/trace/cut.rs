//! Cuts a sheet where a function of the state is zero, by marching squares on the members' knots.
//!
//! The knots only tell how the cut is connected: each of its points is a root on a real path. A part of the cut that
//! separates no two knots is missed.

use super::{Flow, Knot, Phase, Sheet, TraceError, Trajectory};
use crate::numerics::roots::root;
use std::collections::BTreeMap;

/// The first search about a chord, as a fraction of its length. Less costs probes; more may find another branch.
const FIRST_REACH: f64 = 0.1;
/// In cells. It lets the search widen from a chord of no length.
const LEAST_REACH: f64 = 1e-13;
/// A search along one path is far cheaper, so it is tried first unless the cut runs this much more along than across.
const ONE_PATH_PREFERENCE: f64 = 20.0;
/// The growth of a search's reach. Less costs probes; more may step over a pair of roots.
const WIDENING: f64 = 4.0;
/// No less than `WIDENING`, so that the last probes are at the ends of the range, which is at most 1 long.
const MAX_REACH: f64 = 4.0;

/// A point of a sheet.
#[derive(Clone, Copy, Debug)]
pub struct CutPoint<const N: usize> {
    pub s: f64,
    pub sigma: f64,
    pub knot: Knot<N>,
}

/// The part of a sheet's edge on which a trail ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Border<E> {
    FirstMember,
    LastMember,
    Tear,
    Seeds,
    Ends(Option<E>),
    /// The trail is a closed loop.
    None,
}

pub struct Trail<E, const N: usize> {
    pub points: Vec<CutPoint<N>>,
    pub borders: [Border<E>; 2],
}

/// The side of a grid cell that starts at (member, column).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Along(usize, usize),
    Across(usize, usize),
}

pub struct Cutter<'a, F: Flow<N>, L, const N: usize> {
    pub sheet: &'a Sheet<F, N>,
    pub level: L,
}

impl<F: Flow<N>, L: Fn(&Phase<N>) -> f64, const N: usize> Cutter<'_, F, L, N> {
    pub fn trails(&self) -> Result<Vec<Trail<F::Event, N>>, TraceError> {
        let mut links = self.links();
        let mut trails = Vec::new();
        let loose: Vec<Side> = links.keys().filter(|side| !links.values().any(|to| to == *side)).copied().collect();
        let mut loose = loose.into_iter();
        while let Some(first) = loose.next().or_else(|| links.keys().next().copied()) {
            let (mut points, mut last) = (vec![self.on_side(first)?], first);
            while let Some(next) = links.remove(&last) {
                points.push(self.on_side(next)?);
                last = next;
            }
            trails.push(Trail { points, borders: [first, last].map(|side| self.border(side)) });
        }
        Ok(trails)
    }

    /// The point of the cut a fraction `f` of the way from `a` to `b`.
    pub fn between(&self, a: CutPoint<N>, b: CutPoint<N>, f: f64) -> Result<Option<CutPoint<N>>, TraceError> {
        if f <= 0.0 || f >= 1.0 {
            return Ok(Some(if f <= 0.0 { a } else { b }));
        }
        let (s, sigma) = (a.s + f * (b.s - a.s), a.sigma + f * (b.sigma - a.sigma));
        let (rows, columns) = (self.sheet.members.len() as f64, self.sheet.columns as f64);
        let (across, along) = ((b.s - a.s).abs() * rows, (b.sigma - a.sigma).abs() * columns);
        let reach = FIRST_REACH * across.max(along) + LEAST_REACH;
        let on_one_path = || {
            let trajectory = self.sheet.member(s)?;
            self.root_near(|sigma| point_on(&trajectory, s, sigma), sigma, reach / columns, [0.0, 1.0])
        };
        let among_paths =
            || self.root_near(|s| point_on(&self.sheet.member(s)?, s, sigma), s, reach / rows, self.sheet.untorn(a.s));
        if ONE_PATH_PREFERENCE * across >= along {
            on_one_path()?.map_or_else(among_paths, |found| Ok(Some(found)))
        } else {
            among_paths()?.map_or_else(on_one_path, |found| Ok(Some(found)))
        }
    }

    fn value(&self, member: usize, column: usize) -> f64 {
        (self.level)(&self.sheet.members[member].knots[column].z)
    }

    /// Marching squares: each link crosses one cell, with the positive values always on the same hand.
    fn links(&self) -> BTreeMap<Side, Side> {
        let mut links = BTreeMap::new();
        let members = &self.sheet.members;
        for i in (0..members.len() - 1).filter(|&i| self.sheet.untorn(members[i].s)[1] > members[i].s) {
            for j in 0..self.sheet.columns {
                let values = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)].map(|(i, j)| self.value(i, j));
                let sides = [Side::Across(i, j), Side::Along(i + 1, j), Side::Across(i, j + 1), Side::Along(i, j)];
                let positive = |corner: usize| values[corner % 4] > 0.0;
                // At a saddle the cell's mean decides which corners are joined.
                let order = if values.iter().sum::<f64>() > 0.0 { [1, 2, 3] } else { [3, 2, 1] };
                for from in (0..4).filter(|&k| positive(k) && !positive(k + 1)) {
                    let to = order.iter().map(|step| from + step).find(|&k| !positive(k) && positive(k + 1));
                    links.extend(to.map(|to| (sides[from], sides[to % 4])));
                }
            }
        }
        links
    }

    fn on_side(&self, side: Side) -> Result<CutPoint<N>, TraceError> {
        let members = &self.sheet.members;
        let sigma = |column: usize| column as f64 / self.sheet.columns as f64;
        match side {
            Side::Along(i, j) => self.root_on(
                |sigma| point_on(&members[i].trajectory, members[i].s, sigma),
                (sigma(j), self.value(i, j)),
                (sigma(j + 1), self.value(i, j + 1)),
            ),
            Side::Across(i, j) => self.root_on(
                |s| point_on(&self.sheet.member(s)?, s, sigma(j)),
                (members[i].s, self.value(i, j)),
                (members[i + 1].s, self.value(i + 1, j)),
            ),
        }
    }

    fn border(&self, side: Side) -> Border<F::Event> {
        match side {
            Side::Along(0, _) => Border::FirstMember,
            Side::Along(i, _) if i + 1 == self.sheet.members.len() => Border::LastMember,
            Side::Along(i, _) if self.sheet.untorn(self.sheet.members[i].s).contains(&self.sheet.members[i].s) => {
                Border::Tear
            }
            Side::Across(_, 0) => Border::Seeds,
            // A corner's member carries the event before the corner, so the later member speaks for the interval.
            Side::Across(i, j) if j == self.sheet.columns => Border::Ends(self.sheet.members[i + 1].trajectory.event),
            _ => Border::None,
        }
    }

    fn root_on(
        &self,
        line: impl Fn(f64) -> Result<CutPoint<N>, TraceError>,
        a: (f64, f64),
        b: (f64, f64),
    ) -> Result<CutPoint<N>, TraceError> {
        line(root(|t| line(t).map(|point| (self.level)(&point.knot.z)), a, b)?)
    }

    /// The root in a range nearest to `guess`, searched for in widening steps.
    fn root_near(
        &self,
        line: impl Fn(f64) -> Result<CutPoint<N>, TraceError>,
        guess: f64,
        mut reach: f64,
        [least, most]: [f64; 2],
    ) -> Result<Option<CutPoint<N>>, TraceError> {
        let probe = |t: f64| line(t).map(|point| (t, (self.level)(&point.knot.z)));
        let centre = probe(guess)?;
        while reach < MAX_REACH {
            for t in [guess - reach, guess + reach] {
                let other = probe(t.clamp(least, most))?;
                if other.1 * centre.1 <= 0.0 {
                    return self.root_on(&line, other, centre).map(Some);
                }
            }
            reach *= WIDENING;
        }
        Ok(None)
    }
}

fn point_on<F: Flow<N>, const N: usize>(
    trajectory: &Trajectory<F, N>,
    s: f64,
    sigma: f64,
) -> Result<CutPoint<N>, TraceError> {
    Ok(CutPoint { s, sigma, knot: trajectory.at(sigma)? })
}
