//! Moves and endings, as they are typed.

use std::cmp::Ordering;

/// Far enough below the greatest integer that sums of piles cannot overflow.
pub const MAX_PILE: u64 = 1_000_000_000_000_000;

/// A comparison with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Test {
    /// Whether it holds below, at and above the number.
    holds: [bool; 3],
    pub number: u64,
}

const COMPARISONS: [(&str, [bool; 3]); 10] = [
    (">=", [false, true, true]),
    ("≥", [false, true, true]),
    ("<=", [true, true, false]),
    ("≤", [true, true, false]),
    ("==", [false, true, false]),
    ("!=", [true, false, true]),
    ("≠", [true, false, true]),
    ("=", [false, true, false]),
    (">", [false, false, true]),
    ("<", [true, false, false]),
];

/// Also "14.0", which is how a sweep writes it.
pub fn whole(text: &str) -> Option<u64> {
    let digits = text.trim().trim_end_matches(".0");
    digits.parse().ok().filter(|&number| number <= MAX_PILE && digits.starts_with(|c: char| c.is_ascii_digit()))
}

impl Test {
    pub fn parse(text: &str) -> Option<Self> {
        let (rest, holds) =
            COMPARISONS.iter().find_map(|(sign, holds)| Some((text.trim().strip_prefix(sign)?, *holds)))?;
        Some(Self { holds, number: whole(rest)? })
    }

    pub fn holds(self, value: u64) -> bool {
        self.holds[(value.cmp(&self.number) as i8 - Ordering::Less as i8) as usize]
    }

    /// Whether it is met by going down and not up. `None` if it is met either way.
    pub fn is_downward(self) -> Option<bool> {
        (self.holds[0] != self.holds[2]).then_some(self.holds[0])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Add(u64),
    Take(u64),
    TakeAny,
    /// By a fraction, rounding down.
    Scale(u64, u64),
}

#[derive(Clone, Debug)]
pub struct Move {
    pub typed: String,
    /// Whether it changes every pile alike, or one.
    pub on_all: bool,
    pub change: Change,
    /// Alternatives, each a list of tests of the pile or of its remainder by a divisor.
    condition: Vec<Vec<(Option<u64>, Test)>>,
}

fn change(text: &str) -> Option<Change> {
    let mut characters = text.chars();
    let (sign, rest, divisor) =
        (characters.next()?, characters.as_str(), |text: &str| whole(text).filter(|&number| number > 0));
    Some(match (sign, rest.split_once('/')) {
        ('+', _) => Change::Add(whole(rest)?),
        ('-' | '−' | '–', _) if rest == "any" => Change::TakeAny,
        ('-' | '−' | '–', _) => Change::Take(whole(rest)?),
        ('*' | '×', Some((above, below))) => Change::Scale(whole(above)?, divisor(below)?),
        ('*' | '×', None) => Change::Scale(whole(rest)?, 1),
        ('/' | '÷', _) => Change::Scale(1, divisor(rest)?),
        _ => return None,
    })
}

fn clause(text: &str) -> Option<(Option<u64>, Test)> {
    let rest = text.strip_prefix('n')?;
    let Some(rest) = rest.strip_prefix('%') else { return Some((None, Test::parse(rest)?)) };
    let (divisor, test) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    Some((Some(whole(divisor).filter(|&divisor| divisor > 0)?), Test::parse(test)?))
}

impl Move {
    /// The error is help on how to write the move.
    pub fn parse(typed: &str) -> Result<Self, &'static str> {
        let text = typed.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        // Spaces may stand anywhere but inside a number.
        let is_split = text
            .as_bytes()
            .array_windows()
            .any(|[a, space, b]| *space == b' ' && a.is_ascii_digit() && b.is_ascii_digit());
        let text = text.replace(' ', "").replace("&&", "and").replace("||", "or");
        let (action, condition) = text.split_once("if").unwrap_or((&text, "n>=0"));
        let change = change(action.trim_start_matches("all")).filter(|_| !is_split).ok_or(
            "write it like \"+1\", \"-5\", \"*2\", \"/2\", \"*3/2\", \"-any\" or \"all -3\", with whole numbers up to 1e15 and no division by 0",
        )?;
        let condition = condition.split("or").map(|all| all.split("and").map(clause).collect()).collect::<Option<_>>();
        let condition = condition
            .ok_or("write the condition like \"if n % 2 == 0\" or \"if n > 5 and n % 3 != 0\", where n is the pile")?;
        Ok(Self { typed: typed.trim().to_owned(), on_all: action.starts_with("all"), change, condition })
    }

    pub fn is_allowed_on(&self, pile: u64) -> bool {
        self.condition
            .iter()
            .any(|all| all.iter().all(|(divisor, test)| test.holds(divisor.map_or(pile, |divisor| pile % divisor))))
    }
}

impl std::fmt::Display for Test {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sign = COMPARISONS.iter().rfind(|(_, holds)| *holds == self.holds).map_or("", |(sign, _)| sign);
        write!(f, "{sign} {}", self.number)
    }
}
