//! Text as outlines from the embedded font, so that it is the same in every format.

use unicode_normalization::UnicodeNormalization;

use crate::colour::Rgb;
use crate::font::{self, glyphs};
use crate::scene::{Item, Life, Pen};

/// The height of a digit, in ems.
const DIGIT_HEIGHT: f32 = 0.73;
/// From one line to the next, in ems.
pub(super) const LINE_HEIGHT: f32 = 1.35;

/// The smallest size that can be read, in dots.
pub(super) const LEGIBLE: f32 = 8.0;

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
            .stencil
            .iter()
            .for_each(|stencil| pen.draw(Item::Stamp { stencil, x, y, size, colour }, life));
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

/// The same, with spaces for its line ends too.
pub(super) fn one_line(text: &str) -> String {
    tidy(text).replace('\n', " ")
}

/// Says so if the font lacks any of these.
pub(super) fn warning(characters: impl Iterator<Item = char>) -> Option<String> {
    const NAMED: usize = 8;
    let mut missing = Vec::new();
    for character in characters.filter(|&c| !c.is_ascii() && !font::has(c)) {
        missing
            .extend((missing.len() < NAMED && !missing.contains(&character)).then_some(character));
    }
    let names = Vec::from_iter(missing.iter().map(|&c| format!("{c} (U+{:04X})", u32::from(c))));
    (!names.is_empty())
        .then(|| format!("the font lacks {}, so boxes are drawn instead", names.join(", ")))
}
