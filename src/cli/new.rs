//! `barrier new`.

use super::{Failure, print};
use barrier::{Example, example, examples};
use std::{fs, fs::File, io::Write};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier new\n  barrier new two-cars")]
pub struct Arguments {
    /// The example to write, as NAME.toml in the current folder
    name: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Some(name) = &arguments.name else {
        let width = examples().iter().map(|example| example.name.len()).max().unwrap_or(0);
        let line = |Example { name, text, .. }: &Example| {
            format!("{name:<width$}  {}\n", text.lines().next().unwrap_or_default().trim_start_matches("# "))
        };
        return print(&examples().iter().map(line).collect::<String>());
    };
    let Example { name, text, .. } = example(name.trim_end_matches(".toml"))?;
    let path = format!("{name}.toml");
    let fill = |mut file: File| file.write_all(text.as_bytes()).or_else(|error| fs::remove_file(&path).and(Err(error)));
    File::create_new(&path).and_then(fill).map_err(|error| {
        Failure::usage(
            format!("cannot write {path}: {error}"),
            "move any file of that name away, or use another folder",
        )
    })?;
    print(&format!("wrote {path}; next: barrier run {path}\n"))
}
