//! The text that a board came from, so that findings can point into it.

use std::ops::Range;

use super::crash::Crash;
use super::places::Places;
use super::text::{clean, line_ends, line_start, offset, rejoin};
use crate::board::Fault;

/// A few lines of the input, with the places of some cells in them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The number of the first line, from 1.
    pub line: usize,
    /// The lines, without colour codes and control characters. Long ones are cut with `…`.
    pub text: String,
    /// The bytes of `text` to underline.
    pub spans: Vec<Range<usize>>,
}

#[derive(Debug)]
pub(crate) struct Source {
    original: String,
    /// Without markup and crash reports, and with each row on one line, unless it is so already.
    tidied: Option<String>,
    pub crash: Option<Crash>,
}

impl Source {
    pub(super) fn new(original: String) -> Self {
        let cleaned = clean(&original);
        let (crash, rest) = Crash::take(cleaned.as_deref().unwrap_or(&original)).unzip();
        let cleaned = rest.or(cleaned);
        let tidied = rejoin(cleaned.as_deref().unwrap_or(&original)).or(cleaned);
        Self { original, tidied, crash }
    }

    /// The text as it was decoded.
    pub fn original(&self) -> &str {
        &self.original
    }

    pub fn text(&self) -> &str {
        self.tidied.as_ref().unwrap_or(&self.original)
    }

    /// The lines of a fault's first few cells.
    pub fn excerpt(&self, places: &Places, fault: &Fault) -> Option<Excerpt> {
        // The most lines with cells at fault, and the most lines in all.
        const MAX_LINES: usize = 4;
        const MAX_REACH: usize = 100;
        const MAX_CHARACTERS: usize = 120;
        let text = self.text();
        let spans = places.spans(text, fault);
        let first = spans.first()?.start;
        let line = 1 + line_ends(&text[..first]);
        let start = line_start(text, first);
        // All lines are cut at one column, so that a tile keeps its shape.
        let column = text[start..first].chars().count();
        let skip = if column > MAX_CHARACTERS - 30 { column - 30 } else { 0 };

        let (mut excerpt, mut shown) =
            (Excerpt { line, text: String::new(), spans: Vec::new() }, 0);
        for line in text[start..].lines().take(MAX_REACH) {
            if shown == MAX_LINES || spans[spans.len() - 1].start < offset(text, line) {
                break;
            }
            let before = excerpt.spans.len();
            excerpt.add(line, offset(text, line), skip..skip + MAX_CHARACTERS, &spans);
            shown += usize::from(excerpt.spans.len() > before);
        }
        Some(excerpt)
    }
}

impl Excerpt {
    /// Adds some `columns` of a line, with the `spans` that meet them. Those count from the start
    /// of a text in which the line has this `offset`.
    fn add(&mut self, line: &str, offset: usize, columns: Range<usize>, spans: &[Range<usize>]) {
        let byte = |column| line.char_indices().nth(column).map_or(line.len(), |(byte, _)| byte);
        let (start, end) = (byte(columns.start), byte(columns.end));
        self.text += if columns.start > 0 { "…" } else { "" };
        let (from, to, base) = (offset + start, offset + end, self.text.len());
        for span in spans.iter().filter(|span| span.start < to && span.end > from) {
            self.spans.push(base + span.start.max(from) - from..base + span.end.min(to) - from);
        }
        self.text += &line[start..end].replace('\r', " ");
        self.text += if end < line.len() { "…\n" } else { "\n" };
    }
}
