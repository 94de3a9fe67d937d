//! Turns text into glyphs, so that a figure looks the same in every format and viewer.
//!
//! No system font is ever used. Text is set in the caller's font where that has the characters,
//! and otherwise in the built-in DejaVu Sans.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use harfrust::{Buffer, ClusterLevel, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use skrifa::raw::types::NameId;
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont};
use tiny_skia::{PathBuilder, Transform};
use unicode_bidi::ParagraphBidiInfo;

use crate::draw::scene::{FontFile, Glyph, PlacedGlyph, Symbol};
use crate::error::{Diagnostic, Error, Result, Setting};

/// A glyph's symbol has the glyph's id plus one of these, so that the two fonts never share an id.
/// The ids between the two fonts' ranges are left for marks that are no glyphs.
const BUILT_IN_FIRST_SYMBOL: u32 = 0;
const CUSTOM_FIRST_SYMBOL: u32 = 2 << 16;

/// A TrueType or OpenType font, for [`Style::font`](crate::Style::font). It is cheap to clone.
#[derive(Clone)]
pub struct Font(Arc<FontData>);

struct FontData {
    font: skrifa::Font,
    file: Arc<FontFile>,
    scaler: ScalerFont,
    first_symbol_id: u32,
    /// The outlines read so far, by glyph id.
    symbols: Mutex<HashMap<u32, Option<Arc<Symbol>>>>,
    /// The shaping plans made so far. Making one takes far longer than shaping a label with it.
    plans: Mutex<HashMap<PlanKey, Arc<ShapePlan>>>,
}

type PlanKey = (Direction, Option<Script>);

impl Font {
    /// Reads a font file. Of a collection, the first font is taken.
    ///
    /// # Errors
    /// If the bytes are no font, or it has no outlines.
    pub fn new(file: Vec<u8>) -> Result<Self> {
        let font = Self::parse(Arc::new(file), CUSTOM_FIRST_SYMBOL)
            .ok_or_else(|| unusable_font("the file is not a TrueType or OpenType font"))?;
        if font.0.scaler.outline_source().is_none() {
            return Err(unusable_font("the font has no outlines to draw"));
        }
        Ok(font)
    }

