//! A bounded boundary: a circle, a polygon, a polyline or a parametric curve.

use super::flatten::flatten;
use super::tree::{Branch, Tree, gap_between};
use super::{Arena, Edge, Race, Track};
use crate::numerics::geometry::{Point, Rect, area, left_of, point, unit_or};
use crate::numerics::roots::root_between;
use std::f64::consts::TAU;

/// The numbers are values of the parameter, or of a polygon's points counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OutlineError {
    TooFewPoints,
    /// These two edges meet.
    Crossing([f64; 2], [f64; 2]),
    NotFinite(f64),
    TooIntricate(f64),
    /// An arena is given, but the ends are this far apart.
    NotClosed(f64),
}

#[derive(Clone, Debug)]
pub struct Outline {
    /// In order, with the arena on the left.
    pub edges: Vec<Edge>,
    pub track: Option<Track>,
    /// `None` if the evader may be on either side.
    pub arena: Option<Arena>,
    pub closed: bool,
    pub bounds: Rect,
    /// The widest gap between neighbouring edges, where a curve's corner or its closing is not exact.
    pub blur: f64,
    tree: Tree,
}

/// The best point of L in a race.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub position: Point,
    pub margin: f64,
    tangent: Point,
    edge: usize,
}

impl Outline {
    pub fn circle(radius: f64, arena: Arena) -> Result<Self, OutlineError> {
        let track = Track::Circle(radius);
        Self::new(flatten(&track, [0.0, TAU], 128)?, Some(track), Some(arena))
    }

    pub fn curve(track: Track, range: [f64; 2], arena: Option<Arena>) -> Result<Self, OutlineError> {
        // A prime count does not fall into step with a periodic formula.
        Self::new(flatten(&track, range, 251)?, Some(track), arena)
    }

    /// A polygon if there is an arena, and a polyline if not. Repeated points are passed over.
    pub fn through(points: &[Point], arena: Option<Arena>) -> Result<Self, OutlineError> {
        let same = 1e-12 * Rect::around(points.iter().copied()).size();
        let mut numbered: Vec<(f64, Point)> = (1..).map(f64::from).zip(points.iter().copied()).collect();
        numbered.extend(numbered.first().copied().filter(|_| arena.is_some()));
        numbered.dedup_by(|a, b| (a.1 - b.1).norm() <= same);
        let edges: Vec<_> =
            numbered.windows(2).map(|pair| Edge::segment([pair[0].1, pair[1].1], [pair[0].0, pair[1].0])).collect();
        if arena.is_some() && edges.len() < 3 {
            return Err(OutlineError::TooFewPoints);
        }
        Self::new(edges, None, arena)
    }

    fn new(mut edges: Vec<Edge>, track: Option<Track>, arena: Option<Arena>) -> Result<Self, OutlineError> {
        let (first, last) = edges.first().zip(edges.last()).ok_or(OutlineError::TooFewPoints)?;
        let bounds = Rect::around(edges.iter().flat_map(|edge| edge.ends));
        let gap = (last.ends[1] - first.ends[0]).norm();
        let closed = gap <= 1e-9 * bounds.size();
        if bounds.size() < 1e-30 {
            return Err(OutlineError::TooFewPoints);
        } else if arena.is_some() && !closed {
            return Err(OutlineError::NotClosed(gap));
        }
        let anticlockwise = area(&edges.iter().map(|edge| edge.ends[0]).collect::<Vec<_>>()) > 0.0;
        if arena.is_some_and(|arena| anticlockwise != (arena == Arena::Inside)) {
            edges = edges.iter().rev().map(Edge::reversed).collect();
        }
        let gaps = edges.windows(2).map(|pair| (pair[1].ends[0] - pair[0].ends[1]).norm());
        let blur = gaps.fold(if closed { gap } else { 0.0 }, f64::max);
        let outline = Self { blur, tree: Tree::new(&edges, 0..edges.len()), edges, track, arena, closed, bounds };
        outline.crossing().map_or(Ok(outline), |(a, b)| Err(OutlineError::Crossing(a, b)))
    }

    /// The first two edges that meet anywhere but at a shared end.
    fn crossing(&self) -> Option<([f64; 2], [f64; 2])> {
        let (size, count) = (self.bounds.size(), self.edges.len());
        // The two sides of a cusp are within rounding of each other near its tip.
        let counts = |edge: &Edge| self.track.is_none() || edge.chord().norm() > 1e-7 * size;
        let touch = if self.track.is_none() { 1e-14 * size } else { 0.0 };
        self.edges.iter().enumerate().filter(|(_, edge)| counts(edge)).find_map(|(index, edge)| {
            let mut met = None;
            self.tree.near_segment(edge.ends, touch, &mut |other_index| {
                let other = &self.edges[other_index];
                let meets = if other_index == index + 1 || (self.closed && index == 0 && other_index + 1 == count) {
                    self.track.is_none() && (edge.tangents[0] + other.tangents[0]).norm() < 1e-14
                } else {
                    other_index > index && counts(other) && gap_between(edge.ends, other.ends) <= touch
                };
                met = met.or(meets.then_some((edge.t, other.t)));
            });
            met
        })
    }

