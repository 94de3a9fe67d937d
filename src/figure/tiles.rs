//! Drawing a board itself: its grid, its tiles and its border.

use super::panel::{Paint, Panel};
use crate::board::{Cell, Label, Quadrant, Region, Shape};
use crate::colour::{GRID, GROUND, INK};
use crate::scene::{Item, Life, Pen};

pub(super) fn draw(panel: &Panel, pen: &mut Pen, cells: &Region) {
    grid(panel, pen, cells);
    // Dark outlines go over pale ones.
    let passes: &[bool] = if panel.muted.is_empty() { &[false] } else { &[true, false] };
    for &muted in passes {
        if polygons(panel, pen, cells, muted) {
            loose_cells(panel, pen, cells, muted);
        }
    }
    border(panel, pen);
}

/// The light lines between cells, or a tint for cells too small for them, unless tiles hide it all.
fn grid(panel: &Panel, pen: &mut Pen, cells: &Region) {
    let (lattice, first_frame) = (&panel.lattice, pen.during.from);
    let is_covered = |cell| panel.paint(cell).is_some_and(|paint| paint.life.from <= first_frame);
    if cells.cells().all(is_covered) {
        return;
    } else if lattice.outline == 0 {
        return pen.rect(lattice.bounds, GROUND, Life::ALWAYS);
    }
    let (rows, cols) = (cells.rows.start..=cells.rows.end, cells.cols.start..=cells.cols.end);
    for line in lattice.lines(&lattice.window, rows, cols, (lattice.outline + 1) / 2) {
        pen.rect(line, GRID, Life::ALWAYS);
    }
}

/// An L or a single cell that lies wholly in the window.
struct Polygon {
    first: Cell,
    origin: Cell,
    /// The corners, as rows down and columns right of `origin`.
    steps: &'static [(usize, usize)],
}

impl Polygon {
    fn at(panel: &Panel, cell: Cell) -> Option<Self> {
        let single = Self { first: cell, origin: cell, steps: &[(0, 0), (0, 1), (1, 1), (1, 0)] };
        let Some(tile) = panel.tiling.owner(cell).map(|tile| panel.tiling.tiles[tile]) else {
            return (panel.tiling.grid[cell] == Label::HOLE).then_some(single);
        };
        let steps = match tile.shape {
            Shape::Other(1) => return Some(single),
            Shape::L(Quadrant::TopLeft) => &[(0, 1), (0, 2), (2, 2), (2, 0), (1, 0), (1, 1)],
            Shape::L(Quadrant::TopRight) => &[(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)],
            Shape::L(Quadrant::BottomLeft) => &[(0, 0), (0, 2), (2, 2), (2, 1), (1, 1), (1, 0)],
            Shape::L(Quadrant::BottomRight) => &[(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0)],
            Shape::Square | Shape::Other(_) => return None,
        };
        let (origin, window) = (tile.corner(), &panel.lattice.window);
        let is_whole = window.contains(origin) && window.contains(origin.offset(1, 1));
        is_whole.then_some(Self { first: tile.first(), origin, steps })
    }

    fn draw(&self, panel: &Panel, pen: &mut Pen, paint: Paint) {
        let lines = [0, 1, 2].map(|step| panel.lattice.corner(self.origin.offset(step, step)));
        let corners = &mut [lines[0]; 6][..self.steps.len()];
        for (corner, &(down, right)) in corners.iter_mut().zip(self.steps) {
            (corner.x, corner.y) = (lines[right].x, lines[down].y);
        }
        let (fill, outline, width) = (paint.fill, panel.ink(paint), panel.lattice.outline);
        pen.draw(Item::Polygon { corners, fill, outline, width }, paint.life);
    }
}

/// Draws the muted polygons or the others. Returns whether any covered cell is in no polygon.
fn polygons(panel: &Panel, pen: &mut Pen, cells: &Region, muted: bool) -> bool {
    let mut has_loose_cells = false;
    for cell in cells.cells() {
        let Some(polygon) = Polygon::at(panel, cell) else {
            has_loose_cells |= panel.tiling.grid[cell] != Label::EMPTY;
            continue;
        };
        if polygon.first == cell
            && let Some(paint) = panel.paint(cell)
            && paint.is_muted == muted
        {
            polygon.draw(panel, pen, paint);
        }
    }
    has_loose_cells
}

/// Misshapen tiles, and those that a crop cuts, are drawn cell by cell.
fn loose_cells(panel: &Panel, pen: &mut Pen, cells: &Region, muted: bool) {
    let lattice = &panel.lattice;
    let loose = || {
        let cells = cells.cells().filter(|&cell| Polygon::at(panel, cell).is_none());
        cells.filter_map(|cell| {
            Some((cell, panel.paint(cell).filter(|paint| paint.is_muted == muted)?))
        })
    };
    // Reaching under the next cell or the outline leaves no seam when a viewer zooms.
    let overlap = lattice.outline.min(1);
    for (cell, paint) in loose() {
        pen.rect(lattice.line(cell, cell.offset(1, 1), overlap), paint.fill, paint.life);
    }
    for (cell, paint) in loose().filter(|_| lattice.outline > 0) {
        let sides = lattice.sides(&Region::of(cell), lattice.outline);
        for (side, beside) in sides.into_iter().zip(cell.around()) {
            if panel.is_edge(cell, beside) {
                pen.rect(side, panel.ink(paint), paint.life);
            }
        }
    }
}

/// The board's own edges, but not those of a crop.
fn border(Panel { lattice, tiling, .. }: &Panel, pen: &mut Pen) {
    let (first, end) = lattice.window.corners();
    let is_real =
        [first.row == 0, first.col == 0, end.col == tiling.cols(), end.row == tiling.rows()];
    for (side, is_real) in lattice.sides(&lattice.window, lattice.outline).into_iter().zip(is_real)
    {
        if is_real {
            pen.rect(side, INK, Life::ALWAYS);
        }
    }
}
