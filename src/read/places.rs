//! Where a board's cells are in its text.

use std::ops::Range;

use super::split::Split;
use super::text::offset;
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
    pub fn listed(&self) -> &[ListedTile] {
        match self {
            Self::Rows(_) => &[],
            Self::List(tiles) => tiles,
        }
    }

    /// The line on which a cell got its label, or else the board's first.
    pub fn line(&self, cell: Option<Cell>) -> usize {
        match self {
            Self::Rows(rows) => rows[cell.map_or(0, |cell| cell.row)].line,
            Self::List(tiles) => {
                let covers =
                    |tile: &&ListedTile| cell.is_some_and(|cell| tile.cells.contains(&cell));
                tiles.iter().rfind(covers).unwrap_or(&tiles[0]).line
            }
        }
    }

    /// The bytes that a fault's first cells were read from, in order. Cells side by side are one.
    pub(super) fn spans(&self, text: &str, fault: &Fault) -> Vec<Range<usize>> {
        const MOST: usize = 32;
        let cells = &fault.cells[..];
        let Self::Rows(rows) = self else {
            let is_at_fault = |tile: &&ListedTile| match cells {
                [] => fault.kind == FaultKind::OffBoard && tile.line == fault.line,
                _ => tile.cells.iter().any(|cell| cells.binary_search(cell).is_ok()),
            };
            let tiles = self.listed().iter().filter(is_at_fault).take(MOST);
            return tiles.map(|tile| tile.bytes.clone()).collect();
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
