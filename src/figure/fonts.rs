//! The built-in fonts, and the setting of text in them.

use super::drawing::{Glyph, Word};
use super::markup;
use crate::geometry::point;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, UnicodeBuffer};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Font {
    Regular,
    Italic,
    /// For the symbols that the others lack.
    Math,
}

pub const FONT_FILES: [&[u8]; 3] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/NewCMMath-Book.otf")),
];

static FACES: LazyLock<[Face<'static>; 3]> =
    LazyLock::new(|| FONT_FILES.map(|data| Face::from_slice(data, 0).expect("the built-in fonts are valid")));

impl Font {
    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    pub fn units_per_em(self) -> f64 {
        f64::from(self.face().units_per_em())
    }

    /// This font, or else the first that has the character.
    pub fn or_fallback(self, c: char) -> Option<Self> {
        [self, Self::Regular, Self::Math].into_iter().find(|font| font.face().glyph_index(c).is_some())
    }

    /// A glyph's outline in font units, with y upward. `None` for a blank.
    pub fn outline(self, glyph: u16) -> Option<tiny_skia::Path> {
        let mut outline = Outline(tiny_skia::PathBuilder::new());
        self.face().outline_glyph(GlyphId(glyph), &mut outline)?;
        outline.0.finish()
    }

    fn shape(self, text: &str) -> Vec<Glyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        let shaped = rustybuzz::shape(self.face(), &[], buffer);
        let starts: Vec<usize> = shaped.glyph_infos().iter().map(|info| info.cluster as usize).collect();
        let ems = |units: i32| f64::from(units) / self.units_per_em();
        let glyphs = shaped.glyph_infos().iter().zip(shaped.glyph_positions()).zip(&starts);
        glyphs
            .map(|((info, place), &start)| Glyph {
                id: info.glyph_id as u16,
                advance: ems(place.x_advance),
                offset: point(ems(place.x_offset), ems(place.y_offset)),
                bytes: start..starts.iter().copied().find(|&next| next > start).unwrap_or(text.len()),
            })
            .collect()
    }
}

/// Sets one line of markup. Returns its words and its width.
pub fn typeset(text: &str, size: f64) -> (Vec<Word>, f64) {
    let (mut words, mut cursor, mut width) = (Vec::new(), 0.0, 0f64);
    let (mut rise, mut script_start) = (0.0, 0.0);
    for run in markup::runs_of(text) {
        let wanted = if run.italic { Font::Italic } else { Font::Regular };
        let font_of = |c: &char| wanted.or_fallback(*c).unwrap_or(wanted);
        let characters: Vec<char> = run.text.chars().collect();
        // A subscript and a superscript of one base stand one above the other.
        (cursor, script_start) = match run.rise * rise {
            ..0.0 => (script_start, script_start),
            0.0 => (width, width),
            _ => (cursor, script_start),
        };
        rise = run.rise;
        cursor += run.space_before * size;
        for part in characters.chunk_by(|a, b| font_of(a) == font_of(b)) {
            let (text, font, start) = (String::from_iter(part), font_of(&part[0]), point(cursor, -run.rise * size));
            let (glyphs, size) = (font.shape(&text), run.scale * size);
            cursor += size * glyphs.iter().map(|glyph| glyph.advance).sum::<f64>();
            words.push(Word { text, font, size, start, glyphs });
            width = width.max(cursor);
        }
    }
    (words, width)
}

pub fn width(text: &str, size: f64) -> f64 {
    typeset(text, size).1
}

struct Outline(tiny_skia::PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
