//! Places on a board.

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

impl Cell {
    /// The cell in this row and column.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The cell so many rows down and columns right. Above or left of the board, it wraps to
    /// an index that no board has.
    pub(crate) fn offset(self, down: isize, right: isize) -> Self {
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The first and the last cell of the square of this `side` that is as nearly centred on this
    /// cell as a board of `[rows, cols]` allows. `None` if it would hold the whole board.
    pub(crate) fn window(self, side: usize, [rows, cols]: [usize; 2]) -> Option<[Self; 2]> {
        let span = |index: usize, length: usize| {
            let start = index.saturating_sub(side / 2).min(length.saturating_sub(side));
            (start, length.min(start + side) - 1)
        };
        let ((top, bottom), (left, right)) = (span(self.row, rows), span(self.col, cols));
        (rows.max(cols) > side).then_some([Self::new(top, left), Self::new(bottom, right)])
    }

    /// The cells above, left of, right of and below this one.
    pub(crate) fn around(self) -> [Self; 4] {
        [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| self.offset(down, right))
    }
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
    pub fn from_cell(cell: Cell) -> Self {
        Self { rows: cell.row..cell.row + 1, cols: cell.col..cell.col + 1 }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    pub fn intersect(&self, other: &Self) -> Self {
        let common = |a: &Range<usize>, b: &Range<usize>| a.start.max(b.start)..a.end.min(b.end);
        Self { rows: common(&self.rows, &other.rows), cols: common(&self.cols, &other.cols) }
    }

    /// The first cell, and the one diagonally past the last.
    pub fn corners(&self) -> (Cell, Cell) {
        (Cell::new(self.rows.start, self.cols.start), Cell::new(self.rows.end, self.cols.end))
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() || self.cols.is_empty()
    }

    pub fn longer_side(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    /// The cells in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { rows, cols } = self;
        write!(f, "rows {}-{}, columns {}-{}", rows.start, rows.end - 1, cols.start, cols.end - 1)
    }
}

/// A quarter of a square block.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quadrant {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

impl Quadrant {
    /// In reading order.
    pub const ALL: [Self; 4] = [Self::TopLeft, Self::TopRight, Self::BottomLeft, Self::BottomRight];

    pub fn new(bottom: bool, right: bool) -> Self {
        Self::ALL[2 * usize::from(bottom) + usize::from(right)]
    }

    /// The cell `step` away from a block's top-left `corner`, towards this quadrant.
    pub fn towards(self, corner: Cell, step: usize) -> Cell {
        Cell::new(corner.row + self as usize / 2 * step, corner.col + self as usize % 2 * step)
    }

    /// The other three, in reading order.
    pub fn others(self) -> [Self; 3] {
        [0, 1, 2].map(|index| Self::ALL[index + usize::from(index >= self as usize)])
    }

    pub fn name(self) -> &'static str {
        ["top-left", "top-right", "bottom-left", "bottom-right"][self as usize]
    }
}
