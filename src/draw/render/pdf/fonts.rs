//! Sets a PDF's text in embedded fonts, so that it can be searched and copied.
//!
//! Only the glyphs that are used are embedded. They are numbered in the order of their first use,
//! and a table gives the characters that each number stands for.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::writers::FontDescriptor;
use pdf_writer::{Content, Filter, Name, Ref, Str, TextStr};
use skrifa::Tag;
use skrifa::raw::FontRef;
use subsetter::GlyphRemapper;
use zlib_rs::crc32::crc32;

use super::objects::{ObjectWriter, new_compressor};
use crate::draw::scene::{FontFile, Glyph, PlacedGlyph, Symbol, Text};
use crate::error::{Diagnostic, Setting};

/// A PDF measures glyphs in thousandths of an em.
const UNITS_PER_EM: f32 = 1000.0;
const CFF_TAG: Tag = Tag::new(b"CFF ");
/// Says that a font's codes are simply the numbers of its glyphs.
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The fonts that the text so far has used.
#[derive(Default)]
pub(super) struct Fonts(Vec<Subset>);

/// A glyph of a line as the PDF refers to it.
struct CodedGlyph<'a> {
    placed: PlacedGlyph<'a>,
    /// An index into [`Fonts`].
    font: usize,
    code: u16,
    /// Whether it stands for other characters here than in its font's table. The glyph `(`, for
    /// example, stands for `)` where text runs leftwards.
    needs_actual_text: bool,
}

impl Fonts {
    /// Returns the operators that show a line, or `None` if a font of it can't be embedded.
    pub fn show(&mut self, text: Text) -> Option<Content> {
        let mut glyphs = Vec::new();
        for &placed in text.glyphs {
            glyphs.push(self.encode(placed)?);
        }
        let continues_run = |first: &CodedGlyph, next: &CodedGlyph| {
            first.font == next.font
                && first.placed.y == next.placed.y
                && !first.needs_actual_text
                && !next.needs_actual_text
        };
        let mut content = Content::new();
        content.begin_text();
        for run in glyphs.chunk_by(continues_run) {
            show_run(&mut content, text, run);
        }
        content.end_text();
        Some(content)
    }

    /// Adds a glyph to its font's subset. Returns `None` if that font can't be embedded.
    fn encode<'a>(&mut self, placed: PlacedGlyph<'a>) -> Option<CodedGlyph<'a>> {
        let glyph = placed.glyph;
        let known = self.0.iter().position(|subset| Arc::ptr_eq(&subset.file, &glyph.font));
        let font = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push(Subset::new(Arc::clone(&glyph.font)));
        }
        let subset = &mut self.0[font];
        if !subset.can_embed {
            return None;
        }
        let code = subset.codes.remap(glyph.id);
        let first_use = subset.glyphs.entry(code).or_insert_with(|| glyph.clone());
        let needs_actual_text = first_use.characters != glyph.characters;
        Some(CodedGlyph { placed, font, code, needs_actual_text })
    }

    /// Returns a warning if a font could not be embedded.
    pub fn warning(&self) -> Option<Diagnostic> {
        if self.0.iter().all(|subset| subset.can_embed) {
            return None;
        }
        let cause = "a PDF can't embed this kind of font, so its text is drawn as outlines and \
                     can't be searched";
        Some(Diagnostic::new(cause).or_set(Setting::Font, "give a static .ttf or .otf file"))
    }

    /// Writes the fonts, and returns each with the name that the operators know it by.
    pub fn write(&self, file: &mut ObjectWriter<impl Write>) -> io::Result<Vec<(String, Ref)>> {
        let mut named_fonts = Vec::new();
        for (index, subset) in self.0.iter().enumerate() {
            if subset.can_embed {
                named_fonts.push((resource_name(index), subset.write(file)?));
            }
        }
        Ok(named_fonts)
    }
}

fn resource_name(font: usize) -> String {
    format!("F{font}")
}

/// Shows glyphs of one font that are on one baseline.
fn show_run(content: &mut Content, text: Text, run: &[CodedGlyph]) {
    let first = &run[0];
    if first.needs_actual_text {
        let mut span = content.begin_marked_content_with_properties(Name(b"Span"));
        span.properties().actual_text(TextStr(&first.placed.glyph.characters));
    }
    let (x, y) = text.origin(&first.placed);
    content.set_font(Name(resource_name(first.font).as_bytes()), text.size);
    // The page's y points down, and a font's up.
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, x, y]);
    push_kerned_codes(content, run);
    if first.needs_actual_text {
        content.end_marked_content();
    }
}

/// Shows the glyphs of a run, with a correction before each that is not where the widths of the
/// others would put it.
fn push_kerned_codes(content: &mut Content, run: &[CodedGlyph]) {
    let mut operation = content.show_positioned();
    let mut items = operation.items();
    let mut codes = Vec::new();
    let mut pen = run[0].placed.x;
    for CodedGlyph { placed, code, .. } in run {
        let correction = ((pen - placed.x) * UNITS_PER_EM).round();
        if correction != 0.0 {
            items.show(Str(&codes)).adjust(correction);
            codes.clear();
        }
        codes.extend(code.to_be_bytes());
        pen += placed.glyph.advance - correction / UNITS_PER_EM;
    }
    items.show(Str(&codes));
}

