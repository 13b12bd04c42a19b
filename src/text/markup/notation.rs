//! Names and angles as mathematics, without the dollar signs.

use super::symbols::SYMBOLS;
use std::f64::consts::PI;

/// It passes the rounding of a formula such as `2*pi/3`, but not a decimal that is merely near, such as 3.14159.
const WHOLE_ROUNDING: f64 = 1e-12;
/// The multiples that are written with π. Zero needs none, and a long one reads no better than a decimal.
const NUMERATORS: std::ops::Range<f64> = 1.0..100.0;

/// A name from a formula as mathematics: `psi` is ψ, and `x1` and `v_max` have subscripts.
pub fn mathematics(name: &str) -> String {
    let word = |word: &str| match SYMBOLS.iter().find(|(known, c)| *known == word && c.is_alphabetic()) {
        Some(_) => format!("\\{word} "),
        None if word.chars().count() == 1 => word.to_owned(),
        None => format!("\\mathrm{{{}}}", word.replace('_', "\\_")),
    };
    let digits = || Some(name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len()));
    match name.split_once('_').or_else(digits).filter(|(base, index)| !base.is_empty() && !index.is_empty()) {
        Some((base, index)) => format!("{}_{{{}}}", word(base), word(index)),
        None => word(name),
    }
}

/// A multiple of π/12 is written as one.
pub fn angle(value: f64) -> Option<String> {
    let is_whole = |x: f64| (x - x.round()).abs() < WHOLE_ROUNDING && NUMERATORS.contains(&x.round().abs());
    let below = [1.0, 2.0, 3.0, 4.0, 6.0, 12.0].into_iter().find(|below| is_whole(below * value / PI))?;
    let above = match (below * value / PI).round() {
        1.0 => String::new(),
        -1.0 => "-".to_owned(),
        above => above.to_string(),
    };
    Some(if below == 1.0 { format!("{above}\\pi") } else { format!("{above}\\pi/{below}") })
}
