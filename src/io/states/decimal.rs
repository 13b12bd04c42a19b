//! Numbers with a decimal point or a decimal comma. A mark that may separate thousands is never guessed at.

use super::header::bare;
use crate::model::MAX_LENGTH;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("is not a usable number")]
    Unusable,
    #[error("may have a separator of thousands")]
    Ambiguous,
}

impl Fault {
    pub fn help(&self) -> String {
        match self {
            Self::Unusable => format!("write a number such as 0.5, below {MAX_LENGTH:e}"),
            Self::Ambiguous => {
                "use one decimal mark throughout, best a point, and no separators of thousands".to_owned()
            }
        }
    }
}

/// What a file has shown of its decimal mark.
pub struct Marks {
    /// The delimiter is a semicolon, or some comma can only be decimal.
    comma_is_decimal: bool,
    has_comma: bool,
    has_point: bool,
}

/// As 1,234 is, and 0,234 and 1,23 are not.
fn is_like_thousands(text: &str, mark: char) -> bool {
    let is_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim_start_matches(['-', '+', '−']).split_once(mark).is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && is_digits(whole)
            && is_digits(rest)
    })
}

impl Marks {
    pub const fn new(delimiter: u8) -> Self {
        Self { comma_is_decimal: delimiter == b';', has_comma: false, has_point: false }
    }

    pub fn note(&mut self, cell: &str) {
        self.has_point |= cell.contains('.');
        if cell.contains(',') {
            self.has_comma = true;
            self.comma_is_decimal |= !is_like_thousands(bare(cell), ',');
        }
    }

    pub fn read(&mut self, cell: &str) -> Result<f64, Fault> {
        let number = match cell.parse::<f64>() {
            Ok(number) if !self.has_comma => {
                self.has_point = self.has_point || cell.contains('.');
                Ok(number)
            }
            _ => self.read_with_care(bare(cell)),
        };
        number.and_then(|number| if number.abs() <= MAX_LENGTH { Ok(number) } else { Err(Fault::Unusable) })
    }

    fn read_with_care(&mut self, text: &str) -> Result<f64, Fault> {
        self.note(text);
        let is_doubtful = (text.contains(',') && text.contains('.'))
            || (is_like_thousands(text, '.') && self.has_comma)
            || (is_like_thousands(text, ',') && (self.has_point || !self.comma_is_decimal));
        if is_doubtful {
            return Err(Fault::Ambiguous);
        }
        text.replace(',', ".").replace(['−', '–'], "-").parse().map_err(|_| Fault::Unusable)
    }
}
