//! Runs the program in a scratch folder and reads back what it wrote.

use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

pub type Point = nalgebra::Vector2<f64>;

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1965),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Config::default()
    }
}

pub fn scenario(rule: &str, w: f64, l: f64, rest: &str) -> String {
    format!("speed_ratio = {w:?}\ncapture_radius = {l:?}\n[boundary]\ntype = \"{rule}\"\n{rest}\n")
}

pub fn shipped(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("scenarios/{name}.toml"))).unwrap()
}

#[derive(Clone, Debug)]
pub struct Row(pub BTreeMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no column {column}"))
    }

    pub fn number(&self, column: &str) -> f64 {
        let number: f64 = self.text(column).parse().unwrap_or_else(|_| panic!("{column} in {self:?}"));
        assert!(number.is_finite());
        number
    }

    /// The columns `NAME_x` and `NAME_y`.
    pub fn point(&self, name: &str) -> Point {
        Point::new(self.number(&format!("{name}_x")), self.number(&format!("{name}_y")))
    }
}

pub fn parse_csv(text: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header = reader.headers().unwrap().clone();
    let row =
        |record: csv::StringRecord| Row(header.iter().map(String::from).zip(record.iter().map(String::from)).collect());
    reader.records().map(Result::unwrap).map(row).collect()
}

pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    fn of(process: &mut Command) -> Self {
        let output = process.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        assert!(!stderr.contains("panicked"), "{stderr}");
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

/// A folder that holds `game.toml`. Results go to `output/game`.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new(scenario: &str) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        desk.put("game.toml", scenario);
        desk
    }

    /// After `barrier run` without figures.
    pub fn solved(scenario: &str) -> Self {
        let desk = Self::new(scenario);
        desk.ok("run", &["--formats", "none"]);
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn process(&self, arguments: &[&str]) -> Command {
        let mut process = Command::new(env!("CARGO_BIN_EXE_barrier"));
        process.args(arguments).current_dir(self.0.path());
        process
    }

    pub fn barrier(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(&mut self.process(arguments))
    }

    /// A script for `sh`, in which `barrier` is the program.
    pub fn shell(&self, script: &str) -> Outcome {
        let script = format!("barrier() {{ \"$0\" \"$@\"; }}\n{script}");
        Outcome::of(Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_barrier")]).current_dir(self.0.path()))
    }

    pub fn command(&self, command: &str, arguments: &[&str]) -> Outcome {
        self.barrier(&[&[command, "game.toml"], arguments].concat())
    }

    pub fn ok(&self, command: &str, arguments: &[&str]) -> Outcome {
        let outcome = self.command(command, arguments);
        let scenario = std::fs::read(self.path("game.toml")).unwrap();
        assert_eq!(
            outcome.status,
            0,
            "{}\n{arguments:?}\n{:.2000}",
            outcome.stderr,
            String::from_utf8_lossy(&scenario)
        );
        outcome
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path("output/game").join(name)).unwrap_or_else(|_| panic!("no file {name}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&self.bytes(name)).into_owned()
    }

    pub fn table(&self, name: &str) -> Vec<Row> {
        parse_csv(&self.text(name))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    /// Every result, by name.
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let names = std::fs::read_dir(self.path("output/game")).unwrap().map(|entry| entry.unwrap().file_name());
        names.map(|name| name.into_string().unwrap()).map(|name| (name.clone(), self.bytes(&name))).collect()
    }

    /// The rows of `sections.csv`, curve by curve.
    pub fn curves(&self) -> Vec<Vec<Row>> {
        let same = |a: &Row, b: &Row| ["section", "curve"].iter().all(|column| a.text(column) == b.text(column));
        self.table("sections.csv").chunk_by(same).map(<[Row]>::to_vec).collect()
    }

    /// x from, x to, y from, y to.
    pub fn window(&self) -> [f64; 4] {
        serde_json::from_value(self.json("summary.json")["scenario"]["sections"]["window"].clone()).unwrap()
    }
}
