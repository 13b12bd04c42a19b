//! A sheet, swept by trajectories with one parameter. A point is (s, σ): which member, and what fraction of its
//! duration.
//!
//! Members are evenly spaced, and bisection adds one wherever neighbours end by different events. An event that comes
//! and goes between two members is missed.

use super::{Flow, Knot, Phase, TraceError, Trajectory};
use crate::numerics::roots::{evenly, frontier, minimum};

/// The step in s over a corner: well above the 1e-15 to which bisection finds it, and too short for a member to change.
const PAST_CORNER: f64 = 1e-12;
/// A relative jump in duration above this is a tear. It is well above √`PAST_CORNER`, the change beside a grazing
/// event.
const TEAR: f64 = 1e-4;
/// Members closer in s than this are not probed between. It exceeds `PAST_CORNER`, so no probe falls in a tear.
const NARROWEST_INTERVAL: f64 = 1e-9;
/// As a fraction of the interval. More misses a turn beside a member; less loses the slope in the integrator's error.
const PROBE_OFFSET: f64 = 1e-4;

/// One traced member of the sheet.
pub struct Member<F: Flow<N>, const N: usize> {
    pub s: f64,
    pub trajectory: Trajectory<F, N>,
    /// Equally spaced in time, ends included.
    pub knots: Vec<Knot<N>>,
}

type MemberAt<F, const N: usize> = Box<dyn Fn(f64) -> Result<Trajectory<F, N>, TraceError> + Send + Sync>;

pub struct Sheet<F: Flow<N>, const N: usize> {
    member_at: MemberAt<F, N>,
    /// In order of s, from 0 to 1.
    pub members: Vec<Member<F, N>>,
    /// The number of intervals between the knots of each member.
    pub columns: usize,
    /// The values of s at which the ending event changes: the last before the change, and the first after it.
    corners: Vec<[f64; 2]>,
    /// Those corners at which the members' duration jumps, so that the sheet has a free edge.
    tears: Vec<[f64; 2]>,
}

impl<F: Flow<N>, const N: usize> Sheet<F, N> {
    /// Traces `rows + 1` evenly spaced members, and one more at each corner where the ending event changes.
    pub fn trace(
        member_at: impl Fn(f64) -> Result<Trajectory<F, N>, TraceError> + Send + Sync + 'static,
        rows: usize,
        columns: usize,
    ) -> Result<Self, TraceError> {
        let mut sheet = Self {
            member_at: Box::new(member_at),
            members: Vec::new(),
            columns,
            corners: Vec::new(),
            tears: Vec::new(),
        };
        sheet.add_members(evenly(0.0, 1.0, rows))?;
        let (mut corners, mut tears) = (Vec::new(), Vec::new());
        for pair in sheet.members.windows(2) {
            let (mut s, mut event) = (pair[0].s, pair[0].trajectory.event);
            // More than one corner may lie between two members.
            for _ in pair[0].trajectory.flow.events() {
                if event == pair[1].trajectory.event {
                    break;
                }
                let last = frontier(|s| Ok::<_, TraceError>(sheet.member(s)?.event == event), s, pair[1].s)?;
                s = (last + PAST_CORNER).min(pair[1].s);
                let (before, after) = (sheet.member(last)?, sheet.member(s)?);
                corners.push([last, s]);
                tears.extend(
                    ((before.duration() - after.duration()).abs() > TEAR * after.duration()).then_some([last, s]),
                );
                event = after.event;
            }
        }
        sheet.add_members(corners.iter().map(|corner| corner[0]).chain(tears.iter().map(|tear: &[f64; 2]| tear[1])))?;
        Ok(Self { corners, tears, ..sheet })
    }

    /// The ranges of s between corners, each with the event that ends its members.
    pub fn spans(&self) -> impl Iterator<Item = (Option<F::Event>, [f64; 2])> {
        let starts =
            [0.0].into_iter().chain(self.corners.iter().map(|corner| corner[usize::from(self.tears.contains(corner))]));
        let ends = self
            .members
            .iter()
            .filter(|member| member.s == 1.0 || self.corners.iter().any(|corner| corner[0] == member.s));
        starts.zip(ends).map(|(from, member)| (member.trajectory.event, [from, member.s]))
    }

    /// The range about `s` over which the sheet is in one piece.
    pub fn untorn(&self, s: f64) -> [f64; 2] {
        let from = self.tears.iter().map(|tear| tear[1]).rfind(|&edge| edge <= s);
        [from.unwrap_or(0.0), self.tears.iter().map(|tear| tear[0]).find(|&edge| edge >= s).unwrap_or(1.0)]
    }

    pub fn member(&self, s: f64) -> Result<Trajectory<F, N>, TraceError> {
        (self.member_at)(s)
    }

    /// Adds a member wherever `level` turns along the sheet's first or last edge, so that between members
    /// each edge meets a level at most once.
    pub fn resolve_turns(&mut self, level: impl Fn(&Phase<N>) -> f64) -> Result<(), TraceError> {
        let mut turns = Vec::new();
        for fraction in [0.0, 1.0] {
            let on_edge = |s: f64| Ok::<_, TraceError>(level(&self.member(s)?.at(fraction)?.z));
            // Probes beside each member catch a turn next to a corner or an end.
            let mut probes = Vec::new();
            for pair in self.members.windows(2).filter(|pair| pair[1].s - pair[0].s > NARROWEST_INTERVAL) {
                let nudge = PROBE_OFFSET * (pair[1].s - pair[0].s);
                for s in [pair[0].s + nudge, pair[0].s + 2.0 * nudge, pair[1].s - 2.0 * nudge, pair[1].s - nudge] {
                    probes.push((s, on_edge(s)?));
                }
            }
            for three in probes.windows(3) {
                let (before, after) = (three[1].1 - three[0].1, three[2].1 - three[1].1);
                if before * after < 0.0 && self.untorn(three[0].0)[1] >= three[2].0 {
                    let sense = after.signum();
                    turns.push(minimum(|s| on_edge(s).map(|value| sense * value), three[0].0, three[2].0)?);
                }
            }
        }
        self.add_members(turns)
    }

    fn add_members(&mut self, places: impl IntoIterator<Item = f64>) -> Result<(), TraceError> {
        for s in places {
            let trajectory = self.member(s)?;
            let knots =
                evenly(0.0, 1.0, self.columns).map(|fraction| trajectory.at(fraction)).collect::<Result<_, _>>()?;
            self.members.push(Member { s, trajectory, knots });
        }
        self.members.sort_by(|a, b| a.s.total_cmp(&b.s));
        self.members.dedup_by(|a, b| a.s == b.s);
        Ok(())
    }
}
