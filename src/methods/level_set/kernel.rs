//! One Runge-Kutta stage on one plane. The loops are plain, so that the compiler can use whatever vectors there are.
//!
//! With p⁻ and p⁺ the one-sided WENO5 differences, the Lax-Friedrichs Hamiltonian is
//! Ĥ = H(x, (p⁻ + p⁺)/2) + Σ α(p⁺ − p⁻)/2, which is monotone since α bounds |∂H/∂p|. Lengths are in cells.

use super::field::{Field, Run};
use super::lattice::{GHOSTS, LANES, Lattice};
use multiversion::multiversion;

/// Nodes are taken this many at a time, so that the working arrays stay in the nearest cache.
const TILE: usize = 32 * LANES;
/// Keeps the weights finite where V is linear. V changes by about 1 a cell.
pub const EPSILON: f32 = 1e-6;

/// Σ coefficient·p, as the axes whose coefficients are not zero.
pub type Form = Vec<(usize, Field)>;

/// H = drift + Σ ε·|control|, where each control is a vector of forms.
pub struct Scheme {
    pub drift: Form,
    pub controls: Vec<(f32, Vec<Form>)>,
    /// α.
    pub speeds: Vec<Field>,
    /// V′ = Ĥ is kept between these, so that V moves only in the seeker's favour.
    pub rates: [f32; 2],
    /// V is kept above the least that it starts with, and below the clearance if the evader must avoid capture.
    pub floor: f32,
    pub ceiling: Field,
}

/// out = base + weight·(source + step·V′(source) − base).
pub struct Stage<'a> {
    pub base: &'a [f32],
    pub source: &'a [f32],
    pub weight: f32,
    pub step: f32,
}

#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Jiang and Peng's correction to the central difference, from four second differences and ε plus each smoothness.
#[inline(always)]
fn correction([a, b, c, d]: [f32; 4], smoothness: [f32; 3]) -> f32 {
    // The weights 1/s₀², 6/s₁² and 3/s₂², over a common denominator.
    let [s0, s1, s2] = smoothness;
    let (w0, w1, w2) = (s1 * s2, s0 * s2, s0 * s1);
    let (w0, w1, w2) = (w0 * w0, 6.0 * w1 * w1, 3.0 * w2 * w2);
    let (near, far) = (a - b - (b - c), b - c - (c - d));
    (w0 * near * (1.0 / 3.0) + w2 * far * (1.0 / 6.0)) / (w0 + w1 + w2) - far * (1.0 / 12.0)
}

/// (p⁻ + p⁺)/2 and (p⁺ − p⁻)/2 along one axis.
#[inline(always)]
fn differences(source: &[f32], index: usize, stride: usize, mean: &mut [f32], spread: &mut [f32]) {
    let count = mean.len();
    let row = |offset: usize| &source[index + offset * stride - GHOSTS * stride..][..count];
    let (v0, v1, v2, v3, v4, v5, v6) = (row(0), row(1), row(2), row(3), row(4), row(5), row(6));
    let spread = &mut spread[..count];
    for i in 0..count {
        let (d0, d1, d2, d3, d4, d5) =
            (v1[i] - v0[i], v2[i] - v1[i], v3[i] - v2[i], v4[i] - v3[i], v5[i] - v4[i], v6[i] - v5[i]);
        let (a, b, c, d, e) = (d1 - d0, d2 - d1, d3 - d2, d4 - d3, d5 - d4);
        // The usual indicators, over 3.
        let bend = |x: f32, y: f32| (13.0 / 3.0) * (x - y) * (x - y) + 4.0 * EPSILON;
        let (ab, bc, cd, de) = (bend(a, b), bend(b, c), bend(c, d), bend(d, e));
        let square = |x: f32| x * x;
        let left = correction([a, b, c, d], [ab + square(a - 3.0 * b), bc + square(b + c), cd + square(3.0 * c - d)]);
        let right = correction([e, d, c, b], [de + square(e - 3.0 * d), cd + square(d + c), bc + square(3.0 * c - b)]);
        mean[i] = (7.0 * (d2 + d3) - (d1 + d4)) * (1.0 / 12.0) + 0.5 * (right - left);
        spread[i] = 0.5 * (right + left);
    }
}

/// sum ← combine(sum, coefficient, value).
#[inline(always)]
fn apply(sum: &mut [f32], coefficient: Run, values: &[f32], combine: impl Fn(f32, f32, f32) -> f32) {
    let pairs = sum.iter_mut().zip(values);
    match coefficient {
        Run::Uniform(factor) => pairs.for_each(|(sum, &value)| *sum = combine(*sum, factor, value)),
        Run::Varying(factors) => {
            pairs.zip(factors).for_each(|((sum, &value), &factor)| *sum = combine(*sum, factor, value))
        }
    }
}

#[inline(always)]
fn add_form(sum: &mut [f32], form: &Form, index: usize, slopes: &[[f32; TILE]; 3]) {
    for (axis, field) in form {
        apply(sum, field.run(index, sum.len()), &slopes[*axis], |sum, factor, slope| sum + factor * slope);
    }
}

/// Fills `out`, the plane that starts at `start`. The ghosts among its nodes get values that mean nothing.
#[multiversion(targets("x86_64+avx512f+avx512vl+avx512dq+avx512bw", "x86_64+avx2+fma", "aarch64+neon"))]
pub fn advance(scheme: &Scheme, lattice: &Lattice, stage: &Stage, start: usize, out: &mut [f32]) {
    let first = GHOSTS * lattice.strides[1];
    let end = first + (lattice.axes[1].count * lattice.strides[1]).next_multiple_of(LANES);
    let (mut slopes, mut rate, mut part, mut square) = ([[0.0; TILE]; 3], [0.0; TILE], [0.0; TILE], [0.0; TILE]);
    for (tile, out) in out[first..end].chunks_mut(TILE).enumerate() {
        let (index, count) = (start + first + tile * TILE, out.len());
        let (rate, part, square) = (&mut rate[..count], &mut part[..count], &mut square[..count]);
        rate.fill(0.0);
        for (axis, &stride) in lattice.strides.iter().enumerate() {
            differences(stage.source, index, stride, &mut slopes[axis][..count], part);
            apply(rate, scheme.speeds[axis].run(index, count), part, |rate, speed, spread| rate + speed * spread);
        }
        add_form(rate, &scheme.drift, index, &slopes);
        for (sense, forms) in &scheme.controls {
            square.fill(0.0);
            for form in forms {
                part.fill(0.0);
                add_form(part, form, index, &slopes);
                square.iter_mut().zip(&*part).for_each(|(square, part)| *square += part * part);
            }
            match forms.len() {
                1 => rate.iter_mut().zip(&*part).for_each(|(rate, part)| *rate += sense * part.abs()),
                _ => rate.iter_mut().zip(&*square).for_each(|(rate, square)| *rate += sense * square.sqrt()),
            }
        }
        let (base, source, [least, most]) =
            (&stage.base[index..][..count], &stage.source[index..][..count], scheme.rates);
        for i in 0..count {
            let change = source[i] - base[i] + stage.step * lesser(greater(rate[i], least), most);
            rate[i] = greater(base[i] + stage.weight * change, scheme.floor);
        }
        apply(out, scheme.ceiling.run(index, count), rate, |_, ceiling, value| lesser(value, ceiling));
    }
}
