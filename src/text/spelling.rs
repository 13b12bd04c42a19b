//! Words and numbers for people to read.

/// The known word that `typed` is most likely a misspelling of.
pub fn nearest<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let as_typed = &typed[..typed.floor_char_boundary(100)];
    let typed = as_typed.to_lowercase();
    let likeness = |word: &str| strsim::jaro_winkler(&typed, &word.to_lowercase());
    let part_of = |word: &str| typed.len() > 3 && word.contains(&typed);
    let candidates = known.iter().copied().filter(|word| likeness(word) > 0.8 || part_of(word));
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
    if value == 0.0 || (1e-4..1e6).contains(&value.abs()) { format!("{value}") } else { format!("{value:e}") }
}
