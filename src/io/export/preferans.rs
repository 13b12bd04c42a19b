//! The tables and the summary of a hand of Preferans.

use super::summary::write_finite;
use super::tables::Table;
use crate::finite::preferans::{ALL_DEALS, LEADS, OPEN_HANDS, Preferans, SUITS, Spread, better, trumps_name};
use serde_json::{Value, json};
use std::io::{self, Write};

pub const CONTRACTS: [usize; 5] = [6, 7, 8, 9, 10];

pub fn tricks(out: impl Write, spreads: &[Spread]) -> io::Result<()> {
    let mut table = Table::with_header(out, ["trumps", "lead", "tricks", "deals"])?;
    for spread in spreads {
        for (tricks, deals) in spread.deals.into_iter().enumerate().filter(|&(_, deals)| deals > 0) {
            table.text(trumps_name(spread.trumps))?.count(spread.lead)?.count(tricks)?.count(deals)?.end_row()?;
        }
    }
    table.finish()
}

pub fn contracts(out: impl Write, spreads: &[Spread]) -> io::Result<()> {
    let header = ["trumps", "lead", "total", "mean"]
        .map(String::from)
        .into_iter()
        .chain(CONTRACTS.map(|contract| format!("makes_{contract}")));
    let mut table = Table::with_header(out, header)?;
    for spread in spreads {
        table.text(trumps_name(spread.trumps))?.count(spread.lead)?.count(spread.total())?.numbers(&[spread.mean()])?;
        table.numbers(&CONTRACTS.map(|contract| spread.chance(contract)))?.end_row()?;
    }
    table.finish()
}

const fn common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

/// A suit's cell is empty in the rows that are about the other alone.
pub fn splits(out: impl Write, game: &Preferans) -> io::Result<()> {
    let suits = game.long_suits();
    let header = suits
        .map(|suit| format!("{}_split", SUITS[suit]))
        .into_iter()
        .chain(["deals", "fraction", "probability"].map(String::from));
    let mut table = Table::with_header(out, header)?;
    for (split, deals) in game.splits() {
        for suit in suits {
            table.text(
                split.iter().find(|part| part.0 == suit).map_or(String::new(), |(_, [a, b])| format!("{a}:{b}")),
            )?;
        }
        let divisor = common_divisor(deals, ALL_DEALS);
        table
            .count(deals)?
            .text(format!("{}/{}", deals / divisor, ALL_DEALS / divisor))?
            .numbers(&[deals as f64 / ALL_DEALS as f64])?
            .end_row()?;
    }
    table.finish()
}

pub fn lines(out: impl Write, spreads: &[Spread]) -> io::Result<()> {
    let mut table =
        Table::with_header(out, ["trumps", "lead", "trick", "leader", "card_1", "card_2", "card_3", "winner"])?;
    for spread in spreads {
        for (number, trick) in (1..).zip(&spread.line) {
            table.text(trumps_name(spread.trumps))?.count(spread.lead)?.count(number)?.count(trick.leader)?;
            trick.cards.iter().try_for_each(|card| table.text(card.to_string()).map(drop))?;
            table.count(trick.winner)?.end_row()?;
        }
    }
    table.finish()
}

pub fn summary(out: impl Write, scenario: &Value, spreads: &[Spread]) -> io::Result<()> {
    let deals = spreads.first().map_or(0, Spread::count);
    let better: Value = LEADS.into_iter().map(|lead| (lead.to_string(), better(spreads, lead))).collect();
    write_finite(out, scenario, json!({ "reason": OPEN_HANDS, "deals": deals, "better_trumps": better }))
}
