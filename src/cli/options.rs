//! The arguments that commands share.

use super::Failure;
use crate::expr;
use crate::figure::Format;
use crate::game::Game;
use crate::geometry::{Point, point};
use crate::scenario::{Document, InputError, MAX_LENGTH};
use clap::{Args, ValueEnum};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::PathBuf;

#[derive(Args)]
pub struct Input {
    /// The scenario file (TOML)
    pub scenario: PathBuf,
    /// Override a key of the scenario, as in solver.tolerance=1e-12; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// How many threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print no summary and no progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl Input {
    /// It draws itself only on a terminal, and once it has a length.
    pub fn progress(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        if self.quiet { ProgressBar::hidden() } else { ProgressBar::no_length().with_style(style) }
    }

    /// Starts the threads, and reads the scenario with its overrides.
    pub fn open(&self) -> Result<Document, Failure> {
        rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from)).build_global()?;
        let mut document = Document::read(&self.scenario)?;
        for assignment in &self.set {
            document.set("--set", assignment)?;
        }
        Ok(document)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Wanted {
    Svg,
    Pdf,
    Png,
    /// The sections for pgfplots
    Tex,
    /// The surface as a mesh
    Ply,
    /// A grid's values for NumPy; only on request
    Npy,
    None,
}

#[derive(Args)]
pub struct Destination {
    /// The folder to write into [default: output/<the scenario's name>]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Which kinds of figure to write [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    formats: Vec<Wanted>,
}

impl Destination {
    pub fn folder(&self, input: &Input) -> PathBuf {
        let stem = input.scenario.file_stem().filter(|stem| *stem != "." && *stem != "..");
        self.out.clone().unwrap_or_else(|| PathBuf::from("output").join(stem.unwrap_or("scenario".as_ref())))
    }

    pub fn check(&self) -> Result<(), InputError> {
        if self.formats.contains(&Wanted::None) && self.formats.len() > 1 {
            return Err(InputError::new("--formats has `none` beside other formats", "give either `none` or a list"));
        }
        Ok(())
    }

    pub fn wants(&self, format: Wanted) -> bool {
        (self.formats.is_empty() && format != Wanted::Npy) || self.formats.contains(&format)
    }

    pub fn pictures(&self) -> Vec<Format> {
        let all = [(Wanted::Svg, Format::Svg), (Wanted::Pdf, Format::Pdf), (Wanted::Png, Format::Png)];
        all.into_iter().filter(|&(name, _)| self.wants(name)).map(|(_, format)| format).collect()
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = expr::constant(text, &[]).ok().filter(|number| number.abs() <= MAX_LENGTH);
    number.ok_or_else(|| format!("`{text}` is not a usable number; write one such as 0.5"))
}

pub fn positive(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|&number| number > 0.0).ok_or_else(|| "give a number above 0".to_owned())
}

fn position(text: &str) -> Result<Point, String> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [x, y] => Ok(point(number(x)?, number(y)?)),
        _ => Err("give two numbers with a comma between, as in 0,1.5".to_owned()),
    }
}

fn numbers(text: &str) -> Result<Numbers, String> {
    text.split(',').map(number).collect::<Result<_, _>>().map(Numbers)
}

#[derive(Clone)]
struct Numbers(Vec<f64>);

/// One state of a game.
#[derive(Args)]
pub struct Start {
    /// The pursuer's position
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true, requires = "evader")]
    pursuer: Option<Point>,
    /// The evader's position
    #[arg(long, value_name = "X,Y", value_parser = position, allow_hyphen_values = true, requires = "pursuer")]
    evader: Option<Point>,
    /// The state of a custom game, in the order of [states]
    #[arg(long, value_name = "A,B,C", value_parser = numbers, allow_hyphen_values = true, conflicts_with_all = ["pursuer", "evader"])]
    state: Option<Numbers>,
}

impl Start {
    pub fn state(&self, game: &Game) -> Result<Vec<f64>, InputError> {
        let names = game.state_names();
        let (state, mend) = match game {
            Game::Planar(_) => {
                let state = [self.pursuer, self.evader].iter().flatten().flatten().copied().collect();
                (state, "give --pursuer X,Y and --evader X,Y".to_owned())
            }
            Game::Custom(_) => {
                let state = self.state.clone().map_or(Vec::new(), |numbers| numbers.0);
                (state, format!("give --state with a number for each of {}", names.join(",")))
            }
        };
        if state.len() != names.len() {
            return Err(InputError::new("no state of this game is given", mend));
        }
        Ok(state)
    }
}
