//! CSV tables. Every number reads back to the same `f64`.

use crate::play::Moment;
use crate::solve::Section;
use crate::surface::Characteristic;
use std::io::{self, Write};

pub const STATE_COLUMNS: [&str; 4] = ["pursuer_x", "pursuer_y", "evader_x", "evader_y"];

/// Writes a table cell by cell, and refuses a number that is not finite.
pub struct Table<W: Write>(csv::Writer<W>);

/// Keeps the kind of an I/O error, by which a closed pipe is told from a full disk.
fn cause(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(inner) => io::Error::new(inner.kind(), error),
        _ => io::Error::other(error),
    }
}

impl<W: Write> Table<W> {
    pub fn new(out: W) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn with_header(out: W, header: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<Self> {
        let mut table = Self::new(out);
        table.0.write_record(header).map_err(cause)?;
        Ok(table)
    }

    pub fn text(&mut self, text: impl AsRef<[u8]>) -> io::Result<&mut Self> {
        self.0.write_field(text).map_err(cause)?;
        Ok(self)
    }

    pub fn count(&mut self, count: usize) -> io::Result<&mut Self> {
        self.text(count.to_string())
    }

    pub fn numbers(&mut self, numbers: &[f64]) -> io::Result<&mut Self> {
        for number in numbers {
            if !number.is_finite() {
                return Err(io::Error::other("a computed value is not finite"));
            }
            self.text(ryu::Buffer::new().format_finite(number + 0.0))?;
        }
        Ok(self)
    }

    /// An empty cell for `None`.
    pub fn optional(&mut self, number: Option<f64>) -> io::Result<&mut Self> {
        match number {
            Some(number) => self.numbers(&[number]),
            None => self.text(""),
        }
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        self.0.write_record(None::<&[u8]>).map_err(cause)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub const SECTION_COLUMNS: [&str; 8] = {
    let [a, b, c, d] = STATE_COLUMNS;
    ["section", "curve", "kind", a, b, c, d, "end"]
};

/// The rows of `sections.csv`, each after the `leading` numbers.
pub fn section_rows(table: &mut Table<impl Write>, leading: &[f64], sections: &[Section]) -> io::Result<()> {
    for (number, section) in (1..).zip(sections) {
        for (curve_number, curve) in (1..).zip(&section.curves) {
            for (index, point) in curve.points.iter().enumerate() {
                let tip = [0, curve.points.len() - 1].iter().position(|&tip| tip == index);
                table.numbers(leading)?.count(number)?.count(curve_number)?.text(curve.kind.name())?;
                table.numbers(section.pursuer.as_slice())?.numbers(point.position.as_slice())?;
                table.text(tip.map_or("", |tip| curve.ends[tip].name()))?.end_row()?;
            }
        }
    }
    Ok(())
}

pub fn sections(out: impl Write, sections: &[Section]) -> io::Result<()> {
    let mut table = Table::with_header(out, SECTION_COLUMNS)?;
    section_rows(&mut table, &[], sections)?;
    table.finish()
}

pub fn characteristics(out: impl Write, states: &[&str], paths: &[Characteristic]) -> io::Result<()> {
    let costates: Vec<String> = states.iter().map(|state| format!("lambda_{state}")).collect();
    let header = ["family", "path", "tau"].into_iter().chain(states.iter().copied());
    let header = header.chain(costates.iter().map(String::as_str)).chain(["hamiltonian", "event"]);
    let mut table = Table::with_header(out, header)?;
    for (number, path) in (1..).zip(paths) {
        for sample in &path.samples {
            table.text(&path.family)?.count(number)?.numbers(&[sample.tau])?;
            table.numbers(&sample.state)?.numbers(&sample.costate)?.numbers(&[sample.hamiltonian])?;
            table.text(sample.event.unwrap_or_default())?.end_row()?;
        }
    }
    table.finish()
}

pub fn play(out: impl Write, moments: &[Moment]) -> io::Result<()> {
    let controls = ["pursuer_vx", "pursuer_vy", "evader_vx", "evader_vy"];
    let mut table = Table::with_header(out, ["t"].into_iter().chain(STATE_COLUMNS).chain(controls))?;
    for at in moments {
        table.numbers(&[at.t])?;
        for pair in [at.pursuer, at.evader, at.velocities[0], at.velocities[1]] {
            table.numbers(pair.as_slice())?;
        }
        table.end_row()?;
    }
    table.finish()
}
