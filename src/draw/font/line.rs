//! Setting one line of text: its directions, its fonts and its glyphs.

use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, Script};
use unicode_bidi::ParagraphBidiInfo;

use super::face::Font;
use crate::draw::scene::Symbol;

/// Glyphs from left to right. Lengths are in ems, from the left end of the baseline.
#[derive(Default)]
pub(crate) struct ShapedLine {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
    /// The characters that are drawn as boxes.
    pub missing: Vec<char>,
}

pub(crate) struct Glyph {
    pub symbol: Arc<Symbol>,
    pub x: f32,
    pub y: f32,
}

/// A stretch of text with one font and one script.
struct Run {
    bytes: Range<usize>,
    is_built_in: bool,
    /// `None` while it has only what all scripts share, such as digits.
    script: Option<Script>,
}

impl ShapedLine {
    /// Sets what `own` has in that font, and the rest in the built-in one.
    pub fn new(text: &str, own: Option<&Font>) -> Self {
        let mut line = Self::default();
        if text.is_empty() {
            return line;
        }
        let (levels, stretches) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        for stretch in stretches {
            let (is_leftwards, text) = (levels[stretch.start].is_rtl(), &text[stretch]);
            let mut runs = runs(text, own);
            if is_leftwards {
                runs.reverse();
            }
            for Run { bytes, is_built_in, script } in runs {
                let font = own.filter(|_| !is_built_in).unwrap_or_else(|| Font::built_in());
                let direction =
                    if is_leftwards { Direction::RightToLeft } else { Direction::LeftToRight };
                line.push(&text[bytes], font, direction, script);
            }
        }
        line
    }

    fn push(&mut self, text: &str, font: &Font, direction: Direction, script: Option<Script>) {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.set_script(script);
        // Each character then keeps its own place in the text, by which a missing one is named.
        buffer.set_cluster_level(harfrust::ClusterLevel::Characters);
        font.shape(&mut buffer);
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            if glyph.glyph_id == 0 {
                self.missing.extend(text[glyph.cluster as usize..].chars().next());
            }
            let (x, y) = (self.width + font.in_ems(place.x_offset), -font.in_ems(place.y_offset));
            self.glyphs.extend(font.symbol(glyph.glyph_id).map(|symbol| Glyph { symbol, x, y }));
            self.width += font.in_ems(place.x_advance);
        }
    }
}

fn runs(text: &str, own: Option<&Font>) -> Vec<Run> {
    let mut runs = Vec::<Run>::new();
    for (start, character) in text.char_indices() {
        let script = harfrust::unicode::script(character.into());
        // An accent or a joiner is shaped with its letter.
        let is_attached = script == Script::INHERITED;
        let script = (!is_attached && script != Script::COMMON).then_some(script);
        let is_built_in = !own.is_some_and(|font| font.has(character));
        let continues = |run: &Run| {
            run.is_built_in == is_built_in && run.script.zip(script).is_none_or(|(a, b)| a == b)
        };
        let end = start + character.len_utf8();
        match runs.last_mut() {
            Some(run) if is_attached || continues(run) => {
                (run.bytes.end, run.script) = (end, run.script.or(script));
            }
            _ => runs.push(Run { bytes: start..end, is_built_in, script }),
        }
    }
    runs
}
