//! What every picture of a planar game shows: its boundary and its heading.

use super::legend::{Entry, Key};
use super::markup::number;
use super::plot::Plot;
use super::style::{BOUNDARY, PALE_GREY};
use crate::game::{Planar, Rule};
use crate::geometry::{Point, Rect, point};

/// The boundary as it appears in a window.
pub struct Scenery {
    /// The window, with a strip added to show a boundary that lies on its edge.
    pub view: Rect,
    pub boundary: Vec<Point>,
    /// Loops round what is not arena.
    pub beyond: Vec<Vec<Point>>,
}

impl Scenery {
    pub fn new(window: &Rect) -> Self {
        let mut view = *window;
        if view.min.y == 0.0 {
            view.min.y = -0.055 * view.height();
        }
        let beyond = Rect::new(view.min.x, view.max.x, view.min.y.min(0.0), 0.0);
        let boundary = vec![point(view.min.x, 0.0), point(view.max.x, 0.0)];
        Self { view, boundary, beyond: vec![beyond.corners().to_vec()] }
    }

    pub fn draw_beyond(&self, plot: &Plot) {
        plot.fill(&self.beyond, PALE_GREY);
        plot.hatch(&self.beyond);
    }

    pub fn draw_boundary(&self, plot: &Plot) {
        plot.lines(&[&self.boundary], BOUNDARY);
    }

    pub fn legend_entry(&self, game: &Planar) -> Entry {
        (Key::Wall, game.rule.name().to_owned())
    }
}

pub fn heading(game: &Planar) -> String {
    let name = match game.rule {
        Rule::Lifeline => "Lifeline",
        Rule::Deadline => "Deadline",
    };
    format!("{name} game, $w = {}$, $l = {}$", number(game.w, 12), number(game.l, 12))
}
