//! Where a board's rows and columns are on the page.
//!
//! That takes more than a multiplication because a board may be *exploded*: its quadrants are
//! drawn apart, and perhaps their quadrants too. This is a row of eight cells, two levels apart:
//!
//! ```text
//! [0 1] [2 3]   [4 5] [6 7]      Each bracket is a piece.
//!      ↑      ↑      ↑
//!      2      1      2           The recursion level of each gap.
//! ```

use std::ops::Range;

use crate::board::{Cell, Region};
use crate::draw::scene::Rect;

/// The width of each level's gaps against those of the level above, so that the nesting shows.
const GAP_RATIO: f32 = 0.55;
/// A gap of fewer pixels would pass for a line.
const MIN_GAP_WIDTH: i32 = 2;

/// The gaps of an exploded board, for each recursion level from the first. Other boards have none.
#[derive(Clone)]
pub(super) struct Gaps {
    levels: Vec<LevelGap>,
}

/// The space between the quadrants of each block of one recursion level.
#[derive(Clone, Copy)]
struct LevelGap {
    /// A quadrant's side in cells.
    quadrant_side: usize,
    /// The gap's width in pixels.
    width: i32,
}

impl Gaps {
    /// Sizes the gaps for the first `levels_apart` levels of a board, of which `window` is drawn
    /// with cells of `cell_size` pixels.
    pub fn new(board_side: usize, levels_apart: usize, window: &Region, cell_size: i32) -> Self {
        // On a small board the widest gap is under a cell, so that it is not taken for a row. On a
        // large one it is a fortieth of the board, so that it still shows.
        let cells_shown = window.longer_side() as f32;
        let widest_in_cells = (cells_shown / 14.0).clamp(0.4, 1.5).max(cells_shown / 40.0);
        let widest = widest_in_cells * cell_size as f32;

        let mut levels = Vec::new();
        for level in 1..=levels_apart {
            let width = (widest * GAP_RATIO.powi(level as i32 - 1)) as i32;
            let quadrant_side = board_side >> level;
            levels.push(LevelGap { quadrant_side, width: width.max(MIN_GAP_WIDTH) });
        }
        Self { levels }
    }

    /// Returns the width of the widest gap in pixels, or 0 if there is none.
    pub fn widest(&self) -> i32 {
        self.levels.first().map_or(0, |gap| gap.width)
    }

    /// Returns the pixels that gaps take up between the first and the last of these rows or
    /// columns.
    pub fn width_within(&self, indices: &Range<usize>) -> i32 {
        // Each step is a power of two, so shifts can do the dividing. Motion asks this for every
        // tile in every frame.
        let multiples_within = |step: usize| {
            let shift = step.trailing_zeros();
            ((indices.end - 1) >> shift) - (indices.start >> shift)
        };
        let mut total = 0;
        for gap in &self.levels {
            // A level has a gap before each odd multiple of its quadrants' side. The even
            // multiples are edges of its blocks, and belong to the levels above.
            let side = gap.quadrant_side;
            let count = multiples_within(side) - multiples_within(2 * side);
            total += count as i32 * gap.width;
        }
        total
    }
}

/// A board that has its place on the page.
#[derive(Clone)]
pub(in crate::draw::figure) struct BoardLayout {
    /// The cells that are drawn.
    pub window: Region,
    /// The pixels that they cover, with the gaps between them.
    pub bounds: Rect,
    pub(super) gaps: Gaps,
}

impl BoardLayout {
    /// Returns a cell's side in pixels. It is a whole number, except on a map of holes.
    pub(super) fn cell_size(&self) -> f32 {
        let cols = &self.window.cols;
        (self.bounds.width() - self.gaps.width_within(cols)) as f32 / cols.len() as f32
    }

    /// Returns the layout in which only the first `levels` are apart. The board shrinks towards
    /// its middle as the other gaps close.
    pub fn with_levels_apart(&self, levels: usize) -> Self {
        let gaps = Gaps { levels: self.gaps.levels[..levels].to_vec() };
        let Region { rows, cols } = &self.window;
        let lost_width = self.gaps.width_within(cols) - gaps.width_within(cols);
        let lost_height = self.gaps.width_within(rows) - gaps.width_within(rows);
        let bounds = Rect::sized(
            self.bounds.left + lost_width / 2,
            self.bounds.top + lost_height / 2,
            self.bounds.width() - lost_width,
            self.bounds.height() - lost_height,
        );
        Self { window: self.window.clone(), bounds, gaps }
    }

