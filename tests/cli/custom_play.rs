//! Play in custom games.

use crate::harness::{Desk, parse_csv, shipped};

#[test]
fn the_forecast_winner_wins_against_every_strategy() {
    for (name, states) in [
        ("chauffeur", &["0.01,0.24", "0.01,0.27"][..]),
        ("interception", &["0.05,1.55", "0.1,1.65"]),
        ("two-cars", &["17,0.1,3.1", "18.2,0,3.1", "9,-5,1.6", "-2,7,4"]),
    ] {
        let desk = Desk::new(&shipped(name));
        for state in states {
            let forecast = parse_csv(&desk.ok("classify", &["--state", state]).stdout)[0].text("winner").to_owned();
            let loser = if forecast == "pursuer" { "--evader-strategy" } else { "--pursuer-strategy" };
            for strategy in ["optimal", "pure", "random"] {
                desk.ok("play", &["--state", state, loser, strategy, "--formats", "none", "--horizon", "6"]);
                assert_eq!(desk.json("play.json")["winner"], forecast, "{name} {state} {strategy}");
            }
        }
    }
}
