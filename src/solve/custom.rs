//! The natural barrier of a custom game, as a method.

use super::method::{Finding, Method, step_tolerance};
use super::{Ruling, Section, Verdict, referee};
use crate::game::{Custom, Player, Slice, Station};
use crate::geometry::Rect;
use crate::scenario::{Request, Scenario};
use crate::surface::natural::{Defect, Natural, Outcome};
use crate::surface::{Characteristic, Kind, Surface, Zone};
use crate::trace::TraceError;
use std::sync::Arc;

pub fn trace(game: &Arc<Custom>, scenario: &Scenario) -> Natural {
    Natural::trace(game, step_tolerance(scenario.tolerance), scenario.horizon)
}

const UNBOUNDED: &str =
    "The barrier runs out of the ranges, so it is not proved that the pursuer wins from all of its side.";

fn shortfall(natural: &Natural, Defect { cause, place, .. }: Defect) -> String {
    format!("The barrier is incomplete at {}: {}.", natural.spell(place), cause.words())
}

impl Method for Natural {
    fn choose(&self, request: &Request) -> Result<(Vec<Station>, Rect), TraceError> {
        let stations = request.stations.clone().unwrap_or(vec![Station::Slice(Slice::WHOLE)]);
        Ok((stations, request.window.unwrap_or_else(|| self.game.window(Slice::WHOLE))))
    }

    fn finding(&self) -> Finding {
        const UNPROVED: &str = "That does not prove capture from everywhere.";
        const CLOSED: &str = "From its own side of the barrier, the evader can avoid the target for ever.";
        let (verdict, reason) = match self.outcome {
            Outcome::Closed { unbounded: false } => (Verdict::Closed, CLOSED.to_owned()),
            Outcome::Closed { unbounded: true } => {
                (Verdict::Closed, format!("{CLOSED} {UNBOUNDED}"))
            }
            Outcome::Open(place) => {
                (Verdict::Open, format!("The barrier is open: it ends at {} and encloses nothing. {UNPROVED}", self.spell(place)))
            }
            Outcome::Incomplete(defect) => (Verdict::Incomplete, shortfall(self, defect)),
            Outcome::AllUsable => {
                (Verdict::Open, format!("All of the target's boundary is usable, so there is no natural barrier. {UNPROVED}"))
            }
            Outcome::NoSeeds => (
                Verdict::Incomplete,
                "No path leaves the target's boundary in or near the ranges, so no natural barrier was found; widen them.".to_owned(),
            ),
            Outcome::Impregnable => {
                (Verdict::Everywhere(Player::Evader), "No part of the target's boundary is usable, so the evader can always keep out.".to_owned())
            }
            Outcome::AllTarget => (Verdict::Everywhere(Player::Pursuer), "The ranges lie wholly in the target.".to_owned()),
            Outcome::NoTarget => {
                (Verdict::Incomplete, "The target was not found in or near the ranges; check it, or widen them.".to_owned())
            }
        };
        Finding {
            barrier: self.has_pieces().then_some(Kind::Natural),
            verdict,
            reason,
            landmarks: Vec::new(),
            is_approximate: false,
            caveat: matches!(self.outcome, Outcome::Closed { unbounded: true }).then_some(UNBOUNDED),
        }
    }

    fn rule(&self, state: &[f64], tolerance: f64) -> Ruling {
        Ok(referee::by_side(self, 10.0 * tolerance, state))
    }

    fn section(&self, station: Station, window: &Rect) -> Result<Section, TraceError> {
        let (cut, defect) = self.cut(station.slice().unwrap_or(Slice::WHOLE), window);
        Ok(Section {
            shortfall: defect.map(|defect| shortfall(self, defect)),
            ..Section::new(station, cut, Zone::area)
        })
    }

    fn estimated_error(&self, _: &[Station], _: &Rect) -> Result<f64, TraceError> {
        Ok(self.drift())
    }

    fn characteristics(&self, _: &[Station], _: &Rect) -> Result<Vec<Characteristic>, TraceError> {
        Ok(self.paths())
    }

    fn surface(&self, _: &[Station], _: &Rect) -> Result<Option<Surface>, TraceError> {
        Ok((self.game.states.len() == 3).then(|| self.shape()))
    }
}
