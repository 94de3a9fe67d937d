//! Where a board's cells and lines fall on the canvas, and how thick the lines are.
//!
//! A line is centred on the edge between two cells, and covers a little of each. On the board's
//! border, half of it would lie outside the bounds, so there the edge moves inwards:
//!
//! ```text
//! |←─ square ─→|←─ square ─→|
//! ███         ███         ███       the lines
//!  ↑           ↑           ↑        the corners
//! ```
//!
//! So outlines run between the cells' *corners*, while text and marks are centred on their
//! *squares*, which are all alike.

use std::ops::Range;

use crate::board::{Cell, Region};
use crate::draw::figure::style::Scale;
use crate::draw::scene::{Point, Rect};

/// Cells of fewer pixels have no room for an outline.
pub(in crate::draw::figure) const MIN_OUTLINED_CELL: u32 = 4;
/// A board with more cells to a side is an overview, unless the size of its cells was asked for.
const MAX_DETAILED_SIDE: usize = 64;

/// The geometry of a board with no gaps. Lengths are in pixels.
#[derive(Clone)]
pub(in crate::draw::figure) struct Lattice {
    /// The cells that are drawn: all of the view, or one piece of it.
    pub(super) window: Region,
    /// The top-left cell of the whole view.
    pub(super) origin: Cell,
    /// What the whole view covers.
    pub(super) bounds: Rect,
    pub(super) cell_size: i32,
    /// The width of a tile's outline, or 0 if the cells are too small for one.
    pub(super) outline_width: i32,
    /// The pixels that look as large as one does on a screen.
    pub dot: f32,
    /// Whether the picture is meant to be seen whole, so that lines may hide some of its many
    /// cells.
    pub(super) is_overview: bool,
}

impl Lattice {
    /// Spreads the cells of `window` over `bounds`.
    pub fn new(window: Region, bounds: Rect, scale: Scale, dot: f32) -> Self {
        let cell_size = bounds.width() / window.cols.len() as i32;
        let is_cell_size_given = matches!(scale, Scale::Cell(_) | Scale::PrintCell(_));
        Self {
            origin: window.corners().0,
            is_overview: window.longer_side() > MAX_DETAILED_SIDE && !is_cell_size_given,
            window,
            bounds,
            cell_size,
            outline_width: outline_width(cell_size, dot),
            dot,
        }
    }

    /// Returns the longer side of the whole view.
    pub(super) fn longer_side(&self) -> i32 {
        self.bounds.width().max(self.bounds.height())
    }

    /// Returns the top-left corner of a cell, which may be one past the last row or column.
    #[inline]
    pub(super) fn corner(&self, cell: Cell) -> Point {
        let Rect { left, top, right, bottom } = self.bounds;
        let x = left + (cell.col as i32 - self.origin.col as i32) * self.cell_size;
        let y = top + (cell.row as i32 - self.origin.row as i32) * self.cell_size;
        // A line of odd width has its extra pixel after the point that it runs through.
        let before = self.outline_width / 2;
        let after = (self.outline_width + 1) / 2;
        Point { x: x.clamp(left + before, right - after), y: y.clamp(top + before, bottom - after) }
    }

    /// Returns a cell's whole square.
    pub(super) fn square(&self, cell: Cell) -> Rect {
        let left = self.bounds.left + (cell.col - self.origin.col) as i32 * self.cell_size;
        let top = self.bounds.top + (cell.row - self.origin.row) as i32 * self.cell_size;
        Rect::sized(left, top, self.cell_size, self.cell_size)
    }

    /// Returns the rectangle from the corner of one cell to the corner of a later one.
    #[inline]
    pub(super) fn between(&self, first: Cell, end: Cell) -> Rect {
        let first = self.corner(first);
        let end = self.corner(end);
        Rect { left: first.x, top: first.y, right: end.x, bottom: end.y }
    }

    /// Returns the rectangle that a cell's outline is centred on.
    #[inline(always)]
    pub(super) fn cell_rect(&self, cell: Cell) -> Rect {
        self.between(cell, cell.offset(1, 1))
    }

    /// Returns the rectangle that a region's outline is centred on.
    pub(super) fn region_rect(&self, region: &Region) -> Rect {
        let (first, end) = region.corners();
        self.between(first, end)
    }

    /// Returns the line between the corners of two cells in one row or one column.
    pub(super) fn line(&self, from: Cell, to: Cell, width: i32) -> Rect {
        Rect::line(self.corner(from), self.corner(to), width)
    }

    /// Returns the line along the top of `row`, as far as it is above these columns.
    pub(super) fn line_above(&self, row: usize, cols: &Range<usize>, width: i32) -> Rect {
        self.line(Cell::new(row, cols.start), Cell::new(row, cols.end), width)
    }

    /// Returns the line along the left of `col`, as far as it is beside these rows.
    pub(super) fn line_left_of(&self, col: usize, rows: &Range<usize>, width: i32) -> Rect {
        self.line(Cell::new(rows.start, col), Cell::new(rows.end, col), width)
    }

