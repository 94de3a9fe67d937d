//! The embedded font's glyphs, as shapes.

use std::sync::{LazyLock, OnceLock};

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::kern::{Subtable0, SubtableKind};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use tiny_skia::PathBuilder;

use crate::scene::Shape;

struct Font {
    face: FontRef<'static>,
    charmap: Charmap<'static>,
    kerning: Option<Subtable0<'static>>,
    glyphs: Vec<OnceLock<Box<Glyph>>>,
}

pub(crate) struct Glyph {
    /// In ems.
    pub advance: f32,
    pub shape: Option<Shape>,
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
pub(crate) fn glyphs(text: &str) -> impl Iterator<Item = (f32, &'static Glyph)> {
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

pub(crate) fn has(character: char) -> bool {
    FONT.charmap.map(character).is_some()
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
