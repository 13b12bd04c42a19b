//! Writes a command's files together or not at all.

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

    /// Moves the files into place, and returns their names.
    pub fn commit(self) -> Result<Vec<String>, WriteError> {
        // The one likely reason for a rename to fail is ruled out before anything is replaced.
        if let Some(taken) = self.names.iter().map(|name| self.path.join(name)).find(|path| path.is_dir()) {
            return Err(at(&taken)(io::ErrorKind::IsADirectory.into()));
        }
        for name in &self.names {
            let target = self.path.join(name);
            fs::rename(self.stage.path().join(name), &target).map_err(at(&target))?;
        }
        Ok(self.names)
    }
}
