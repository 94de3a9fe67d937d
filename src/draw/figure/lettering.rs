//! Measuring, wrapping and drawing text.
//!
//! Text is turned into glyphs here, so that it looks the same in every format. Widths are measured
//! in ems, which are multiples of the font size, so one measurement serves all sizes.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use unicode_bidi::{Direction, get_base_direction};
use unicode_normalization::UnicodeNormalization;

use crate::draw::colour::Rgb;
use crate::draw::font::{Font, ShapedLine};
use crate::draw::scene::{FrameRange, Item, Painter, Text};
use crate::error::{Diagnostic, Setting};

/// The distance from one line of text to the next, in ems.
pub(super) const LINE_HEIGHT: f32 = 1.35;
/// The smallest font size that can be read, in dots (see `PixelScale::dot`).
pub(super) const MIN_LEGIBLE_SIZE: f32 = 8.0;

/// The height of a digit in ems. Text is centred by it, as most text in a figure is numbers.
const DIGIT_HEIGHT: f32 = 0.73;
/// The cache of shaped lines is emptied at this size, as a board may have millions of labels.
const MAX_CACHED_LINES: usize = 50_000;
/// The most missing characters that a warning names.
const MAX_NAMED_CHARACTERS: usize = 8;
/// How many ems longer than the average a line of a balanced paragraph may be. Lines end between
/// words, so with no slack the text would spill onto another line.
const BALANCING_SLACK: f32 = 3.0;

const LEFT_TO_RIGHT_MARK: char = '\u{200E}';
const RIGHT_TO_LEFT_MARK: char = '\u{200F}';

/// Measures and draws text in a figure's fonts.
///
/// Clones share one cache, and no font is read until there is text.
#[derive(Clone, Default)]
pub(super) struct Lettering {
    shaper: Arc<CachingShaper>,
}

impl Lettering {
    /// Uses `font` for the characters that it has, and the built-in font for the rest.
    pub fn new(font: Option<Font>) -> Self {
        Self { shaper: Arc::new(CachingShaper { font, ..CachingShaper::default() }) }
    }

    /// Returns the width of one line of text, in ems.
    pub fn width(&self, text: &str) -> f32 {
        if text.is_empty() {
            0.0
        } else if is_number(text) {
            text.len() as f32 * self.shaper.digits().width
        } else {
            self.shaper.line(text).width
        }
    }

    /// Draws one line of text with its middle at `x`, `y`, in a font of `size` pixels.
    pub fn draw(
        &self,
        painter: &mut Painter,
        text: &str,
        (x, y): (f32, f32),
        size: f32,
        colour: Rgb,
        frames: FrameRange,
    ) {
        // A raster is drawn in horizontal bands, and text outside the painter's band need not be
        // shaped. Two ems leave room for the tallest accents.
        let reach = 2.0 * size;
        let is_outside =
            y + reach < painter.area.top as f32 || y - reach > painter.area.bottom as f32;
        if is_outside || !frames.meets(painter.during) {
            return;
        }

        // On a whole pixel, the baseline is sharp.
        let baseline = (y + DIGIT_HEIGHT * size / 2.0).round();
        let shaped_line;
        let mut glyphs = Vec::with_capacity(text.len());
        if is_number(text) {
            let digits = self.shaper.digits();
            for (index, digit) in text.bytes().enumerate() {
                let digits_from_middle = index as f32 - (text.len() - 1) as f32 / 2.0;
                let line = &digits.lines[usize::from(digit - b'0')];
                glyphs.extend(line.centred_on(digits_from_middle * digits.width));
            }
        } else {
            shaped_line = self.shaper.line(text);
            glyphs.extend(shaped_line.centred_on(0.0));
        }
        let text = Text { string: text, glyphs: &glyphs, x, y: baseline, size, colour };
        painter.draw(Item::Text(text), frames);
    }