    pub fn has_gaps(&self) -> bool {
        !self.gaps.levels.is_empty()
    }

    /// Returns the pixels that some cells of the window cover, with the gaps between them.
    pub fn area(&self, cells: &Region) -> Rect {
        let across = self.pixel_span(&cells.cols, self.window.cols.start);
        let down = self.pixel_span(&cells.rows, self.window.rows.start);
        Rect {
            left: self.bounds.left + across.start,
            top: self.bounds.top + down.start,
            right: self.bounds.left + across.end,
            bottom: self.bounds.top + down.end,
        }
    }

    /// Returns the pixels that some rows or columns cover, counted from the window's `first` one.
    fn pixel_span(&self, indices: &Range<usize>, first: usize) -> Range<i32> {
        let cell_size = self.cell_size();
        let without_gaps = |index: usize| ((index - first) as f32 * cell_size).round() as i32;
        // The span starts after any gap before its first cell, and ends before any after its last.
        let gaps_to_start = self.gaps.width_within(&(first..indices.start + 1));
        let gaps_to_end = self.gaps.width_within(&(first..indices.end));
        without_gaps(indices.start) + gaps_to_start..without_gaps(indices.end) + gaps_to_end
    }

    /// Returns the width of the gap between `cell` and the `next` one to its right or below it.
    pub fn gap_between(&self, cell: Cell, next: Cell) -> i32 {
        let down = self.gaps.width_within(&(cell.row..next.row + 1));
        let across = self.gaps.width_within(&(cell.col..next.col + 1));
        down + across
    }

    /// Returns the blocks between the gaps in reading order, as far as they are in the window.
    /// A board without gaps is one piece.
    pub fn pieces(&self) -> Vec<Region> {
        let Some(deepest) = self.gaps.levels.last() else {
            return vec![self.window.clone()];
        };
        let col_ranges = split_at_multiples(&self.window.cols, deepest.quadrant_side);
        let mut pieces = Vec::new();
        for rows in split_at_multiples(&self.window.rows, deepest.quadrant_side) {
            for cols in &col_ranges {
                pieces.push(Region { rows: rows.clone(), cols: cols.clone() });
            }
        }
        pieces
    }
}

/// Splits a range before each multiple of `step`. With a step of 4, `3..6` gives `3..4` and `4..6`.
fn split_at_multiples(range: &Range<usize>, step: usize) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = range.start;
    while start < range.end {
        let end = (start + 1).next_multiple_of(step).min(range.end);
        parts.push(start..end);
        start = end;
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An 8×8 board of 10 px cells, with a gap of 6 px in the middle and gaps of 2 px in each half.
    fn exploded_board() -> BoardLayout {
        let levels =
            vec![LevelGap { quadrant_side: 4, width: 6 }, LevelGap { quadrant_side: 2, width: 2 }];
        BoardLayout {
            window: Region { rows: 0..8, cols: 0..8 },
            bounds: Rect::sized(0, 0, 90, 90),
            gaps: Gaps { levels },
        }
    }

    #[test]
    fn an_area_has_the_gaps_within_it_but_not_those_around_it() {
        let area = exploded_board().area(&Region { rows: 0..4, cols: 4..6 });
        assert_eq!(area, Rect { left: 48, top: 0, right: 68, bottom: 42 });
    }

    #[test]
    fn neighbours_are_apart_only_across_the_edge_of_a_quadrant() {
        let board = exploded_board();
        let gap_after = |col| board.gap_between(Cell::new(0, col), Cell::new(0, col + 1));
        assert_eq!([0, 1, 2, 3, 4, 5, 6].map(gap_after), [0, 2, 0, 6, 0, 2, 0]);
    }

    #[test]
    fn closing_gaps_keeps_the_middle() {
        assert_eq!(exploded_board().with_levels_apart(1).bounds, Rect::sized(2, 2, 86, 86));
        assert_eq!(exploded_board().with_levels_apart(0).bounds, Rect::sized(5, 5, 80, 80));
    }

    #[test]
    fn a_crop_keeps_the_boards_own_cuts() {
        assert_eq!(split_at_multiples(&(3..9), 4), [3..4, 4..8, 8..9]);
    }
}
