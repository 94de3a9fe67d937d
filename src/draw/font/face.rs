//! A font, and the outlines of its glyphs.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};
use tiny_skia::{PathBuilder, Transform};

use crate::draw::scene::Symbol;
use crate::error::{Diagnostic, Error, Result, Setting};

/// A TrueType or OpenType font, for [`Style::font`](crate::Style::font). It is cheap to clone.
#[derive(Clone)]
pub struct Font(Arc<Face>);

/// What a plan is for.
type Writing = (Direction, Option<Script>);

struct Face {
    font: skrifa::Font,
    scaler: ScalerFont,
    /// Keeps its stencils apart from those of the other font.
    first_id: u32,
    stencils: Mutex<HashMap<u32, Option<Arc<Symbol>>>>,
    /// Making a plan takes far longer than shaping a label with it.
    plans: Mutex<HashMap<Writing, Arc<ShapePlan>>>,
}

impl Font {
    /// Reads a font file. Of a collection, the first font is taken.
    ///
    /// # Errors
    /// If the bytes are no font, or it has no outlines.
    pub fn new(file: Vec<u8>) -> Result<Self> {
        let refuse = |cause: &str| {
            let action = "give a .ttf, .otf or .ttc file with outlines";
            Error::Unsupported(Diagnostic::new(cause).or_set(Setting::Font, action))
        };
        let font = skrifa::Font::new(file, 0)
            .filter(|font| font.units_per_em() > 0 && font.charmap().has_unicode())
            .ok_or_else(|| refuse("the file is not a TrueType or OpenType font"))?;
        let font = Self::of(font, 2 << 16);
        match font.0.scaler.outline_source() {
            Some(_) => Ok(font),
            None => Err(refuse("the font has no outlines to draw")),
        }
    }

    /// DejaVu Sans.
    pub(super) fn built_in() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let file: &'static [u8] = dejavu::sans::regular();
            Font::of(skrifa::Font::new(file, 0).expect("the embedded font is whole"), 0)
        });
        &FONT
    }

    fn of(font: skrifa::Font, first_id: u32) -> Self {
        let scaler = ScalerFont::unhinted(font.clone(), None);
        let (stencils, plans) = Default::default();
        Self(Arc::new(Face { font, scaler, first_id, stencils, plans }))
    }

    pub(super) fn has(&self, character: char) -> bool {
        self.0.font.charmap().map_unicode(character).is_some_and(|id| id != GlyphId::NOTDEF)
    }

    pub(super) fn in_ems(&self, units: i32) -> f32 {
        units as f32 / f32::from(self.0.font.units_per_em())
    }

    /// Turns text that has its direction and script into glyphs.
    pub(super) fn shape(&self, buffer: &mut Buffer) {
        let (font, direction, script) = (&self.0.font, buffer.direction(), buffer.script());
        let plan = (self.0.plans.lock().unwrap_or_else(PoisonError::into_inner))
            .entry((direction, script))
            .or_insert_with(|| Arc::new(ShapePlan::new(font, direction, script, None, &[])))
            .clone();
        let options = ShapeOptions::new().plan(Some(&plan));
        if harfrust::shape(&ShaperFont::new(font), buffer, options).is_err() {
            buffer.clear();
        }
    }

    /// `None` for a glyph without ink, such as a space.
    pub(super) fn symbol(&self, glyph: u32) -> Option<Arc<Symbol>> {
        let draw = || {
            let mut sink = Outline(PathBuilder::new());
            self.0.scaler.outline(glyph.into())?.draw(DrawMemory::Scratch, &mut sink).ok()?;
            let scale = self.in_ems(1) * Symbol::EM;
            let path = sink.0.finish()?.transform(Transform::from_scale(scale, -scale))?;
            Some(Arc::new(Symbol { id: self.0.first_id + glyph, path }))
        };
        let mut stencils = self.0.stencils.lock().unwrap_or_else(PoisonError::into_inner);
        stencils.entry(glyph).or_insert_with(draw).clone()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

struct Outline(PathBuilder);

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x0: f32, y0: f32, x: f32, y: f32) {
        self.0.quad_to(x0, y0, x, y);
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.cubic_to(x0, y0, x1, y1, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
