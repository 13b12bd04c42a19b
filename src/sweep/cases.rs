//! The documents that a sweep makes from one.

use super::range::{MAX_CASES, Variation};
use crate::scenario::{Document, InputError};

pub struct Cases {
    pub original: Document,
    /// The last one varies fastest.
    pub variations: Vec<Variation>,
}

impl Cases {
    pub fn new(original: Document, variations: Vec<Variation>) -> Result<Self, InputError> {
        let cases = Self { original, variations };
        if cases.variations.len() > 2 || matches!(cases.keys()[..], [a, b] if a == b) {
            return Err(InputError::new("a sweep varies one key, or two different keys", "give --vary once or twice"));
        }
        if cases.count() > MAX_CASES {
            return Err(InputError::new(
                format!("the sweep has {} cases", cases.count()),
                format!("use at most {MAX_CASES} in all"),
            ));
        }
        Ok(cases)
    }

    pub fn keys(&self) -> Vec<&str> {
        self.variations.iter().map(|variation| variation.key.as_str()).collect()
    }

    pub fn count(&self) -> usize {
        self.variations.iter().map(|variation| variation.values.len()).product()
    }

    pub fn values(&self, index: usize) -> Vec<f64> {
        let mut stride = self.count();
        let value = |Variation { values, .. }: &Variation| {
            stride /= values.len();
            values[index / stride % values.len()]
        };
        self.variations.iter().map(value).collect()
    }

    pub fn document(&self, index: usize) -> Result<Document, InputError> {
        let mut document = self.original.clone();
        for (key, value) in self.keys().into_iter().zip(self.values(index)) {
            document.set("--vary", &format!("{key}={value:?}"))?;
        }
        Ok(document)
    }

    /// All that the results depend on.
    pub fn fingerprint(&self) -> String {
        format!("{} {:?}", self.original.root.to_json(), self.variations)
    }
}
