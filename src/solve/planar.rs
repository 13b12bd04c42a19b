//! The method that builds the barrier of a lifeline or deadline game in each regime.

use super::method::{Finding, Method, step_tolerance};
use super::{Ruling, Section, Verdict, referee, views};
use crate::game::boundary::Outline;
use crate::game::{Boundary, Planar, Player, RUNS_AWAY, Regime, Rule, Station};
use crate::geometry::{Point, Point3, Rect};
use crate::judge::Judge;
use crate::scenario::Request;
use crate::surface::aim::Aim;
use crate::surface::envelope::Envelope;
use crate::surface::horn::{self, Horn};
use crate::surface::{Characteristic, Cut, Kind, Surface, Zone, front, stationary};
use crate::trace::TraceError;
use std::sync::Arc;

enum Barrier {
    Horn,
    /// Of a bounded lifeline.
    Front(Arc<Outline>),
    Envelope(Box<Envelope>),
    Static,
    Trivial(Player, &'static str),
    Unsolved(&'static str),
}

pub struct PlanarMethod {
    game: Planar,
    barrier: Barrier,
    step_tolerance: f64,
}

impl PlanarMethod {
    pub fn prepare(game: &Planar, tolerance: f64) -> Result<Self, TraceError> {
        let step_tolerance = step_tolerance(tolerance);
        let barrier = match (game.regime(), &game.boundary) {
            (Regime::Artificial | Regime::Static, Boundary::Curved(outline)) => Barrier::Front(outline.clone()),
            (Regime::Artificial, Boundary::Line) => Barrier::Horn,
            (Regime::Static, Boundary::Line) => Barrier::Static,
            (Regime::Envelope, _) => Barrier::Envelope(Box::new(Envelope::trace(game, step_tolerance)?)),
            (Regime::Trivial(winner, reason), _) => Barrier::Trivial(winner, reason),
            (Regime::Unsolved(reason), _) => Barrier::Unsolved(reason),
        };
        Ok(Self { game: game.clone(), barrier, step_tolerance })
    }

    fn verdict(&self) -> (Option<Kind>, Verdict, String) {
        let closed = |kind, reason: &str| (Some(kind), Verdict::Closed, reason.to_owned());
        match &self.barrier {
            Barrier::Trivial(winner, reason) => (None, Verdict::Everywhere(*winner), (*reason).to_owned()),
            Barrier::Unsolved(reason) => (None, Verdict::Incomplete, (*reason).to_owned()),
            Barrier::Front(_) if self.game.w == 1.0 && self.game.boundary.encloses_arena() => {
                (Some(Kind::Static), Verdict::Everywhere(Player::Evader), RUNS_AWAY.to_owned())
            }
            Barrier::Horn | Barrier::Front(_) => {
                closed(Kind::Artificial, "The evader wins only from between the barrier and the lifeline.")
            }
            Barrier::Envelope(envelope) => match envelope.gap() {
                Some(gap) => (Some(Kind::Envelope), Verdict::Incomplete, gap),
                None => closed(
                    Kind::Envelope,
                    "The evader is faster, and loses only where it is hemmed in between the capture disc and the deadline.",
                ),
            },
            Barrier::Static if self.game.rule == Rule::Lifeline => closed(
                Kind::Static,
                "The speeds are equal, so the pursuer wins only while its disc bars the evader's way.",
            ),
            Barrier::Static => {
                closed(Kind::Static, "The speeds are equal, so the pursuer wins only in the strip below its disc.")
            }
        }
    }

    fn envelope(&self) -> Option<&Envelope> {
        if let Barrier::Envelope(envelope) = &self.barrier { Some(envelope) } else { None }
    }

    fn aim(&self, pursuer: Point) -> Aim {
        Aim { w: self.game.w, l: self.game.l, pursuer, tolerance: self.step_tolerance }
    }

    fn cut(&self, pursuer: Point, window: &Rect) -> Result<Cut, TraceError> {
        let bare =
            |loops: Option<Vec<Vec<Point>>>| Ok(Cut { zone: loops.map(|loops| Zone { loops }), ..Cut::default() });
        match &self.barrier {
            Barrier::Front(outline) => front::cut(&self.aim(pursuer), outline, window),
            Barrier::Horn => horn::cut(&self.aim(pursuer), window),
            Barrier::Envelope(envelope) => envelope.cut(pursuer, window),
            Barrier::Static => stationary::cut(self.game.rule, self.game.l, pursuer, window),
            Barrier::Trivial(Player::Evader, _) => bare(Some(Vec::new())),
            Barrier::Trivial(Player::Pursuer, _) => bare(Some(self.game.boundary.arena_loops(window))),
            Barrier::Unsolved(_) => bare(None),
        }
    }

    /// For the line, the greatest |x|, y₁ and y₂ that the sections show, and at least room for the curve K.
    fn extent(&self, pursuers: &[Point], window: &Rect) -> Point3 {
        let all = Rect::around(pursuers.iter().copied());
        let across = (window.max.x - all.min.x).max(all.max.x - window.min.x);
        let least = (1.5 * self.game.l).max(0.1 * window.size());
        Point3::new(across, window.max.y.max(all.max.y), window.max.y).map(|reach| reach.max(least))
    }

    fn horn(&self, pursuers: &[Point], window: &Rect) -> Horn {
        Horn { w: self.game.w, l: self.game.l, tolerance: self.step_tolerance, bounds: self.extent(pursuers, window) }
    }
}

fn pursuers(stations: &[Station]) -> Vec<Point> {
    stations.iter().filter_map(Station::pursuer).collect()
}

impl Method for PlanarMethod {
    fn choose(&self, request: &Request) -> Result<(Vec<Station>, Rect), TraceError> {
        let asked = request.stations.as_deref().map(pursuers);
        let (positions, mut window) =
            views::choose(&self.game, self.envelope().map(Envelope::depths), asked, request.window);
        let stations: Vec<Station> = positions.into_iter().map(Station::Pursuer).collect();
        if request.window.is_none() && self.envelope().is_some() && self.game.boundary.radius().is_some() {
            let sections =
                stations.iter().map(|&station| self.section(station, &window)).collect::<Result<Vec<_>, _>>()?;
            window = views::closer(&window, sections.iter().flat_map(|section| &section.curves));
        }
        Ok((stations, window))
    }

    fn finding(&self) -> Finding {
        let (barrier, verdict, reason) = self.verdict();
        Finding {
            barrier,
            verdict,
            reason,
            landmarks: self.envelope().map(Envelope::landmarks).unwrap_or_default(),
            is_approximate: false,
            caveat: None,
        }
    }

    fn rule(&self, state: &[f64], tolerance: f64) -> Ruling {
        referee::in_plane(&Judge::new(&self.game, tolerance), state)
    }

    fn section(&self, station: Station, window: &Rect) -> Result<Section, TraceError> {
        let pursuer = station.pursuer().unwrap_or_default();
        let mut cut = self.cut(pursuer, window)?;
        cut.zone = cut.zone.map(|zone| zone.within(window));
        cut.curves = cut.curves.iter().flat_map(|curve| curve.within(window)).collect();
        Ok(Section::new(station, cut, |zone| zone.area_outside_disc(pursuer, self.game.l)))
    }

    fn estimated_error(&self, stations: &[Station], window: &Rect) -> Result<f64, TraceError> {
        let pursuers = &pursuers(stations);
        let w = self.game.w;
        let lifeline = self.game.boundary.outline().into_iter().flat_map(|outline| outline.bounds.corners());
        let farthest = pursuers
            .iter()
            .copied()
            .chain(window.corners())
            .chain(lifeline)
            .fold(self.game.l, |far, p| far.max(p.amax()));
        let blur = self.game.boundary.outline().map_or(0.0, |outline| outline.blur);
        let rounding = (f64::EPSILON * farthest + blur) / window.size();
        Ok(match &self.barrier {
            // Straight paths are integrated exactly, so rounding over the longest of them is all the error.
            Barrier::Horn => rounding / ((1.0 - w) * (1.0 + w)).sqrt(),
            Barrier::Envelope(envelope) => {
                let finer = Envelope::trace(&self.game, (self.step_tolerance / 30.0).max(1e-16))?;
                rounding.max(envelope.distance_from(&finer)?).max(10.0 * f64::EPSILON / (w - 1.0))
            }
            _ => rounding,
        })
    }

    fn characteristics(&self, stations: &[Station], window: &Rect) -> Result<Vec<Characteristic>, TraceError> {
        let pursuers = &pursuers(stations);
        match &self.barrier {
            Barrier::Horn => self.horn(pursuers, window).characteristics(),
            Barrier::Envelope(envelope) => envelope.characteristics(),
            _ => Ok(Vec::new()),
        }
    }

    /// `None` if the boundary has no symmetry to reduce the state to three dimensions.
    fn surface(&self, stations: &[Station], window: &Rect) -> Result<Option<Surface>, TraceError> {
        let pursuers = &pursuers(stations);
        let Planar { rule, l, boundary, .. } = &self.game;
        Ok(Some(match (&self.barrier, boundary.outline(), boundary.radius()) {
            (_, Some(_), None) => return Ok(None),
            (Barrier::Front(outline), _, Some(radius)) => {
                let farthest = pursuers.iter().fold(2.0 * radius.abs() + l, |farthest, p| farthest.max(p.norm()));
                front::tube::surface(&self.aim(Point::zeros()), outline, radius, farthest)?
            }
            (Barrier::Horn, ..) => self.horn(pursuers, window).surface()?,
            (Barrier::Envelope(envelope), ..) => envelope.surface()?,
            (Barrier::Static, ..) => stationary::surface(*rule, *l, self.extent(pursuers, window).y),
            _ => Surface::default(),
        }))
    }
}