    pub fn radius(&self) -> Option<f64> {
        let Some(Track::Circle(radius)) = self.track else { return None };
        Some(if self.arena == Some(Arena::Inside) { radius } else { -radius })
    }

    /// The point where the race margin is greatest, by branch and bound.
    pub fn best(&self, race: &Race) -> Goal {
        let (position, tangent) = self.edges[0].at(None, 0.0);
        let mut best = Goal { position, margin: race.margin(position), tangent, edge: 0 };
        self.search(&self.tree, race, &mut best);
        best
    }

    fn search(&self, tree: &Tree, race: &Race, best: &mut Goal) {
        match &tree.branch {
            Branch::Leaf(index) => self.search_edge(&self.edges[*index], *index, 0, race, best),
            Branch::Fork(halves) => {
                let bounds = halves.each_ref().map(|half| race.bound(half.ends, half.bulge));
                for half in if bounds[0] >= bounds[1] { [0, 1] } else { [1, 0] } {
                    if bounds[half] > best.margin {
                        self.search(&halves[half], race, best);
                    }
                }
            }
        }
    }

    fn search_edge(&self, edge: &Edge, index: usize, halvings: u32, race: &Race, best: &mut Goal) {
        let at = |fraction: f64| edge.at(self.track.as_ref(), fraction);
        let mut consider = |fraction: f64| {
            let (position, tangent) = at(fraction);
            if race.margin(position) > best.margin {
                *best = Goal { position, margin: race.margin(position), tangent, edge: index };
            }
        };
        if edge.straight {
            return race.candidates(edge.ends).into_iter().for_each(consider);
        }
        // On a piece this short, and this small as seen from P, a second peak could gain only about 1e-12 of the size.
        let far_from_pursuer = race.w == 0.0 || edge.chord().norm() < 0.1 * (edge.ends[0] - race.pursuer).norm();
        if (halvings >= 4 && far_from_pursuer) || halvings >= 40 {
            let slope = |fraction: f64| {
                let (position, tangent) = at(fraction);
                race.slope(position, tangent)
            };
            let peak = (slope(0.0) > 0.0 && slope(1.0) < 0.0).then(|| root_between(slope, 0.0, 1.0));
            return [0.0, 1.0].into_iter().chain(peak).for_each(&mut consider);
        }
        let mut halves = edge.halves(self.track.as_ref()).map(|half| (race.bound(half.ends, half.bulge()), half));
        halves.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (bound, half) in halves {
            if bound > best.margin {
                self.search_edge(&half, index, halvings + 1, race, best);
            }
        }
    }

    /// The distance from L, negative outside the arena, and the direction in which that grows.
    pub fn locate(&self, p: Point) -> (f64, Point) {
        let nearest = self.best(&Race::nearness_to(p));
        let (offset, normal) = (p - nearest.position, left_of(nearest.tangent));
        let in_arena = match self.arena {
            None => true,
            // Between a curved edge and its chord, counting chords would mislead.
            Some(_) if offset.norm() < 2.0 * self.edges[nearest.edge].bulge() => offset.dot(&normal) >= 0.0,
            Some(arena) => self.chords_surround(p) == (arena == Arena::Inside),
        };
        let sign = if in_arena { 1.0 } else { -1.0 };
        (sign * offset.norm() + 0.0, unit_or(sign * offset, normal))
    }

    fn chords_surround(&self, p: Point) -> bool {
        let mut inside = false;
        let ray = [p, point(self.bounds.max.x.max(p.x), p.y)];
        self.tree.near_segment(ray, 1e-9 * self.bounds.size(), &mut |index| {
            // Each chord is taken to the next one's start, which closes the gaps left at corners.
            let (a, b) = (self.edges[index].ends[0], self.edges[(index + 1) % self.edges.len()].ends[0]);
            inside ^= (a.y > p.y) != (b.y > p.y) && ((b - a).perp(&(p - a)) > 0.0) == (b.y > a.y);
        });
        inside
    }

    /// The fraction of the way from `a` to `b` at which the segment first touches L.
    pub fn first_touch(&self, a: Point, b: Point) -> Option<f64> {
        let (length, mut travelled) = ((b - a).norm(), 0.0);
        // Each stride is the distance to L, which cannot overshoot.
        for _ in 0..100_000 {
            let fraction = if length > 0.0 { travelled / length } else { 0.0 };
            let distance = -self.best(&Race::nearness_to(a.lerp(&b, fraction))).margin;
            travelled += distance;
            if distance <= 1e-9 * self.bounds.size() {
                return Some(fraction);
            } else if travelled > length {
                break;
            }
        }
        None
    }

    /// L as a polyline that looks exact in `view`.
    pub fn polyline(&self, view: &Rect) -> Vec<Point> {
        let (mut points, mut ahead) =
            (vec![self.edges[0].ends[0]], self.edges.iter().rev().copied().collect::<Vec<_>>());
        while let Some(edge) = ahead.pop() {
            let seen = view.grown(edge.bulge()).crossing(edge.ends[0], edge.ends[1]).is_some();
            if seen && edge.bulge() > 1e-4 * view.width().min(view.height()) {
                ahead.extend(edge.halves(self.track.as_ref()).into_iter().rev());
            } else {
                points.push(edge.ends[1]);
            }
        }
        points
    }
}
