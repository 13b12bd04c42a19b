//! One scenario, solved for many values of one or two keys.

use super::files::Writer;
use super::{Error, Measures, Observer, Report, Sink, Variation, finite};
use crate::io::export::{self, tables};
use crate::io::scenario::{self, Document, GameKind};
use crate::plot::sweep::Figures;
use crate::study::sweep::{self, Cases, Row};
use crate::text::InputError;
use std::collections::BTreeMap;
use std::io::Write;
use std::str::FromStr;

const ANIMATION_SECONDS: f64 = 6.0;

impl Variation {
    /// A key, with dots for tables, and its values.
    pub fn new(key: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self { key: key.to_owned(), values: values.into_iter().collect() }
    }
}

/// Reads `KEY=FROM:TO:COUNT` or `KEY=A,B,C`.
impl FromStr for Variation {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self, Error> {
        Ok(Self::parse(typed)?)
    }
}

/// One case of a sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Of the varied keys.
    pub values: Vec<f64>,
    /// What was found, or why the case failed.
    pub measures: Result<Measures, String>,
}

/// A finished sweep.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// The last key varies fastest.
    pub cases: Vec<Case>,
    /// On the files that were written.
    pub report: Report,
}

/// The document with the varied keys at these values.
pub(super) fn varied(original: &Document, cases: &Cases, values: &[f64]) -> Result<Document, InputError> {
    let mut document = original.clone();
    for (key, &value) in cases.keys().into_iter().zip(values) {
        document.set_number("--vary", key, value)?;
    }
    Ok(document)
}

impl Sweep {
    pub(super) fn new(
        original: &Document,
        variations: &[Variation],
        sink: &mut dyn Sink,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        let cases = Cases::new(variations.to_vec())?;
        let mut writer = Writer::new(sink, format!("{} {variations:?}", original.root.to_json()));
        let rows = match GameKind::of(&original.root)? {
            GameKind::Stones => finite::sweep_stones(original, &cases, &mut writer, observer)?,
            _ => differential(original, &cases, &mut writer, observer)?,
        };
        let case = |(index, measures)| Case { values: cases.values(index), measures };
        Ok(Self { cases: rows.into_iter().enumerate().map(case).collect(), report: writer.report })
    }
}

fn differential(
    original: &Document,
    cases: &Cases,
    writer: &mut Writer,
    observer: &dyn Observer,
) -> Result<Vec<Row>, Error> {
    let read = |values: &[f64]| scenario::read(&varied(original, cases, values)?);
    let sweep = sweep::Sweep::new(cases, scenario::read(original).ok(), &read, observer)?;
    let rows = writer.stream("sweep-sections.csv", |out| solve_into(out, &sweep))?;
    let rows = rows.map_or_else(|| sweep.solve_all(|_| (), Ok::<(), Error>), Ok)?;
    writer.file("sweep.csv", |out| export::sweep::write(out, &sweep, &rows))?;

    let wants_figures = writer.wants_figure("sweep") || writer.wants_figure("sweep-sections");
    let samples = usize::from(wants_figures || writer.wants("sweep.gif"));
    if let [sample] = &sweep.selection(&rows, samples, |_| true)?[..] {
        let figures = Figures { sweep: &sweep, rows: &rows, sample };
        if wants_figures {
            writer.figures(&figures.draw()?, sample.scenario.style.dpi)?;
        }
        writer.animation("sweep.gif", ANIMATION_SECONDS, || figures.frames())?;
    }

    let mut counts = BTreeMap::new();
    for row in &rows {
        *counts.entry(row.as_ref().map_or("failed", |measures| measures.verdict.name())).or_insert(0) += 1;
    }
    let counts: Vec<_> = counts.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
    writer.say("cases", format!("{}: {}", rows.len(), counts.join(", ")));
    if let Some(label) = sweep::grid_label(&rows) {
        writer.say("method", label);
    }
    let missed = rows.iter().flatten().filter(|measures| measures.warning.is_some()).count();
    if missed > 0 {
        writer
            .report
            .warnings
            .push(format!("the tolerance is not met in {missed} of the cases; see `message` in sweep.csv"));
    }
    Ok(rows)
}

/// Solves every case, and writes its sections.
fn solve_into(out: &mut dyn Write, sweep: &sweep::Sweep) -> Result<Vec<Row>, Error> {
    let header = sweep.cases.keys().into_iter().chain(tables::section_columns(&*sweep.game));
    tables::Table::with_header(&mut *out, header).and_then(tables::Table::finish).map_err(Error::output)?;
    let text = |case: &sweep::Case| {
        let mut text = Vec::new();
        let mut table = tables::Table::new(&mut text);
        tables::section_rows(&mut table, &case.values, &*sweep.game, &case.solution.sections)?;
        table.finish().map(|()| text)
    };
    sweep.solve_all(text, |text| text.and_then(|text| out.write_all(&text)).map_err(Error::output))
}
