//! The text that a board came from, so that findings can point into it.

use std::ops::Range;

use super::propose::Split;
use super::text::{line_ends, offset, tidy};
use crate::board::{Cell, Fault, FaultKind};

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
    tidied: Option<String>,
}

/// Where a board's cells are in the text.
#[derive(Debug)]
pub(crate) enum Places {
    Rows(Vec<SourceRow>),
    List(Vec<Entry>),
}

/// Where a row of a grid is.
#[derive(Debug)]
pub(crate) struct SourceRow {
    pub(super) line: usize,
    /// How many cells were printed.
    pub(super) cells: usize,
    pub(super) bytes: Range<usize>,
    pub(super) split: Split,
    /// The column of a hole that has no token.
    pub(super) blank: Option<usize>,
}

/// A tile of a list.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub line: usize,
    pub(super) bytes: Range<usize>,
    /// Counted from 0. They may be off the board.
    pub cells: [Cell; 3],
}

impl Places {
    /// How many cells a row was printed with, if the board was printed in rows.
    pub fn printed(&self, row: usize) -> Option<usize> {
        match self {
            Self::Rows(rows) => rows.get(row).map(|row| row.cells),
            Self::List(_) => None,
        }
    }

    /// The tiles of a list. A grid has none.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Rows(_) => &[],
            Self::List(entries) => entries,
        }
    }

    /// The line on which a cell got its label, or else the board's first.
    pub fn line(&self, cell: Option<Cell>) -> usize {
        match self {
            Self::Rows(rows) => rows[cell.map_or(0, |cell| cell.row)].line,
            Self::List(entries) => {
                let covers = |entry: &&Entry| cell.is_some_and(|cell| entry.cells.contains(&cell));
                entries.iter().rfind(covers).unwrap_or(&entries[0]).line
            }
        }
    }

    /// The bytes that a fault's first cells were read from, in order. Cells side by side are one.
    fn spans(&self, text: &str, fault: &Fault) -> Vec<Range<usize>> {
        const MOST: usize = 32;
        let cells = &fault.cells[..];
        let Self::Rows(rows) = self else {
            let is_at_fault = |entry: &&Entry| match cells {
                [] => fault.kind == FaultKind::OffBoard && entry.line == fault.line,
                _ => entry.cells.iter().any(|cell| cells.binary_search(cell).is_ok()),
            };
            let entries = self.entries().iter().filter(is_at_fault).take(MOST);
            return entries.map(|entry| entry.bytes.clone()).collect();
        };
        let span = |run: &[Cell]| {
            let row = rows.get(run[0].row)?;
            let token = |col: usize| col - usize::from(row.blank.is_some_and(|blank| blank < col));
            let tokens = token(run[0].col)..token(run[0].col + run.len());
            let span = row.split.span(&text[row.bytes.clone()], tokens)?;
            Some(offset(text, span)..offset(text, span) + span.len())
        };
        cells.chunk_by(|a, b| *b == a.offset(0, 1)).take(MOST).filter_map(span).collect()
    }
}

impl Source {
    pub(super) fn new(original: String) -> Self {
        Self { tidied: tidy(&original), original }
    }

    /// The text as it was decoded.
    pub fn original(&self) -> &str {
        &self.original
    }

    pub(super) fn text(&self) -> &str {
        self.tidied.as_ref().unwrap_or(&self.original)
    }

    /// The lines of a fault's first few cells.
    pub fn excerpt(&self, places: &Places, fault: &Fault) -> Option<Excerpt> {
        const MAX_LINES: usize = 4;
        const MAX_REACH: usize = 100;
        const MAX_CHARACTERS: usize = 120;
        let text = self.text();
        let spans = places.spans(text, fault);
        let first = spans.first()?.start;
        let line = 1 + line_ends(&text[..first]);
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
}
