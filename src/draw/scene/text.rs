//! A line of text in a scene, with both its glyphs and its characters.
//!
//! A raster needs only the glyphs' outlines. A PDF and an SVG also keep what the line says, so that
//! it can be searched, copied and edited.

use std::sync::Arc;

use super::item::{Item, Rgb, Symbol};

/// One line of text in one size and colour.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    /// The characters, in the order in which they are read.
    pub string: &'a str,
    /// The glyphs from left to right.
    pub glyphs: &'a [PlacedGlyph<'a>],
    /// The middle of the baseline.
    pub x: f32,
    pub y: f32,
    /// The pixels to an em.
    pub size: f32,
    pub colour: Rgb,
}

impl<'a> Text<'a> {
    /// Returns the x and y of a glyph's origin.
    ///
    /// They are rounded to quarters of a pixel. That spaces letters evenly enough, and a raster can
    /// then reuse a glyph that it has already drawn at the same fraction.
    pub fn origin(&self, glyph: &PlacedGlyph) -> (f32, f32) {
        let round = |position: f32| (position * 4.0).round() / 4.0;
        (round(self.x + glyph.x * self.size), round(self.y + glyph.y * self.size))
    }

    /// Returns an [`Item::Symbol`] for each glyph that has an outline.
    pub fn outlines(self) -> impl Iterator<Item = Item<'a>> {
        self.glyphs.iter().filter_map(move |placed| {
            let symbol = placed.glyph.outline.as_deref()?;
            let (x, y) = self.origin(placed);
            Some(Item::Symbol { symbol, x, y, size: self.size, colour: self.colour })
        })
    }
}

/// A glyph and the place of its origin, in ems from the middle of the line's baseline.
#[derive(Clone, Copy)]
pub(crate) struct PlacedGlyph<'a> {
    pub glyph: &'a Glyph,
    pub x: f32,
    pub y: f32,
}

/// A glyph of a font, and what it stands for in a line.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub font: Arc<FontFile>,
    /// Its number in the font.
    pub id: u16,
    /// A space has none.
    pub outline: Option<Arc<Symbol>>,
    /// Its width in ems, without kerning.
    pub advance: f32,
    /// If one character takes several glyphs, only the first of them has it.
    ///
    /// A ligature has several, from left to right like the glyphs of a line. Poppler and PDFium
    /// reverse a whole word of Arabic when it is copied, and so get لا back in the right order.
    pub characters: String,
}

/// What a format needs to know in order to name a font, or to embed it.
pub(crate) struct FontFile {
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// A figure has at most two fonts: the built-in one, and the caller's.
    pub is_built_in: bool,
    /// The name that people know it by, such as "DejaVu Sans".
    pub family: String,
    /// The name that a PDF knows it by, such as "DejaVuSans".
    pub postscript_name: String,
    /// How far its lines reach above and below the baseline, in ems. The descent is negative.
    pub ascent: f32,
    pub descent: f32,
}

impl FontFile {
    pub fn bytes(&self) -> &[u8] {
        (*self.bytes).as_ref()
    }
}
