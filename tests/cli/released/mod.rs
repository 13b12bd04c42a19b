//! What was released keeps working. `tests/released/record.py` made the record, with the released program.

mod flags;
mod folder;
mod results;

use crate::harness::Desk;
use std::path::{Path, PathBuf};

fn recorded(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/4e3f07c").join(name)
}

fn copy(name: &str, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(recorded(name)).unwrap().map(Result::unwrap) {
        std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
    }
}

/// With the release's `scenarios` and `keys`.
fn desk() -> Desk {
    let desk = Desk::new("");
    ["scenarios", "keys"].iter().for_each(|name| copy(name, &desk.path(name)));
    desk
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}
