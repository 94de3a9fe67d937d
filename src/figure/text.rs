//! Text as outlines from the embedded font, so that it is the same in every format.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::{Subtable0, SubtableKind};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::PathBuilder;
use unicode_normalization::UnicodeNormalization;

use crate::colour::Rgb;
use crate::scene::{Item, Life, Pen, Shape};

/// The height of a digit, in ems.
const DIGIT_HEIGHT: f32 = 0.73;
/// From one line to the next, in ems.
pub(super) const LINE_HEIGHT: f32 = 1.35;

struct Font {
    face: FontRef<'static>,
    charmap: Charmap<'static>,
    kerning: Option<Subtable0<'static>>,
    glyphs: Vec<OnceLock<Box<Glyph>>>,
}

struct Glyph {
    /// In ems.
    advance: f32,
    shape: Option<Shape>,
}

static FONT: LazyLock<Font> = LazyLock::new(|| {
    let face = FontRef::new(dejavu::sans::regular()).expect("the embedded font is valid");
    let kerning =
        face.kern().ok().and_then(|kern| match kern.subtables().next()?.ok()?.kind().ok()? {
            SubtableKind::Format0(pairs) => Some(pairs),
            _ => None,
        });
    let count = face.maxp().map_or(0, |maxp| maxp.num_glyphs());
    Font {
        charmap: face.charmap(),
        kerning,
        glyphs: (0..count).map(|_| OnceLock::new()).collect(),
        face,
    }
});

impl Font {
    fn glyph(&self, id: GlyphId) -> &Glyph {
        self.glyphs[id.to_u32() as usize].get_or_init(|| {
            let (size, mut outline) = (Size::new(Shape::EM), Outline(PathBuilder::new()));
            let drawn = self
                .face
                .outline_glyphs()
                .get(id)
                .and_then(|glyph| glyph.draw(size, &mut outline).ok());
            let advance = self.face.glyph_metrics(size, LocationRef::default()).advance_width(id);
            let shape =
                drawn.and_then(|_| outline.0.finish()).map(|path| Shape { id: id.to_u32(), path });
            Box::new(Glyph { advance: advance.unwrap_or(0.0) / Shape::EM, shape })
        })
    }
}

/// Each glyph with its distance from the start, in ems.
fn glyphs(text: &str) -> impl Iterator<Item = (f32, &'static Glyph)> {
    text.chars().scan((0.0, GlyphId::NOTDEF), |(end, previous), character| {
        let id = FONT.charmap.map(character).unwrap_or(GlyphId::NOTDEF);
        let kerning = FONT
            .kerning
            .as_ref()
            .filter(|_| !character.is_ascii_digit())
            .and_then(|pairs| pairs.kerning(*previous, id));
        let (start, glyph) = (*end + kerning.unwrap_or(0) as f32 / Shape::EM, FONT.glyph(id));
        (*end, *previous) = (start + glyph.advance, id);
        Some((start, glyph))
    })
}

/// In ems.
pub(super) fn width(text: &str) -> f32 {
    glyphs(text).last().map_or(0.0, |(start, glyph)| start + glyph.advance)
}

/// The pixels that so many lines take up.
pub(super) fn height(lines: usize, size: f32) -> i32 {
    // Far past any limit, yet safe to add to.
    (lines as f32 * LINE_HEIGHT * size).ceil().min(1e8) as i32
}

/// Draws a line of text with its middle at `x`, `y`.
pub(super) fn draw(
    pen: &mut Pen,
    text: &str,
    (x, y): (f32, f32),
    size: f32,
    colour: Rgb,
    life: Life,
) {
    if !life.meets(pen.during)
        || y + size < pen.area.top as f32
        || y - size > pen.area.bottom as f32
    {
        return;
    }
    let (left, y) = (x - width(text) * size / 2.0, (y + DIGIT_HEIGHT * size / 2.0).round());
    for (start, glyph) in glyphs(text) {
        // Quarters of a pixel space evenly enough, and let a raster reuse its glyphs.
        let x = ((left + start * size) * 4.0).round() / 4.0;
        glyph
            .shape
            .iter()
            .for_each(|shape| pen.draw(Item::Stamp { shape, x, y, size, colour }, life));
    }
}

/// Breaks text at its line ends, and into lines of at most `limit` ems, at spaces where it can.
pub(super) fn wrap(text: &str, limit: f32) -> Vec<&str> {
    let evenly = |line| {
        // A narrower measure with as many lines leaves no word alone on the last.
        let lines = wrap_line(line, limit);
        let even = wrap_line(line, limit.min(width(line) / lines.len() as f32 + 3.0));
        if even.len() == lines.len() { even } else { lines }
    };
    text.lines().flat_map(evenly).collect()
}

fn wrap_line(mut text: &str, limit: f32) -> Vec<&str> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut fits = text.char_indices().zip(glyphs(text)).skip(1);
        let end = match fits.find(|(_, (start, glyph))| start + glyph.advance > limit) {
            Some(((end, character), _)) => text[..end + character.len_utf8()]
                .rfind(' ')
                .filter(|&space| space > 0)
                .unwrap_or(end),
            None => text.len(),
        };
        lines.push(text[..end].trim_end());
        text = text[end..].trim_start();
    }
    lines
}

/// The text with its accents composed, and spaces for what XML and terminals must not get.
pub(super) fn tidy(text: &str) -> String {
    let is_unsafe = |c: char| c.is_control() && c != '\n' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
    text.nfc().map(|c| if is_unsafe(c) { ' ' } else { c }).collect()
}

/// Says so if the font lacks any of these.
pub(super) fn warning(characters: impl Iterator<Item = char>) -> Option<String> {
    let is_missing =
        |&character: &char| !character.is_ascii() && FONT.charmap.map(character).is_none();
    let missing: BTreeSet<char> = characters.filter(is_missing).collect();
    let names: Vec<String> =
        missing.iter().take(8).map(|&c| format!("{c} (U+{:04X})", u32::from(c))).collect();
    (!names.is_empty())
        .then(|| format!("the font lacks {}, so boxes are drawn instead", names.join(", ")))
}

/// Collects a glyph's outline, with y turned to point down.
struct Outline(PathBuilder);

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to(cx, -cy, x, -y);
    }

    fn curve_to(&mut self, ax: f32, ay: f32, bx: f32, by: f32, x: f32, y: f32) {
        self.0.cubic_to(ax, -ay, bx, -by, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
