//! The grid's zero level laid over the traced sections.

use super::drawing::{Dash, Pen};
use super::legend::Key;
use super::sections::{Sections, notes};
use super::style::INK;
use super::{Drawing, FigureError};
use crate::solve::Solution;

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
