//! Measuring and drawing lines of text.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use crate::draw::colour::Rgb;
use crate::draw::font::{Font, ShapedLine};
use crate::draw::scene::{FrameRange, Item, Painter};
use crate::error::{Diagnostic, Setting};

/// The height of a digit, in ems.
const DIGIT_HEIGHT: f32 = 0.73;
/// From one line to the next, in ems.
pub(in crate::draw::figure) const LINE_HEIGHT: f32 = 1.35;
/// The smallest size that can be read, in dots.
pub(in crate::draw::figure) const LEGIBLE: f32 = 8.0;
/// A board may have millions of different labels.
const LINES_KEPT: usize = 50_000;

/// A figure's fonts, with the lines that were set in them. It is cheap to clone, and reads no font
/// until there is text.
#[derive(Clone, Default)]
pub(in crate::draw::figure) struct Lettering(Arc<Shared>);

#[derive(Default)]
struct Shared {
    font: Option<Font>,
    lines: RwLock<HashMap<Box<str>, Arc<ShapedLine>>>,
    digits: OnceLock<Digits>,
}

/// Numbers are put together from these, so that those of one length are equally wide, and a
/// million labels need no shaping.
struct Digits {
    lines: [ShapedLine; 10],
    width: f32,
}

impl Lettering {
    pub fn new(font: Option<Font>) -> Self {
        Self(Arc::new(Shared { font, ..Shared::default() }))
    }

    /// In ems.
    pub fn width(&self, text: &str) -> f32 {
        match text {
            "" => 0.0,
            _ if is_number(text) => text.len() as f32 * self.digits().width,
            _ => self.line(text).width,
        }
    }

    /// Draws a line of text with its middle at `x`, `y`.
    pub fn draw(
        &self,
        painter: &mut Painter,
        text: &str,
        (x, y): (f32, f32),
        size: f32,
        colour: Rgb,
        life: FrameRange,
    ) {
        let reach = 2.0 * size;
        if !life.meets(painter.during)
            || y + reach < painter.area.top as f32
            || y - reach > painter.area.bottom as f32
        {
            return;
        }
        let baseline = (y + DIGIT_HEIGHT * size / 2.0).round();
        let mut stamp = |line: &ShapedLine, middle: f32| {
            for glyph in &line.glyphs {
                // Quarters of a pixel space evenly enough, and let a raster reuse its glyphs.
                let [x, y] =
                    [middle + (glyph.x - line.width / 2.0) * size, baseline + glyph.y * size]
                        .map(|place| (place * 4.0).round() / 4.0);
                painter.draw(Item::Symbol { symbol: &glyph.symbol, x, y, size, colour }, life);
            }
        };
        if !is_number(text) {
            return stamp(&self.line(text), x);
        }
        let Digits { lines, width } = self.digits();
        for (index, digit) in text.bytes().enumerate() {
            let from_middle = index as f32 - (text.len() - 1) as f32 / 2.0;
            stamp(&lines[usize::from(digit - b'0')], x + from_middle * width * size);
        }
    }

    /// Says so if the fonts lack any character of these texts.
    pub fn warning<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> Option<Diagnostic> {
        const NAMED: usize = 8;
        let mut missing = Vec::new();
        let words = texts.into_iter().flat_map(|text| text.split([' ', '\n']));
        for word in words.filter(|word| !word.is_ascii()) {
            for &character in &self.line(word).missing {
                if missing.len() < NAMED && !missing.contains(&character) {
                    missing.push(character);
                }
            }
        }
        let names = missing.iter().map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
        let names = Vec::from_iter(names).join(", ");
        (!missing.is_empty()).then(|| {
            Diagnostic::new(format!("the font lacks {names}, so boxes are drawn instead"))
                .or_set(Setting::Font, "give a font that has them")
        })
    }

    fn digits(&self) -> &Digits {
        self.0.digits.get_or_init(|| {
            let lines: [ShapedLine; 10] = std::array::from_fn(|digit| {
                ShapedLine::new(&digit.to_string(), self.0.font.as_ref())
            });
            Digits { width: lines.iter().map(|line| line.width).fold(0.0, f32::max), lines }
        })
    }

    fn line(&self, text: &str) -> Arc<ShapedLine> {
        let Shared { font, lines, .. } = &*self.0;
        if let Some(line) = lines.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return line.clone();
        }
        let line = Arc::new(ShapedLine::new(text, font.as_ref()));
        let mut lines = lines.write().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == LINES_KEPT {
            lines.clear();
        }
        lines.insert(text.into(), line.clone());
        line
    }
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The pixels that so many lines take up.
pub(in crate::draw::figure) fn height(lines: usize, size: f32) -> i32 {
    // Far past any limit, yet safe to add to.
    (lines as f32 * LINE_HEIGHT * size).ceil().min(1e8) as i32
}
