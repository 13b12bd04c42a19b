//! What every picture of a game shows: its boundary, and its capture disc or target.

use super::legend::{Entry, Key};
use super::plot::Paint;
use super::style::{BOUNDARY, CAPTURE, DISC, PALE_GREY, USABLE};
use crate::game::{Game, Rule};
use crate::geometry::{Point, Rect, circle, point};
use crate::solve::Section;
use crate::surface::Target;

/// The boundary as it appears in a window.
pub struct Scenery<'a> {
    pub game: &'a Game,
    /// The window, with a strip added to show a boundary that lies on its edge.
    pub view: Rect,
    pub boundary: Vec<Point>,
    /// Loops round what is not arena.
    beyond: Vec<Vec<Point>>,
}

impl<'a> Scenery<'a> {
    pub fn new(any: &'a Game, window: &Rect) -> Self {
        let mut view = *window;
        let Game::Planar(game) = any else { return Self { game: any, view, boundary: Vec::new(), beyond: Vec::new() } };
        if view.min.y == 0.0 && game.boundary.outline().is_none() {
            view.min.y = -0.055 * view.height();
        }
        let (boundary, beyond) = match game.boundary.outline() {
            None => {
                let below = Rect::new(view.min.x, view.max.x, view.min.y.min(0.0), 0.0);
                (vec![point(view.min.x, 0.0), point(view.max.x, 0.0)], vec![below.corners().to_vec()])
            }
            Some(outline) => {
                let far = game.boundary.encloses_arena().then(|| view.corners().to_vec());
                let boundary = outline.polyline(&view);
                (boundary.clone(), far.into_iter().chain(outline.arena.map(|_| boundary)).collect())
            }
        };
        Self { game: any, view, boundary, beyond }
    }

    /// The capture disc of a pursuer.
    pub fn disc(&self, pursuer: Point) -> Target {
        let outline: Vec<_> = self.game.planar().map(|game| circle(pursuer, game.l, &self.view)).into_iter().collect();
        Target { inside: outline.clone(), outline, usable: Vec::new() }
    }

    /// The capture disc or the target.
    pub fn target(&self, section: &Section) -> Target {
        section.station.pursuer().map_or_else(|| section.target.clone(), |pursuer| self.disc(pursuer))
    }

    /// The target, the boundary, and what is beyond it.
    pub fn layers(&self, target: Target) -> Vec<Paint> {
        let beyond = vec![Paint::Fill(self.beyond.clone(), PALE_GREY), Paint::Hatch(self.beyond.clone())];
        let boundary = vec![Paint::Lines(vec![self.boundary.clone()], BOUNDARY)];
        // A pursuer may stand beyond a curved lifeline, and must show there.
        match self.game.planar().filter(|game| game.boundary.outline().is_some() && game.rule == Rule::Lifeline) {
            None => [paint(target), beyond, boundary],
            Some(_) => [beyond, paint(target), boundary],
        }
        .concat()
    }

    /// The target is named if one is given.
    pub fn legend(&self, target: Option<&Target>) -> Vec<Entry> {
        let entries = match self.game {
            Game::Planar(game) => [
                target.filter(|_| game.l > 0.0).map(|_| (Key::Area(DISC), "capture disc")),
                Some((if self.beyond.is_empty() { Key::Line(BOUNDARY) } else { Key::Wall }, game.rule.name())),
            ],
            Game::Custom(_) => [
                target.map(|_| (Key::Area(DISC), "target")),
                target.filter(|target| !target.usable.is_empty()).map(|_| (Key::Line(USABLE), "usable part")),
            ],
        };
        entries.into_iter().flatten().map(|(key, name)| (key, name.to_owned())).collect()
    }
}

pub fn paint(Target { inside, outline, usable }: Target) -> Vec<Paint> {
    vec![Paint::Fill(inside, DISC), Paint::Lines(outline, CAPTURE), Paint::Lines(usable, USABLE)]
}
