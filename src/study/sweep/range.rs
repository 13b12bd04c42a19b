//! The values that a key takes in a sweep.

use crate::numerics::expr;
use crate::numerics::roots::evenly;
use crate::text::InputError;
use crate::text::spelling::rounded;

pub const MAX_CASES: usize = 1_000_000;

/// A numeric key of a scenario, and the values that it takes in a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Variation {
    /// With dots for tables, as in `parameters.l`.
    pub key: String,
    /// In the order of the cases.
    pub values: Vec<f64>,
}

impl Variation {
    /// Reads `KEY=FROM:TO:COUNT` or `KEY=A,B,C`.
    pub(crate) fn parse(typed: &str) -> Result<Self, InputError> {
        const FORMS: &str = "write KEY=FROM:TO:COUNT or KEY=A,B,C, as in speed_ratio=1.1:2:10";
        let error = |problem: &str, help: &str| InputError::new(format!("in --vary {typed}: {problem}"), help);
        let (key, values) = typed.split_once('=').ok_or_else(|| error("there is no `=`", FORMS))?;
        let number = |text: &str| match expr::constant(text, &[]) {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(error(&format!("`{text}` is not a finite number"), FORMS)),
        };
        let values = match values.split(':').collect::<Vec<_>>()[..] {
            [list] => list.split(',').map(number).collect::<Result<_, _>>()?,
            [from, to, count] => {
                let (from, to, count) = (number(from)?, number(to)?, number(count)?);
                let least = if from == to { 1.0 } else { 2.0 };
                if count.fract() != 0.0 || !(least..=MAX_CASES as f64).contains(&count) {
                    let help = format!("the last number counts the cases, from 2 to {MAX_CASES}; it is not a step");
                    return Err(error(&format!("there cannot be {count} cases"), &help));
                }
                // Rounding to the digits that the ends have makes 0.5:1.5:11 pass exactly through 1.
                let size = from.abs().max(to.abs());
                let tidy = |value: f64| match 15.0 - (size / value.abs()).log10().ceil() {
                    _ if value == from || value == to => value,
                    digits if digits >= 1.0 => rounded(value, digits.min(15.0) as usize),
                    _ => 0.0,
                };
                evenly(from, to, count as usize - 1).map(tidy).collect()
            }
            _ => return Err(error("a range has three parts", FORMS)),
        };
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_pass_through_round_numbers_exactly() {
        assert_eq!(Variation::parse("a=0.7:1.3:7").unwrap().values, [0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.3]);
        assert_eq!(Variation::parse("a=-0.1:0.2:4").unwrap().values, [-0.1, 0.0, 0.1, 0.2]);
        assert_eq!(Variation::parse("a=1/4,2").unwrap().values, [0.25, 2.0]);
    }
}
