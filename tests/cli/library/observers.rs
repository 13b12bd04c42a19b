//! Long work reports its progress, and stops when it is told to.

use super::{example, game};
use barrier::{Error, ErrorKind, Files, Observer, Progress, Rules, Unobserved, Variation};
use std::ops::ControlFlow;
use std::sync::Mutex;

/// Keeps each report's `done` and `total`, and cancels from report number `limit` on.
struct Watch {
    reports: Mutex<Vec<[u64; 2]>>,
    limit: usize,
}

impl Observer for Watch {
    fn report(&self, progress: Progress<'_>) -> ControlFlow<()> {
        let mut reports = self.reports.lock().unwrap();
        reports.push([progress.done, progress.total]);
        if reports.len() < self.limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

fn watched<T>(limit: usize, work: impl Fn(&dyn Observer) -> T) -> (T, Vec<[u64; 2]>) {
    let watch = Watch { reports: Mutex::default(), limit };
    (work(&watch), watch.reports.into_inner().unwrap())
}

/// At the first report, and once the work is under way.
#[track_caller]
fn cancels<T>(work: impl Fn(&dyn Observer) -> Result<T, Error>) {
    for limit in [1, 2] {
        let (result, reports) = watched(limit, &work);
        assert_eq!(result.err().map(|error| error.kind()), Some(ErrorKind::Cancelled), "at report {limit}");
        // Each thread may ask once more before it learns of it.
        assert!((limit..=limit + 2 * rayon::current_num_threads()).contains(&reports.len()), "{reports:?}");
    }
}

/// The reports advance within their totals, if those are known, and watching does not change the result. Gives the reports.
#[track_caller]
fn advances<T: PartialEq>(work: impl Fn(&dyn Observer) -> Result<T, Error>) -> Vec<[u64; 2]> {
    let (result, reports) = watched(usize::MAX, &work);
    assert!(result.unwrap() == work(&Unobserved).unwrap());
    assert!(reports.iter().all(|[done, total]| done <= total || *total == 0), "{reports:?}");
    assert!(reports.iter().any(|[done, _]| *done > reports[0][0]), "{reports:?}");
    reports
}

#[test]
fn a_grid_reports_and_cancels() {
    let game = game("interception", &["solver.method=grid", "solver.grid=101"]);
    cancels(|observer| game.solve_observed(observer));
    cancels(|observer| game.classifier(observer));
    advances(|observer| Ok(game.solve_observed(observer)?.array("value")));
}

#[test]
fn a_check_cancels() {
    cancels(|observer| game("lifeline", &["solver.grid=31"]).verify(None, observer));
}

#[test]
fn a_custom_trace_cancels_and_reports() {
    cancels(|observer| game("two-cars", &[]).solve_observed(observer));
    let game = game("chauffeur", &[]);
    advances(|observer| Ok(game.solve_observed(observer)?.sections()));
}

#[test]
fn a_sweep_counts_its_cases_and_cancels() {
    for (name, typed) in [("lifeline", "speed_ratio=0.1:0.9:200"), ("stones", "ends=14:213:200")] {
        let (scenario, variations) = (example(name, &[]), [typed.parse::<Variation>().unwrap()]);
        let sweep = |wanted: &[&str], observer: &dyn Observer| {
            let mut files = Files::wanting(wanted);
            scenario.sweep(&variations, &mut files, observer).map(|_| files.get("sweep.csv").map(<[u8]>::to_vec))
        };
        cancels(|observer| sweep(&[], observer));
        cancels(|observer| sweep(&["csv"], observer));
        assert!(advances(|observer| sweep(&["sweep.csv"], observer)).iter().all(|[_, total]| *total == 200));
    }
}

#[test]
fn one_refusal_is_enough_to_stop_a_sweep() {
    let variations = [Variation::new("parameters.l", (5..12).map(|tenths| f64::from(tenths) / 10.0))];
    // An observer may say so only once, as one does that reads a channel.
    let asked = Mutex::new(false);
    let once = |_: Progress<'_>| match std::mem::replace(&mut *asked.lock().unwrap(), true) {
        false => ControlFlow::Break(()),
        true => ControlFlow::Continue(()),
    };
    let result = example("interception", &[]).sweep(&variations, &mut Files::default(), &once);
    assert_eq!(result.err().map(|error| error.kind()), Some(ErrorKind::Cancelled));
}

#[test]
fn play_reports_and_cancels() {
    let (game, rules) = (game("deadline", &[]), Rules::default().with_horizon(Some(200.0)));
    let play = |observer: &dyn Observer| Ok(game.play(&[0.0, 1.9, 1.0, 1.0], rules, observer)?.moments().to_vec());
    cancels(play);
    assert!(advances(play).is_sorted());
}

#[test]
fn stones_report_and_cancel() {
    let scenario = example("stones", &["piles='1..200000'", "ends=200001"]);
    cancels(|observer| scenario.solve_finite(observer));
    assert!(advances(|observer| Ok(scenario.solve_finite(observer)?.starts().nth(1000))).is_sorted());
}

#[test]
fn preferans_counts_its_deals_and_cancels() {
    let scenario = example("preferans", &["trumps='clubs'"]);
    cancels(|observer| scenario.solve_finite(observer));
    assert_eq!(watched(1, |observer| scenario.solve_finite(observer)).1[0][1], 184_756);
}

#[test]
fn a_table_counts_its_rows_and_cancels() {
    let classifier = game("lifeline", &[]).classifier(&Unobserved).unwrap();
    let text = "pursuer_x,pursuer_y,evader_x,evader_y\n".to_owned() + &"0,3,0,1\n".repeat(10_000);
    let write = |observer: &dyn Observer| classifier.table("the table", text.as_bytes())?.write(Vec::new(), observer);
    cancels(write);
    assert_eq!(advances(write).last().unwrap()[0], 10_000);
}
