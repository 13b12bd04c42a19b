//! Words and numbers for people to read: suggestions by Jaro-Winkler likeness, and rounding to significant digits.

/// Longer than any known word. It bounds the work on a huge one.
const MAX_COMPARED_BYTES: usize = 100;
/// Less would suggest unrelated words; more would miss one wrong letter in a short word.
const LEAST_LIKENESS: f64 = 0.8;
/// A part of this many bytes or fewer is found in too many words to suggest one.
const LONGEST_CHANCE_PART: usize = 3;
/// The range of C's `%g`. Beyond it, zeros are harder to count than an exponent is to read.
const WITHOUT_EXPONENT: std::ops::Range<f64> = 1e-4..1e6;

/// The known word that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let as_typed = &typed[..typed.floor_char_boundary(MAX_COMPARED_BYTES)];
    let typed = as_typed.to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, &word.to_lowercase());
    let part_of = |word: &str| typed.len() > LONGEST_CHANCE_PART && word.contains(&typed);
    let candidates = known.iter().copied().filter(|word| likeness(word) > LEAST_LIKENESS || part_of(word));
    // Between words that differ only in case, the one typed most like it wins.
    candidates.max_by(|a, b| {
        likeness(a).total_cmp(&likeness(b)).then(strsim::jaro(as_typed, a).total_cmp(&strsim::jaro(as_typed, b)))
    })
}

/// `value` rounded to so many significant digits.
pub fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// At most so many significant digits, with an exponent only for very large and very small numbers.
pub fn short(value: f64, digits: usize) -> String {
    let value = rounded(value, digits) + 0.0;
    if value == 0.0 || WITHOUT_EXPONENT.contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}