    fn built_in() -> &'static Self {
        static FONT: LazyLock<Font> = LazyLock::new(|| {
            let file: &'static [u8] = dejavu::sans::regular();
            Font::parse(Arc::new(file), BUILT_IN_FIRST_SYMBOL).expect("the embedded font is whole")
        });
        &FONT
    }

    /// Returns `None` if the bytes are no font that text can be set in.
    fn parse(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, first_symbol_id: u32) -> Option<Self> {
        let font = skrifa::Font::new(Arc::clone(&bytes), 0)?;
        if font.units_per_em() == 0 || !font.charmap().has_unicode() {
            return None;
        }
        let line = font.metrics().scaled_f32(1.0).h_line().unwrap_or_default();
        let file = FontFile {
            bytes,
            is_built_in: first_symbol_id == BUILT_IN_FIRST_SYMBOL,
            family: font_name(&font, NameId::FAMILY_NAME),
            postscript_name: font_name(&font, NameId::POSTSCRIPT_NAME),
            ascent: line.ascender,
            descent: line.descender,
        };
        Some(Self(Arc::new(FontData {
            scaler: ScalerFont::unhinted(font.clone(), None),
            font,
            file: Arc::new(file),
            first_symbol_id,
            symbols: Mutex::default(),
            plans: Mutex::default(),
        })))
    }

    fn has_character(&self, character: char) -> bool {
        self.0.font.charmap().map_unicode(character).is_some_and(|id| id != GlyphId::NOTDEF)
    }

    /// Converts a length from the font's own units to ems.
    fn in_ems(&self, units: i32) -> f32 {
        units as f32 / f32::from(self.0.font.units_per_em())
    }

    /// Returns the glyphs and positions for text that has one direction and one script. If the
    /// font fails to shape it, there are no glyphs.
    fn shape(&self, text: &str, direction: Direction, script: Option<Script>) -> Buffer {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(script);
        // Each glyph then points at its own character, so that a missing one can be named.
        buffer.set_cluster_level(ClusterLevel::Characters);

        let plan = self.shape_plan(direction, script);
        let options = ShapeOptions::new().plan(Some(&plan));
        if harfrust::shape(&ShaperFont::new(&self.0.font), &mut buffer, options).is_err() {
            buffer.clear();
        }
        buffer
    }

    fn shape_plan(&self, direction: Direction, script: Option<Script>) -> Arc<ShapePlan> {
        let mut plans = self.0.plans.lock().unwrap_or_else(PoisonError::into_inner);
        let plan = plans.entry((direction, script)).or_insert_with(|| {
            Arc::new(ShapePlan::new(&self.0.font, direction, script, None, &[]))
        });
        Arc::clone(plan)
    }

    /// Returns the glyph with this id, as one that stands for `characters`.
    fn glyph(&self, id: u32, characters: String) -> Glyph {
        Glyph {
            font: Arc::clone(&self.0.file),
            id: id as u16,
            outline: self.symbol(id),
            advance: self.0.font.glyph_metrics().scaled_f32(1.0).h_advance(id.into()),
            characters,
        }
    }

    /// Returns a glyph's outline, or `None` for a glyph that has none, such as a space.
    fn symbol(&self, glyph_id: u32) -> Option<Arc<Symbol>> {
        let mut symbols = self.0.symbols.lock().unwrap_or_else(PoisonError::into_inner);
        symbols.entry(glyph_id).or_insert_with(|| self.read_outline(glyph_id).map(Arc::new)).clone()
    }

    fn read_outline(&self, glyph_id: u32) -> Option<Symbol> {
        let mut sink = OutlineSink(PathBuilder::new());
        self.0.scaler.outline(glyph_id.into())?.draw(DrawMemory::Scratch, &mut sink).ok()?;
        // In a font y points up, and in a scene it points down.
        let scale = self.in_ems(1) * Symbol::EM;
        let path = sink.0.finish()?.transform(Transform::from_scale(scale, -scale))?;
        Some(Symbol { id: self.0.first_symbol_id + glyph_id, path })
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

/// Returns one of a font's names, or an empty string if it lacks that one.
fn font_name(font: &skrifa::Font, id: NameId) -> String {
    let name = font.names().get(id).and_then(|name| name.english_or_first());
    name.map(|name| name.name().chars().collect()).unwrap_or_default()
}

fn unusable_font(cause: &str) -> Error {
    let action = "give a .ttf, .otf or .ttc file with outlines";
    Error::Unsupported(Diagnostic::new(cause).or_set(Setting::Font, action))
}

/// Collects an outline from `skrifa` as a path of `tiny_skia`.
struct OutlineSink(PathBuilder);

impl PathSink for OutlineSink {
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

/// One line of text as glyphs from left to right. Lengths are in ems, from the left end of the
/// baseline.
#[derive(Default)]
pub(crate) struct ShapedLine {
    glyphs: Vec<ShapedGlyph>,
    pub width: f32,
    /// The characters that neither font has. They are drawn as boxes.
    pub missing: Vec<char>,
}

/// A glyph and its place in a [`ShapedLine`].
struct ShapedGlyph {
    glyph: Glyph,
    x: f32,
    y: f32,
}

impl ShapedLine {
    /// Shapes `text`, using the built-in font for every character that `custom_font` lacks.
    pub fn new(text: &str, custom_font: Option<&Font>) -> Self {
        let mut line = Self::default();
        if text.is_empty() {
            return line;
        }
        // A shaper takes one direction, one script and one font at a time. So the text is split by
        // direction first, into parts from left to right, and then by script and font.
        let (levels, parts) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for bytes in parts {
            let is_right_to_left = levels[bytes.start].is_rtl();
            let part = &text[bytes];
            let mut runs = split_by_font_and_script(part, custom_font);
            let mut direction = Direction::LeftToRight;
            if is_right_to_left {
                direction = Direction::RightToLeft;
                runs.reverse();
            }
            for run in runs {
                let font = match custom_font {
                    Some(font) if run.is_in_custom_font => font,
                    _ => Font::built_in(),
                };
                line.append(&part[run.bytes], font, direction, run.script);
            }
        }
        line
    }

    /// Returns the glyphs, placed so that the line's middle is at `middle` ems.
    pub fn centred_on(&self, middle: f32) -> impl Iterator<Item = PlacedGlyph<'_>> {
        let left = middle - self.width / 2.0;
        self.glyphs.iter().map(move |shaped| PlacedGlyph {
            glyph: &shaped.glyph,
            x: left + shaped.x,
            y: shaped.y,
        })
    }

    /// Shapes one run of text, and adds its glyphs at the right end of the line.
    fn append(&mut self, text: &str, font: &Font, direction: Direction, script: Option<Script>) {
        let shaped = font.shape(text, direction, script);
        // A glyph's cluster is the byte at which its characters start. They end at the next one.
        let clusters: BTreeSet<u32> =
            shaped.glyph_infos().iter().map(|info| info.cluster).collect();
        let mut previous_cluster = None;
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            if info.glyph_id == GlyphId::NOTDEF.to_u32() {
                self.missing.extend(text[start..].chars().next());
            }
            let end = if previous_cluster == Some(info.cluster) {
                start
            } else {
                clusters.range(info.cluster + 1..).next().map_or(text.len(), |&next| next as usize)
            };
            previous_cluster = Some(info.cluster);

            let mut characters = text[start..end].to_owned();
            if direction == Direction::RightToLeft {
                characters = characters.chars().rev().collect();
            }
            let glyph = font.glyph(info.glyph_id, characters);
            // A mark of direction has neither an outline nor a width, and is left out.
            if glyph.outline.is_some() || position.x_advance != 0 {
                let x = self.width + font.in_ems(position.x_offset);
                let y = -font.in_ems(position.y_offset);
                self.glyphs.push(ShapedGlyph { glyph, x, y });
            }
            self.width += font.in_ems(position.x_advance);
        }
    }
}

