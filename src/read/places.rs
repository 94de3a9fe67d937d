//! Where a board's cells are in its text.

use std::ops::Range;

use super::split::Split;
use super::text::bytes_of;
use crate::board::{Cell, Fault, FaultKind};

#[derive(Debug)]
pub(crate) enum Places {
    Rows(Vec<SourceRow>),
    List(Vec<ListedTile>),
}

/// Where a row of a grid is.
#[derive(Debug)]
pub(crate) struct SourceRow {
    pub(super) line: usize,
    /// For each line end within it, the column after that.
    pub(super) breaks: Vec<usize>,
    /// How many cells were printed.
    pub(super) cells: usize,
    pub(super) bytes: Range<usize>,
    pub(super) split: Split,
    /// The column of a hole that has no token.
    pub(super) blank: Option<usize>,
}

/// A tile of a list.
#[derive(Debug, Clone)]
pub(crate) struct ListedTile {
    pub line: usize,
    pub(super) bytes: Range<usize>,
    /// Counted from 0 once the list is chosen. They may be off the board.
    pub cells: [Cell; 3],
}

impl Places {
    /// How many cells a row was printed with, if the board was printed in rows.
    pub fn row_length(&self, row: usize) -> Option<usize> {
        match self {
            Self::Rows(rows) => rows.get(row).map(|row| row.cells),
            Self::List(_) => None,
        }
    }

    /// The cells as printed, in reading order, if there are so many rows of so many.
    pub fn tokens<'a>(&self, text: &'a str, height: usize, width: usize) -> Option<Vec<&'a str>> {
        let Self::Rows(rows) = self else { return None };
        let is_whole = |row: &SourceRow| row.cells == width && row.blank.is_none();
        let tokens = rows.iter().flat_map(|row| row.split.tokens(&text[row.bytes.clone()]));
        (rows.len() == height && rows.iter().all(is_whole)).then(|| tokens.collect())
    }

    /// The tiles of a list. A grid has none.
    pub fn listed(&self) -> &[ListedTile] {
        match self {
            Self::Rows(_) => &[],
            Self::List(tiles) => tiles,
        }
    }

    /// The line on which a cell got its label, or else the board's first.
    pub fn line(&self, cell: Option<Cell>) -> usize {
        match self {
            Self::Rows(rows) => {
                let Cell { row, col } = cell.unwrap_or(Cell::new(0, 0));
                rows[row].line + rows[row].breaks.partition_point(|&first| first <= col)
            }
            Self::List(tiles) => {
                let covers =
                    |tile: &&ListedTile| cell.is_some_and(|cell| tile.cells.contains(&cell));
                tiles.iter().rfind(covers).unwrap_or(&tiles[0]).line
            }
        }
    }

    /// The bytes that a fault's first cells were read from, in order. Cells side by side are one.
    pub(super) fn spans(&self, text: &str, fault: &Fault) -> Vec<Range<usize>> {
        const MAX_SPANS: usize = 32;
        let cells = &fault.cells[..];
        let Self::Rows(rows) = self else {
            let is_at_fault = |tile: &&ListedTile| match cells {
                [] => fault.kind == FaultKind::OffBoard && tile.line == fault.line,
                _ => tile.cells.iter().any(|cell| cells.binary_search(cell).is_ok()),
            };
            let tiles = self.listed().iter().filter(is_at_fault).take(MAX_SPANS);
            return tiles.map(|tile| tile.bytes.clone()).collect();
        };
        let span = |run: &[Cell]| {
            let row = rows.get(run[0].row)?;
            let token = |col: usize| col - usize::from(row.blank.is_some_and(|blank| blank < col));
            let tokens = token(run[0].col)..token(run[0].col + run.len());
            Some(bytes_of(text, row.split.span(&text[row.bytes.clone()], tokens)?))
        };
        cells.chunk_by(|a, b| *b == a.offset(0, 1)).take(MAX_SPANS).filter_map(span).collect()
    }
}
