//! What every picture of a planar game shows: its boundary, its axes' names and its heading.

use super::legend::{Entry, Key};
use super::markup::number;
use super::plot::Paint;
use super::style::{BOUNDARY, CAPTURE, DISC, PALE_GREY};
use crate::game::{Planar, Rule};
use crate::geometry::{Point, Rect, circle, point};

/// The boundary as it appears in a window.
pub struct Scenery<'a> {
    pub game: &'a Planar,
    /// The window, with a strip added to show a boundary that lies on its edge.
    pub view: Rect,
    pub boundary: Vec<Point>,
    /// Loops round what is not arena.
    beyond: Vec<Vec<Point>>,
}

impl<'a> Scenery<'a> {
    pub fn new(game: &'a Planar, window: &Rect) -> Self {
        let mut view = *window;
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
        Self { game, view, boundary, beyond }
    }

    fn is_straight(&self) -> bool {
        self.game.boundary.outline().is_none()
    }

    /// The capture disc of a pursuer, if one is given.
    pub fn disc(&self, pursuer: Option<Point>) -> Vec<Paint> {
        let disc: Vec<_> = pursuer.map(|at| circle(at, self.game.l, &self.view)).into_iter().collect();
        vec![Paint::Fill(disc.clone(), DISC), Paint::Lines(disc, CAPTURE)]
    }

    /// That disc, the boundary, and what is beyond it.
    pub fn layers(&self, pursuer: Option<Point>) -> Vec<Paint> {
        let beyond = vec![Paint::Fill(self.beyond.clone(), PALE_GREY), Paint::Hatch(self.beyond.clone())];
        let boundary = vec![Paint::Lines(vec![self.boundary.clone()], BOUNDARY)];
        // A pursuer may stand beyond a curved lifeline, and must show there.
        if self.is_straight() || self.game.rule == Rule::Deadline {
            [self.disc(pursuer), beyond, boundary]
        } else {
            [beyond, self.disc(pursuer), boundary]
        }
        .concat()
    }

    pub fn legend(&self, with_disc: bool) -> Vec<Entry> {
        let disc = (with_disc && self.game.l > 0.0).then(|| (Key::Area(DISC), "capture disc".to_owned()));
        let boundary = if self.beyond.is_empty() { Key::Line(BOUNDARY) } else { Key::Wall };
        disc.into_iter().chain([(boundary, self.game.rule.name().to_owned())]).collect()
    }

    pub fn axis_titles(&self) -> [&'static str; 2] {
        ["$x$", if self.is_straight() { "$y_2$" } else { "$y$" }]
    }

    pub fn caption(&self, pursuer: Point) -> String {
        let [x, y] = [pursuer.x, pursuer.y].map(|value| number(value, 7));
        if pursuer.x == 0.0 && self.is_straight() { format!("$y_1 = {y}$") } else { format!("$P = ({x}, {y})$") }
    }
}

pub fn heading(game: &Planar) -> String {
    heading_without(game, &[])
}

/// The game's name and parameters, but for those whose keys vary.
pub fn heading_without(game: &Planar, varied: &[&str]) -> String {
    let name = match game.rule {
        Rule::Lifeline => "Lifeline game",
        Rule::Deadline => "Deadline game",
    };
    let parameters = [("speed_ratio", game.w), ("capture_radius", game.l)];
    let radius = game.boundary.radius().map(|radius| ("boundary.radius", radius.abs()));
    let fixed = parameters.into_iter().chain(radius).filter(|(key, _)| !varied.contains(key));
    fixed.fold(name.to_owned(), |heading, (key, value)| format!("{heading}, {}", equation(key, value)))
}

/// The usual symbol for a scenario's key.
fn symbol(key: &str) -> Option<&'static str> {
    match key {
        "speed_ratio" => Some("w"),
        "capture_radius" => Some("l"),
        "boundary.radius" => Some("R"),
        "sections.pursuer" => Some("y_1"),
        _ => None,
    }
}

pub fn equation(key: &str, value: f64) -> String {
    let value = number(value, 12);
    symbol(key).map_or(format!("{key} = ${value}$"), |symbol| format!("${symbol} = {value}$"))
}

/// A key as the title of an axis.
pub fn key_title(key: &str) -> String {
    let words = key.replace("sections.pursuer", "pursuer at").replace(['_', '.'], " ");
    symbol(key).map_or(key.to_owned(), |symbol| format!("{words} ${symbol}$"))
}
