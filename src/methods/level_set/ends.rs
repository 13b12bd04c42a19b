//! The goal and the hazard on a lattice, as signed distances in cells.
//!
//! A part of either that slips between the nodes would go unseen, so such a part is sought near each node that comes
//! close to it, and can be thickened to hold that node.

use super::field::{Extent, Field, Lanes, Row};
use super::lattice::{LANES, Lattice, Node, Vector, place_at};
use crate::methods::problem::{Problem, Set, in_cells};
use crate::model::custom::TIME;

/// V is cut off at this many cells to either side of its zero, so that only tiles near that need work. The differences
/// reach three cells, and must not feel the cut at the zero.
pub const BAND: f32 = 5.0;
/// A thin part is within this many cells of a node, in up to six axes.
const NEAR: f32 = 1.25;
/// A part is not thin if a node within this many steps of that one is in the set.
const SEEN_WITHIN: isize = 2;
/// How deep in the set a node is put to stand for a thin part.
const THICKENED: f32 = -0.5;
/// At an apex such as that of hypot there is no gradient, so the depth is read this many cells beside it. Otherwise a
/// grid with a node there would get a deeper V than one without, and the two would not confirm each other.
const BESIDE_APEX: f64 = 1e-6;

/// The cells of the padding are wide, and so are its errors. The seeker has to win there by up to this many of them.
const SLACK: f64 = 1.0;

/// Who gets the benefit of what a lattice cannot resolve. The two grids differ in it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Favour {
    Seeker,
    Opponent,
}

pub struct Ends {
    /// Negative in the goal. V is at most this.
    pub goal: Field,
    /// Positive in the hazard. V is at least this.
    pub hazard: Field,
}

/// A distance in cells depends also on the cells' widths, but only along the axes that the set uses.
pub fn extent(set: &Set) -> Extent {
    std::array::from_fn(|axis| set.uses(axis))
}

/// [`Set::distance`] for a row of nodes.
pub fn along_row(set: &Set, row: &Row) -> Lanes {
    let joined = |parts: &[Set], join: fn(f64, f64) -> f64| {
        let all = parts.iter().map(|part| along_row(part, row));
        all.reduce(|a, b| std::array::from_fn(|i| join(a[i], b[i]))).unwrap_or([f64::INFINITY; LANES])
    };
    match set {
        Set::Face { tape, .. } => {
            let (mut rows, mut squares) = (tape.rows(&row.variables), [0.0; LANES]);
            let level = rows.next().unwrap_or_default();
            for (slope, width) in rows.zip(&row.widths) {
                (0..LANES).for_each(|i| squares[i] += (slope[i] * width[i]).powi(2));
            }
            std::array::from_fn(|lane| {
                if !(squares[lane].is_nan() && level[lane] < 0.0) {
                    return in_cells(level[lane], squares[lane].sqrt());
                }
                let [at, widths] = row.lane(lane);
                set.distance(&(at + BESIDE_APEX * widths), &widths, row.variables[TIME][lane]).0
            })
        }
        Set::Beyond(_) => std::array::from_fn(|lane| {
            let [at, widths] = row.lane(lane);
            set.distance(&at, &widths, row.variables[TIME][lane]).0
        }),
        Set::All(parts) => joined(parts, f64::max),
        Set::Any(parts) => joined(parts, f64::min),
    }
}

/// `slack` is how many cells the set is shrunk where the padding is coarsest.
fn distances(set: &Set, lattice: &Lattice, time: f64, is_thickened: bool, sign: f32, slack: f64) -> Field {
    let finest = Vector::from_fn(|axis, _| lattice.axes.get(axis).map_or(0.0, |axis| axis.cell));
    let extent = extent(set);

    let coarseness = |[at, widths]: [Vector; 2]| {
        let (_, normal) = set.distance(&at, &widths, time);
        let shrunk = |part: f64, cell: f64, width: f64| if width > 0.0 { part * cell / width } else { 0.0 };
        normal.norm() - normal.zip_zip_map(&finest, &widths, shrunk).norm()
    };
    let plain = Field::by_rows(lattice, extent, time, |row| {
        let (distances, band) = (along_row(set, row), f64::from(BAND));
        std::array::from_fn(|lane| {
            let is_shifted = slack != 0.0 && distances[lane].abs() < band + slack.abs() && row.lane(lane)[1] != finest;
            let shift = if is_shifted { slack * coarseness(row.lane(lane)) } else { 0.0 };
            f64::from(sign) * (distances[lane] + shift).clamp(-band, band)
        })
    });
    if !is_thickened {
        return plain;
    }
    let distance = |node: &Node| sign * plain.get(lattice, node);
    /// Whether the set holds a node of the box round this one, in the axes from `axis` on.
    fn is_seen(lattice: &Lattice, extent: &Extent, node: &Node, axis: usize, distance: &dyn Fn(&Node) -> f32) -> bool {
        let Some(axis) = (axis..lattice.dimension()).find(|&axis| extent[axis]) else { return distance(node) < 0.0 };
        let mut nodes = (-SEEN_WITHIN..=SEEN_WITHIN).filter_map(|steps| lattice.neighbour(node, axis, steps));
        nodes.any(|node| is_seen(lattice, extent, &node, axis + 1, distance))
    }
    let is_thin = |node: &Node| {
        let (at, widths) = (lattice.coordinates(&place_at(*node)), lattice.widths(&place_at(*node)));
        let is_near = |found: Vector| {
            (found - at).zip_map(&widths, |gap, width| if width > 0.0 { gap / width } else { 0.0 }).amax() <= 1.0
        };
        set.parts().iter().any(|part| part.find_from(at, &widths, time).is_some_and(is_near))
    };
    Field::new(lattice, extent, |node| match distance(node) {
        0.0..NEAR if !is_seen(lattice, &extent, node, 0, &distance) && is_thin(node) => sign * THICKENED,
        distance => sign * distance,
    })
}

impl Ends {
    pub fn none() -> Self {
        Self { goal: Field::uniform(BAND), hazard: Field::uniform(-BAND) }
    }

    /// After the first call, only a set that moves is evaluated.
    pub fn evaluate(&mut self, problem: &Problem, lattice: &Lattice, favour: Favour, time: f64, is_first: bool) {
        let slack = if favour == Favour::Opponent { SLACK } else { 0.0 };
        if is_first || problem.goal.uses(TIME) {
            self.goal = distances(&problem.goal, lattice, time, favour == Favour::Seeker, 1.0, slack);
        }
        if is_first || problem.hazard.uses(TIME) {
            self.hazard = distances(&problem.hazard, lattice, time, favour == Favour::Opponent, -1.0, -slack);
        }
    }
}
