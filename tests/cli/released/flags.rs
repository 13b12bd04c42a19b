//! Every released flag, in every spelling and with every keyword, is accepted and has its effect.

use super::{desk, recorded, words};
use crate::harness::{Desk, Outcome, parse_csv};
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const LIFELINE: &str = "scenarios/lifeline.toml --set sections.pursuer=2 --set figure.dpi=30";
const START: &str = "--pursuer 0,3 --evader 0,0.25";

/// The least that a command needs besides its scenario.
fn needs(command: &str) -> &'static str {
    match command {
        "sweep" => "--vary speed_ratio=0.4,0.5",
        "classify" | "play" => START,
        "verify" => "--grid 21 --set solver.horizon=2",
        _ => "",
    }
}

struct Trial {
    desk: Desk,
    outcome: Outcome,
}

impl Trial {
    fn of(line: &str) -> Self {
        let desk = desk();
        let outcome = desk.barrier(&words(line));
        // So coarse a grid may fail its check.
        assert!(outcome.status == 0 || outcome.stderr.contains("the check failed"), "{line}\n{}", outcome.stderr);
        Self { desk, outcome }
    }

    /// With just these arguments, and no figures unless they are asked for.
    fn bare(command: &str, arguments: &str) -> Self {
        let out = if command == "classify" || arguments.contains("--out") { "" } else { "--out output/game" };
        let formats = if command == "classify" || arguments.contains("--formats") { "" } else { "--formats none" };
        Self::of(&format!("{command} {LIFELINE} {arguments} {out} {formats}"))
    }

    fn with(command: &str, arguments: &str) -> Self {
        Self::bare(command, &format!("{} {arguments}", needs(command)))
    }

    fn margin(&self, command: &str) -> f64 {
        match command {
            "play" => self.desk.json("play.json")["margin"].as_f64().unwrap(),
            _ => parse_csv(&self.outcome.stdout)[0].number("margin"),
        }
    }

    fn extensions(&self) -> BTreeSet<String> {
        self.desk.files().keys().map(|name| name.rsplit('.').next().unwrap().to_owned()).collect()
    }
}

fn main_file(command: &str) -> String {
    match command {
        "run" => "summary.json".to_owned(),
        "sweep" => "sweep.csv".to_owned(),
        _ => format!("{command}.json"),
    }
}

fn check_format(command: &str, format: &str) {
    let on_grid = (command, format) == ("run", "npy");
    let method = if on_grid { "--set solver.method=grid --set solver.grid=21 --set solver.horizon=2" } else { "" };
    let written = Trial::with(command, &format!("{method} --formats {}", format.to_uppercase())).extensions();
    let is_promised = match format {
        "tex" | "ply" => command == "run",
        "npy" => command == "run" || command == "verify",
        _ => format != "none",
    };
    let others = ["svg", "pdf", "png", "tex", "ply", "npy"].into_iter().filter(|other| *other != format);
    assert!(!is_promised || written.contains(format), "{command} --formats {format}: {written:?}");
    assert_eq!(others.filter(|other| written.contains(*other)).count(), 0, "{command} --formats {format}: {written:?}");
}

/// Counts the threads of a program that is waiting for its scenario.
#[cfg(target_os = "linux")]
fn check_thread_count(command: &str) {
    use std::{io::Write, process::Stdio, time::Duration};
    let (desk, count) = (desk(), std::thread::available_parallelism().unwrap().get() + 8);
    let line = format!("{command} /dev/stdin {} --threads {count}", needs(command));
    let mut child = desk.process(&words(&line)).stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let has_started = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count() > count
    });
    child.stdin.take().unwrap().write_all(b"not a scenario").unwrap();
    assert_eq!((child.wait().unwrap().code(), has_started), (Some(2), true), "{line}");
}

