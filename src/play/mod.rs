//! Plays a game forward in time.
//!
//! Both players hold their headings for a short step, within which capture and the crossing of L are found exactly.
//! The faster player chooses second and sees the other's heading; at equal speeds the pursuer does.

mod optimal;
mod room;
mod strategy;

pub use strategy::Strategy;

use crate::game::{Planar, Player, Rule};
use crate::geometry::Point;
use crate::judge::{Judge, Judgement, Winner, finished};
use crate::spelling::rounded;
use room::Room;
use strategy::Pilot;

/// The most that a step changes the offset between the players, as a fraction of their distance.
const STRIDE: f64 = 1e-3;
/// The most that a step moves either player, in the same measure. It counts when they run nearly in parallel.
const LONG_STRIDE: f64 = 2e-2;
/// In place of a capture radius of 0, this fraction of the starting distance.
const SMALL_RADIUS: f64 = 1e-4;
/// How far E may stray beyond a deadline, in capture radii. It covers the error of stepping, so that E can graze L.
pub const GRAZE: f64 = 1e-5;
const MAX_STEPS: usize = 30_000_000;
/// After this many steps, a horizon that the user did not set is brought forward to the near future.
const PATIENCE: usize = 3_000_000;
const MAX_MOMENTS: usize = 8_000;

#[derive(Debug, thiserror::Error)]
#[error("play was still going after {MAX_STEPS} steps, at t = {0:.3e}")]
pub struct TooLong(f64);

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub pursuer: Point,
    pub evader: Point,
    /// The pursuer's and the evader's.
    pub strategies: [Strategy; 2],
    pub horizon: Option<f64>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub t: f64,
    pub pursuer: Point,
    pub evader: Point,
    /// The pursuer's and the evader's.
    pub velocities: [Point; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Capture,
    Boundary,
    Horizon,
}

impl Ending {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Capture => "capture",
            Self::Boundary => "boundary",
            Self::Horizon => "horizon",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Record {
    /// As played: its capture radius is never 0.
    pub game: Planar,
    /// The first, the last, and evenly many steps apart between.
    pub moments: Vec<Moment>,
    pub ending: Ending,
    pub horizon: f64,
    /// Who wins from the start with best play.
    pub forecast: Judgement,
    strategies: [Strategy; 2],
}

impl Record {
    pub fn winner(&self) -> Player {
        match (self.ending, self.game.rule) {
            (Ending::Boundary, Rule::Lifeline) | (Ending::Horizon, Rule::Deadline) => Player::Evader,
            _ => Player::Pursuer,
        }
    }

    pub fn outcome(&self) -> &'static str {
        match (self.ending, self.game.rule) {
            (Ending::Capture, _) => "The pursuer captures the evader",
            (Ending::Boundary, Rule::Lifeline) => "The evader reaches the lifeline",
            (Ending::Boundary, Rule::Deadline) => "The evader crosses the deadline",
            (Ending::Horizon, Rule::Lifeline) => "The evader has not reached the lifeline",
            (Ending::Horizon, Rule::Deadline) => "The evader is still free",
        }
    }

