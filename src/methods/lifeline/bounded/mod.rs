//! The section of a bounded lifeline, for w ≤ 1, as the boundary of a union of discs.
//!
//! Each point C of L gives E a safe disc about C, of radius w(|PC| − l). The section is the starts of the
//! characteristics, less those that lie inside another disc. Its curves close up or end on the capture circle; a loose
//! end is an error, not a gap in the result.

mod piece;
mod stitch;
mod trim;
pub mod tube;

use super::aim::Aim;
use crate::methods::simple_motion::players::Players;
use crate::methods::simple_motion::stationary;
use crate::model::planar::boundary::{Arena, Outline};
use crate::numerics::geometry::{Point, Rect, heading};
use crate::numerics::trace::TraceError;
use crate::solution::side_along;
use crate::solution::{Characteristic, Curve, Cut, End, Zone};
use piece::Piece;
use rayon::prelude::*;
use std::f64::consts::TAU;
use trim::{DiscUnion, KeptPart};

/// The most characteristics that a section reports: enough to show the pattern, and few enough to tell apart.
const PATHS_PER_SECTION: usize = 32;
/// A pass can only find more ends that need another by uncovering a further spike behind a spike.
const MAX_PASSES: usize = 8;
/// Most pieces are trimmed quickly, so a thread takes several. Too many would leave other threads idle.
const PIECES_PER_TASK: usize = 16;
/// The samples along a reported characteristic. It is straight, so a few are enough.
const PATH_INTERVALS: usize = 4;
/// In radians. Breaks this close on the capture circle are one point, found twice.
const SHORTEST_ARC: f64 = 1e-9;
/// Where an arc is tested: √2 − 1, no simple fraction, since in a symmetric scene the circle may touch L at one.
const OFF_CENTRE: f64 = 0.4142;

pub fn cut(aim: &Aim, outline: &Outline, window: &Rect) -> Result<Cut, TraceError> {
    let (pieces, mut discs) = (Piece::all(outline), DiscUnion::new(aim, outline));
    // A dispersal curve has two sides, so an end without a partner shows where a narrow spike crosses a curve between
    // its points.
    let mut pass = 0;
    loop {
        pass += 1;
        let trimmed: Vec<_> =
            pieces.par_iter().with_min_len(PIECES_PER_TASK).map(|piece| discs.trim(piece, window)).collect();
        let parts: Vec<KeptPart> = trimmed.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let paths = characteristics(aim, outline, &parts)?;
        match stitch::stitch(parts, aim, discs.size) {
            Ok(chains) => return assemble(&discs, &pieces, chains, paths, window),
            Err(loose) if pass < MAX_PASSES => discs.suspects.extend(loose),
            Err(loose) => return Err(TraceError::Lost(loose[0].x, loose[0].y)),
        }
    }
}

fn characteristics(aim: &Aim, outline: &Outline, parts: &[KeptPart]) -> Result<Vec<Characteristic>, TraceError> {
    let seeds: Vec<_> =
        parts.iter().flat_map(|part| part.nodes[1..].iter().map(|node| (part.piece, node.at))).collect();
    let path = |&(piece, at): &(&Piece, f64)| {
        let (goal, inward) = piece.seed(outline, at);
        Characteristic::of_trajectory(piece.name(), &aim.path(goal, inward)?, PATH_INTERVALS, aim.w, |knot| {
            (knot.tau, Players::unpack(&knot.z))
        })
    };
    seeds.iter().step_by(1 + seeds.len() / PATHS_PER_SECTION).map(path).collect()
}

fn assemble(
    discs: &DiscUnion,
    pieces: &[Piece],
    chains: Vec<Vec<Curve>>,
    paths: Vec<Characteristic>,
    window: &Rect,
) -> Result<Cut, TraceError> {
    let pursuer = discs.aim.pursuer;
    // A chain that ends on the capture circle is closed through the disc, where the zone has no meaning.
    let corners = |chain: &Vec<Curve>| {
        chain.iter().flat_map(side_along).chain((chain[0].ends[0] == End::Capture).then_some(pursuer)).collect()
    };
    let mut loops: Vec<Vec<Point>> = chains.iter().map(corners).collect();
    // The discs are bounded, so far from L the pursuer wins.
    loops.extend((discs.outline.arena != Some(Arena::Inside)).then(|| window.corners().to_vec()));
    let mut curves: Vec<Curve> = chains.into_iter().flatten().collect();
    if discs.aim.w == 1.0 && discs.aim.l > 0.0 {
        curves.extend(static_arcs(discs, pieces, &curves, window)?);
    }
    Ok(Cut { curves, zone: Some(Zone { loops }), paths, ..Cut::default() })
}

/// At equal speeds, the arcs of the capture circle from which E reaches L by running straight away.
/// They end where a traced curve or L meets the circle.
fn static_arcs(discs: &DiscUnion, pieces: &[Piece], traced: &[Curve], window: &Rect) -> Result<Vec<Curve>, TraceError> {
    let (DiscUnion { aim, outline, .. }, Aim { pursuer, l, .. }) = (discs, *discs.aim);
    let tips =
        traced.iter().flat_map(|curve| curve.tips().into_iter().zip(curve.ends)).filter(|tip| tip.1 == End::Capture);
    let crossings = pieces
        .iter()
        .flat_map(|piece| piece.capture_crossings(aim, outline).into_iter().map(|at| piece.seed(outline, at).0));
    let breaks = tips.map(|(p, _)| (p, End::Seam)).chain(crossings.map(|p| (p, End::Boundary)));
    let mut breaks: Vec<(f64, End)> = breaks.map(|(p, end)| ((p.y - pursuer.y).atan2(p.x - pursuer.x), end)).collect();
    breaks.sort_by(|a, b| a.0.total_cmp(&b.0));
    if breaks.is_empty() {
        breaks.push((0.0, End::Seam));
    }
    breaks.push((breaks[0].0 + TAU, breaks[0].1));
    let mut arcs = Vec::new();
    for pair in breaks.windows(2).filter(|pair| pair[1].0 - pair[0].0 > SHORTEST_ARC) {
        let middle = pursuer + l * heading(pair[0].0 + OFF_CENTRE * (pair[1].0 - pair[0].0));
        if outline.locate(middle).0 > 0.0 && discs.best(middle).1 >= -discs.rounding {
            arcs.extend(stationary::capture_arc(pursuer, l, [pair[0].0, pair[1].0], [pair[0].1, pair[1].1], window)?);
        }
    }
    Ok(arcs)
}
