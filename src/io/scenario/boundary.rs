//! The `[boundary]` table.

use super::document::{Data, Value};
use crate::model::planar::boundary::{Arena, Outline, OutlineError, Track};
use crate::model::planar::{Boundary, Rule};
use crate::model::{MAX_LENGTH, MIN_LENGTH};
use crate::numerics::expr::{self, Graph, Tape};
use crate::text::InputError;
use crate::text::spelling::short;
use serde_json::json;
use std::sync::Arc;

pub const KEYS: &[&str] = &["type", "shape", "radius", "arena", "points", "x", "y", "t"];
const MAX_POINTS: usize = 200_000;
const ARENAS: &[(&str, Arena)] = &[("inside", Arena::Inside), ("outside", Arena::Outside)];
const ADD_ARENA: &str = "arena = \"inside\" or arena = \"outside\", the side on which the evader moves";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Line,
    Circle,
    Polygon,
    Polyline,
    Curve,
}

/// Each shape with the keys that it takes besides `type` and `shape`.
const SHAPES: [(&str, Shape, &[&str]); 5] = [
    ("line", Shape::Line, &[]),
    ("circle", Shape::Circle, &["radius", "arena"]),
    ("polygon", Shape::Polygon, &["points", "arena"]),
    ("polyline", Shape::Polyline, &["points"]),
    ("curve", Shape::Curve, &["x", "y", "t", "arena"]),
];

/// The rule, the boundary, and the table with its default filled in.
pub fn read(value: &Value) -> Result<(Rule, Boundary, serde_json::Value), InputError> {
    let table = value.table(KEYS)?;
    let rules = [Rule::Lifeline, Rule::Deadline].map(|rule| (rule.name(), rule));
    let rule = value.require("type", "type = \"lifeline\" or type = \"deadline\" under [boundary]")?.choice(&rules)?;
    let (name, shape, keys) =
        table.optional("shape", |shape| shape.choice(&SHAPES.map(|shape| (shape.0, shape))))?.unwrap_or(SHAPES[0]);
    let mut echo = json!({ "type": rule.name(), "shape": name });
    for entry in value.entries()?.iter().filter(|entry| entry.key != "type" && entry.key != "shape") {
        if !keys.contains(&entry.key.as_str()) {
            let takers: Vec<_> =
                SHAPES.iter().filter(|shape| shape.2.contains(&entry.key.as_str())).map(|shape| shape.0).collect();
            let help = format!("remove it, or set shape = \"{}\"", takers.join("\" or \""));
            return Err(entry.key_place.error(format!("the shape \"{name}\" takes no `{}`", entry.key), help));
        }
        echo[&entry.key] = entry.to_json();
    }
    let arena = || value.require("arena", ADD_ARENA)?.choice(ARENAS);
    let outline = match shape {
        Shape::Line => return Ok((rule, Boundary::Line, echo)),
        Shape::Circle => {
            let radius = value.require("radius", "radius = 1")?;
            Outline::circle(radius.number_in(10.0 * MIN_LENGTH..=0.1 * MAX_LENGTH)?, arena()?)
                .map_err(|_| radius.error("gives no usable circle", "use units in which it is nearer to 1"))?
        }
        Shape::Polygon | Shape::Polyline => {
            let points = value.require("points", "points = [[0, 0], [1, 0], [0, 1]]")?;
            through(points, (shape == Shape::Polygon).then(arena).transpose()?)?
        }
        Shape::Curve => curve(value, table.optional("arena", |arena| arena.choice(ARENAS))?)?,
    };
    Ok((rule, Boundary::Curved(Arc::new(outline)), echo))
}

fn through(value: &Value, arena: Option<Arena>) -> Result<Outline, InputError> {
    let items = value.list("[[0, 0], [1, 0], [0, 1]]")?;
    if items.len() > MAX_POINTS {
        return Err(value
            .key_place
            .error(format!("`points` has {} points", items.len()), format!("use at most {MAX_POINTS}")));
    }
    let points = items.iter().map(Value::point).collect::<Result<Vec<_>, _>>()?;
    Outline::through(&points, arena).map_err(|error| match error {
        OutlineError::Crossing(one, other) => {
            let mut sides = [one, other].map(|[a, b]| [a.min(b) as usize, a.max(b) as usize]);
            sides.sort_unstable();
            let [[a, b], [c, d]] = sides;
            let problem =
                format!("cross: the side between points {a} and {b} meets the side between points {c} and {d}");
            items[c - 1].error(problem, "list the points in order along the boundary, which must not touch itself")
        }
        _ if arena.is_some() => value.error("has too few different points", "a polygon needs at least 3"),
        _ => value.error("has too few different points", "a polyline needs at least 2"),
    })
}

fn curve(table: &Value, arena: Option<Arena>) -> Result<Outline, InputError> {
    let mut graph = Graph::default();
    let names = [("t".to_owned(), graph.variable(0))];
    let [x, y] = [table.require("x", "x = \"3*cos(t)\"")?, table.require("y", "y = \"2*sin(t)\"")?];
    let mut formula = |value: &Value| match &value.data {
        Data::Text(text) => expr::parse(text, &mut graph, &names).map_err(|error| value.formula_error(text, error)),
        _ => value.number().map(|number| graph.constant(number)),
    };
    let position = [formula(x)?, formula(y)?];
    let velocity = position.map(|coordinate| graph.derivative(coordinate, 0));
    let track = Track::Formula(Tape::new(&graph, &[position, velocity].concat()));

    let range = table.require("t", "t = [0, \"2*pi\"]")?;
    let [from, to] = range.items("[0, \"2*pi\"]")?;
    let (from, to) = (from.number()?, to.number()?);
    let show = |t: f64| short(t, 6);
    let outline = Outline::curve(track.clone(), [from.min(to), from.max(to)], arena).map_err(|error| match error {
        OutlineError::NotFinite(t) => {
            // The coordinate that changes more across the place is the one to blame.
            let change = (track.at(t + 1e-9 * (to - from)).0 - track.at(t).0)
                .map(|x| if x.is_nan() { f64::INFINITY } else { x.abs() });
            let problem = format!("is not finite, or jumps, at t = {}", show(t));
            (if change.x >= change.y { x } else { y })
                .error(problem, "mend the formula, or keep the range of t clear of there")
        }
        OutlineError::TooIntricate(t) => range.error(
            format!("covers too many turns of the curve by t = {}", show(t)),
            "shorten the range, or smooth the curve",
        ),
        OutlineError::Crossing([a, _], [b, _]) => range.error(
            format!("covers a curve that meets itself, near t = {} and t = {}", show(a.min(b)), show(a.max(b))),
            "go round a closed curve once only, and keep it from crossing itself",
        ),
        OutlineError::NotClosed(gap) => range.error(
            format!("leaves the curve open, with its ends {} apart, so it has no inside", short(gap, 3)),
            "close it exactly, as with t = [0, \"2*pi\"], or remove `arena`",
        ),
        OutlineError::TooFewPoints => range.error("covers only a single point", "let x or y change over the range"),
    })?;
    if outline.closed && arena.is_none() {
        return Err(table.key_place.error("the curve is closed, and `arena` is missing", format!("add {ADD_ARENA}")));
    }
    Ok(outline)
}
