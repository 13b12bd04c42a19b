//! The `[figure]` table.

use super::document::{Data, Value};
use super::value::Table;
use crate::model::Request;
use crate::model::style::{DOUBLE_COLUMN, Layout, Palette, SINGLE_COLUMN, SLIDE, Style};
use crate::numerics::geometry::Point;
use crate::text::{InputError, markup};
use serde_json::json;

#[rustfmt::skip]
pub const KEYS: &[&str] = &[
    "width", "font_size", "palette", "title", "x_label", "y_label", "surface_labels", "legend", "layout", "columns",
    "letters", "view", "dpi", "directions", "oval",
];
const MAX_LABEL_LENGTH: usize = 500;

const PRESETS: &[(&str, f64)] = &[
    ("single", SINGLE_COLUMN),
    ("double", DOUBLE_COLUMN),
    ("ieee-single", 88.9),
    ("ieee-double", 182.0),
    ("slide", SLIDE),
];
const PALETTES: &[(&str, Palette)] = &[
    ("colour", Palette::Colour),
    ("grey", Palette::Grey),
    ("color", Palette::Colour),
    ("gray", Palette::Grey),
    ("greyscale", Palette::Grey),
    ("grayscale", Palette::Grey),
];
const LAYOUTS: &[(&str, Layout)] =
    &[("panels", Layout::Panels), ("overlay", Layout::Overlay), ("separate", Layout::Separate)];

/// `sections` are given for a lifeline or deadline game, and for no other.
pub fn read(root: &Value, sections: Option<&Request>) -> Result<Style, InputError> {
    let table = Table::under(root, "figure", KEYS)?;
    let planar_only = |value: &Value, is_used: bool| match sections {
        None if is_used => Err(value.error("is for lifeline and deadline games only", "remove it")),
        _ => Ok(()),
    };
    table.optional("directions", |value| planar_only(value, value.flag()?))?;
    table.optional("oval", |value| planar_only(value, !value.one_or_more().is_empty()))?;
    let width = table.optional("width", |value| match &value.data {
        Data::Text(text) if text.trim().starts_with(char::is_alphabetic) => value.choice(PRESETS),
        _ => value.number_in(30.0..=1200.0),
    })?;
    let font_size = table.optional("font_size", |value| value.number_in(4.0..=72.0))?;
    Ok(Style {
        width,
        font_size: font_size.unwrap_or(if width == Some(SLIDE) { 16.0 } else { 9.0 }),
        palette: table.optional("palette", |value| value.choice(PALETTES))?.unwrap_or(Palette::Colour),
        title: table.optional("title", label)?,
        x_label: table.optional("x_label", label)?,
        y_label: table.optional("y_label", label)?,
        surface_labels: table.optional("surface_labels", |value| {
            let [a, b, c] = value.items("['$x$', '$y_1$', '$y_2$']")?;
            Ok([label(a)?, label(b)?, label(c)?])
        })?,
        legend: table.optional("legend", Value::flag)?.unwrap_or(true),
        layout: table.optional("layout", |value| value.choice(LAYOUTS))?.unwrap_or(Layout::Panels),
        columns: table.optional("columns", |value| value.count_in(1..=50))?,
        letters: table.optional("letters", Value::flag)?.unwrap_or(true),
        view: table.optional("view", |value| {
            let [azimuth, elevation] = value.items("[azimuth, elevation] in degrees, as in [-60, 25]")?;
            Ok([azimuth.number_in(-360.0..=360.0)?, elevation.number_in(-90.0..=90.0)?])
        })?,
        dpi: table.optional("dpi", |value| value.number_in(30.0..=2400.0))?.unwrap_or(300.0),
        directions: table.optional("directions", Value::flag)?.unwrap_or(false),
        ovals: table.optional("oval", |value| ovals(value, sections))?.unwrap_or_default(),
    })
}

pub fn label(value: &Value) -> Result<String, InputError> {
    let text = if let Data::Number(_) = value.data { value.place.text() } else { value.text()? };
    if text.chars().count() > MAX_LABEL_LENGTH {
        return Err(value.error("is too long", format!("keep it to {MAX_LABEL_LENGTH} characters")));
    }
    // In double quotes TOML reads the \t of \theta as a tab, which would leave "heta" in the figure.
    let in_math = text.split('$').skip(1).step_by(2);
    if in_math.flat_map(str::chars).any(char::is_control) {
        let help = "put the label in single quotes, as in '$\\theta$', or double each backslash";
        return Err(value.error("has a backslash that TOML has read as an escape", help));
    }
    markup::parse(text).map_err(|error| {
        value.place.inside(text, error.span).error(format!("in `{}`: {}", value.key, error.problem), error.help)
    })?;
    Ok(text.to_owned())
}

fn ovals(value: &Value, sections: Option<&Request>) -> Result<Vec<Point>, InputError> {
    let items = value.list("[x, y], the evader's position")?;
    if !items.iter().all(|item| matches!(item.data, Data::List(_))) {
        return Ok(vec![value.point()?]);
    }
    if items.len() > 1 && Some(items.len()) != sections.and_then(|sections| sections.planes.as_ref()).map(Vec::len) {
        let help = "give one [x, y] for all sections, or one for each position in sections.pursuer";
        return Err(value.error(format!("has {} evaders", items.len()), help));
    }
    items.iter().map(Value::point).collect()
}

/// Keys that each figure chooses for itself are left out.
pub fn to_json(style: &Style) -> serde_json::Value {
    fn name<T: PartialEq>(names: &[(&'static str, T)], choice: &T) -> Option<&'static str> {
        names.iter().find(|(_, known)| known == choice).map(|(name, _)| *name)
    }
    let mut all = json!({
        "width": style.width,
        "font_size": style.font_size,
        "palette": name(PALETTES, &style.palette),
        "title": style.title,
        "x_label": style.x_label,
        "y_label": style.y_label,
        "surface_labels": style.surface_labels,
        "legend": style.legend,
        "layout": name(LAYOUTS, &style.layout),
        "columns": style.columns,
        "letters": style.letters,
        "view": style.view,
        "dpi": style.dpi,
        "directions": style.directions,
        "oval": style.ovals.iter().map(Point::as_slice).collect::<Vec<_>>(),
    });
    all.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
    all
}
