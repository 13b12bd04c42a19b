//! One Runge-Kutta stage on one tile. The loops are plain, so that the compiler can use whatever vectors there are.
//!
//! Lengths are in cells. With p⁻ and p⁺ the one-sided differences of the fifth order, let p = (p⁺ + p⁻)/2 and
//! s = (p⁺ − p⁻)/2. A velocity v along an axis, taken upwind, gives vp + |v|s. Each player takes the best of those
//! that it has, which is Godunov's flux for each term of H. So a player who can stand still on a ridge of V loses
//! nothing there, where Lax-Friedrichs would wear the ridge down at full speed.

use super::lattice::{LANES, Lattice, Node, ROWS, TILE, Tile};
use super::scheme::{GHOSTS, Link, Scheme};
use multiversion::multiversion;
use multiversion::target::target_cfg_f;

/// The limiter's α and θ; a smooth V needs ½ for both. With less than these, ridges are clipped and wear away. With a
/// greater α a jump of V leaves ripples. With θ = 1 the slope can be wholly downwind, and a valley then deepens itself.
const UPWIND_LIMIT: f32 = 2.0;
const CENTRAL_LIMIT: f32 = 0.8;

/// out = base + weight·(source + step·V′(source) − base), kept between the hazard and the goal.
pub struct Stage<'a> {
    pub source: &'a [Tile],
    pub weight: f32,
    pub step: f32,
}

type Values = [f32; TILE];

/// a·b + c, in one instruction where there is one.
#[inline(always)]
fn madd<const FUSED: bool>(a: f32, b: f32, c: f32) -> f32 {
    if FUSED { a.mul_add(b, c) } else { a * b + c }
}

// `f32::min` and `max` spend further instructions on NaN.
#[inline(always)]
pub fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// p⁻ − d, where d is the difference before the node, from the four second differences around that. It is of the fifth
/// order, but held to minmod(αb, θc), after Suresh and Huynh, so that a kink or a jump of V leaves no ripples.
#[inline(always)]
fn correction<const F: bool>(a: f32, b: f32, c: f32, d: f32) -> f32 {
    let linear = madd::<F>(-2.0 / 60.0, a, madd::<F>(11.0 / 60.0, b, madd::<F>(24.0 / 60.0, c, (-3.0 / 60.0) * d)));
    let (b, c) = (UPWIND_LIMIT * b, CENTRAL_LIMIT * c);
    greater(lesser(linear, greater(lesser(b, c), 0.0)), lesser(greater(b, c), 0.0))
}

/// p and s along one axis, from the values at seven steps along it.
#[inline(always)]
fn differences<const F: bool>(v: [&Values; 2 * GHOSTS + 1], mean: &mut Values, spread: &mut Values) {
    let [v0, v1, v2, v3, v4, v5, v6] = v;
    for i in 0..TILE {
        let (d0, d1, d2, d3, d4, d5) =
            (v1[i] - v0[i], v2[i] - v1[i], v3[i] - v2[i], v4[i] - v3[i], v5[i] - v4[i], v6[i] - v5[i]);
        let (a, b, c, d, e) = (d1 - d0, d2 - d1, d3 - d2, d4 - d3, d5 - d4);
        let (left, right) = (d2 + correction::<F>(a, b, c, d), d3 - correction::<F>(e, d, c, b));
        mean[i] = 0.5 * (right + left);
        spread[i] = right - mean[i];
    }
}

/// `array::map` is not always inlined, and would then be compiled without the vectors.
#[inline(always)]
fn seven<T>(f: impl Fn(usize) -> T) -> [T; 2 * GHOSTS + 1] {
    [f(0), f(1), f(2), f(3), f(4), f(5), f(6)]
}

/// The tile with the values around it along an axis, where a `Link` leads to each.
struct Stencil<'a> {
    scheme: &'a Scheme,
    lattice: &'a Lattice,
    source: &'a [Tile],
    tile: usize,
    block: Node,
}

impl<'a> Stencil<'a> {
    /// The tile that holds a node along an axis, with the node's place in that tile.
    #[inline(always)]
    fn follow(&self, axis: usize, link: Link) -> (&'a Values, usize) {
        match link {
            Link::Ghost(side) => (&self.scheme.ghosts[axis][side].0, 0),
            Link::Node { block, within } => {
                let stride = self.lattice.strides[axis];
                (&self.source[self.tile + block * stride - self.block[axis] * stride].0, within)
            }
        }
    }

