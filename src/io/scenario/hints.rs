//! Names the likely slip behind text that is not TOML, or not the TOML that was meant.

use crate::text::{InputError, Place, Source};
use std::sync::Arc;

/// Whether a comma stands between two digits.
pub fn has_tight_comma(text: &str) -> bool {
    text.as_bytes().array_windows().any(|[a, comma, b]| *comma == b',' && a.is_ascii_digit() && b.is_ascii_digit())
}

/// As in `[0,6, 1,5]`, which is valid TOML for four numbers.
pub fn may_have_decimal_commas(list: &str) -> bool {
    has_tight_comma(list) && list.contains(", ") && !list.contains(['.', '#']) && list.matches('[').count() == 1
}

pub const DECIMAL_COMMA: &str = "this looks like a decimal comma; write a point, as in 0.5";

pub fn syntax_error(source: &Arc<Source>, error: &toml::de::Error) -> InputError {
    let span = error.span().unwrap_or(0..0);
    let text = &source.text;
    let line_start = text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].split(['\n', '#']).next().unwrap_or_default();
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let help = if line.contains(['“', '”', '‘', '’', '„', '«', '»']) {
        "these are curly quotes; type straight ones, as in \"lifeline\""
    } else if line.contains(|c: char| (c.is_whitespace() && !c.is_ascii()) || "\u{200b}\u{feff}".contains(c)) {
        "this line has a no-break or invisible space; type it again with ordinary ones"
    } else if line.contains(['−', '–']) {
        "this is a typographic minus or dash; type a hyphen, as in -1"
    } else if line.starts_with("```") {
        "remove this line, and its partner at the end, which are Markdown"
    } else if has_tight_comma(value) && (!value.contains('[') || value.contains(';') || value.starts_with('{')) {
        DECIMAL_COMMA
    } else if value.contains("..") {
        "put a range in quotes, as in \"1..13\""
    } else if value.starts_with('.') || value.ends_with('.') {
        "a number needs a digit on each side of its point, as in 0.5"
    } else if value.contains('\\') {
        "put text with backslashes in single quotes, as in '$\\theta$'"
    } else if error.message().contains("duplicate") {
        "keep only one of the two"
    } else if value.starts_with(char::is_alphabetic) || value.contains(['/', '*']) {
        "put words and formulas in quotes, as in \"lifeline\" or \"1/3\""
    } else {
        "each line is `key = value` or `[table]`, with every quote and bracket closed"
    };
    Place { source: source.clone(), span }.error(format!("this is not valid TOML: {}", error.message()), help)
}
