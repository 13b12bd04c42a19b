//! `barrier sweep`.

use super::options::{Destination, Input};
use super::output::Output;
use super::{Failure, complain};
use crate::export::{self, tables};
use crate::figure::{animation, sweep::Figures};
use crate::scenario::{Genre, InputError};
use crate::sweep::{Cases, Measures, Row, Sweep, Variation};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::io::{self, Write};

/// Cases are solved and written this many at a time, so that their sections need not all be held.
const BATCH: usize = 128;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier sweep deadline.toml --vary speed_ratio=1.05:2:20 --gif\n  \
                        barrier sweep deadline.toml --vary speed_ratio=0.5:2:31 --vary capture_radius=0,0.5,1")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// A numeric key and its values: KEY=FROM:TO:COUNT or KEY=A,B,C; a second --vary makes a grid
    #[arg(long, required = true, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    #[command(flatten)]
    destination: Destination,
    /// Also write an animation, sweep.gif
    #[arg(long)]
    gif: bool,
}

pub fn run(Arguments { input, vary, destination, gif }: &Arguments) -> Result<(), Failure> {
    let variations = vary.iter().map(|typed| Variation::parse(typed)).collect::<Result<_, _>>()?;
    let cases = Cases::new(input.open()?, variations)?;
    let sweep = match Genre::of(&cases.original.root)? {
        Genre::Stones if *gif => {
            return Err(InputError::new("a sweep of stones has no animation", "remove --gif").into());
        }
        Genre::Stones => return super::stones::sweep(&cases, input, destination),
        _ => Sweep::new(cases)?,
    };
    let mut output = Output::open(input, destination)?;
    let mut rows = Vec::new();
    output.folder.write("sweep-sections.csv", |out| solve_all(out, &sweep, &mut rows, &input.progress()))?;
    output.folder.write("sweep.csv", |out| export::sweep::write(out, &sweep, &rows))?;
    if let [sample] = &sweep.selection(&rows, 1, |_| true)[..] {
        let figures = Figures { sweep: &sweep, rows: &rows, sample };
        if !output.pictures.is_empty() {
            output.figures(&figures.draw()?, sample.scenario.style.dpi)?;
        }
        if *gif {
            output.bytes("sweep.gif", &animation::gif(&figures.frames()?, 6.0)?)?;
        }
    }

    let mut counts = BTreeMap::new();
    for row in &rows {
        *counts.entry(row.as_ref().map_or("failed", |measures| measures.verdict.name())).or_insert(0) += 1;
    }
    let counts: Vec<_> = counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    output.say("cases", format!("{}: {}", rows.len(), counts.join(", ")));
    let missed = rows.iter().flatten().filter(|measures| measures.warning.is_some()).count();
    if missed > 0 {
        complain(format!("warning: the tolerance is not met in {missed} of the cases; see `message` in sweep.csv"));
    }
    output.finish("sweep", &sweep.cases.fingerprint())?;
    check(&sweep.cases, rows.iter().map(|row| row.as_ref().err()))
}

/// Fails if any case has a cause of failure.
pub fn check<'a>(cases: &Cases, causes: impl Iterator<Item = Option<&'a String>>) -> Result<(), Failure> {
    let mut failures = causes.enumerate().filter_map(|(index, cause)| Some((index, cause?)));
    let Some((index, cause)) = failures.next() else { return Ok(()) };
    let case: Vec<_> =
        cases.keys().iter().zip(cases.values(index)).map(|(key, value)| format!("{key} = {value}")).collect();
    Err(Failure::Cases { count: 1 + failures.count(), first: format!("{}: {cause}", case.join(", ")) })
}

fn solve_all(out: &mut dyn Write, sweep: &Sweep, rows: &mut Vec<Row>, progress: &ProgressBar) -> io::Result<()> {
    tables::Table::with_header(&mut *out, sweep.cases.keys().into_iter().chain(tables::section_columns(&sweep.game)))?
        .finish()?;
    progress.set_length(sweep.cases.count() as u64);
    let solve = |index: usize| {
        let (case, mut text) = (sweep.solve(index), Vec::new());
        if let Ok(case) = &case {
            let mut table = tables::Table::new(&mut text);
            tables::section_rows(&mut table, &case.values, &sweep.game, &case.solution.sections)?;
            table.finish()?;
        }
        progress.inc(1);
        Ok((case.map(|case| Measures::from(&case.solution)), text))
    };
    for start in (0..sweep.cases.count()).step_by(BATCH) {
        let batch = (start..sweep.cases.count().min(start + BATCH)).into_par_iter().map(solve);
        for (row, text) in batch.collect::<io::Result<Vec<_>>>()? {
            out.write_all(&text)?;
            rows.push(row);
        }
    }
    progress.finish_and_clear();
    Ok(())
}