    #[inline(always)]
    fn along<const F: bool>(&self, axis: usize, mean: &mut Values, spread: &mut Values) {
        let (span, own) = (self.lattice.span(axis), &self.source[self.tile].0);
        let links = &self.scheme.links[axis][self.block[axis] * span..][..span + 2 * GHOSTS];
        if span == 1 {
            let mut tiles = [own; 2 * GHOSTS + 1];
            for (tile, &link) in tiles.iter_mut().zip(links) {
                *tile = self.follow(axis, link).0;
            }
            differences::<F>(tiles, mean, spread);
        } else if span == ROWS {
            let mut rows = Aligned([[0.0; LANES]; ROWS + 2 * GHOSTS]);
            for (row, &link) in rows.0.iter_mut().zip(links) {
                let (values, within) = self.follow(axis, link);
                *row = values.as_chunks().0[within % ROWS];
            }
            let shifted = |k: usize| rows.0.as_flattened()[k * LANES..].first_chunk().unwrap_or(own);
            differences::<F>(seven(shifted), mean, spread);
        } else {
            let mut lines = Aligned([[0.0; 2 * LANES]; ROWS]);
            for (line, row) in lines.0.iter_mut().zip(own.as_chunks::<LANES>().0) {
                line[GHOSTS..][..LANES].copy_from_slice(row);
            }
            let end = GHOSTS + LANES.min(self.lattice.axes[axis].count() - self.block[axis] * LANES);
            for k in [0, 1, 2, end, end + 1, end + 2] {
                let (values, within) = self.follow(axis, links[k]);
                for (line, row) in lines.0.iter_mut().zip(values.as_chunks::<LANES>().0) {
                    line[k % (2 * LANES)] = row[within % LANES];
                }
            }
            let mut shifted = [Tile::of(0.0); 2 * GHOSTS + 1];
            for (k, tile) in shifted.iter_mut().enumerate() {
                for (row, line) in tile.0.as_chunks_mut::<LANES>().0.iter_mut().zip(&lines.0) {
                    row.copy_from_slice(&line[k..k + LANES]);
                }
            }
            differences::<F>(seven(|k| &shifted[k].0), mean, spread);
        }
    }
}

#[repr(align(64))]
struct Aligned<T>(T);

/// Room for p and s along every axis, kept from tile to tile.
pub struct Scratch([[Tile; 2]; crate::model::custom::MAX_STATES]);

impl Scratch {
    pub const fn new() -> Self {
        Self([[Tile::of(0.0); 2]; _])
    }
}

#[inline(always)]
fn rate<const F: bool>(stencil: &Stencil, Scratch(slopes): &mut Scratch, rate: &mut Values) {
    let (scheme, block) = (stencil.scheme, &stencil.block);
    for term in &scheme.axes {
        let [Tile(p), Tile(s)] = &mut slopes[term.axis];
        stencil.along::<F>(term.axis, p, s);
        let upwind = |i: usize, v: f32| madd::<F>(v, p[i], v.abs() * s[i]);
        let drift = &term.drift.field.tile(block).0;
        let Some(reach) = &term.reach else {
            for i in 0..TILE {
                rate[i] += upwind(i, drift[i]);
            }
            continue;
        };
        let reach = &reach.field.tile(block).0;
        for i in 0..TILE {
            let (low, high) = (drift[i] - reach[i].abs(), drift[i] + reach[i].abs());
            let (a, b, c) = (upwind(i, low), upwind(i, high), upwind(i, greater(low, lesser(high, 0.0))));
            rate[i] += if reach[i] > 0.0 { greater(greater(a, b), c) } else { lesser(lesser(a, b), c) };
        }
    }
    for control in &scheme.controls {
        let mut square = Tile::of(0.0);
        for column in &control.columns {
            let (mut effect, mut doubt) = (Tile::of(0.0), Tile::of(0.0));
            for (axis, coefficient) in column {
                let ([Tile(p), Tile(s)], c) = (&slopes[*axis], &coefficient.field.tile(block).0);
                for i in 0..TILE {
                    effect.0[i] = madd::<F>(c[i], p[i], effect.0[i]);
                    doubt.0[i] = madd::<F>(c[i].abs(), s[i], doubt.0[i]);
                }
            }
            let is_interval = control.columns.len() == 1;
            for i in 0..TILE {
                let gain = greater(madd::<F>(control.sense, doubt.0[i], effect.0[i].abs()), 0.0);
                square.0[i] = if is_interval { gain } else { madd::<F>(gain, gain, square.0[i]) };
            }
        }
        if control.columns.len() > 1 {
            for square in &mut square.0 {
                *square = square.sqrt();
            }
        }
        for (rate, gain) in rate.iter_mut().zip(&square.0) {
            *rate = madd::<F>(control.sense, *gain, *rate);
        }
    }
}

/// The tile after a stage.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2+fma", "aarch64+neon"))]
pub fn advance(scheme: &Scheme, stage: &Stage, tile: usize, base: &Tile, scratch: &mut Scratch, out: &mut Tile) {
    const FUSED: bool = target_cfg_f!(any(target_feature = "fma", target_arch = "aarch64"));
    let lattice = &scheme.lattice;
    let stencil = Stencil { scheme, lattice, source: stage.source, tile, block: lattice.block(tile) };
    let mut rates = Tile::of(0.0);
    rate::<FUSED>(&stencil, scratch, &mut rates.0);
    let (Tile(goal), Tile(hazard)) = (scheme.ends.goal.tile(&stencil.block), scheme.ends.hazard.tile(&stencil.block));
    let Tile(mask) = scheme.mask.tile(&stencil.block);
    let (base, source) = (&base.0, &stage.source[tile].0);
    for i in 0..TILE {
        let change = madd::<FUSED>(stage.step * mask[i], rates.0[i], source[i] - base[i]);
        out.0[i] = greater(lesser(madd::<FUSED>(stage.weight, change, base[i]), goal[i]), hazard[i]);
    }
}