fn check(command: &str, flag: &str, keywords: &[String]) {
    let with = |arguments: &str| Trial::with(command, &format!("{flag} {arguments}"));
    let read = |arguments: &str| with(arguments).desk.json(&main_file(command));
    let margin = |arguments: &str| Trial::bare(command, arguments).margin(command);
    // With the pursuer at (0, p) and the evader at (0, e) the margin is (p − l)/2 − e.
    let near = |margin: f64, expected: f64| assert!((margin - expected).abs() < 1e-12, "{command} {flag}: {margin}");
    match (command, flag) {
        (_, "-h" | "--help") => {
            let help = Trial::of(&format!("{command} {flag}")).outcome.stdout;
            assert!(help.lines().any(|line| line.starts_with("Usage:") && line.contains(command)), "{help}");
        }
        ("", "-V" | "--version") => {
            assert_eq!(Trial::of(flag).outcome.stdout, format!("barrier {}\n", env!("CARGO_PKG_VERSION")));
        }
        ("completions", "<SHELL>") => {
            let script = |shell: &String| Trial::of(&format!("completions {shell}")).outcome.stdout;
            let scripts: BTreeSet<String> = keywords.iter().map(script).collect();
            assert!(
                scripts.len() == keywords.len() && scripts.iter().all(|script| script.contains("pursuer-strategy"))
            );
        }
        ("classify" | "play", "--set") => near(with("capture_radius=2").margin(command), 0.25),
        ("sweep", "--set") => {
            assert_eq!(with("boundary.type=deadline").desk.table("sweep.csv")[0].text("verdict"), "pursuer-everywhere");
        }
        (_, "--set") => assert_eq!(read("capture_radius=0.75")["scenario"]["capture_radius"], 0.75),
        (_, "--threads") => {
            assert!(!with("1").outcome.stdout.is_empty());
            #[cfg(target_os = "linux")]
            check_thread_count(command);
        }
        ("classify", "-q" | "--quiet") => near(with("").margin(command), 0.75),
        (_, "-q" | "--quiet") => {
            let trial = with("");
            assert!(trial.outcome.stdout.is_empty() && !trial.desk.bytes(&main_file(command)).is_empty());
        }
        (_, "--out") => {
            assert!(with("a/b").desk.path("a/b").join(main_file(command)).is_file());
            let unsaid = Trial::of(&format!("{command} {LIFELINE} {} --formats none", needs(command)));
            assert!(unsaid.desk.path("output/lifeline").join(main_file(command)).is_file());
        }
        (_, "--formats") => keywords.iter().for_each(|format| check_format(command, format)),
        (_, "--gif") => {
            // Grey frames are the quickest to encode.
            assert!(with("--set figure.palette=grey").desk.bytes(&format!("{command}.gif")).starts_with(b"GIF89a"));
            assert!(!Trial::with(command, "").extensions().contains("gif"));
        }
        ("sweep", "--vary") => {
            let rows = with("capture_radius=0:1:3").desk.table("sweep.csv");
            let cases: Vec<_> =
                rows.iter().map(|row| [row.number("speed_ratio"), row.number("capture_radius")]).collect();
            assert_eq!(cases, [[0.4, 0.0], [0.4, 0.5], [0.4, 1.0], [0.5, 0.0], [0.5, 0.5], [0.5, 1.0]]);
        }
        (_, "--pursuer") => near(margin("--pursuer -1,4 --evader -1,0.25"), 1.25),
        (_, "--evader") => near(margin("--pursuer 0,3 --evader 0,1/2"), 0.5),
        (_, "--state") => {
            for (state, winner) in [("-0.1,1.2", "pursuer"), ("-1.5,pi/2", "evader")] {
                let files = if command == "play" { "--formats none --out output/game" } else { "" };
                let trial = Trial::of(&format!("{command} scenarios/interception.toml --state {state} {files}"));
                match command {
                    "play" => assert_eq!(trial.desk.json("play.json")["forecast"], winner),
                    _ => assert_eq!(parse_csv(&trial.outcome.stdout)[0].text("winner"), winner),
                }
            }
        }
        ("classify", "--states") => {
            near(margin("--states keys/states.csv"), 0.75);
            let (desk, line) = (desk(), format!("classify {LIFELINE} --states -"));
            let states = std::fs::File::open(desk.path("keys/states.csv")).unwrap();
            let output = desk.process(&words(&line)).stdin(states).output().unwrap();
            near(parse_csv(&String::from_utf8_lossy(&output.stdout))[0].number("margin"), 0.75);
        }
        ("play", "--pursuer-strategy" | "--evader-strategy") => {
            let player = flag.trim_start_matches("--").trim_end_matches("-strategy");
            for word in keywords {
                let name = if word == "pursuit" || word == "flee" { "pure" } else { word };
                assert_eq!(read(&format!("{} --horizon 0.25", word.to_uppercase()))[player]["strategy"], name);
            }
        }
        ("play", "--horizon") => {
            let play = read("1/8");
            assert_eq!([&play["ending"], &play["time"]], [&json!("horizon"), &json!(0.125)]);
        }
        ("play", "--seed") => {
            let path = |seed| with(&format!("{seed} --horizon 0.25 --evader-strategy random")).desk.bytes("play.csv");
            assert!(path(7) == path(7) && path(7) != path(8));
        }
        ("verify", "--grid") => {
            let summary = Trial::bare(command, "--grid 21x22x23 --horizon 2").desk.json("verify.json");
            let nodes: Value = summary["grid"].as_array().unwrap().iter().map(|axis| axis["nodes"].clone()).collect();
            assert_eq!(nodes, json!([21, 22, 23]));
        }
        ("verify", "--horizon") => assert_eq!(read("0.5")["horizon"], 0.5),
        _ => panic!("nothing checks {command} {flag}"),
    }
}

#[test]
fn every_flag_is_accepted_and_used() {
    let text = std::fs::read_to_string(recorded("flags.json")).unwrap();
    let commands: BTreeMap<String, BTreeMap<String, Vec<String>>> = serde_json::from_str(&text).unwrap();
    assert_eq!(commands.len(), 9);
    for (command, flags) in &commands {
        assert!(Trial::of(&format!("help {command}")).outcome.stdout.contains("Usage:"));
        for (flag, keywords) in flags {
            println!("{command} {flag}");
            check(command, flag, keywords);
        }
    }
    assert!(serde_json::from_str::<Value>(&Trial::of("schema").outcome.stdout).unwrap()["$schema"].is_string());
}
