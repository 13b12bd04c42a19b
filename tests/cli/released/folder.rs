//! A folder that the release wrote, by `run` with figures and by `play`, is known for the program's own.

use super::{copy, desk, words};
use crate::harness::Desk;

const RUN: &str = "run scenarios/lifeline-static.toml --set figure.dpi=40 --out output/game";
const TABLES: [&str; 3] = ["summary.json", "sections.csv", "characteristics.csv"];
const FIGURES: [&str; 3] = ["sections.png", "surface.png", "sections.tex"];

fn used_desk() -> Desk {
    let desk = desk();
    copy("folder", &desk.path("output/game"));
    desk
}

/// Gives what was said on standard error.
fn rerun(desk: &Desk, line: &str) -> String {
    let outcome = desk.barrier(&words(line));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stderr
}

fn has_kept_files(desk: &Desk) -> bool {
    desk.files().keys().any(|name| name.contains(".kept-"))
}

#[test]
fn a_rerun_replaces_its_files_without_calling_them_foreign() {
    let desk = used_desk();
    let before = desk.files();
    assert_eq!(rerun(&desk, &format!("{RUN} --set speed_ratio=0.5 --formats png,tex")), "");
    let play = "play scenarios/lifeline.toml --pursuer 0,3 --evader 0,0.25 --formats none --out output/game";
    assert_eq!(rerun(&desk, play), "");
    assert!(before.len() == 9 && !has_kept_files(&desk));
    for (name, old) in before {
        assert!(desk.bytes(&name) != old, "{name}");
    }
}

#[test]
fn a_rerun_removes_what_it_outdates_and_leaves_the_files_of_other_commands() {
    let desk = used_desk();
    let before = desk.files();
    assert_eq!(rerun(&desk, &format!("{RUN} --set capture_radius=0.5 --formats none")), "");
    let after = desk.files();
    assert!(FIGURES.iter().all(|name| before.contains_key(*name) && !after.contains_key(*name)));
    assert!(TABLES.iter().all(|name| after.contains_key(*name)) && !has_kept_files(&desk));
    assert!(["play.csv", "play.json"].iter().all(|name| after[*name] == before[*name]));
}

#[test]
fn an_edit_to_one_of_its_files_is_still_noticed() {
    let desk = used_desk();
    desk.put("output/game/sections.csv", "mine");
    assert!(rerun(&desk, &format!("{RUN} --formats none")).contains("sections.csv"));
    assert_eq!(desk.text("sections.csv.kept-1"), "mine");
    assert_eq!(desk.files().keys().filter(|name| name.contains(".kept-")).count(), 1);
}
