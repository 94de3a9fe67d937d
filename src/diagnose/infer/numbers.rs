//! The number that a label stands for.
//!
//! Some programs keep to one character a cell, and go on with `a` after `9`. So a single letter
//! counts as its digit in base 36.

use crate::board::{Cell, Grid, Label};

pub(crate) fn number(grid: &Grid, label: Label) -> Option<i64> {
    if let Some(number) = grid.names.number(label) {
        return Some(number);
    }
    if !label.is_tile() {
        return None;
    }
    let letter: char = grid.names.word(label)?.parse().ok()?;
    letter.to_digit(36).map(i64::from)
}

/// Returns how the board spells a number, or would if it had it.
pub(crate) fn spell(grid: &Grid, wanted: i64) -> String {
    match grid.labels.iter().find(|&&label| number(grid, label) == Some(wanted)) {
        Some(&label) => grid.names.brief(label),
        None => grid.names.padded(wanted),
    }
}

/// Whether a cell shows a tile's number. If that number is not known, any cell may.
pub(crate) fn shows(grid: &Grid, cell: Cell, wanted: Option<i64>) -> bool {
    wanted.is_none() || number(grid, grid[cell]) == wanted
}
