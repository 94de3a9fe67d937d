//! Where a board's cells and lines fall on the canvas, and how thick the lines are.

use crate::board::{Cell, Region};
use crate::draw::figure::style::Scale;
use crate::draw::scene::{Point, Rect};

/// Smaller cells have no room for an outline.
pub(in crate::draw::figure) const MIN_OUTLINED_CELL: u32 = 4;

#[derive(Clone)]
pub(in crate::draw::figure) struct Lattice {
    /// The cells that are drawn: all of the view, or one piece of it.
    pub window: Region,
    /// The first cell of the whole view, and what that covers while no pieces are apart.
    pub origin: Cell,
    pub bounds: Rect,
    pub cell_size: i32,
    /// The width of a tile's outline. Cells too small for one have none.
    pub outline: i32,
    /// The pixels that look as large as one does on a screen.
    pub dot: f32,
    /// Whether the picture is meant to be seen whole, so that lines may hide some of its many
    /// cells.
    pub is_overview: bool,
}

impl Lattice {
    pub fn new(window: Region, bounds: Rect, scale: Scale, dot: f32) -> Self {
        let cell = bounds.width() / window.cols.len() as i32;
        let outline = match cell as u32 {
            ..MIN_OUTLINED_CELL => 0,
            MIN_OUTLINED_CELL..32 => 1,
            _ => (cell / 32).max(2),
        };
        // In print, a line of one pixel may be too thin to show.
        let outline = outline.max(((0.65 * dot).round() as i32).min(cell / 8));
        let is_overview =
            window.longer_side() > 64 && !matches!(scale, Scale::Cell(_) | Scale::PrintCell(_));
        Self {
            origin: window.corners().0,
            window,
            bounds,
            cell_size: cell,
            outline,
            dot,
            is_overview,
        }
    }

    /// The longer side in pixels.
    pub fn extent(&self) -> i32 {
        self.bounds.width().max(self.bounds.height())
    }

    /// The top-left corner of a cell. On the border it moves in, so that outlines stay within
    /// the bounds.
    #[inline]
    pub fn corner(&self, cell: Cell) -> Point {
        let place = |index: usize, first: usize, start: i32, end: i32| {
            (start + (index as i32 - first as i32) * self.cell_size)
                .clamp(start + self.outline / 2, end - (self.outline + 1) / 2)
        };
        let Rect { left, top, right, bottom } = self.bounds;
        Point {
            x: place(cell.col, self.origin.col, left, right),
            y: place(cell.row, self.origin.row, top, bottom),
        }
    }

    /// A cell's whole square.
    pub fn square(&self, cell: Cell) -> Rect {
        let (down, right) = (cell.row - self.origin.row, cell.col - self.origin.col);
        Rect::sized(
            self.bounds.left + right as i32 * self.cell_size,
            self.bounds.top + down as i32 * self.cell_size,
            self.cell_size,
            self.cell_size,
        )
    }

    /// From the top-left corner of one cell to that of a later one.
    #[inline]
    pub fn between(&self, first: Cell, end: Cell) -> Rect {
        let (first, end) = (self.corner(first), self.corner(end));
        Rect { left: first.x, top: first.y, right: end.x, bottom: end.y }
    }

    /// The line between the top-left corners of two cells, or the box if they are diagonal.
    pub fn line(&self, from: Cell, to: Cell, width: i32) -> Rect {
        Rect::line(self.corner(from), self.corner(to), width)
    }

    /// The lines across `region` that run before these rows and columns.
    pub fn lines(
        &self,
        region: &Region,
        rows: impl Iterator<Item = usize>,
        cols: impl Iterator<Item = usize>,
        width: i32,
    ) -> impl Iterator<Item = Rect> {
        let (first, end) = region.corners();
        let across = rows.map(move |row| (Cell { row, ..first }, Cell { row, ..end }));
        let upright = cols.map(move |col| (Cell { col, ..first }, Cell { col, ..end }));
        across.chain(upright).map(move |(from, to)| self.line(from, to, width))
    }

    /// The lines around a region, in the order of [`Cell::around`].
    pub fn sides(&self, region: &Region, width: i32) -> [Rect; 4] {
        let (a, d) = region.corners();
        let (b, c) = (Cell::new(a.row, d.col), Cell::new(d.row, a.col));
        [(a, b), (a, c), (b, d), (c, d)].map(|(from, to)| self.line(from, to, width))
    }

    /// The width of the lines between uncovered cells.
    pub fn grid_line(&self) -> i32 {
        ((self.outline + 1) / 2).max((0.6 * self.dot).round() as i32).min(self.outline)
    }

    /// The sides of a band around a block, from `from` to `to` pixels within its edge.
    pub fn band(&self, block: &Region, from: i32, to: i32) -> impl Iterator<Item = Rect> + use<> {
        let block = block.intersect(&self.window);
        let (first, end) = block.corners();
        let sides = self.line(first, end, -2 * from).sides(to - from);
        sides.into_iter().filter(move |_| !block.is_empty())
    }

    /// The cells in `area`, and those that a tile or a line reaching into it may start from.
    pub fn cells_near(&self, area: Rect) -> Region {
        let span = |from: i32, to: i32, origin: i32, first: usize| {
            let index = |pixel: i32| (pixel - origin).div_euclid(self.cell_size) + first as i32;
            (index(from) - 2).max(0) as usize..(index(to) + 3).max(0) as usize
        };
        let rows = span(area.top, area.bottom, self.bounds.top, self.origin.row);
        let cols = span(area.left, area.right, self.bounds.left, self.origin.col);
        Region { rows, cols }.intersect(&self.window)
    }

    /// The width of the dividers of a recursion level. They leave the middle of an outlined cell
    /// free, unless it is a small one in an overview.
    pub fn divider(&self, level: usize) -> i32 {
        let by_board = self.extent() / 85;
        let widest = match self.outline {
            _ if self.is_overview && self.cell_size < 16 => (by_board * 2 / 3).max(2),
            0 => (by_board / 3).max(1),
            _ => by_board.min(self.cell_size / 2 - 1).max(self.outline + 2),
        };
        let width = (1..level).fold(widest, |width, _| (width * 3 + 2) / 5);
        width.max(self.outline).max(1)
    }
}
