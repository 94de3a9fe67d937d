//! The two ways in which the reference tiling is numbered and printed.

use std::fmt::Write;

use super::grid::{Grid, Label};

/// How the reference tiling is numbered and printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dialect {
    /// The hole is `-1` and tiles count from `00`, with a space between cells.
    #[default]
    Assignment,
    /// The hole is `0` and tiles count from `1`, with a tab after each cell.
    Textbook,
}

impl Dialect {
    pub(crate) fn first_tile(self) -> u32 {
        match self {
            Self::Assignment => 0,
            Self::Textbook => 1,
        }
    }

    pub(crate) fn hole(self) -> i64 {
        i64::from(self.first_tile()) - 1
    }

    pub(crate) fn digits(self) -> usize {
        match self {
            Self::Assignment => 2,
            Self::Textbook => 1,
        }
    }

    /// One row of a grid of numbers as this dialect prints it, without the line end.
    pub(crate) fn line(self, grid: &Grid, row: usize) -> String {
        let mut line = String::new();
        for &label in grid.row(row) {
            let number =
                if label == Label::HOLE { Some(self.hole()) } else { grid.names.number(label) };
            let number = number.unwrap_or_default();
            // Writing to a `String` can't fail.
            let _ = match self {
                Self::Assignment => write!(line, "{number:02} "),
                Self::Textbook => write!(line, "{number}\t"),
            };
        }
        line.truncate(line.trim_end_matches(' ').len());
        line
    }
}
