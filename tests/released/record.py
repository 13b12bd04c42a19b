#!/usr/bin/env python3
"""Records what a released program does, for the tests in tests/cli/released.

    record.py PROGRAM FOLDER

FOLDER holds the release's `scenarios`, and `keys`, which between them use every key. This adds `flags.json`,
`runs.jsonl` and `folder`. A record is a promise: it is made once, by the released program, and is never edited.
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAM, FOLDER = (Path(argument).resolve() for argument in sys.argv[1:])
COMMANDS = ["run", "sweep", "classify", "play", "verify", "new", "schema", "completions"]
# The help does not show these.
ALIASES = {"pure": ["pursuit", "flee"]}
GRID = "--set solver.method=grid --set solver.grid=21"
SMALL = "--set figure.dpi=40"
KEYWORDS = {
    ("polygon", "figure.width"): "single double ieee-single ieee-double slide",
    ("polygon", "figure.palette"): "colour color gray greyscale grayscale",
    ("polygon", "figure.layout"): "panels overlay",
    ("stones", "no_repeat"): "none own",
}
RUNS = [
    *(f"run scenarios/{path.name} --formats none" for path in sorted(FOLDER.glob("scenarios/*.toml"))),
    *(f"run keys/{name}.toml" for name in ["figure", "stones", "second"]),
    *(f"run keys/{name}.toml --formats ply" for name in ["circle", "polygon", "curve", "custom", "third"]),
    *(
        f"run keys/{name}.toml --set {key}={word} --formats none"
        for (name, key), words in KEYWORDS.items()
        for word in words.split()
    ),
    "run keys/grid.toml --formats npy,svg",
    f"run scenarios/interception.toml {GRID} --formats npy",
    "run keys/custom.toml --set solver.method=grid --set solver.grid=21x21x21 --formats none",
    "run keys/circle.toml --set speed_ratio=-1",
    f"sweep scenarios/deadline.toml --vary speed_ratio=1.1:1.3:2 {SMALL} --gif",
    "sweep scenarios/lifeline.toml --vary speed_ratio=0.5,1 --vary capture_radius=0,1 --formats svg",
    "sweep scenarios/lifeline.toml --vary speed_ratio=0.5,-1 --formats none",
    "sweep scenarios/lion-and-man.toml --vary capture_radius=0.05,0.06 --formats none",
    "sweep scenarios/chauffeur.toml --vary parameters.l=0.1,0.5 --formats none",
    "sweep scenarios/stones.toml --vary ends=14:16:3 --formats svg",
    "sweep keys/grid.toml --vary speed_ratio=0.4,0.5 --formats none",
    "classify scenarios/lifeline.toml --pursuer 0,3 --evader 0,0.25",
    "classify scenarios/lifeline.toml --states keys/states.csv",
    "classify scenarios/chauffeur.toml --state 0,0.2",
    "classify keys/grid.toml --pursuer 0,2 --evader 1,0.5",
    f"play scenarios/lifeline.toml --pursuer 0,3 --evader 0,0.25 {SMALL}",
    "play scenarios/deadline.toml --pursuer 0,1.9 --evader 0.5,0.6 --pursuer-strategy pure --formats none",
    "play scenarios/chauffeur.toml --state 0,0.15 --formats svg",
    f"verify scenarios/lifeline.toml --grid 21 {SMALL} --formats svg,pdf,png,npy",
    "verify scenarios/interception.toml --grid 21 --horizon 2 --formats none",
]


def barrier(line: str, folder: Path = FOLDER) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *line.split()], cwd=folder, capture_output=True, text=True, check=False)


def flags(command: str) -> dict[str, list[str]]:
    """Each flag in each of its spellings, with the keywords that it takes."""
    found: dict[str, list[str]] = {}
    for line in barrier(f"{command} -h").stdout.splitlines():
        if match := re.match(r" +(?:(-\w), )?(--[\w-]+|<SHELL>)", line):
            listed = re.search(r"possible values: (.*?)\]", line)
            words = listed[1].split(", ") if listed else []
            words += [alias for word in words for alias in ALIASES.get(word, [])]
            found.update({name: words for name in match.groups() if name})
    return found


def contents(path: Path) -> object:
    """A table's header, a summary whole, and of any other file only that it is there."""
    if path.suffix == ".csv":
        return path.read_text().splitlines()[0]
    return json.loads(path.read_text()) if path.suffix == ".json" else None


def record(line: str) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as out:
        prints = line.startswith("classify")
        done = barrier(line if prints else f"{line} --out {out}")
        files = {path.name: contents(path) for path in sorted(Path(out).iterdir())}
    printed = {"printed": done.stdout.splitlines()[0]} if prints else {}
    return {"line": line, "status": done.returncode, "files": files, **printed}


lines = [f" {json.dumps(command)}: {json.dumps(flags(command))}" for command in ["", *COMMANDS]]
(FOLDER / "flags.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
(FOLDER / "runs.jsonl").write_text("".join(json.dumps(record(line), separators=(",", ":")) + "\n" for line in RUNS))
shutil.rmtree(FOLDER / "folder", ignore_errors=True)
for line in [
    f"run scenarios/lifeline-static.toml {SMALL} --formats png,tex",
    "play scenarios/lifeline-static.toml --pursuer 0,2 --evader 3,0.01 --formats none",
]:
    barrier(f"{line} --out folder").check_returncode()