    /// Returns a warning if the fonts lack any character of these texts.
    pub fn warning<'a>(&self, texts: impl IntoIterator<Item = &'a String>) -> Option<Diagnostic> {
        let mut missing = Vec::new();
        let words = texts.into_iter().flat_map(|text| text.split([' ', '\n']));
        // The built-in font has all of ASCII.
        for word in words.filter(|word| !word.is_ascii()) {
            for &character in &self.shaper.line(word).missing {
                if missing.len() < MAX_NAMED_CHARACTERS && !missing.contains(&character) {
                    missing.push(character);
                }
            }
        }
        if missing.is_empty() {
            return None;
        }

        let names: Vec<String> = missing
            .iter()
            .map(|&character| format!("{character} (U+{:04X})", u32::from(character)))
            .collect();
        let cause = format!("the font lacks {}, so boxes are drawn instead", names.join(", "));
        Some(Diagnostic::new(cause).or_set(Setting::Font, "give a font that has them"))
    }

    /// Breaks text into lines of at most `max_width` ems. It breaks at the text's own line ends
    /// and at spaces, and within a word only if that is longer than a line.
    pub fn wrap(&self, text: &str, max_width: f32) -> Vec<String> {
        text.lines().flat_map(|paragraph| self.wrap_paragraph(paragraph, max_width)).collect()
    }

    fn wrap_paragraph(&self, text: &str, max_width: f32) -> Vec<String> {
        let fragments = self.fragments(text, max_width);
        let mut lines = fill_lines(&fragments, max_width);

        // Filling each line to the end may leave one word alone on the last. Lines of about equal
        // length look better, as long as there are no more of them.
        let total_width: f32 = fragments.iter().map(WordFragment::advance).sum();
        let balanced_width = max_width.min(total_width / lines.len() as f32 + BALANCING_SLACK);
        let balanced_lines = fill_lines(&fragments, balanced_width);
        if balanced_lines.len() == lines.len() {
            lines = balanced_lines;
        }

        // Each line is shaped alone, and takes its direction from its first letter. A line of a
        // Hebrew sentence that starts with a Latin word needs a mark to run leftwards still.
        let direction = get_base_direction(text);
        let mark =
            if direction == Direction::Rtl { RIGHT_TO_LEFT_MARK } else { LEFT_TO_RIGHT_MARK };
        for line in &mut lines {
            if get_base_direction(line.as_str()) != direction {
                line.insert(0, mark);
            }
        }
        lines
    }

    /// Splits text into words, and each word wider than `max_width` into its characters.
    fn fragments<'a>(&self, text: &'a str, max_width: f32) -> Vec<WordFragment<'a>> {
        let mut fragments = Vec::new();
        for word in text.split_inclusive(' ') {
            let fragment = self.measure_fragment(word);
            if fragment.width > max_width {
                for (start, character) in word.char_indices() {
                    let end = start + character.len_utf8();
                    fragments.push(self.measure_fragment(&word[start..end]));
                }
            } else {
                fragments.push(fragment);
            }
        }
        fragments
    }

    fn measure_fragment<'a>(&self, text: &'a str) -> WordFragment<'a> {
        match text.strip_suffix(' ') {
            Some(word) => {
                WordFragment { text, width: self.width(word), space_width: self.width(" ") }
            }
            None => WordFragment { text, width: self.width(text), space_width: 0.0 },
        }
    }
}

/// Turns text into glyphs, and remembers the results. Several threads draw with one shaper.
#[derive(Default)]
struct CachingShaper {
    font: Option<Font>,
    lines: RwLock<HashMap<Box<str>, Arc<ShapedLine>>>,
    digits: OnceLock<Digits>,
}

/// The ten digits, each shaped alone. Numbers are put together from them, so that those of one
/// length are equally wide, and a million labels need no shaping.
struct Digits {
    lines: [ShapedLine; 10],
    /// The width of the widest digit, in ems.
    width: f32,
}

