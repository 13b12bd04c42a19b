//! Brent's method, golden sections and bisection, for functions of one variable whose evaluation may fail.
//!
//! Each stays within its interval and ends in a bounded number of steps. None looks for a second root or minimum, and a
//! jump across zero counts as a root.

use std::convert::Infallible;

/// The least tolerance, 2⁻⁶² of the first bracket. A relative one alone would never be met by a root at 0.
const ROOT_FLOOR: f64 = 1e-3 * f64::EPSILON;
/// Brent's method at worst squares the 62 halvings that reach `ROOT_FLOOR`; a smooth root needs about 10 steps.
const MAX_BRENT_STEPS: usize = 62 * 62;
/// 0.618⁴⁰ ≈ 4e-9, near √ε. Closer to a smooth minimum, rounding decides which value is less.
const GOLDEN_STEPS: usize = 40;
/// 2⁻⁵⁰ ≈ 1e-15, a few roundings of an interval about as long as its ends are large.
const HALVINGS: usize = 50;

/// A root of `f` between `a` and `b`, each given with its value, by Brent's method, to rounding.
///
/// If the two values have one sign, the end nearer to zero is returned.
pub fn root<E>(mut f: impl FnMut(f64) -> Result<f64, E>, a: (f64, f64), b: (f64, f64)) -> Result<f64, E> {
    let ((mut a, mut fa), (mut b, mut fb)) = (a, b);
    if (fa > 0.0) == (fb > 0.0) {
        return Ok(if fa.abs() < fb.abs() { a } else { b });
    }
    let floor = ROOT_FLOOR * (b - a).abs();
    let (mut c, mut fc) = (a, fa);
    let (mut step, mut earlier) = (b - a, b - a);
    for _ in 0..MAX_BRENT_STEPS {
        if (fb > 0.0) == (fc > 0.0) {
            (c, fc, step, earlier) = (a, fa, b - a, b - a);
        }
        if fc.abs() < fb.abs() {
            (a, fa, b, fb, c, fc) = (b, fb, c, fc, b, fb);
        }
        let tolerance = 2.0 * f64::EPSILON * b.abs() + floor;
        let half = 0.5 * (c - b);
        if half.abs() <= tolerance || fb == 0.0 {
            break;
        }
        let secant = (a - b) * (fb / (fb - fa));
        let guess = if a == c {
            secant
        } else {
            // Inverse quadratic interpolation through a, b and c.
            secant * (fc / (fc - fa)) + (c - b) * (fb / (fb - fc)) * (fa / (fa - fc))
        };
        let trusted = (0.0..1.5).contains(&(guess / half)) && guess.abs() < 0.5 * earlier.abs();
        (earlier, step) = if trusted && earlier.abs() >= tolerance { (step, guess) } else { (half, half) };
        (a, fa) = (b, fb);
        b += if step.abs() > tolerance { step } else { tolerance.copysign(half) };
        fb = f(b)?;
    }
    Ok(b)
}

/// [`root`] for a function that cannot fail.
pub fn root_between(f: impl Fn(f64) -> f64, a: f64, b: f64) -> f64 {
    let Ok(x) = root(|x| Ok::<_, Infallible>(f(x)), (a, f(a)), (b, f(b)));
    x
}

/// Where a function with one minimum in `[a, b]` takes it, to 1e-8 of the interval, by golden sections.
pub fn minimum<E>(mut f: impl FnMut(f64) -> Result<f64, E>, mut a: f64, mut b: f64) -> Result<f64, E> {
    const SHORT: f64 = 0.381_966_011_250_105_1;
    let mut best = a + SHORT * (b - a);
    let mut least = f(best)?;
    for _ in 0..GOLDEN_STEPS {
        // `b` is kept as the farther end, so the interval may run either way.
        let probe = best + SHORT * (b - best);
        let value = f(probe)?;
        if value < least {
            (a, best, least) = (best, probe, value);
        } else {
            (a, b) = (probe, a);
        }
    }
    Ok(best)
}

/// The last point on the way from `yes` to `no` at which `holds`, to rounding, by halving.
pub fn frontier<E>(mut holds: impl FnMut(f64) -> Result<bool, E>, mut yes: f64, mut no: f64) -> Result<f64, E> {
    for _ in 0..HALVINGS {
        let middle = 0.5 * (yes + no);
        if holds(middle)? {
            yes = middle;
        } else {
            no = middle;
        }
    }
    Ok(yes)
}

/// `count` equal intervals from `a` to `b`, with both ends exact.
pub fn evenly(a: f64, b: f64, count: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..=count).map(move |i| if i == count { b } else { a + (b - a) * (i as f64 / count as f64) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smooth_roots_are_found_to_rounding_in_a_few_steps() {
        let mut calls = 0;
        let f = |x: f64| {
            calls += 1;
            Ok::<_, Infallible>(x.cos())
        };
        let Ok(x) = root(f, (0.0, 1.0), (3.0, 3f64.cos()));
        assert!((x - std::f64::consts::FRAC_PI_2).abs() < 1e-15);
        assert!(calls < 9, "{calls} calls");
    }

    #[test]
    fn jumps_and_flat_roots_are_found() {
        assert!((root_between(|x| (x - 0.3).signum(), 0.0, 1.0) - 0.3).abs() < 1e-15);
        assert!((root_between(|x| (x - 0.3).powi(9), 1.0, 0.0) - 0.3).abs() < 1e-15);
    }

    #[test]
    fn a_minimum_is_found() {
        let Ok(x) = minimum(|x| Ok::<_, Infallible>((x - 0.9).abs()), 0.0, 1.0);
        assert!((x - 0.9).abs() < 1e-8);
    }
}