    /// Why the outcome should not be trusted, if it should not.
    pub fn caveat(&self) -> Option<&'static str> {
        match self.forecast.winner {
            Winner::Unknown if self.strategies.contains(&Strategy::Optimal) => Some(
                "Best play is not known from this start: \"optimal\" is only a good guess, and the outcome proves nothing.",
            ),
            Winner::Player(player)
                if player != self.winner() && self.strategies[player as usize] == Strategy::Optimal =>
            {
                Some(match self.ending {
                    Ending::Horizon => "The horizon came too soon: given longer, the other player wins.",
                    _ => {
                        "The start is too near the barrier for the steps of this simulation: with exact play the other player wins."
                    }
                })
            }
            _ => None,
        }
    }

    pub fn last(&self) -> &Moment {
        &self.moments[self.moments.len() - 1]
    }

    /// The moments worth a picture: an escape is shown only until soon after the last danger.
    pub fn highlights(&self) -> &[Moment] {
        let (game, first) = (&self.game, &self.moments[0]);
        if self.ending != Ending::Horizon {
            return &self.moments;
        }
        let gauge = Judge::new(game, 0.0).gauge;
        let in_danger =
            |at: &&Moment| gauge.as_ref().is_some_and(|gauge| gauge.clearance(at.pursuer, at.evader).urgency > 0.0);
        let size = scene_size(game, first.pursuer, first.evader);
        let until = self.moments.iter().rfind(in_danger).map_or(2.0 * size, |at| 1.3 * at.t + 1.5 * game.l / game.w);
        // In a closed arena the chase goes round and round; about one lap is enough.
        let lap = game
            .boundary
            .outline()
            .filter(|_| game.boundary.encloses_arena())
            .map(|outline| 2.5 * outline.bounds.size() / game.w);
        let until = lap.map_or(until, |lap| until.min(lap));
        &self.moments[..self.moments.partition_point(|at| at.t <= until).max(1)]
    }
}

fn scene_size(game: &Planar, pursuer: Point, evader: Point) -> f64 {
    game.l + (evader - pursuer).norm() + game.boundary.depth(evader).abs()
}

/// Ample time for the winner to win. Games last longer as the speeds draw level.
fn default_horizon(game: &Planar, size: f64) -> f64 {
    let patience = (1.0 / (game.w * game.w - 1.0).abs()).min(50.0 * size / game.l).min(2000.0);
    let slowness = if game.w > 0.0 { game.w.recip().max(1.0) } else { 1.0 };
    match game.boundary.outline().filter(|_| game.rule == Rule::Lifeline) {
        // The evader's goal is no farther than the far side of a bounded lifeline.
        Some(outline) => {
            rounded(8.0 * size * (slowness + patience.min(20.0)) + 2.0 * outline.bounds.size() * slowness, 2)
        }
        None => rounded(8.0 * size * (slowness + patience), 2),
    }
}

/// The time at which a point at `offset`, moving at `velocity`, first comes within `radius` of the origin.
fn time_to_reach(offset: Point, velocity: Point, radius: f64) -> Option<f64> {
    let (closing, excess) = (-offset.dot(&velocity), offset.norm_squared() - radius * radius);
    let discriminant = closing * closing - velocity.norm_squared() * excess;
    (closing > 0.0 && discriminant > 0.0).then(|| (excess / (closing + discriminant.sqrt())).max(0.0))
}

/// The first ending within a step, and the time to it. `leeway` is how far E can go before L needs another look.
fn ending_within(game: &Planar, at: &Moment, step: f64, leeway: &mut f64) -> Option<(f64, Ending)> {
    // A hair is taken off the radius, so that rounding does not catch an evader who skirts the circle.
    let capture = time_to_reach(at.evader - at.pursuer, at.velocities[1] - at.velocities[0], game.l * (1.0 - 1e-9));
    let allowance = if game.rule == Rule::Deadline { GRAZE * game.l } else { 0.0 };
    let (next, mut exit) = (at.evader + step * at.velocities[1], None);
    *leeway -= step * game.w;
    if *leeway <= 0.0 {
        exit = game.boundary.exit(at.evader, next, allowance).map(|fraction| fraction * step);
        *leeway = 0.5 * game.boundary.depth(next);
    }
    let endings = [(capture, Ending::Capture), (exit, Ending::Boundary)];
    let within = endings.into_iter().filter_map(|(time, ending)| Some((time.filter(|&time| time <= step)?, ending)));
    within.min_by(|a, b| a.0.total_cmp(&b.0))
}