    /// Returns the lines around a region, in the order of [`Cell::around`]: top, left, right and
    /// bottom.
    pub(super) fn sides(&self, region: &Region, width: i32) -> [Rect; 4] {
        self.region_rect(region).with_outline(width).sides(width)
    }

    /// Returns the four sides of a band that runs around a block, from `from` to `to` pixels
    /// inside its edge. Negative distances lie outside. The block is first cut to the window.
    pub(super) fn band(&self, block: &Region, from: i32, to: i32) -> [Rect; 4] {
        self.region_rect(&block.intersect(&self.window)).grown(-from).sides(to - from)
    }

    /// Returns the window's cells in `area`, and those up to two cells away. A tile is drawn from
    /// its first cell, so that is how far outside one may start and still reach into the area.
    pub(super) fn cells_near(&self, area: Rect) -> Region {
        const REACH: i32 = 2;
        let indices_near = |pixels: Range<i32>, first_pixel: i32, first_index: usize| {
            let start = (pixels.start - first_pixel).div_euclid(self.cell_size) - REACH;
            let end = (pixels.end - first_pixel).div_euclid(self.cell_size) + REACH + 1;
            let first_index = first_index as i32;
            (first_index + start).max(0) as usize..(first_index + end).max(0) as usize
        };
        let rows = indices_near(area.top..area.bottom, self.bounds.top, self.origin.row);
        let cols = indices_near(area.left..area.right, self.bounds.left, self.origin.col);
        Region { rows, cols }.intersect(&self.window)
    }

    /// Returns the width of the lines between uncovered cells: half an outline, but enough to show
    /// in print. They are never wider than an outline, which has to hide them.
    pub(super) fn grid_line_width(&self) -> i32 {
        let half_outline = (self.outline_width + 1) / 2;
        let min_in_print = (0.6 * self.dot).round() as i32;
        half_outline.max(min_in_print).min(self.outline_width)
    }

    /// Returns the width of the dividers of a recursion level, counted from 1.
    pub(super) fn divider_width(&self, level: usize) -> i32 {
        // Dividers grow with the board, so that they look the same however it is scaled.
        let proportional = self.longer_side() / 85;
        let mut width = if self.is_overview && self.cell_size < 16 {
            // In an overview, seeing the cuts matters more than the few cells that they hide.
            (proportional * 2 / 3).max(2)
        } else if self.outline_width == 0 {
            // With no outlines to stand out from, a thin line will do.
            (proportional / 3).max(1)
        } else {
            // It leaves the middle of a cell free, but is plainly wider than an outline.
            proportional.min(self.cell_size / 2 - 1).max(self.outline_width + 2)
        };
        // Each level has three fifths of the width of the one above, rounded.
        for _ in 1..level {
            width = (width * 3 + 2) / 5;
        }
        width.max(self.outline_width).max(1)
    }
}

/// Returns the width of a tile's outline for cells of this size.
fn outline_width(cell_size: i32, dot: f32) -> i32 {
    let on_screen = match cell_size as u32 {
        ..MIN_OUTLINED_CELL => 0,
        MIN_OUTLINED_CELL..32 => 1,
        _ => (cell_size / 32).max(2),
    };
    // In print, a line of one pixel may be too thin to show. It is widened to about 0.4 pt, as
    // long as that takes no more than an eighth of a cell.
    let min_in_print = ((0.65 * dot).round() as i32).min(cell_size / 8);
    on_screen.max(min_in_print)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A 4×4 board at 10, 20. Its cells of 100 px have outlines of 3 px.
    fn lattice() -> Lattice {
        let window = Region { rows: 0..4, cols: 0..4 };
        Lattice::new(window, Rect::sized(10, 20, 400, 400), Scale::Auto, 1.0)
    }

    #[test]
    fn the_border_lies_just_within_the_bounds() {
        let lattice = lattice();
        let [top, left, right, bottom] = lattice.sides(&lattice.window, lattice.outline_width);
        assert_eq!(top, Rect::sized(10, 20, 400, 3));
        assert_eq!(left, Rect::sized(10, 20, 3, 400));
        assert_eq!(right, Rect::sized(407, 20, 3, 400));
        assert_eq!(bottom, Rect::sized(10, 417, 400, 3));
    }

    #[test]
    fn inner_corners_are_those_of_the_squares() {
        assert_eq!(lattice().corner(Cell::new(1, 2)), Point { x: 210, y: 120 });
        assert_eq!(lattice().square(Cell::new(1, 2)), Rect::sized(210, 120, 100, 100));
    }

    #[test]
    fn print_widens_outlines_only_where_cells_have_room() {
        assert_eq!(outline_width(20, 1.0), 1);
        assert_eq!(outline_width(20, 2.5), 2);
        assert_eq!(outline_width(3, 2.5), 0);
    }
}
