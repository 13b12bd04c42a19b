//! The figure of the sections: a panel for each position of the pursuer.

use super::drawing::{Drawing, Pen};
use super::legend::{Entry, Key};
use super::markup::number;
use super::page::{Marker, Page};
use super::panels::Panels;
use super::plot::Plot;
use super::scenery::{Scenery, heading};
use super::style::{BARRIER, CAPTURE, DISC, DOUBLE_COLUMN, INK, SINGLE_COLUMN, STATIC_BARRIER, WHITE, ZONE};
use super::{FigureError, Style};
use crate::game::Planar;
use crate::geometry::{Point, circle};
use crate::solve::{Section, Solution, Verdict};
use crate::surface::Kind;

pub fn draw(game: &Planar, solution: &Solution, style: &Style) -> Result<Drawing, FigureError> {
    let sections = &solution.sections;
    let mut page = Page::new(style, if sections.len() == 1 { SINGLE_COLUMN } else { DOUBLE_COLUMN });
    page.paragraph(&heading(game));
    let scenery = Scenery::new(&solution.window);
    let caption = |(index, section): (usize, &Section)| {
        let letter = if sections.len() > 1 { format!("({}) ", letters(index)) } else { String::new() };
        letter + &position(section.pursuer)
    };
    let captions = sections.iter().enumerate().map(caption).collect();
    let panels = Panels { view: scenery.view, axis_titles: ["$x$", "$y_2$"], captions };
    panels.draw(&mut page, |plot, index| panel(plot, game, &scenery, &sections[index]))?;
    page.legend(&legend(game, solution, &scenery));
    for note in notes(solution).into_iter().chain(panels.distortion()) {
        page.paragraph(&note);
    }
    page.finish()
}

/// a, b, …, z, aa, ab, …
fn letters(index: usize) -> String {
    let last = char::from(b'a' + (index % 26) as u8);
    if index < 26 { last.into() } else { format!("{}{last}", letters(index / 26 - 1)) }
}

fn position(pursuer: Point) -> String {
    let [x, y] = [pursuer.x, pursuer.y].map(|value| number(value, 7));
    if pursuer.x == 0.0 { format!("$y_1 = {y}$") } else { format!("$P = ({x}, {y})$") }
}

/// What the picture alone would not tell the reader.
pub(super) fn notes(solution: &Solution) -> Vec<String> {
    let reason = (solution.verdict != Verdict::Closed).then(|| solution.reason.clone());
    reason.into_iter().chain(solution.warnings.iter().map(|warning| format!("Warning: {warning}."))).collect()
}

fn pen(kind: Kind) -> Pen {
    if kind == Kind::Static { STATIC_BARRIER } else { BARRIER }
}

fn panel(plot: &Plot, game: &Planar, scenery: &Scenery, section: &Section) {
    let disc = circle(section.pursuer, game.l);
    plot.fill(&section.zone.loops, ZONE);
    plot.fill(&[&disc], DISC);
    plot.lines(&[&disc], CAPTURE);
    scenery.draw_beyond(plot);
    scenery.draw_boundary(plot);
    let mut obstacles = vec![disc, scenery.boundary.clone()];
    for curve in &section.curves {
        plot.lines(&[curve.positions()], pen(curve.kind));
        obstacles.push(curve.positions());
    }
    plot.named_marker(section.pursuer, Marker::Dot(INK), "$P$", &obstacles);
}

fn legend(game: &Planar, solution: &Solution, scenery: &Scenery) -> Vec<Entry> {
    let mut entries = Vec::new();
    for kind in [Kind::Artificial, Kind::Envelope, Kind::Static] {
        if solution.sections.iter().flat_map(|section| &section.curves).any(|curve| curve.kind == kind) {
            entries.push((Key::Line(pen(kind)), format!("{} barrier", kind.name())));
        }
    }
    entries.extend([(Key::Area(ZONE), "pursuer wins".to_owned()), (Key::Area(WHITE), "evader wins".to_owned())]);
    entries.extend((game.l > 0.0).then(|| (Key::Area(DISC), "capture disc".to_owned())));
    entries.push(scenery.legend_entry(game));
    entries
}