pub fn play(game: &Planar, setup: &Setup, tolerance: f64) -> Result<Record, TooLong> {
    let &Setup { pursuer, evader, .. } = setup;
    let forecast = Judge::new(game, tolerance).judge(pursuer, evader);
    let over = finished(game, (evader - pursuer).norm(), game.boundary.depth(evader));
    let over = over.filter(|_| forecast.winner != Winner::Barrier || pursuer == evader);
    let caught = (evader - pursuer).norm() < game.l || pursuer == evader;
    let mut ending = over.map(|_| if caught { Ending::Capture } else { Ending::Boundary });

    let (distance, room) = ((evader - pursuer).norm(), Room::find(game, pursuer, evader));
    let small_radius = SMALL_RADIUS * if distance > 0.0 { distance } else { 1.0 };
    let small_radius = rounded(room.iter().fold(small_radius, |radius, room| radius.min(0.1 * room.game.l)), 2);
    let game = Planar { l: if game.l > 0.0 { game.l } else { small_radius }, ..game.clone() };
    let (judge, size) = (Judge::new(&game, tolerance), scene_size(&game, pursuer, evader));
    // Once the pursuer has arrived, the chase in a room only repeats itself.
    let laps = room
        .as_ref()
        .filter(|_| setup.strategies[1] == Strategy::Optimal)
        .map(|room| rounded(distance + 20.0 * room.radius, 2));
    let mut horizon = setup.horizon.or(laps).unwrap_or_else(|| default_horizon(&game, size));
    // What each player takes the game to be, and where that game's origin is.
    let imagined = room.as_ref().map(|room| (Judge::new(&room.game, tolerance), room.centre));
    let real = (judge, Point::zeros());
    let outlooks = [&real, imagined.as_ref().unwrap_or(&real)];
    let mut pilots = [Player::Pursuer, Player::Evader].map(|player| Pilot::new(&game, player, setup, size));
    let [first, second] = if game.w > 1.0 { [0, 1] } else { [1, 0] };

    let mut at = Moment { t: 0.0, pursuer, evader, velocities: [Point::zeros(); 2] };
    let (mut moments, mut spacing, mut leeway) = (Vec::new(), 1, 0.0);
    for count in 0..MAX_STEPS {
        if let Some(ending) = ending {
            moments.push(at);
            return Ok(Record { game, moments, ending, horizon, forecast, strategies: setup.strategies });
        }
        let stride = |at: &Moment| {
            let drift = (at.velocities[1] - at.velocities[0]).norm();
            let distance = (at.evader - at.pursuer).norm();
            // Only a faster evader steers round the capture circle, which needs steps to match that.
            let longest = LONG_STRIDE * if game.w > 1.0 { distance / game.w } else { distance.max(0.1 * size) };
            (STRIDE * distance / drift).min(longest)
        };
        // The players plan for the step that their last velocities suggest, and it is cut short if the new ones differ.
        let step = if count == 0 { STRIDE * stride(&at) } else { stride(&at) };
        for index in [first, second] {
            let (judge, origin) = outlooks[index];
            let seen = Moment { pursuer: at.pursuer - origin, evader: at.evader - origin, ..at };
            at.velocities[index] = [1.0, game.w][index] * pilots[index].heading(judge, &seen, step);
        }
        let step = step.min(stride(&at));
        if count % spacing == 0 {
            moments.push(at);
        }
        if moments.len() > MAX_MOMENTS {
            (moments, spacing) = (moments.into_iter().step_by(2).collect(), 2 * spacing);
        }
        if count == PATIENCE && setup.horizon.is_none() {
            horizon = horizon.min(rounded(1.1 * at.t, 2));
        }
        let left = horizon - at.t;
        let end = ending_within(&game, &at, step.min(left), &mut leeway)
            .or((left <= step).then_some((left, Ending::Horizon)));
        let step = end.map_or(step, |(time, _)| time);
        ending = end.map(|(_, ending)| ending);
        at.t += step;
        at.pursuer += step * at.velocities[0];
        at.evader += step * at.velocities[1];
    }
    Err(TooLong(at.t))
}
