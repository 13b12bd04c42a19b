//! What a command leaves behind: files in a folder, and a short report.

use super::options::{Destination, Input, Wanted};
use super::{Failure, complain, print};
use crate::export::{Folder, clean_up_on_signals, npy};
use crate::figure::{Drawing, Format};
use crate::solve::GridMethod;
use rayon::prelude::*;
use std::path::PathBuf;

pub struct Output {
    pub folder: Folder,
    pub pictures: Vec<Format>,
    path: PathBuf,
    quiet: bool,
    report: String,
}

impl Output {
    pub fn open(input: &Input, destination: &Destination) -> Result<Self, Failure> {
        destination.check()?;
        clean_up_on_signals().map_err(Failure::Signals)?;
        let path = destination.folder(input);
        let (folder, pictures) = (Folder::open(&path)?, destination.pictures());
        Ok(Self { folder, pictures, path, quiet: input.quiet, report: String::new() })
    }

    /// Writes each drawing, under its file stem, in each format asked for.
    pub fn figures(&mut self, drawings: &[(String, Drawing)], dpi: f64) -> Result<(), Failure> {
        // Two drawings at a time, so that memory does not grow with the number of cores.
        for pair in drawings.chunks(2) {
            let jobs: Vec<_> = pair.iter().flat_map(|named| self.pictures.iter().map(move |&f| (named, f))).collect();
            let files: Vec<_> = jobs.par_iter().map(|((_, drawing), format)| drawing.encode(*format, dpi)).collect();
            for (((stem, _), format), bytes) in jobs.into_iter().zip(files) {
                self.bytes(&format!("{stem}.{}", format.extension()), &bytes?)?;
            }
        }
        Ok(())
    }

    pub fn bytes(&mut self, name: &str, bytes: &[u8]) -> Result<(), Failure> {
        Ok(self.folder.write(name, |out| out.write_all(bytes))?)
    }

    /// Writes a grid's values, if they are asked for.
    pub fn value(&mut self, destination: &Destination, name: &str, method: &GridMethod) -> Result<(), Failure> {
        if destination.wants(Wanted::Npy) {
            self.folder.write(name, |out| npy::write(out, &method.grid.value))?;
        }
        Ok(())
    }

    /// Adds a line to the report.
    pub fn say(&mut self, topic: &str, text: impl AsRef<str>) {
        self.report += &line(topic, text.as_ref());
    }

    /// Moves the files into place and prints the report. `input` is all that the command's results depend on.
    pub fn finish(self, command: &str, input: &str) -> Result<(), Failure> {
        let (names, strangers) = self.folder.commit(command, &format!("{} {input}", env!("CARGO_PKG_VERSION")))?;
        strangers.iter().for_each(|stranger| complain(format!("warning: {stranger}")));
        if self.quiet {
            return Ok(());
        }
        let parts: Vec<_> = names.iter().map(|name| name.rsplit_once('.').unwrap_or((name, ""))).collect();
        let mut stems: Vec<&str> = Vec::new();
        for (stem, _) in &parts {
            stems.extend(Some(stem).filter(|stem| !stems.contains(stem)));
        }
        let group = |stem: &str| {
            let extensions: Vec<_> = parts.iter().filter(|part| part.0 == stem).map(|part| part.1).collect();
            if let [only] = extensions[..] {
                format!("{stem}.{only}")
            } else {
                format!("{stem}.{{{}}}", extensions.join(","))
            }
        };
        let files = stems.into_iter().map(group).collect::<Vec<_>>().join("  ");
        print(&(self.report + &line("folder", &self.path.display().to_string()) + &line("files", &files)))
    }
}

fn line(topic: &str, text: &str) -> String {
    format!("{topic:<10} {text}\n")
}
