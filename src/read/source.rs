//! The text that a board came from and the places of its cells, so that findings can point into it.

use std::ops::Range;

use super::crash::Crash;
use super::split::Split;
use super::text::{clean, count_line_ends, join_column_blocks, line_start, offset_in, range_in};
use crate::board::{Cell, Fault, FaultKind};

/// The most stretches of text that are underlined for one fault.
const MOST_SPANS: usize = 32;

/// A program's output, as it was decoded and as the reader sees it.
#[derive(Debug)]
pub(crate) struct Source {
    original: String,
    /// The text without markup and crash reports, and with each row on one line. It is `None` if
    /// that would only be a copy.
    tidied: Option<String>,
    pub crash: Option<Crash>,
}

impl Source {
    pub fn new(original: String) -> Self {
        let tidied = clean(&original);
        let mut source = Self { original, tidied, crash: None };
        if let Some((crash, other_text)) = Crash::extract(source.text()) {
            source.crash = Some(crash);
            source.tidied = Some(other_text);
        }
        if let Some(joined) = join_column_blocks(source.text()) {
            source.tidied = Some(joined);
        }
        source
    }

    /// Returns the text as it was decoded.
    pub fn original(&self) -> &str {
        &self.original
    }

    /// Returns the tidied text, which [`Places`] point into. Its lines have the original's numbers.
    pub fn text(&self) -> &str {
        self.tidied.as_ref().unwrap_or(&self.original)
    }

    /// Returns the lines of a fault's first few cells, or `None` if it has no cells in the text.
    pub fn excerpt(&self, places: &Places, fault: &Fault) -> Option<Excerpt> {
        const MOST_UNDERLINED_LINES: usize = 4;
        const MOST_LINES: usize = 100;
        const MOST_COLUMNS: usize = 120;
        const COLUMNS_OF_CONTEXT: usize = 30;

        let text = self.text();
        let spans = places.spans(text, fault);
        let first_byte = spans.first()?.start;
        let last_byte = spans.last()?.start;
        let start = line_start(text, first_byte);

        // All lines are cut at one column, so that a tile keeps its shape.
        let fault_column = text[start..first_byte].chars().count();
        let is_far_right = fault_column > MOST_COLUMNS - COLUMNS_OF_CONTEXT;
        let first_column = if is_far_right { fault_column - COLUMNS_OF_CONTEXT } else { 0 };
        let columns = first_column..first_column + MOST_COLUMNS;

        let line = 1 + count_line_ends(&text[..start]);
        let mut excerpt = Excerpt { line, text: String::new(), spans: Vec::new() };
        let mut underlined_lines = 0;
        for line in text[start..].lines().take(MOST_LINES) {
            let line_offset = offset_in(text, line);
            if underlined_lines == MOST_UNDERLINED_LINES || line_offset > last_byte {
                break;
            }
            let spans_before = excerpt.spans.len();
            excerpt.push_line(line, line_offset, &columns, &spans);
            if excerpt.spans.len() > spans_before {
                underlined_lines += 1;
            }
        }
        Some(excerpt)
    }
}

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

impl Excerpt {
    /// Appends some `columns` of a line, and underlines the parts of `spans` that lie in them. The
    /// spans are bytes of a text in which the line starts at `line_offset`.
    fn push_line(
        &mut self,
        line: &str,
        line_offset: usize,
        columns: &Range<usize>,
        spans: &[Range<usize>],
    ) {
        let byte_at = |column| line.char_indices().nth(column).map_or(line.len(), |(byte, _)| byte);
        let start = byte_at(columns.start);
        let end = byte_at(columns.end);
        if columns.start > 0 {
            self.text.push('…');
        }

        let shown = line_offset + start..line_offset + end;
        let base = self.text.len();
        for span in spans {
            if span.start < shown.end && span.end > shown.start {
                let from = span.start.max(shown.start) - shown.start;
                let to = span.end.min(shown.end) - shown.start;
                self.spans.push(base + from..base + to);
            }
        }

        self.text.push_str(&line[start..end].replace('\r', " "));
        if end < line.len() {
            self.text.push('…');
        }
        self.text.push('\n');
    }
}

/// Where a board's cells are in its [`Source`].
#[derive(Debug)]
pub(crate) enum Places {
    Rows(Vec<SourceRow>),
    List(Vec<ListedTile>),
}

/// Where a row of a grid is.
#[derive(Debug)]
pub(crate) struct SourceRow {
    /// The line that it starts on, from 1.
    pub(super) line: usize,
    /// If it wraps, the column that each further line starts with.
    pub(super) wrap_columns: Vec<usize>,
    /// How many cells were printed, a blank hole included.
    pub(super) cells: usize,
    pub(super) bytes: Range<usize>,
    pub(super) split: Split,
    /// The column of a hole that is printed as a blank, and so has no token.
    pub(super) blank: Option<usize>,
}

