//! Bad input gets exit status 2, the place, and the mend.

use crate::harness::{Desk, scenario};

/// Asserts that the scenario is refused with these words, and that nothing is written.
pub fn refused(text: &str, arguments: &[&str], words: &[&str]) {
    let desk = Desk::new(text);
    let outcome = desk.command("run", arguments);
    assert_eq!(outcome.status, 2, "{text}\n{}", outcome.stderr);
    for word in words {
        assert!(outcome.stderr.contains(word), "no {word:?} in:\n{}", outcome.stderr);
    }
    assert!(outcome.stdout.is_empty() && !desk.path("output").exists());
}

#[test]
fn a_bad_line_is_pointed_at_with_its_mend() {
    for (line, mend) in [
        ("speed_ratio = -0.5", "negative"),
        ("speed_ratio = nan", "finite"),
        ("speed_ratio = inf", "finite"),
        ("speed_ratio = 1e999", "0.5"),
        ("speed_ratio = 1e-300", "0, or a value from"),
        ("speed_ratio = \"fast\"", "a number like"),
        ("speed_ratio = [0.5]", "not a list"),
        ("speed_ratio = true", "needs a number"),
        ("speed_ratio = 0,5", "decimal comma"),
        ("speed_ratio = '0,5'", "decimal comma"),
        ("speed_ratio\u{a0}= 0.5", "no-break"),
        ("speed_ratio = −0.5", "hyphen"),
        ("```toml", "Markdown"),
        ("speed_ratio = .5", "digit"),
        ("speed_ratio = “0.5”", "curly"),
        ("speed_ratio 0.5", "key = value"),
        ("speed_ration = 0.5", "`speed_ratio`"),
        ("tolerance = 1e-6", "[solver]"),
    ] {
        refused(&format!("capture_radius = 1\n{line}\n[boundary]\ntype = \"lifeline\""), &[], &["game.toml:2:", mend]);
    }
}

#[test]
fn faults_in_tables_are_pointed_at() {
    for (rest, mend) in [
        ("\nspeed_ratio = 2", "top of the file"),
        ("\nshape = \"lin\"", "did you mean \"line\""),
        ("[sections]\npursuer = [1, -1]", "y ≥ 0"),
        ("[sections]\npursuer = [0,6, 1,5]", "decimal comma"),
        ("[sections]\nwindow = [-4, 4, 0, 2,5]", "decimal comma"),
        ("[sections]\npursuer = []", "from 1 to"),
        ("[sections]\npursuer = [[1, 2, 3]]", "[x, y]"),
        ("[sections]\nwindow = [4, -4, 0, 5]", "x from"),
        ("[sections]\nwindow = [0, 1, 0]", "4 items"),
        ("[solver]\ntolerance = 0", "1e-14"),
    ] {
        refused(&scenario("lifeline", 0.5, 1.0, rest), &[], &["game.toml:6:", mend]);
    }
}

#[test]
fn missing_keys_and_files_are_named() {
    refused("speed_ratio = 0.5\n[boundary]\ntype = \"lifeline\"", &[], &["capture_radius = 1.0"]);
    refused("", &[], &["is empty"]);
    refused("# a game", &[], &["[boundary]"]);
    let outcome = Desk::new("").barrier(&["run", "absent.toml"]);
    assert!(outcome.status == 2 && outcome.stderr.contains("absent.toml"));
}

#[test]
fn bad_overrides_point_into_the_argument() {
    let text = scenario("lifeline", 0.5, 1.0, "");
    refused(&text, &["--set", "solver.tolerence=1e-6"], &["--set", "`tolerance`"]);
    refused(&text, &["--set", "speed_ratio"], &["speed_ratio=0.8"]);
    refused(&text, &["--set", "speed_ratio.x=1"], &["not a table"]);
    refused(&text, &["--formats", "jpg"], &["png"]);
    refused(&text, &["--formats", "none,png"], &["either"]);
}
