//! Places on a board: cells, rectangles of cells, and the quadrants of a square block.

use std::fmt;
use std::ops::Range;

/// A cell, counted from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from the top.
    pub row: usize,
    /// The column, from the left.
    pub col: usize,
}

/// The steps, as rows down and columns right, to the cells that share an edge with a cell.
pub(super) const EDGE_OFFSETS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

impl Cell {
    /// Returns the cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// Returns the cell that is so many rows down and columns right.
    ///
    /// Above or left of the board, the index wraps around to a huge one. So a single bounds check,
    /// such as that of `Grid::get`, rejects cells that are off any side.
    pub(crate) fn offset(self, down: isize, right: isize) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// Returns the cells above, left of, right of and below this one. Some may be off the board.
    pub(crate) fn around(self) -> [Self; 4] {
        EDGE_OFFSETS.map(|(down, right)| self.offset(down, right))
    }

    /// Returns the first and the last cell of a crop of `side` × `side` cells around this one.
    ///
    /// The crop is centred on this cell as far as a board of `[rows, cols]` allows. Returns `None`
    /// if the whole board fits, so that no crop is needed.
    pub(crate) fn window(self, side: usize, [rows, cols]: [usize; 2]) -> Option<[Self; 2]> {
        if rows <= side && cols <= side {
            return None;
        }
        let crop_rows = range_around(self.row, side, rows);
        let crop_cols = range_around(self.col, side, cols);
        let first = Self::new(crop_rows.start, crop_cols.start);
        let last = Self::new(crop_rows.end - 1, crop_cols.end - 1);
        Some([first, last])
    }
}

/// Returns up to `length` indices with `centre` in their middle, shifted to lie within `0..end`.
fn range_around(centre: usize, length: usize, end: usize) -> Range<usize> {
    let last_start = end.saturating_sub(length);
    let start = centre.saturating_sub(length / 2).min(last_start);
    start..end.min(start + length)
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// A rectangle of cells.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Region {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Region {
    /// Returns the region that has just this cell.
    pub fn from_cell(cell: Cell) -> Self {
        Self { rows: cell.row..cell.row + 1, cols: cell.col..cell.col + 1 }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// Returns the cells that are in both regions. There may be none.
    pub fn intersect(&self, other: &Self) -> Self {
        Self {
            rows: self.rows.start.max(other.rows.start)..self.rows.end.min(other.rows.end),
            cols: self.cols.start.max(other.cols.start)..self.cols.end.min(other.cols.end),
        }
    }

    /// Returns the first cell, and the one diagonally past the last.
    pub fn corners(&self) -> (Cell, Cell) {
        (Cell::new(self.rows.start, self.cols.start), Cell::new(self.rows.end, self.cols.end))
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }
}

/// Writes the first and last of each range, as in "rows 0-3, columns 4-7".
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rows, cols } = self;
        write!(f, "rows {}-{}, columns {}-{}", rows.start, rows.end - 1, cols.start, cols.end - 1)
    }
}

/// A quarter of a square block. As a number, it is its index in [`Self::ALL`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quadrant {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Quadrant {
    /// All four, in reading order.
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub fn new(is_bottom: bool, is_right: bool) -> Self {
        Self::ALL[2 * usize::from(is_bottom) + usize::from(is_right)]
    }

    pub fn is_bottom(self) -> bool {
        matches!(self, Self::BottomLeft | Self::BottomRight)
    }

    pub fn is_right(self) -> bool {
        matches!(self, Self::TopRight | Self::BottomRight)
    }

    /// Returns the quadrant that is diagonally across the block.
    pub fn opposite(self) -> Self {
        Self::new(!self.is_bottom(), !self.is_right())
    }

    /// Returns the first cell of this quadrant, in a block that starts at `corner` and whose
    /// quadrants are `step` cells wide. With a step of 1, that is its cell of a 2×2 square.
    pub fn towards(self, corner: Cell, step: usize) -> Cell {
        let row = corner.row + usize::from(self.is_bottom()) * step;
        let col = corner.col + usize::from(self.is_right()) * step;
        Cell::new(row, col)
    }

    /// Returns the other three quadrants, in reading order.
    pub fn others(self) -> [Self; 3] {
        match self {
            Self::TopLeft => [Self::TopRight, Self::BottomLeft, Self::BottomRight],
            Self::TopRight => [Self::TopLeft, Self::BottomLeft, Self::BottomRight],
            Self::BottomLeft => [Self::TopLeft, Self::TopRight, Self::BottomRight],
            Self::BottomRight => [Self::TopLeft, Self::TopRight, Self::BottomLeft],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TopLeft => "top-left",
            Self::TopRight => "top-right",
            Self::BottomLeft => "bottom-left",
            Self::BottomRight => "bottom-right",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_centred_unless_it_would_leave_the_board() {
        let window = |row, col| Cell::new(row, col).window(4, [16, 16]);
        assert_eq!(window(8, 8), Some([Cell::new(6, 6), Cell::new(9, 9)]));
        assert_eq!(window(0, 15), Some([Cell::new(0, 12), Cell::new(3, 15)]));
        assert_eq!(Cell::new(1, 1).window(4, [4, 3]), None);
    }
}
