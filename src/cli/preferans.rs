//! `barrier run` for a hand of Preferans.

use super::Failure;
use super::options::{Destination, Input};
use super::output::Output;
use crate::discrete::preferans::{LEADS, OPEN_HANDS, Spread, better, trumps_name};
use crate::export::preferans::{self as export, CONTRACTS};
use crate::figure::discrete::{lines, tricks};
use crate::scenario::{Document, PreferansScenario};

pub fn run(document: &Document, input: &Input, destination: &Destination) -> Result<(), Failure> {
    let PreferansScenario { game, style, json } = PreferansScenario::read(document)?;
    let mut output = Output::open(input, destination)?;
    let spreads = game.solve(&input.progress());
    output.folder.write("summary.json", |out| export::summary(out, &json, &spreads))?;
    output.folder.write("tricks.csv", |out| export::tricks(out, &spreads))?;
    output.folder.write("contracts.csv", |out| export::contracts(out, &spreads))?;
    output.folder.write("splits.csv", |out| export::splits(out, &game))?;
    if game.second.is_some() {
        output.folder.write("lines.csv", |out| export::lines(out, &spreads))?;
    }
    if !output.pictures.is_empty() {
        let draw = if game.second.is_some() { lines::draw } else { tricks::draw };
        output.figures(&[("tricks".to_owned(), draw(&game, &spreads, &style)?)], style.dpi)?;
    }

    if game.second.is_some() {
        report_lines(&mut output, &spreads)
    } else {
        report_chances(&mut output, &spreads)
    }
    if game.trumps.len() > 1 {
        output.say(
            "better",
            LEADS.map(|lead| format!("{} on lead {lead}", better(&spreads, lead).join(" or "))).join(", "),
        );
    }
    output.say("note", OPEN_HANDS);
    output.finish("run", &json.to_string())
}

fn report_chances(output: &mut Output, spreads: &[Spread]) {
    output.say(
        "trumps",
        format!("lead  tricks{}", CONTRACTS.map(|contract| format!("{:>9}", format!("makes {contract}"))).concat()),
    );
    for spread in spreads {
        let chances = CONTRACTS.map(|contract| format!("{:>8.2}%", 100.0 * spread.chance(contract)));
        output
            .say(trumps_name(spread.trumps), format!("{:>4} {:>7.4}{}", spread.lead, spread.mean(), chances.concat()));
    }
}

fn report_lines(output: &mut Output, spreads: &[Spread]) {
    output.say("trumps", "lead  tricks  a best line");
    for spread in spreads {
        let line: Vec<_> = spread.line.iter().map(|trick| trick.cards.map(|card| card.symbol()).concat()).collect();
        output.say(trumps_name(spread.trumps), format!("{:>4} {:>7}  {}", spread.lead, spread.total(), line.join(" ")));
    }
}
