//! Writes a command's files together or not at all.

use super::ledger::{self, Entry};
use std::io::{self, BufWriter, Write};
use std::{fs, path::Path, path::PathBuf};
use tempfile::TempDir;

#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {source}", path.display())]
pub struct WriteError {
    path: PathBuf,
    source: io::Error,
}

fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    move |source| WriteError { path: path.to_owned(), source }
}

/// An output folder. Files gather in a hidden folder inside it, and replace the earlier ones only on `commit`.
pub struct Folder {
    path: PathBuf,
    stage: TempDir,
    names: Vec<String>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self, WriteError> {
        fs::create_dir_all(path).map_err(at(path))?;
        let stage = tempfile::Builder::new().prefix(".barrier-stage-").tempdir_in(path).map_err(at(path))?;
        Ok(Self { path: path.to_owned(), stage, names: Vec::new() })
    }

    pub fn write(&mut self, name: &str, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), WriteError> {
        let written = fs::File::create(self.stage.path().join(name)).and_then(|file| {
            let mut buffer = BufWriter::with_capacity(1 << 16, file);
            fill(&mut buffer)?;
            buffer.flush()
        });
        self.names.push(name.to_owned());
        written.map_err(at(&self.path.join(name)))
    }

    /// Moves the files into place, and returns their names. Other files that this `command` wrote from a different
    /// `input` are removed, since they would pass for current ones, unless somebody has changed them.
    pub fn commit(mut self, command: &str, input: &str) -> Result<Vec<String>, WriteError> {
        let input = ledger::digest(input.as_bytes()).map_err(at(&self.path))?;
        let mut entries = ledger::read(&self.path);
        entries.retain(|entry| !self.names.contains(&entry.name));
        let outdated: Vec<Entry> =
            entries.extract_if(.., |entry| entry.command == command && entry.input != input).collect();
        let names = self.names.clone();
        for name in &names {
            let contents =
                fs::File::open(self.stage.path().join(name)).and_then(ledger::digest).map_err(at(&self.path))?;
            entries.push(Entry { command: command.to_owned(), input, contents, name: name.clone() });
        }
        self.write(ledger::NAME, |out| out.write_all(ledger::text(&entries).as_bytes()))?;

        // The one likely reason for a rename to fail is ruled out before anything is replaced.
        if let Some(taken) = self.names.iter().map(|name| self.path.join(name)).find(|path| path.is_dir()) {
            return Err(at(&taken)(io::ErrorKind::IsADirectory.into()));
        }
        for name in &self.names {
            let target = self.path.join(name);
            fs::rename(self.stage.path().join(name), &target).map_err(at(&target))?;
        }
        for entry in outdated.iter().filter(|entry| entry.is_untouched(&self.path)) {
            let path = self.path.join(&entry.name);
            fs::remove_file(&path).map_err(at(&path))?;
        }
        Ok(names)
    }
}
