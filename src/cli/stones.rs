//! `barrier run` and `barrier sweep` for a game of stones.

use super::options::{Destination, Input};
use super::output::Output;
use super::{Failure, complain};
use crate::discrete::stones::{Census, Group, Table};
use crate::export;
use crate::figure::DOUBLE_COLUMN;
use crate::figure::discrete::{outcomes, tree};
use crate::scenario::{Document, InputError, StonesScenario};
use crate::sweep::Cases;

/// With more classes than this, the terminal shows only the first ones and the last.
const MAX_SHOWN: usize = 16;

fn solve(scenario: &StonesScenario) -> Result<Table<'_>, InputError> {
    Table::solve(&scenario.game, scenario.tree.as_ref().map(|(start, _)| &start[..])).map_err(|error| {
        let (problem, mend) = scenario.game.explain(&error);
        InputError::new(problem, mend)
    })
}

pub fn run(document: &Document, input: &Input, destination: &Destination) -> Result<(), Failure> {
    let scenario = StonesScenario::read(document)?;
    let (table, StonesScenario { game, style, .. }) = (solve(&scenario)?, &scenario);
    let (mut output, mut census) = (Output::open(input, destination)?, Census::default());
    output.folder.write("positions.csv", |out| export::stones::positions(out, &table).map(|all| census = all))?;
    output.folder.write("summary.json", |out| export::stones::summary(out, &scenario.json, &table, &census))?;

    let spell = |piles: &[u64]| match game.varying()[..] {
        [only] => piles[only].to_string(),
        _ => piles.iter().map(u64::to_string).collect::<Vec<_>>().join(","),
    };
    let row = |group: &Group| format!("{:>12} {:>12} {:>9}", spell(&group.least), spell(&group.greatest), group.count);
    output.say("class", format!("{:>12} {:>12} {:>9}", "least", "greatest", "count"));
    for (index, (value, group)) in census.classes.iter().enumerate() {
        match index {
            _ if index < MAX_SHOWN || index + 1 == census.classes.len() => output.say(&value.class(), row(group)),
            MAX_SHOWN => output.say("…", "summary.json has every class"),
            _ => {}
        }
    }
    output.say("blunder", census.blunders.as_ref().map_or("none".to_owned(), row));

    if !output.pictures.is_empty() {
        let mut drawings = vec![("positions".to_owned(), outcomes::draw(&table, style)?)];
        if let Some((start, depth)) = &scenario.tree {
            for (stem, name, grown) in [
                ("tree", "Full tree", table.full_tree(start, *depth)),
                ("proof", "Proof tree", table.proof_tree(start)),
            ] {
                match grown {
                    Some(grown) => {
                        let drawing = tree::draw(game, &grown, name, style)?;
                        let width = drawing.width_in_mm();
                        if width > style.width.unwrap_or(DOUBLE_COLUMN) + 0.01 {
                            complain(format!(
                                "warning: the figure `{stem}` needs a width of {width:.0} mm, and has been given it"
                            ));
                        }
                        drawings.push((stem.to_owned(), drawing));
                    }
                    None => output.say(stem, "none, since the start is a draw"),
                }
            }
        }
        output.figures(&drawings, style.dpi)?;
    }
    output.finish("run", &scenario.json.to_string())
}

/// The cases are solved one at a time, since each may fill the memory that is allowed.
pub fn sweep(cases: &Cases, input: &Input, destination: &Destination) -> Result<(), Failure> {
    let read = |index: usize| StonesScenario::read(&cases.document(index)?);
    let sample = (0..cases.count().min(1000)).find_map(|index| read(index).ok()).map_or_else(|| read(0), Ok)?;
    let (mut output, progress, mut rows, mut lines) =
        (Output::open(input, destination)?, input.progress(), Vec::new(), Vec::new());
    progress.set_length(cases.count() as u64);
    for index in progress.wrap_iter(0..cases.count()) {
        let mut census = |scenario: StonesScenario| {
            let (table, mut census) = (solve(&scenario)?, Census::default());
            table.rows().for_each(|row| census.add(&row));
            lines.extend(
                (index < outcomes::MAX_IN_MAP as usize).then(|| outcomes::line(&table, cases.values(index)[0])),
            );
            Ok((scenario.game, census))
        };
        rows.push((cases.values(index), read(index).and_then(&mut census).map_err(|error| error.in_a_line())));
    }
    progress.finish_and_clear();
    output.folder.write("sweep.csv", |out| export::stones::sweep(out, &cases.keys(), &rows))?;
    if let ([key], false) = (&cases.keys()[..], output.pictures.is_empty() || lines.is_empty()) {
        output.figures(
            &[("sweep".to_owned(), outcomes::sweep(&sample.game, key, &lines, &sample.style)?)],
            sample.style.dpi,
        )?;
    }
    if cases.keys().len() > 1 && !output.pictures.is_empty() {
        output.say("figure", "none, since a sweep of stones is drawn for one key only");
    }
    output.say("cases", rows.len().to_string());
    output.finish("sweep", &cases.fingerprint())?;
    super::sweep::check(cases, rows.iter().map(|(_, row)| row.as_ref().err()))
}