/// A tile of a list.
#[derive(Debug, Clone)]
pub(crate) struct ListedTile {
    pub line: usize,
    pub(super) bytes: Range<usize>,
    /// They are counted from 0 once the list is chosen, and may be off the board.
    pub cells: [Cell; 3],
}

impl Places {
    /// Returns how many cells a row was printed with, if the board was printed in rows.
    pub fn row_length(&self, row: usize) -> Option<usize> {
        match self {
            Self::Rows(rows) => rows.get(row).map(|row| row.cells),
            Self::List(_) => None,
        }
    }

    /// Returns the cells as printed, in reading order, if there are `height` rows of `width` each.
    pub fn tokens<'a>(&self, text: &'a str, height: usize, width: usize) -> Option<Vec<&'a str>> {
        let Self::Rows(rows) = self else { return None };
        let is_whole = |row: &SourceRow| row.cells == width && row.blank.is_none();
        if rows.len() != height || !rows.iter().all(is_whole) {
            return None;
        }
        Some(rows.iter().flat_map(|row| row.split.tokens(&text[row.bytes.clone()])).collect())
    }

    /// Returns the tiles of a list. A grid has none.
    pub fn listed(&self) -> &[ListedTile] {
        match self {
            Self::Rows(_) => &[],
            Self::List(tiles) => tiles,
        }
    }

    /// Returns the line on which a cell got its label, or else the board's first line.
    pub fn line(&self, cell: Option<Cell>) -> usize {
        match self {
            Self::Rows(rows) => {
                let cell = cell.unwrap_or(Cell::new(0, 0));
                let row = &rows[cell.row];
                row.line + row.wrap_columns.partition_point(|&first| first <= cell.col)
            }
            Self::List(tiles) => {
                let last_to_cover =
                    cell.and_then(|cell| tiles.iter().rfind(|tile| tile.cells.contains(&cell)));
                last_to_cover.unwrap_or(&tiles[0]).line
            }
        }
    }

    /// Returns the bytes that a fault's first cells were read from, in order.
    fn spans(&self, text: &str, fault: &Fault) -> Vec<Range<usize>> {
        match self {
            Self::Rows(rows) => {
                // Cells side by side get one underline.
                let stretches = fault.cells.chunk_by(|left, right| *right == left.offset(0, 1));
                stretches
                    .take(MOST_SPANS)
                    .filter_map(|cells| rows.get(cells[0].row)?.span(text, cells))
                    .collect()
            }
            Self::List(tiles) => {
                let at_fault = tiles.iter().filter(|tile| tile.has_part_in(fault));
                at_fault.take(MOST_SPANS).map(|tile| tile.bytes.clone()).collect()
            }
        }
    }
}

impl SourceRow {
    /// Returns the bytes of some `cells` that lie side by side in this row, if any was printed.
    fn span(&self, text: &str, cells: &[Cell]) -> Option<Range<usize>> {
        let first_col = cells[0].col;
        let tokens = self.token_index(first_col)..self.token_index(first_col + cells.len());
        let printed = self.split.span(&text[self.bytes.clone()], tokens)?;
        Some(range_in(text, printed))
    }

    /// Returns which token a column has. Right of a blank hole, it is one less than the column.
    fn token_index(&self, col: usize) -> usize {
        if self.blank.is_some_and(|blank| blank < col) { col - 1 } else { col }
    }
}

impl ListedTile {
    fn has_part_in(&self, fault: &Fault) -> bool {
        // A tile that lies wholly off the board has no cell to name, and is known by its line.
        if fault.cells.is_empty() {
            return fault.kind == FaultKind::OffBoard && self.line == fault.line;
        }
        self.cells.iter().any(|cell| fault.cells.binary_search(cell).is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cut_line_keeps_the_part_of_a_span_that_shows() {
        let mut excerpt = Excerpt { line: 1, text: String::new(), spans: Vec::new() };
        // The line starts at byte 100, and the spans are `11` and `33 44`.
        excerpt.push_line("11 22 33 44", 100, &(3..8), &[100..102, 106..111]);
        assert_eq!(excerpt.text, "…22 33…\n");
        assert_eq!(excerpt.spans.len(), 1);
        assert_eq!(&excerpt.text[excerpt.spans[0].clone()], "33");
    }

    #[test]
    fn cells_are_found_past_a_blank_hole_and_a_line_end() {
        let text = "7   8\n9";
        let row = SourceRow {
            line: 5,
            wrap_columns: vec![3],
            cells: 4,
            bytes: 0..text.len(),
            split: Split::Separators,
            blank: Some(1),
        };
        assert_eq!(row.span(text, &[Cell::new(0, 2)]), Some(4..5));
        let places = Places::Rows(vec![row]);
        assert_eq!(places.line(Some(Cell::new(0, 2))), 5);
        assert_eq!(places.line(Some(Cell::new(0, 3))), 6);
    }
}
