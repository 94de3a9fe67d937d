//! The text that a board came from, so that findings can point into it.

use std::ops::Range;

use super::clean::clean;
use super::rejoin::rejoin;
use super::rows::Row;
use super::tokens::{Split, offset};
use crate::board::Cell;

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
    cleaned: Option<String>,
    pub rows: Vec<SourceRow>,
}

/// Where a row of the board is in the text.
#[derive(Debug)]
pub(crate) struct SourceRow {
    pub line: usize,
    /// How many cells were printed.
    pub cells: usize,
    bytes: Range<usize>,
    split: Split,
    /// The column of a hole that has no token.
    blank: Option<usize>,
}

impl Source {
    pub(super) fn new(original: String) -> Self {
        let cleaned = clean(&original);
        let cleaned = rejoin(cleaned.as_ref().unwrap_or(&original)).or(cleaned);
        Self { original, cleaned, rows: Vec::new() }
    }

    pub fn into_rows(self) -> Vec<SourceRow> {
        self.rows
    }

    /// The text as it was decoded.
    pub fn original(&self) -> &str {
        &self.original
    }

    pub(super) fn text(&self) -> &str {
        self.cleaned.as_ref().unwrap_or(&self.original)
    }

    pub(super) fn locate(&self, rows: &[Row], blank: Option<Cell>) -> Vec<SourceRow> {
        let locate = |(index, row): (usize, &Row)| {
            let start = offset(self.text(), row.text);
            let blank = blank.filter(|cell| cell.row == index).map(|cell| cell.col);
            let cells = row.count + usize::from(blank.is_some());
            SourceRow {
                line: row.line,
                cells,
                bytes: start..start + row.text.len(),
                split: row.split,
                blank,
            }
        };
        rows.iter().enumerate().map(locate).collect()
    }

    /// The lines of the first few of `cells`, which are in reading order.
    pub fn excerpt(&self, cells: &[Cell]) -> Option<Excerpt> {
        const MAX_LINES: usize = 4;
        const MAX_REACH: usize = 100;
        const MAX_CHARACTERS: usize = 120;
        let text = self.text();
        let spans = self.spans(cells);
        let first = spans.first()?.start;
        let row = self.rows.iter().rfind(|row| row.bytes.start <= first)?;
        let line = row.line + text[row.bytes.start..first].matches('\n').count();
        let start = text[..first].rfind('\n').map_or(0, |end| end + 1);
        // All lines are cut at one column, so that a tile keeps its shape.
        let column = text[start..first].chars().count();
        let skip = if column > MAX_CHARACTERS - 30 { column - 30 } else { 0 };

        let mut excerpt = Excerpt { line, text: String::new(), spans: Vec::new() };
        let mut shown = 0;
        for line in text[start..].lines().take(MAX_REACH) {
            let byte = |characters| {
                line.char_indices().nth(characters).map_or(line.len(), |(byte, _)| byte)
            };
            let part = &line[byte(skip)..byte(skip + MAX_CHARACTERS)];
            let from = offset(text, part);
            if spans.last().is_some_and(|last| last.start < offset(text, line))
                || shown == MAX_LINES
            {
                break;
            }
            excerpt.text += if skip > 0 { "…" } else { "" };
            let (base, before) = (excerpt.text.len(), excerpt.spans.len());
            let inside =
                spans.iter().filter(|span| span.start < from + part.len() && span.end > from);
            excerpt.spans.extend(inside.map(|span| {
                base + span.start.max(from) - from..base + (span.end - from).min(part.len())
            }));
            shown += usize::from(excerpt.spans.len() > before);
            excerpt.text += &part.replace('\r', " ");
            excerpt.text +=
                if from + part.len() < offset(text, line) + line.len() { "…\n" } else { "\n" };
        }
        Some(excerpt)
    }

    /// The bytes of the cells' tokens, with cells side by side in one span.
    fn spans(&self, cells: &[Cell]) -> Vec<Range<usize>> {
        let runs = cells.chunk_by(|a, b| *b == a.offset(0, 1)).take(32);
        let span = |run: &[Cell]| {
            let row = self.rows.get(run[0].row)?;
            let token = |col: usize| col - usize::from(row.blank.is_some_and(|blank| blank < col));
            let tokens = token(run[0].col)..token(run[0].col + run.len());
            let span = row.split.span(&self.text()[row.bytes.clone()], tokens)?;
            let start = offset(self.text(), span);
            Some(start..start + span.len())
        };
        runs.filter_map(span).collect()
    }
}
