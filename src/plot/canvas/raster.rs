//! Pixels by tiny-skia's antialiased filling, and PNG. An image that is too large is an error, before memory is taken.

use super::FigureError;
use super::drawing::{Drawing, Item, Label, Rgb, Shape};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

/// 600 MB at four bytes each, and more than an A4 page at 1200 dpi.
const MAX_PIXELS: u64 = 150_000_000;
/// From 1 to 9. A figure is mostly flat colour, which a fast level already packs well.
const DEFLATE_LEVEL: u8 = 2;

/// Red, green and blue, row by row.
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgb: Vec<u8>,
}

pub fn render(drawing: &Drawing, dpi: f64) -> Result<Pixels, FigureError> {
    let [width, height] = [drawing.size.x, drawing.size.y].map(|points| (points * dpi / 72.0).round() as u32);
    let pixmap = (u64::from(width) * u64::from(height) <= MAX_PIXELS).then(|| Pixmap::new(width, height)).flatten();
    let mut pixmap = pixmap.ok_or(FigureError::TooLarge(width, height))?;
    pixmap.fill(Color::WHITE);
    let scale = (dpi / 72.0) as f32;
    let transform = Transform::from_scale(scale, scale);
    for item in &drawing.items {
        match item {
            Item::Shape(item) => shape(&mut pixmap, item, transform),
            Item::Label(item) => label(&mut pixmap, item, transform),
        }
    }
    // The alpha bytes are squeezed out in place, which spares a second copy of the image.
    let mut rgb = pixmap.take();
    let count = rgb.len() / 4;
    for pixel in 0..count {
        rgb.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
    }
    rgb.truncate(3 * count);
    Ok(Pixels { width, height, rgb })
}

pub fn png(drawing: &Drawing, dpi: f64) -> Result<Vec<u8>, FigureError> {
    let pixels = render(drawing, dpi)?;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixels.width, pixels.height);
    let per_metre = (dpi / 0.0254).round() as u32;
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit: png::Unit::Meter }));
    encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(FigureError::encoding)?;
    writer.write_image_data(&pixels.rgb).and_then(|()| writer.finish()).map_err(FigureError::encoding)?;
    Ok(bytes)
}

fn paint(Rgb(r, g, b): Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, 255);
    paint
}

fn shape(pixmap: &mut Pixmap, shape: &Shape, transform: Transform) {
    let mut builder = PathBuilder::new();
    for path in &shape.paths {
        let mut corners = path.iter().map(|p| p.cast::<f32>());
        corners.next().into_iter().for_each(|p| builder.move_to(p.x, p.y));
        corners.for_each(|p| builder.line_to(p.x, p.y));
        shape.fill.into_iter().for_each(|_| builder.close());
    }
    let Some(path) = builder.finish() else { return };
    if let Some(colour) = shape.fill {
        pixmap.fill_path(&path, &paint(colour), FillRule::EvenOdd, transform, None);
    }
    if let Some(pen) = shape.pen {
        let (line_cap, line_join, dash) = (LineCap::Round, LineJoin::Round, StrokeDash::new(pen.pattern(), 0.0));
        let stroke = Stroke { width: pen.width as f32, line_cap, line_join, dash, ..Stroke::default() };
        pixmap.stroke_path(&path, &paint(pen.colour), &stroke, transform, None);
    }
}

fn label(pixmap: &mut Pixmap, label: &Label, transform: Transform) {
    let [a, b, c, d, e, f] = label.matrix();
    let transform = transform.pre_concat(Transform::from_row(a, b, c, d, e, f));
    for word in &label.words {
        let scale = (word.size / word.font.units_per_em()) as f32;
        for (outline, at) in word.placed().filter_map(|(id, at)| Some((word.font.outline(id)?, at))) {
            let transform = transform.pre_translate(at.x as f32, at.y as f32).pre_scale(scale, -scale);
            pixmap.fill_path(&outline, &paint(label.colour), FillRule::Winding, transform, None);
        }
    }
}
