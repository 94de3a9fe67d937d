//! Chooses the number of columns and the cell size where the caller gives none, and warns if a
//! given size makes a poor picture.

use std::cmp::Reverse;

use super::drawing::{LabelSizes, MIN_OUTLINED_CELL};
use super::page::{PageContent, PageLayout};
use super::style::{Scale, Style};
use crate::draw::colour::Palette;
use crate::error::{Diagnostic, Setting};

/// A board is this many pixels wide, as long as that gives it roomy cells.
const USUAL_WIDTH: u32 = 768;
/// A board grows up to this width to keep its cells roomy or its labels legible.
const LARGEST_WIDTH: u32 = 2048;
const ROOMY_CELL: u32 = 16;
/// This keeps a 2×2 board from filling the usual width with one tile.
const LARGEST_CELL: u32 = 160;
/// Cells smaller than this would be mostly outline, if they had one.
const SMALLEST_CLEAR_CELL: u32 = 8;
/// Cells of up to this size are drawn without outlines.
const LARGEST_BARE_CELL: u32 = MIN_OUTLINED_CELL - 1;

/// Sets how many panels go side by side.
pub(super) fn choose_columns(content: &mut PageContent, style: &Style) {
    /// Trying layouts for more panels than this would take too long.
    const MOST_PANELS_TO_TRY: usize = 256;

    let panels = content.panels.len().max(1);
    if let Some(columns) = style.columns {
        content.columns = columns.clamp(1, panels);
        return;
    }
    let have_trees = content.panels.iter().any(|panel| panel.has_tree);
    let square = columns_for_square(panels, have_trees);
    let has_canvas = matches!(style.scale, Scale::Canvas(..) | Scale::PrintCanvas(..));
    if !has_canvas || !(2..=MOST_PANELS_TO_TRY).contains(&panels) {
        content.columns = square;
        return;
    }

    // A canvas has a shape of its own, so take the fewest columns that give the largest cells.
    let candidates = 1..=panels.min(3 * square);
    let best = candidates.min_by_key(|&columns| {
        content.columns = columns;
        let cell_size = PageLayout::new(content, style, 1).map_or(0, |page| page.scale.unit);
        Reverse(cell_size)
    });
    content.columns = best.unwrap_or(square);
}

/// Returns the columns that arrange panels in about a square, with few places left empty. Up to
/// four panels go in one row.
fn columns_for_square(panels: usize, have_trees: bool) -> usize {
    let square_side = panels.saturating_sub(1).isqrt() + 1;
    let empty_places = |columns: usize| panels.next_multiple_of(columns) - panels;
    let columns = if panels <= 4 {
        panels
    } else if empty_places(square_side + 1) < empty_places(square_side) {
        square_side + 1
    } else {
        square_side
    };
    // A panel with a tree is twice as wide as it is high.
    if have_trees { columns.div_ceil(2) } else { columns }
}

/// Returns the cell size in pixels for `columns` boards in a row, each with `side` cells across.
pub(super) fn cell_size(
    side: u32,
    columns: usize,
    style: &Style,
    labels: Option<&LabelSizes>,
) -> u32 {
    // Two boards in a row are each as wide as one alone. More than two share that room.
    let cells_across = (side * columns as u32 / 2).max(side);
    let largest = LARGEST_WIDTH / cells_across;
    let size = (USUAL_WIDTH / cells_across).max(largest.min(ROOMY_CELL));

    if size < SMALLEST_CLEAR_CELL {
        // This palette has nothing but outlines to show, so it gets them at any cost in width.
        if style.palette == Palette::Outline {
            return MIN_OUTLINED_CELL;
        }
        if size > LARGEST_BARE_CELL {
            return LARGEST_BARE_CELL;
        }
    }
    let size = size.clamp(1, LARGEST_CELL);
    match labels.map(LabelSizes::comfortable_cell) {
        Some(size_for_labels) if size_for_labels <= largest => size.max(size_for_labels),
        _ => size,
    }
}

/// Returns a warning if cells of this size make a poor picture with so many of them across.
pub(super) fn cell_size_warning(
    cell_size: u32,
    cells_across: u32,
    style: &Style,
) -> Option<Diagnostic> {
    if style.palette == Palette::Outline && cell_size < MIN_OUTLINED_CELL {
        let warning = Diagnostic::new("the cells are too small for outlines")
            .or_set(Setting::Cell, format!("use a cell size of {MIN_OUTLINED_CELL} or more"))
            .or_set(Setting::Crop, "draw a crop");
        return Some(warning);
    }

    // Rounding down to whole pixels loses much only where cells are many and tiny: 256 cells in
    // 500 px get one pixel each.
    let Scale::Size(width) = style.scale else {
        return None;
    };
    if cell_size >= 3 || cells_across <= 64 {
        return None;
    }
    let used = cell_size * cells_across;
    let fills_two_thirds = 3 * used >= 2 * width;
    if fills_two_thirds {
        return None;
    }
    let next_size = cell_size + 1;
    let cause = format!("cells are whole pixels, so they take only {used} of the {width} px");
    let action =
        format!("use a cell size of {cell_size} or {next_size} for a picture that fits it");
    Some(Diagnostic::new(cause).or_set(Setting::Cell, action))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_come_near_a_square_without_empty_places() {
        let columns = [1, 4, 6, 8, 9, 12, 16].map(|panels| columns_for_square(panels, false));
        assert_eq!(columns, [1, 4, 3, 4, 3, 4, 4]);
        assert_eq!(columns_for_square(4, true), 2);
    }

    #[test]
    fn cells_shrink_as_boards_grow_and_skip_the_sizes_that_are_mostly_outline() {
        let style = Style::default();
        let sizes = [2, 8, 64, 256, 512, 4096].map(|side| cell_size(side, 1, &style, None));
        assert_eq!(sizes, [160, 96, 16, 8, 3, 1]);
    }

    #[test]
    fn a_size_that_is_mostly_left_empty_gets_a_warning() {
        let sized = |width| Style { scale: Scale::Size(width), ..Style::default() };
        assert!(cell_size_warning(1, 256, &sized(500)).is_some());
        assert!(cell_size_warning(1, 256, &sized(300)).is_none());
    }
}
