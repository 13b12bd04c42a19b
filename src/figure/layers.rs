//! Optional layers of a section: the optimal headings, and an evader's Cartesian oval.

use super::Style;
use super::drawing::{Dash, Pen, Rgb};
use super::legend::{Entry, Key};
use super::page::Marker;
use super::plot::Plot;
use super::style::{INK, RED};
use crate::game::{Game, Planar};
use crate::geometry::{Point, turned};
use crate::roots::evenly;
use crate::solve::Section;
use std::f64::consts::PI;

const EVADER: Pen = Pen::solid(INK, 0.6);
const PURSUER: Pen = Pen::solid(RED, 0.6).dashed(Dash::Dots);
const OVAL: Pen = Pen::solid(Rgb(0, 110, 80), 0.9).dashed(Dash::Chain);

/// The layers that the style asks for, on section number `index`.
pub fn draw(plot: &Plot, game: &Game, section: &Section, index: usize) {
    let (style, Some(game), Some(pursuer)) = (&plot.page.style, game.planar(), section.station.pursuer()) else {
        return;
    };
    if style.directions {
        directions(plot, section);
    }
    if let Some(&evader) = style.ovals.get(index).or(style.ovals.first()) {
        let reach = plot.view.corners().iter().map(|corner| (corner - pursuer).norm()).fold(0.0, f64::max);
        plot.lines(&[oval(game, pursuer, evader, reach)], OVAL);
        plot.named_marker(evader, Marker::Square(OVAL.colour), "$E$");
    }
}

pub fn legend(style: &Style) -> Vec<Entry> {
    let headings = [(Key::Arrow(EVADER), "heading of $E$"), (Key::Arrow(PURSUER), "heading of $P$")];
    let oval = (!style.ovals.is_empty()).then_some((Key::Line(OVAL), "oval of $E$"));
    let entries = headings.into_iter().filter(|_| style.directions).chain(oval);
    entries.map(|(key, name)| (key, name.to_owned())).collect()
}

/// Pairs of arrows at even distances along the barrier, each pair from the evader's place.
fn directions(plot: &Plot, section: &Section) {
    let (length, spacing) = (1.45 * plot.page.em, 2.3 * plot.page.em);
    let points: Vec<_> = section.curves.iter().flat_map(|curve| curve.points.windows(2)).collect();
    let lengths: Vec<f64> =
        points.iter().map(|pair| (plot.on_page(pair[1].position) - plot.on_page(pair[0].position)).norm()).collect();
    let total: f64 = lengths.iter().sum();
    // An even count treats mirror images alike.
    let step = total / (2.0 * (0.5 * total / spacing).round()).max(2.0);
    let mut ahead = 0.5 * step;
    for (pair, chord) in points.into_iter().zip(lengths) {
        while ahead < chord {
            let (a, b, f) = (pair[0], pair[1], ahead / chord);
            let from = plot.on_page(a.position.lerp(&b.position, f));
            // The pursuer's is shorter, so that both show where they run in parallel.
            for (heading, pen, length) in
                [(a.normal.lerp(&b.normal, f), EVADER, length), (a.pursuit.lerp(&b.pursuit, f), PURSUER, 0.7 * length)]
            {
                let to = from + length * plot.direction_on_page(heading);
                let room = plot.frame.crossing(from, to).map_or(0.0, |(_, inside)| inside);
                if room > 0.45 {
                    plot.page.arrow(from, from.lerp(&to, room), pen);
                }
            }
            ahead += step;
        }
        ahead -= chord;
    }
}

/// The points C with |EC| = w(|PC| − l), out to `reach` from P. Empty if E is already caught.
fn oval(game: &Planar, pursuer: Point, evader: Point, reach: f64) -> Vec<Point> {
    let (&Planar { w, l, .. }, d) = (game, (evader - pursuer).norm());
    if d <= l {
        return Vec::new();
    }
    // Its least and greatest distances from P lie on the line PE.
    let nearest = (d + w * l) / (1.0 + w);
    let farthest = (if w < 1.0 { d - w * l } else { d + w * l } / (1.0 - w).abs()).min(1.1 * reach.max(nearest));
    let at = |turn: f64| {
        let r = nearest + (farthest - nearest) * 0.5 * (1.0 - turn.cos());
        let angle = ((r * r + d * d - (w * (r - l)).powi(2)) / (2.0 * r * d)).clamp(-1.0, 1.0).acos();
        pursuer + turned(evader - pursuer, angle.copysign(turn)) * (r / d)
    };
    evenly(-PI, PI, 600).map(at).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Boundary, Rule};
    use crate::geometry::point;

    #[test]
    fn the_oval_of_an_evader_on_the_barrier_touches_the_line() {
        let game = Planar { w: 0.5, l: 1.0, rule: Rule::Lifeline, boundary: Boundary::Line };
        let (pursuer, evader) = (point(0.0, 2.476006844729), point(1.411606183488, 0.959319925421));
        let oval = oval(&game, pursuer, evader, 100.0);
        assert!(oval.iter().all(|c| ((c - evader).norm() - 0.5 * ((c - pursuer).norm() - 1.0)).abs() < 1e-12));
        let lowest = oval.iter().map(|c| c.y).fold(f64::MAX, f64::min);
        assert!((-1e-11..1e-4).contains(&lowest), "{lowest}");
    }
}