/// The glyphs of one font that are used.
struct Subset {
    file: Arc<FontFile>,
    /// It is false for a font that `subsetter` can't read, such as a variable one with a `CFF2`
    /// table.
    can_embed: bool,
    codes: GlyphRemapper,
    /// For each code, its glyph as it was first used.
    glyphs: BTreeMap<u16, Glyph>,
}

impl Subset {
    fn new(file: Arc<FontFile>) -> Self {
        let codes = GlyphRemapper::new();
        let can_embed = file.is_built_in || subsetter::subset(file.bytes(), 0, &codes).is_ok();
        Self { file, can_embed, codes, glyphs: BTreeMap::new() }
    }

    /// Writes the objects that make up a font with codes of two bytes, and returns the topmost.
    fn write(&self, file: &mut ObjectWriter<impl Write>) -> io::Result<Ref> {
        let program = subsetter::subset(self.file.bytes(), 0, &self.codes).map_err(|error| {
            io::Error::other(format!("the font {} is damaged ({error})", self.file.family))
        })?;
        let name = self.name(&program);
        let name = Name(name.as_bytes());
        // A font has either TrueType's outlines, or those of a CFF table. Of the second kind, a PDF
        // takes that table alone.
        let cff_table = FontRef::new(&program).ok().and_then(|font| font.table_data(CFF_TAG));
        let cff_table = cff_table.map(|table| table.as_bytes());
        let is_cff = cff_table.is_some();

        let outlines = cff_table.unwrap_or(&program);
        let compressed = new_compressor().compress_stream(outlines)?;
        let outlines = file.add_object(|chunk, id| {
            let mut stream = chunk.stream(id, &compressed);
            stream.filter(Filter::FlateDecode);
            if is_cff {
                stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
            } else {
                stream.pair(Name(b"Length1"), outlines.len() as i32);
            }
        })?;
        let descriptor = file.add_object(|chunk, id| {
            let mut descriptor = chunk.font_descriptor(id);
            self.describe(descriptor.name(name));
            if is_cff {
                descriptor.font_file3(outlines);
            } else {
                descriptor.font_file2(outlines);
            }
        })?;
        let glyph_font = file.add_object(|chunk, id| {
            let mut font = chunk.cid_font(id);
            font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
            if is_cff {
                font.subtype(CidFontType::Type0);
            } else {
                font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity"));
            }
            let mut widths = font.widths();
            for (&code, glyph) in &self.glyphs {
                widths.consecutive(code, [glyph.advance * UNITS_PER_EM]);
            }
        })?;
        let characters = file.add_stream(self.character_table())?;
        file.add_object(|chunk, id| {
            chunk
                .type0_font(id)
                .base_font(name)
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(glyph_font)
                .to_unicode(characters);
        })
    }

    /// Returns a name such as `KQZBMA+DejaVuSans`. The letters differ from subset to subset, or
    /// LaTeX might take the fonts of two figures for the same.
    fn name(&self, program: &[u8]) -> String {
        const TAG_LETTERS: u32 = 6;

        let checksum = crc32(0, program);
        let letter = |place: u32| char::from(b'A' + (checksum / 26_u32.pow(place) % 26) as u8);
        let tag: String = (0..TAG_LETTERS).map(letter).collect();
        let name = &self.file.postscript_name;
        format!("{tag}+{}", if name.is_empty() { "Unnamed" } else { name })
    }

    /// Fills in the measurements that a PDF asks of every font. Viewers size the box around
    /// selected text by them.
    fn describe(&self, descriptor: &mut FontDescriptor) {
        /// The width of a regular font's upright strokes. It only serves to pick a stand-in for a
        /// font that is not embedded.
        const STEM_WIDTH: f32 = 80.0;

        let outlines = self.glyphs.values().filter_map(|glyph| glyph.outline.as_ref());
        let mut bounds = pdf_writer::Rect::new(0.0, 0.0, 0.0, 0.0);
        for outline in outlines {
            let glyph_bounds = outline.path.bounds();
            let scale = UNITS_PER_EM / Symbol::EM;
            bounds.x1 = bounds.x1.min(glyph_bounds.left() * scale);
            bounds.y1 = bounds.y1.min(-glyph_bounds.bottom() * scale);
            bounds.x2 = bounds.x2.max(glyph_bounds.right() * scale);
            bounds.y2 = bounds.y2.max(-glyph_bounds.top() * scale);
        }
        descriptor
            .flags(FontFlags::SYMBOLIC)
            .bbox(bounds)
            .italic_angle(0.0)
            .ascent(self.file.ascent * UNITS_PER_EM)
            .descent(self.file.descent * UNITS_PER_EM)
            .cap_height(self.file.ascent * UNITS_PER_EM)
            .stem_v(STEM_WIDTH);
    }

    /// Returns the table of the characters that each code stands for.
    fn character_table(&self) -> Vec<u8> {
        let mut table = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&code, glyph) in &self.glyphs {
            if !glyph.characters.is_empty() {
                table.pair_with_multiple(code, glyph.characters.chars());
            }
        }
        table.finish().into_vec()
    }
}
