//! The built-in fonts; every label is checked against them when it is read.

use rustybuzz::Face;
use rustybuzz::ttf_parser::{GlyphId, OutlineBuilder};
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
    pub fn face(self) -> &'static Face<'static> {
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
        let mut outline = GlyphOutline(tiny_skia::PathBuilder::new());
        self.face().outline_glyph(GlyphId(glyph), &mut outline)?;
        outline.0.finish()
    }
}

struct GlyphOutline(tiny_skia::PathBuilder);

impl OutlineBuilder for GlyphOutline {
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
