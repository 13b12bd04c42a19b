//! Sweeps, plays, checks, tables of states and finite games, against closed forms.

use super::{example, game};
use crate::harness::{Desk, parse_csv, shipped};
use barrier::{Agreement, Ending, Files, Kind, Rules, Scenario, Strategy, Unobserved, Variation, Verdict, Winner};

#[test]
fn a_sweep_gives_each_case_in_order_and_goes_on_past_a_failure() {
    let variations = [Variation::new("speed_ratio", [0.5, 1.25, -1.0]), "capture_radius=1:2:2".parse().unwrap()];
    let cases = example("deadline", &[]).sweep(&variations, &mut Files::default(), &Unobserved).unwrap().cases;
    let values: Vec<_> = cases.iter().map(|case| &case.values[..]).collect();
    assert_eq!(values, [[0.5, 1.0], [0.5, 2.0], [1.25, 1.0], [1.25, 2.0], [-1.0, 1.0], [-1.0, 2.0]]);
    for case in &cases[..2] {
        let measures = case.measures.as_ref().unwrap();
        assert_eq!((measures.kind, measures.verdict), (None, Verdict::PursuerEverywhere));
    }
    for case in &cases[2..4] {
        let measures = case.measures.as_ref().unwrap();
        assert_eq!((measures.kind, measures.verdict, measures.areas.len()), (Some(Kind::Envelope), Verdict::Closed, 4));
        // C = l cos S, with sin S = 1/w.
        let (_, c) = measures.landmarks.iter().find(|(name, _)| *name == "C").unwrap();
        assert!(
            (c - 0.6 * case.values[1]).abs() < 1e-9 && measures.estimated_error < 1e-9 && measures.warning.is_none()
        );
    }
    assert!(cases[4..].iter().all(|case| case.measures.as_ref().unwrap_err().contains("speed_ratio")));
}

#[test]
fn play_along_one_line_ends_when_it_should() {
    let classifier = game("lifeline", &[]).classifier(&Unobserved).unwrap();
    let pure = Rules::new(Strategy::Pure, Strategy::Pure);
    // The evader runs straight down at the speed 1/2, and the pursuer follows at the speed 1. Play counts a capture
    // at 1e-9 of the radius inside the circle.
    for (start, rules, ending, winner, time) in [
        ([0.0, 3.0, 0.0, 0.25], Rules::default(), Ending::Boundary, Winner::Evader, 0.5),
        ([0.0, 10.0, 0.0, 8.0], pure, Ending::Capture, Winner::Pursuer, 2.0 + 2e-9),
        ([0.0, 10.0, 0.0, 8.0], pure.with_horizon(Some(1.0)), Ending::Horizon, Winner::Pursuer, 1.0),
    ] {
        let play = classifier.play(&start, rules, &Unobserved).unwrap();
        assert_eq!((play.ending(), play.winner(), play.warnings()), (ending, winner, vec![]));
        assert_eq!(play.forecast(), classifier.classify(&start).unwrap());
        assert!(play.moments()[0].state == start && (play.moments().last().unwrap().time - time).abs() < 1e-9);
        for moment in play.moments() {
            let expected = [0.0, start[1] - moment.time, 0.0, start[3] - 0.5 * moment.time, 0.0, -1.0, 0.0, -0.5];
            let found = [&moment.state[..], &moment.controls].concat();
            assert!(found.len() == 8 && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{moment:?}");
        }
    }
    let early = classifier.play(&[0.0, 3.0, 0.0, 0.25], Rules::default().with_horizon(Some(0.1)), &Unobserved).unwrap();
    assert!(early.warnings()[0].contains("horizon"));
}

#[test]
fn a_check_agrees_only_if_the_grid_has_had_time() {
    let game = game("interception", &["solver.grid=101"]);
    let [whole, early] = [None, Some(0.01)].map(|horizon| game.verify(horizon, &Unobserved).unwrap());
    assert!(whole.agreement() == Agreement::Agrees && whole.distance() <= 1.5, "{}", whole.reason());
    // The zone's tips are 2/3 from the target, which is 17 cells.
    assert!(early.agreement() != Agreement::Agrees && early.distance() > 10.0, "{}", early.reason());
}

#[test]
fn a_table_of_states_is_classified_as_the_program_does() {
    let classifier = game("lifeline", &[]).classifier(&Unobserved).unwrap();
    let rows = (0..5000).map(|index| format!("{},3,0,0,{index}\n", 0.5001 + f64::from(index) / 5000.0));
    let text = "evader_y,pursuer_y,pursuer_x,evader_x,id\n".to_owned() + &rows.collect::<String>();
    let (table, mut written) = (classifier.table("the table", text.as_bytes()).unwrap(), Vec::new());
    assert!(table.warnings().is_empty());
    table.write(&mut written, &Unobserved).unwrap();
    let written = String::from_utf8(written).unwrap();
    let rows = parse_csv(&written);
    assert_eq!(rows.len(), 5000);
    for row in rows {
        let margin = 1.0 - row.number("evader_y");
        assert!((row.number("margin") - margin).abs() < 1e-12, "{row:?}");
        assert_eq!(row.text("winner"), if margin > 0.0 { "evader" } else { "pursuer" });
    }
    let desk = Desk::new(&shipped("lifeline"));
    desk.put("states.csv", &text);
    assert!(desk.ok("classify", &["--states", "states.csv"]).stdout == written);
    assert!(classifier.table("the answers", written.as_bytes()).unwrap().warnings()[0].contains("`winner`"));

    let mut one = Vec::new();
    classifier.table_of(&[0.0, 3.0, 0.0, 0.25]).unwrap().write(&mut one, &Unobserved).unwrap();
    assert_eq!(one, desk.ok("classify", &["--state", "0,3,0,0.25"]).stdout.as_bytes());
}

#[test]
fn in_bachets_game_the_multiples_of_four_are_lost() {
    let scenario = Scenario::from_toml("game = 'stones'\npiles = '1..20'\nmoves = ['-1', '-2', '-3']\nends = '<= 0'");
    let solution = scenario.unwrap().solve_finite(&Unobserved).unwrap();
    assert!(solution.starts().count() == 20 && solution.tricks().is_empty());
    for (size, start) in (1u32..).zip(solution.starts()) {
        let outcome = if size % 4 == 0 { "loss" } else { "win" };
        assert_eq!(
            (&start.piles[..], start.outcome, start.moves),
            (&[size.into()][..], outcome, Some(size.div_ceil(4)))
        );
        assert!(outcome == "loss" || start.best == Some(vec![u64::from(size - size % 4)]), "{start:?}");
    }
}

#[test]
fn all_the_trumps_and_two_top_cards_take_every_trick() {
    let deal = ["hand='AKQJT987.AK.-.-'", "second='-.QJT98.AKQ.AK'", "trumps='spades'"];
    let solution = example("preferans", &deal).solve_finite(&Unobserved).unwrap();
    let found: Vec<_> = solution.tricks().iter().map(|tricks| (tricks.trumps, tricks.lead, tricks.deals)).collect();
    assert_eq!(found, [1, 2, 3].map(|lead| ("spades", lead, [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1])));
    assert_eq!(solution.starts().count(), 0);
}