impl CachingShaper {
    fn digits(&self) -> &Digits {
        self.digits.get_or_init(|| {
            let lines: [ShapedLine; 10] = std::array::from_fn(|digit| {
                ShapedLine::new(&digit.to_string(), self.font.as_ref())
            });
            let width = lines.iter().map(|line| line.width).fold(0.0, f32::max);
            Digits { lines, width }
        })
    }

    fn line(&self, text: &str) -> Arc<ShapedLine> {
        if let Some(line) = self.lines.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return line.clone();
        }
        let line = Arc::new(ShapedLine::new(text, self.font.as_ref()));
        let mut lines = self.lines.write().unwrap_or_else(PoisonError::into_inner);
        if lines.len() == MAX_CACHED_LINES {
            lines.clear();
        }
        lines.insert(text.into(), line.clone());
        line
    }
}

/// Text that a line may end after: a word, or one character of a word that is too long for a line.
struct WordFragment<'a> {
    /// The text, with the space after it if there is one.
    text: &'a str,
    /// The width in ems without that space, which may hang past the end of a line.
    width: f32,
    space_width: f32,
}

impl WordFragment<'_> {
    /// Returns the ems from the start of this fragment to the start of the next.
    fn advance(&self) -> f32 {
        self.width + self.space_width
    }
}

/// Puts as many fragments on each line as fit into `max_width` ems.
fn fill_lines(fragments: &[WordFragment], max_width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut used_width = 0.0;
    for fragment in fragments {
        // What has no width, such as an accent or a second space, never starts a line.
        let fits = fragment.width == 0.0 || used_width + fragment.width <= max_width;
        match lines.last_mut() {
            Some(line) if fits => line.push_str(fragment.text),
            _ => {
                lines.push(fragment.text.to_owned());
                used_width = 0.0;
            }
        }
        used_width += fragment.advance();
    }
    for line in &mut lines {
        line.truncate(line.trim_end().len());
    }
    lines
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Returns the height in pixels of so many lines in a font of `size` pixels.
pub(super) fn text_height(line_count: usize, size: f32) -> i32 {
    // This is far past the largest picture, yet a few such heights add up without overflow.
    const MAX_HEIGHT: f32 = 1e8;
    (line_count as f32 * LINE_HEIGHT * size).ceil().min(MAX_HEIGHT) as i32
}

/// Makes a user's text safe to show. Accents are composed with their letters, and characters that
/// XML forbids or that a terminal would obey become spaces. Line ends stay.
pub(super) fn sanitise(text: &str) -> String {
    text.nfc().map(|character| if is_unsafe(character) { ' ' } else { character }).collect()
}

/// Does what [`sanitise`] does, and turns line ends into spaces too.
pub(super) fn sanitise_line(text: &str) -> String {
    sanitise(text).replace('\n', " ")
}

fn is_unsafe(character: char) -> bool {
    (character.is_control() && character != '\n') || matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_leaves_no_word_alone_on_the_last_line() {
        let lettering = Lettering::default();
        let five_words = lettering.width("00000000 00000000 00000000 00000000 00000000");
        let text = ["00000000"; 6].join(" ");
        let three_words = ["00000000"; 3].join(" ");
        assert_eq!(lettering.wrap(&text, five_words + 1.0), [three_words.as_str(); 2]);
    }

    #[test]
    fn a_word_longer_than_a_line_is_cut() {
        let lettering = Lettering::default();
        let max_width = 3.5 * lettering.width("0");
        assert_eq!(lettering.wrap("12345678", max_width), ["123", "456", "78"]);
    }

    #[test]
    fn a_latin_line_of_a_hebrew_sentence_runs_leftwards() {
        let lettering = Lettering::default();
        let max_width = lettering.width("tromino") + 0.1;
        assert_eq!(lettering.wrap("שלום tromino", max_width), ["שלום", "\u{200F}tromino"]);
    }

    #[test]
    fn sanitising_composes_accents_and_blanks_control_characters() {
        assert_eq!(sanitise("e\u{301}\u{1B}[m\nb\u{FFFF}"), "é [m\nb ");
        assert_eq!(sanitise_line("a\nb"), "a b");
    }
}
