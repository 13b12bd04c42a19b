//! A scenario with `game = "stones"`.

use super::document::{Data, Value};
use super::value::Table;
use super::{Document, figure};
use crate::finite::induction::MAX_POSITIONS;
use crate::finite::stones::{MAX_PILE, MAX_PILES, Move, NoRepeat, Stones, Test, whole};
use crate::model::style::Style;
use crate::text::InputError;
use std::ops::RangeInclusive;

pub const KEYS: &[&str] = &["game", "piles", "moves", "ends", "overshoot", "misere", "no_repeat", "tree", "figure"];
pub const TREE_KEYS: &[&str] = &["start", "depth"];
const MAX_MOVES: usize = 100;
const REPEATS: [(&str, NoRepeat); 3] =
    [("none", NoRepeat::Nobody), ("opponent", NoRepeat::Opponent), ("own", NoRepeat::Own)];

pub struct StonesScenario {
    pub game: Stones,
    /// The start of the trees, and the full tree's depth.
    pub tree: Option<(Vec<u64>, usize)>,
    pub style: Style,
    /// With defaults filled in.
    pub json: serde_json::Value,
}

fn size(value: &Value) -> Result<u64, InputError> {
    value.whole_in(0.0..=MAX_PILE as f64)
}

fn sizes(value: &Value) -> Result<RangeInclusive<u64>, InputError> {
    let Some((from, to)) = value.text().ok().and_then(|text| text.split_once("..")) else {
        if value
            .text()
            .is_ok_and(|text| text.split_once(['-', '–', ':']).is_some_and(|(a, b)| whole(a).and(whole(b)).is_some()))
        {
            return Err(value.error("looks like a range", "write it with two dots, as in \"1..13\""));
        }
        return size(value).map(|size| size..=size);
    };
    let range = whole(from)
        .zip(whole(to.trim_start_matches('=')))
        .map(|(from, to)| from..=to)
        .filter(|range| !range.is_empty());
    range.ok_or_else(|| {
        value.error(
            "is not a range of sizes",
            "write it like \"1..13\", the lesser first, with whole numbers up to 1e15",
        )
    })
}

/// From 1 to `most` items.
fn some<T>(value: &Value, most: usize, read: impl Fn(&Value) -> Result<T, InputError>) -> Result<Vec<T>, InputError> {
    match value.one_or_more() {
        items if (1..=most).contains(&items.len()) => items.iter().map(read).collect(),
        items => Err(value.error(format!("has {} items", items.len()), format!("give from 1 to {most}"))),
    }
}

fn rule(item: &Value) -> Result<Move, InputError> {
    let Data::Text(text) = &item.data else {
        return Err(item.error("needs each move in quotes", "write it like [\"+1\", \"*2\"]"));
    };
    Move::parse(text).map_err(|help| item.error("has a move that cannot be read", help))
}

impl StonesScenario {
    pub fn read(Document { root }: &Document) -> Result<Self, InputError> {
        let table = root.table(KEYS)?;
        let typed = root.require("piles", "piles = [\"1..13\"], the starting sizes")?;
        let piles = some(typed, MAX_PILES, sizes)?;
        let starts: f64 = piles.iter().map(|range| (range.end() - range.start() + 1) as f64).product();
        if starts > MAX_POSITIONS as f64 {
            return Err(
                typed.error(format!("gives {starts} starting positions"), format!("use at most {MAX_POSITIONS}"))
            );
        }
        let ends = |value: &Value| {
            value.text().ok().and_then(Test::parse).ok_or_else(|| {
                value.error("is not a comparison with a whole number", "write it like \">= 14\", \"<= 19\" or \"== 0\"")
            })
        };
        let game = Stones {
            moves: some(root.require("moves", "moves = [\"+1\", \"*2\"]")?, MAX_MOVES, rule)?,
            ends: table.optional("ends", ends)?,
            overshoot: table.optional("overshoot", size)?,
            misere: table.optional("misere", Value::flag)?.unwrap_or(false),
            no_repeat: table.optional("no_repeat", |value| value.choice(&REPEATS))?.unwrap_or(NoRepeat::Nobody),
            piles,
        };
        let depth =
            Table::under(root, "tree", TREE_KEYS)?.optional("depth", |value| value.count_in(1..=10))?.unwrap_or(3);
        let start = |tree: &Value| {
            let typed = tree.require("start", "start = 4, or a list with a size for each pile")?;
            let start = Some(some(typed, MAX_PILES, size)?).filter(|start| start.len() == game.piles.len());
            start.ok_or_else(|| typed.error("does not match `piles`", format!("give {} sizes", game.piles.len())))
        };
        let (tree, style, mut json) =
            (table.optional("tree", start)?.map(|start| (start, depth)), figure::read(root, None)?, root.to_json());
        (json["misere"], json["no_repeat"], json["figure"]) =
            (game.misere.into(), REPEATS[game.no_repeat as usize].0.into(), figure::to_json(&style));
        Ok(Self { game, tree, style, json })
    }
}
