//! Chooses the pursuer's positions and the window where the scenario leaves them open.

use crate::game::{Planar, Regime, Rule};
use crate::geometry::{Point, Rect, point};
use crate::scenario::Request;
use crate::spelling::rounded;

pub fn choose(game: &Planar, landmarks: &[(&str, f64)], request: &Request) -> (Vec<Point>, Rect) {
    let heights = || heights(game, landmarks).into_iter().map(|y| point(0.0, y)).collect();
    let pursuers: Vec<Point> = request.pursuers.clone().unwrap_or_else(heights);
    let window = request.window.unwrap_or_else(|| window(game, landmarks, &pursuers));
    (pursuers, window)
}

/// The number with the fewest digits that is close to the given fraction of the way from `a` to `b`.
fn round_between(a: f64, b: f64, fraction: f64) -> f64 {
    let aim = a + fraction * (b - a);
    (1..16).map(|digits| rounded(aim, digits)).find(|y| (y - aim).abs() < 0.1 * (b - a).abs()).unwrap_or(aim)
}

/// One height for each kind of section.
fn heights(game: &Planar, landmarks: &[(&str, f64)]) -> Vec<f64> {
    if let [(_, a), (_, b), (_, c)] = *landmarks {
        // No zone, a pillar, a tooth, no zone.
        let between = [
            ((2.0 * c - a).max(0.0), c, 0.5),
            (c, a, 0.55),
            (a, b.min(2.0 * a), 0.25),
            (b, (1.3 * b).min(2.0 * b - c), 0.4),
        ];
        return between.map(|(from, to, fraction)| round_between(from, to, fraction)).into();
    }
    let multiples: &[f64] = match (game.regime(), game.l > 0.0) {
        (Regime::Artificial, true) => &[0.0, 0.6, 1.0, 2.5],
        (Regime::Artificial, false) => &[0.0, 2.0],
        (Regime::Static, true) => &[0.6, 2.0],
        _ => &[2.0],
    };
    multiples.iter().map(|multiple| rounded(multiple * if game.l > 0.0 { game.l } else { 1.0 }, 15)).collect()
}

fn window(game: &Planar, landmarks: &[(&str, f64)], pursuers: &[Point]) -> Rect {
    let (all, l) = (Rect::around(pursuers.iter().copied()), game.l);
    let reach = Some(all.max.y + l).filter(|&reach| reach > 1e-30).unwrap_or(1.0);
    let (half_width, top) = match (game.rule, landmarks) {
        // The zone is a sliver under the disc, so only that is shown.
        (_, &[_, (_, b), _]) if game.w > 2.0 && all.max.y < 1.5 * b => {
            (1.5 * l / game.w, (2.5 * (b - l)).max(0.3 * l / game.w))
        }
        (_, &[_, (_, b), _]) if all.max.y < 1.5 * b => (1.5 * l, 1.06 * reach),
        (Rule::Deadline, _) => ((1.5 * l).max(0.6 * reach), 1.15 * reach),
        (Rule::Lifeline, _) => (1.1 * reach, 1.2 * reach),
    };
    let half_width = rounded(half_width, 2).max(1e-6 * all.min.x.abs().max(all.max.x.abs()));
    Rect::new(all.min.x - half_width, all.max.x + half_width, 0.0, rounded(top, 2))
}
