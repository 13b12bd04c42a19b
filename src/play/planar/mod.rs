//! Plays a lifeline or deadline game.
//!
//! Both players hold their headings for a short step, within which capture and the crossing of L are found exactly.
//! The faster player chooses second and sees the other's heading; at equal speeds the pursuer does.

mod ending;
mod optimal;
mod pace;
mod record;
mod room;
mod strategy;

pub use record::Record;

use super::log::Log;
use super::{Ending, Rules, Strategy, TooLong};
use crate::game::{Planar, Player};
use crate::geometry::Point;
use crate::judge::{Judge, Judgement, Winner, finished};
use crate::spelling::rounded;
use ending::ending_within;
use pace::{default_horizon, scene_size, stride};
use room::Room;
use strategy::Pilot;

/// No velocities are known before the first step, so it is only this fraction of a usual one.
const FIRST_STEP: f64 = 1e-3;
/// In place of a capture radius of 0, this fraction of the starting distance.
const SMALL_RADIUS: f64 = 1e-4;
const MAX_STEPS: usize = 30_000_000;
/// After this many steps, a horizon that the user did not set is brought forward to the near future.
const PATIENCE: usize = 3_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub pursuer: Point,
    pub evader: Point,
    pub rules: Rules,
}

#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub t: f64,
    pub pursuer: Point,
    pub evader: Point,
    /// The pursuer's and the evader's.
    pub velocities: [Point; 2],
}

impl Moment {
    pub fn row(&self) -> Vec<f64> {
        [self.t]
            .into_iter()
            .chain([self.pursuer, self.evader].iter().chain(&self.velocities).flatten().copied())
            .collect()
    }
}

pub fn play(game: &Planar, setup: &Setup, forecast: Judgement, tolerance: f64) -> Result<Record, TooLong> {
    let &Setup { pursuer, evader, .. } = setup;
    let distance = (evader - pursuer).norm();
    let over = finished(game, distance, game.boundary.depth(evader));
    let over = over.filter(|_| forecast.winner != Winner::Barrier || pursuer == evader);
    let caught = distance < game.l || pursuer == evader;
    let mut ending = over.map(|_| if caught { Ending::Capture } else { Ending::Boundary });

    let room = Room::find(game, pursuer, evader);
    let small_radius = SMALL_RADIUS * if distance > 0.0 { distance } else { 1.0 };
    let small_radius = rounded(room.iter().fold(small_radius, |radius, room| radius.min(0.1 * room.game.l)), 2);
    let game = Planar { l: if game.l > 0.0 { game.l } else { small_radius }, ..game.clone() };
    let (judge, size) = (Judge::new(&game, tolerance), scene_size(&game, pursuer, evader));
    // Once the pursuer has arrived, the chase in a room only repeats itself.
    let laps = room
        .as_ref()
        .filter(|_| setup.rules.strategies[1] == Strategy::Optimal)
        .map(|room| rounded(distance + 20.0 * room.radius, 2));
    let mut horizon = setup.rules.horizon.or(laps).unwrap_or_else(|| default_horizon(&game, size));
    // What each player takes the game to be, and where that game's origin is.
    let imagined = room.as_ref().map(|room| (Judge::new(&room.game, tolerance), room.centre));
    let real = (judge, Point::zeros());
    let outlooks = [&real, imagined.as_ref().unwrap_or(&real)];
    let mut pilots = [Player::Pursuer, Player::Evader].map(|player| Pilot::new(&game, player, setup, size));
    let [first, second] = if game.w > 1.0 { [0, 1] } else { [1, 0] };

    let mut at = Moment { t: 0.0, pursuer, evader, velocities: [Point::zeros(); 2] };
    let (mut log, mut leeway) = (Log::new(), 0.0);
    for count in 0..MAX_STEPS {
        if let Some(ending) = ending {
            return Ok(Record { game, moments: log.ending_with(at), ending, horizon, forecast, setup: *setup });
        }
        // The players plan for the step that their last velocities suggest, and it is cut short if the new ones differ.
        let step = stride(&game, &at, size) * if count == 0 { FIRST_STEP } else { 1.0 };
        for index in [first, second] {
            let (judge, origin) = outlooks[index];
            let seen = Moment { pursuer: at.pursuer - origin, evader: at.evader - origin, ..at };
            at.velocities[index] = [1.0, game.w][index] * pilots[index].heading(judge, &seen, step);
        }
        let step = step.min(stride(&game, &at, size));
        log.offer(count, || at);
        if count == PATIENCE && setup.rules.horizon.is_none() {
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
    Err(TooLong { steps: MAX_STEPS, time: at.t })
}
