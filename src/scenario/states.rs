//! A CSV file of states, read as a stream.

use super::InputError;
use super::value::MAX_LENGTH;
use csv::ByteRecord;
use std::{fs::File, io, io::Read, path::Path};

#[derive(Clone, Debug, Default)]
pub struct StateRow {
    /// As typed.
    pub cells: ByteRecord,
    pub state: Vec<f64>,
}

pub struct StateFile {
    name: String,
    reader: csv::Reader<Box<dyn Read>>,
    header: ByteRecord,
    /// Each state's name, and where it is in a row.
    columns: Vec<(String, usize)>,
}

fn unreadable(name: &str, error: impl std::fmt::Display) -> InputError {
    InputError::new(format!("cannot read {name}: {error}"), "check the path given to --states")
}

impl StateFile {
    /// Finds the named columns. The path `-` is standard input.
    pub fn open(path: &Path, names: &[&str]) -> Result<Self, InputError> {
        let (name, source): (String, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            (name.clone(), Box::new(File::open(path).map_err(|error| unreadable(&name, error))?))
        };
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_reader(source);
        let header = reader.byte_headers().map_err(|error| unreadable(&name, error))?.clone();
        let column = |wanted: &&str| {
            // Two states' names may differ only in case.
            let is_exact = header.iter().any(|cell| cell.trim_ascii() == wanted.as_bytes());
            let matches = |&index: &usize| {
                let cell = header[index].trim_ascii();
                if is_exact {
                    cell == wanted.as_bytes()
                } else {
                    cell.eq_ignore_ascii_case(wanted.as_bytes()) && !names.iter().any(|name| name.as_bytes() == cell)
                }
            };
            let mend = format!("the header needs each of these once, with commas between: {}", names.join(","));
            match (0..header.len()).filter(matches).collect::<Vec<_>>()[..] {
                [index] => Ok(((*wanted).to_owned(), index)),
                [] => Err(InputError::new(format!("{name} has no column `{wanted}`"), mend)),
                _ => Err(InputError::new(format!("{name} has the column `{wanted}` more than once"), mend)),
            }
        };
        let columns = names.iter().map(column).collect::<Result<_, _>>()?;
        Ok(Self { name, reader, header, columns })
    }

    pub fn header(&self) -> &ByteRecord {
        &self.header
    }

    pub fn error(&self, row: &StateRow, problem: &str, mend: &str) -> InputError {
        let line = row.cells.position().map_or(0, csv::Position::line);
        InputError::new(format!("{}, row {line}: {problem}", self.name), mend)
    }

    /// Fills `rows` from the start. Returns how many are good, and the fault that stopped it, if one did.
    pub fn read(&mut self, rows: &mut [StateRow]) -> (usize, Result<(), InputError>) {
        for (count, row) in rows.iter_mut().enumerate() {
            match self.next(row) {
                Ok(true) => {}
                stop => return (count, stop.map(drop)),
            }
        }
        (rows.len(), Ok(()))
    }

    fn next(&mut self, row: &mut StateRow) -> Result<bool, InputError> {
        if !self.reader.read_byte_record(&mut row.cells).map_err(|error| unreadable(&self.name, error))? {
            return Ok(false);
        }
        if row.cells.len() != self.header.len() {
            let problem = format!("it has {} cells, but the header has {}", row.cells.len(), self.header.len());
            return Err(self.error(row, &problem, "give each row one cell for each column, with points for decimals"));
        }
        row.state.clear();
        for (name, index) in &self.columns {
            let cell = String::from_utf8_lossy(&row.cells[*index]);
            let Some(number) = cell.trim().parse().ok().filter(|number: &f64| number.abs() <= MAX_LENGTH) else {
                let problem = format!("column `{name}` holds `{cell:.40}`, which is not a usable number");
                return Err(self.error(row, &problem, &format!("write a number such as 0.5, below {MAX_LENGTH:e}")));
            };
            row.state.push(number);
        }
        Ok(true)
    }
}
