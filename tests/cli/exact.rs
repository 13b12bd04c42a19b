//! Closed forms: the oracles for the traced results. Points are (x, y₁, y₂).

use nalgebra::Vector3;

pub fn lifeline(w: f64, l: f64, s: f64, tau: f64) -> Vector3<f64> {
    let (sin, cos) = s.sin_cos();
    Vector3::new((l + (1.0 - w * w) * tau) * sin, (l + tau) * cos, w * tau * (1.0 - (w * sin).powi(2)).sqrt())
}

pub fn deadline(w: f64, l: f64, theta: f64, u: f64) -> Vector3<f64> {
    let (q, (sin, cos)) = ((w * w - 1.0).sqrt(), theta.sin_cos());
    let y2 = l / (q * q) * w * ((1.0 / w).asin() - theta + q - w * cos + u * (1.0 - w * sin));
    Vector3::new(l * (sin - u * cos), y2 + l * (cos + u * sin), y2)
}

/// A, B and C.
pub fn landmarks(w: f64, l: f64) -> [f64; 3] {
    let q = (w * w - 1.0).sqrt();
    [l * w / q, l / (q * q) * (w * (1.0 / w).asin() + w * q - 1.0), l * q / w]
}

/// The least value of `f` on `[a, b]`: a scan, then ternary search round each dip.
pub fn least(f: impl Fn(f64) -> f64, a: f64, b: f64, samples: usize) -> f64 {
    let at = |i: usize| a + (b - a) * i.min(samples) as f64 / samples as f64;
    let values: Vec<f64> = (0..=samples).map(|i| f(at(i))).collect();
    let dips = (0..=samples)
        .filter(|&i| values[i] <= values[i.saturating_sub(1)] && values[i] <= values[(i + 1).min(samples)]);
    let polish = |i: usize| {
        let (mut low, mut high) = (at(i.saturating_sub(1)), at(i + 1));
        for _ in 0..75 {
            let (left, right) = (low + 0.45 * (high - low), low + 0.55 * (high - low));
            if f(left) < f(right) { high = right } else { low = left }
        }
        f(low).min(values[i])
    };
    dips.map(polish).fold(f64::INFINITY, f64::min)
}

#[test]
fn the_oracles_give_the_check_values() {
    for (point, expected) in [
        (lifeline(0.5, 1.0, 0.6, 2.0), [1.411606183488, 2.476006844729, 0.959319925421]),
        (lifeline(0.9, 0.25, 1.2, 3.0), [0.764272050493, 1.177662702049, 1.469840782041]),
        (deadline(1.2, 1.0, 0.5, 0.3), [0.216150770037, 1.628892423225, 0.607482199753]),
        (deadline(2.0, 0.5, 0.3, 0.2), [0.052226454418, 0.549476439313, 0.042256174084]),
        (landmarks(1.1, 1.0).into(), [2.400396792596, 3.615665015014, 0.416597790451]),
    ] {
        assert!((point - Vector3::from(expected)).amax() < 1e-12, "{point}");
    }
}
