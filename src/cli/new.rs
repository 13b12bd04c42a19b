//! `barrier new`.

use super::{Failure, print};
use crate::scenario::InputError;
use crate::spelling::nearest;
use std::{fs, fs::File, io::Write};

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../scenarios/", $name, ".toml")))),*]
    };
}

/// Each file's first line describes it.
const EXAMPLES: &[(&str, &str)] = examples![
    "lifeline",
    "deadline",
    "lifeline-static",
    "deadline-static",
    "guard-disc",
    "escape-disc",
    "goal-mouth",
    "l-room",
    "ellipse",
    "lion-and-man",
    "round-obstacle",
    "chauffeur",
    "chauffeur-open",
    "two-cars",
    "rocket",
    "interception",
    "stones",
    "preferans"
];

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  barrier new\n  barrier new two-cars")]
pub struct Arguments {
    /// The example to write, as NAME.toml in the current folder
    name: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Some(name) = &arguments.name else {
        let about = |text: &'static str| text.lines().next().unwrap_or_default().trim_start_matches("# ");
        return print(&EXAMPLES.iter().map(|(name, text)| format!("{name:<18}{}\n", about(text))).collect::<String>());
    };
    let name = name.trim_end_matches(".toml");
    let Some((_, text)) = EXAMPLES.iter().find(|(known, _)| *known == name) else {
        let known: Vec<_> = EXAMPLES.iter().map(|(name, _)| *name).collect();
        let mend = nearest(name, &known)
            .map_or("`barrier new` lists them".to_owned(), |near| format!("did you mean `{near}`?"));
        return Err(InputError::new(format!("there is no example `{name}`"), mend).into());
    };
    let path = format!("{name}.toml");
    let fill = |mut file: File| file.write_all(text.as_bytes()).or_else(|error| fs::remove_file(&path).and(Err(error)));
    File::create_new(&path).and_then(fill).map_err(|error| {
        InputError::new(
            format!("cannot write {path}: {error}"),
            "move any file of that name away, or use another folder",
        )
    })?;
    print(&format!("wrote {path}; next: barrier run {path}\n"))
}
