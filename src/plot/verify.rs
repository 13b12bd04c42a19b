//! The grid's zero level laid over the traced sections.

use super::canvas::drawing::{Dash, Pen};
use super::canvas::legend::Key;
use super::canvas::palette::INK;
use super::canvas::{Drawing, FigureError};
use super::sections::{Sections, notes};
use crate::solution::Solution;

const GRID: Pen = Pen::solid(INK, 0.8).dashed(Dash::Long);

pub fn draw(traced: &Sections, on_grid: &Solution, remarks: [String; 2]) -> Result<Drawing, FigureError> {
    let sections = &traced.solution.sections;
    let (mut page, panels) = (traced.page(sections.len()), traced.panels(sections));
    panels.draw(&mut page, |plot, index| {
        traced.contents(plot, index);
        plot.lines(&on_grid.sections[index].curves.iter().map(|curve| curve.positions()).collect::<Vec<_>>(), GRID);
    })?;
    let legend = [vec![(Key::Line(GRID), "grid".to_owned())], traced.legend(sections)].concat();
    page.finish(&legend, remarks.into_iter().chain(notes(traced.solution)).chain(panels.distortion()))
}