/// A part of a line that has one font and one script.
struct TextRun {
    bytes: Range<usize>,
    is_in_custom_font: bool,
    /// It is `None` while the run has only characters that all scripts share, such as digits.
    script: Option<Script>,
}

impl TextRun {
    /// Returns whether `next` can be shaped together with this run.
    fn can_join(&self, next: &Self) -> bool {
        let scripts_agree =
            self.script.is_none() || next.script.is_none() || self.script == next.script;
        scripts_agree && self.is_in_custom_font == next.is_in_custom_font
    }
}

fn split_by_font_and_script(text: &str, custom_font: Option<&Font>) -> Vec<TextRun> {
    let mut runs: Vec<TextRun> = Vec::new();
    for (start, character) in text.char_indices() {
        let script = harfrust::unicode::script(character.into());
        // An accent or a joiner is shaped with the letter before it, whichever font that has.
        let is_combining = script == Script::INHERITED;
        let next = TextRun {
            bytes: start..start + character.len_utf8(),
            is_in_custom_font: custom_font.is_some_and(|font| font.has_character(character)),
            script: if is_combining || script == Script::COMMON { None } else { Some(script) },
        };
        match runs.last_mut() {
            Some(run) if is_combining || run.can_join(&next) => {
                run.bytes.end = next.bytes.end;
                run.script = run.script.or(next.script);
            }
            _ => runs.push(next),
        }
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_accents_stay_in_the_run_before_them() {
        let text = "e\u{301} 12 αβ";
        let runs = split_by_font_and_script(text, None);
        let parts: Vec<&str> = runs.into_iter().map(|run| &text[run.bytes]).collect();
        assert_eq!(parts, ["e\u{301} 12 ", "αβ"]);
    }

    #[test]
    fn a_space_has_no_outline_and_a_missing_character_is_named() {
        let line = ShapedLine::new("a 漢", None);
        let has_outlines: Vec<bool> =
            line.glyphs.iter().map(|shaped| shaped.glyph.outline.is_some()).collect();
        assert_eq!(has_outlines, [true, false, true]);
        assert_eq!(line.missing, ['漢']);
    }

    #[test]
    fn each_glyph_knows_its_characters() {
        let line = ShapedLine::new("fit אב", None);
        let characters: Vec<&str> =
            line.glyphs.iter().map(|shaped| shaped.glyph.characters.as_str()).collect();
        assert_eq!(characters, ["fi", "t", " ", "ב", "א"]);
    }
}
