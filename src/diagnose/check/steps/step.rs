//! One write, or those of one tile.

use crate::board::{Cell, Grid, number};

/// Longer lists and traces are not taken for steps.
pub(super) const MAX_LINES: usize = 200_000;

/// Cells that a program gave one label, at one point of its output.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// From 0. They may be off the board, and a negative index wraps.
    pub cells: Vec<Cell>,
    /// As printed. `None` if it was not, and none of the cells still has it.
    pub label: Option<String>,
    /// The line of the output, from 1.
    pub line: usize,
}

/// Whether a label marks the hole rather than a tile. `0` may be either.
pub(super) fn is_mark(grid: &Grid, label: &str) -> bool {
    number(label)
        .map_or(label == grid.names.hole, |it| it < 0 || it > 0 && label == grid.names.hole)
}
