//! The sizes of a figure where the caller gives none, and a warning if a given one is poor.

use super::drawing::{Labels, MIN_OUTLINED_CELL};
use super::style::{Scale, Style};
use crate::colour::Palette;

/// One row of up to four panels, and else about a square with few places left empty.
pub(super) fn columns(panels: usize, have_trees: bool) -> usize {
    let square = panels.saturating_sub(1).isqrt() + 1;
    let empty = |columns: usize| panels.next_multiple_of(columns) - panels;
    let columns = match panels {
        ..=4 => panels,
        _ if empty(square + 1) < empty(square) => square + 1,
        _ => square,
    };
    // A panel with a tree is twice as wide as it is high.
    if have_trees { columns.div_ceil(2) } else { columns }
}

/// A board is 768 px wide while its cells stay roomy, and grows up to 2048 px for more cells or
/// for its labels. Past two in a row, boards share twice that width.
pub(super) fn cell(side: u32, columns: usize, style: &Style, labels: Option<&Labels>) -> u32 {
    let side = (side * columns as u32 / 2).max(side);
    let largest = 2048 / side;
    let for_labels = labels.map(Labels::comfortable_cell).filter(|&cell| cell <= largest);
    match (768 / side).max(largest.min(16)) {
        ..8 if style.palette == Palette::Outline => MIN_OUTLINED_CELL,
        // Cells of 4 to 7 px would be mostly outline, and those of 3 px have none.
        4..8 => 3,
        cell => cell.clamp(1, 160).max(for_labels.unwrap_or(0)),
    }
}

/// Says so if cells of this size make a poor picture with `side` of them across.
pub(super) fn cell_warning(cell: u32, side: u32, style: &Style) -> Option<String> {
    match style.scale {
        _ if style.palette == Palette::Outline && cell < MIN_OUTLINED_CELL => Some(format!(
            "the cells are too small for outlines: use a cell size of {MIN_OUTLINED_CELL} or \
             more, or a crop"
        )),
        Scale::Size(size) if cell < 3 && side > 64 && 3 * cell * side < 2 * size => Some(format!(
            "cells are whole pixels, so they take only {} of the {size} px: use a cell size \
             of {cell} or {} for a picture that fits it",
            cell * side,
            cell + 1
        )),
        _ => None,
    }
}
