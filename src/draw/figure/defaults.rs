//! The sizes of a figure where the caller gives none, and a warning if a given one is poor.

use super::drawing::{LabelSizes, MIN_OUTLINED_CELL};
use super::page::{PageContent, PageLayout};
use super::style::{Scale, Style};
use crate::draw::colour::Palette;
use crate::error::{Diagnostic, Setting};

/// How many panels go side by side. On a canvas, it is what gives them the largest cells.
pub(super) fn columns(content: &mut PageContent, style: &Style) -> usize {
    let panels = content.panels.len().max(1);
    let square = near_square(panels, content.panels.iter().any(|panel| panel.has_tree));
    match (style.columns, style.scale) {
        (Some(columns), _) => columns.clamp(1, panels),
        (None, Scale::Canvas(..) | Scale::PrintCanvas(..)) if (2..=256).contains(&panels) => {
            let unit = |&columns: &usize| {
                content.columns = columns;
                std::cmp::Reverse(
                    PageLayout::new(content, style, 1).map_or(0, |page| page.scale.unit),
                )
            };
            (1..=panels.min(3 * square)).min_by_key(unit).unwrap_or(square)
        }
        _ => square,
    }
}

/// One row of up to four panels, and else about a square with few places left empty.
fn near_square(panels: usize, have_trees: bool) -> usize {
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
pub(super) fn cell(side: u32, columns: usize, style: &Style, labels: Option<&LabelSizes>) -> u32 {
    let side = (side * columns as u32 / 2).max(side);
    let largest = 2048 / side;
    let for_labels = labels.map(LabelSizes::comfortable_cell).filter(|&cell| cell <= largest);
    match (768 / side).max(largest.min(16)) {
        ..8 if style.palette == Palette::Outline => MIN_OUTLINED_CELL,
        // Cells of 4 to 7 px would be mostly outline, and those of 3 px have none.
        4..8 => 3,
        cell => cell.clamp(1, 160).max(for_labels.unwrap_or(0)),
    }
}

/// Says so if cells of this size make a poor picture with `side` of them across.
pub(super) fn cell_warning(cell: u32, side: u32, style: &Style) -> Option<Diagnostic> {
    match style.scale {
        _ if style.palette == Palette::Outline && cell < MIN_OUTLINED_CELL => Some(
            Diagnostic::new("the cells are too small for outlines")
                .or_set(Setting::Cell, format!("use a cell size of {MIN_OUTLINED_CELL} or more"))
                .or_set(Setting::Crop, "draw a crop"),
        ),
        Scale::Size(size) if cell < 3 && side > 64 && 3 * cell * side < 2 * size => {
            let (used, next) = (cell * side, cell + 1);
            let cause =
                format!("cells are whole pixels, so they take only {used} of the {size} px");
            let action = format!("use a cell size of {cell} or {next} for a picture that fits it");
            Some(Diagnostic::new(cause).or_set(Setting::Cell, action))
        }
        _ => None,
    }
}
