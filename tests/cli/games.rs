//! The games of two states in `tests/games`, against their stored winners.

use crate::custom::{assert_verdict, classified, run};
use crate::harness::{Desk, Point, parse_csv};
use nalgebra::Matrix2;
use std::path::Path;
use toml::de::DeTable;

/// Their turned ranges would take in a negative height, radius or population.
const UNTURNABLE: [&str; 3] = ["dolichobrachistochrone", "perimeter-defence", "prey-predator"];

pub struct Stored {
    name: String,
    pub text: String,
    pub names: Vec<String>,
    pub states: Vec<Vec<f64>>,
    pub winners: Vec<String>,
}

pub fn stored(name: &str) -> Stored {
    let read = |extension: &str| {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/games/{name}.{extension}"));
        std::fs::read_to_string(path).unwrap()
    };
    let table = read("csv");
    let mut names: Vec<String> = table.lines().next().unwrap().split(',').map(String::from).collect();
    let (last, rows) = (names.pop().unwrap(), parse_csv(&table));
    Stored {
        name: name.to_owned(),
        text: read("toml"),
        states: rows.iter().map(|row| names.iter().map(|name| row.number(name)).collect()).collect(),
        winners: rows.iter().map(|row| row.text(&last).to_owned()).collect(),
        names,
    }
}

fn of_two_states() -> Vec<Stored> {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/games")).unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    let games = names.iter().filter_map(|name| name.strip_suffix(".toml")).map(stored);
    let games: Vec<_> = games.filter(|game| game.names.len() == 2).collect();
    assert_eq!(games.len(), 19);
    games
}

fn assert_right(game: &Stored, desk: &Desk, flags: &[&str]) {
    assert_verdict(desk, "closed");
    for (row, winner) in classified(desk, &game.names.join(","), &game.states, flags).iter().zip(&game.winners) {
        assert_eq!(row.text("winner"), winner, "{}: {row:?}", game.name);
    }
}

/// In the states p and q, with x = the middle of the ranges + their widths × R(angle) × (p/a, q/b). It keeps only the
/// lines that a game of two states needs, which hold one key each.
fn disguised(game: &Stored, angle: f64, scales: Point) -> Stored {
    let table = DeTable::parse(&game.text).unwrap().into_inner();
    let state = |axis: usize, key: &str| table["states"].get_ref()[game.names[axis].as_str()].get_ref()[key].clone();
    let summary = run(game.text.split("[sections]").next().unwrap(), &[]).window();
    let (low, high) = (Point::new(summary[0], summary[2]), Point::new(summary[1], summary[3]));
    let turn = nalgebra::Rotation2::new(angle).into_inner();
    let matrix = Matrix2::from_diagonal(&(high - low)) * turn * Matrix2::from_diagonal(&scales.map(f64::recip));
    let (inverse, middle) = (matrix.try_inverse().unwrap(), 0.5 * (low + high));
    let image = |word: &str| match game.names.iter().position(|name| name == word) {
        Some(axis) => format!("({:?} + {:?}*p_ + {:?}*q_)", middle[axis], matrix[(axis, 0)], matrix[(axis, 1)]),
        None => word.to_owned(),
    };
    let substituted = |text: &str| {
        let characters: Vec<char> = text.chars().collect();
        let words = characters.chunk_by(|a, b| a.is_alphanumeric() == b.is_alphanumeric());
        words.map(|word| image(&word.iter().collect::<String>())).collect::<String>()
    };
    let [f, g] = [0, 1].map(|axis| substituted(state(axis, "rate").get_ref().as_str().unwrap()));
    let reach = inverse.abs() * (high - middle);
    let states = ["p_", "q_"].iter().enumerate().map(|(axis, name)| {
        let (a, b, reach) = (inverse[(axis, 0)], inverse[(axis, 1)], reach[axis]);
        format!("{name} = {{ rate = '{a:?}*({f}) + {b:?}*({g})', range = [-{reach:?}, {reach:?}] }}\n")
    });
    let is_kept = |part: &&str| !["states]", "sections]"].iter().any(|name| part.starts_with(name));
    let rest: Vec<_> = game.text.split("\n[").filter(is_kept).map(substituted).collect();
    Stored {
        name: game.name.clone(),
        text: format!("{}\n[states]\n{}", rest.join("\n["), states.collect::<String>()),
        names: vec!["p_".into(), "q_".into()],
        states: game
            .states
            .iter()
            .map(|x| (inverse * (Point::from_column_slice(x) - middle)).as_slice().into())
            .collect(),
        winners: game.winners.clone(),
    }
}

#[test]
fn every_game_of_two_states_is_closed_and_right_by_default() {
    for game in of_two_states() {
        let desk = Desk::solved(&game.text);
        assert_right(&game, &desk, &[]);
        // Their speeds are from 0.1 to 30.
        assert!(desk.json("summary.json")["max_hamiltonian_residual"].as_f64().unwrap() < 1e-8, "{}", game.name);
    }
}

#[test]
fn they_are_so_when_turned_rescaled_and_mirrored() {
    for (index, game) in of_two_states().iter().enumerate() {
        let seed = 1.0 + index as f64;
        let angle = if UNTURNABLE.contains(&game.name.as_str()) { 0.0 } else { 2.4 * seed };
        let scales =
            Point::new(10f64.powf(3.0 * seed.sin()), (3.0 * seed).cos().signum() * 10f64.powf(3.0 * seed.cos()));
        let game = disguised(game, angle, scales);
        assert_right(&game, &run(&game.text, &[]), &crate::custom::EXACT);
    }
}
