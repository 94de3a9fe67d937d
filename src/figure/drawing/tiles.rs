//! Drawing the tiles and the hole.

use super::{Coat, Drawing, Paint};
use crate::board::{Cell, Label, Quadrant, Region, Shape};
use crate::colour;
use crate::scene::{Item, Pen, Rect};

pub(super) fn draw(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    if polygons(drawing, pen, cells, coat) {
        loose_cells(drawing, pen, cells, coat);
    }
    if drawing.has_inner_grid && drawing.lattice.outline > 0 {
        inner_grid(drawing, pen, cells, coat);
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
    fn at(drawing: &Drawing, cell: Cell) -> Option<Self> {
        let single = Self { first: cell, origin: cell, steps: &[(0, 0), (0, 1), (1, 1), (1, 0)] };
        let Some(tile) =
            drawing.view.tiling.owner(cell).map(|tile| drawing.view.tiling.tiles[tile])
        else {
            return (drawing.view.tiling.grid[cell] == Label::HOLE).then_some(single);
        };
        let steps = match tile.shape {
            Shape::Other(1) => return Some(single),
            Shape::L(Quadrant::TopLeft) => &[(0, 1), (0, 2), (2, 2), (2, 0), (1, 0), (1, 1)],
            Shape::L(Quadrant::TopRight) => &[(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 0)],
            Shape::L(Quadrant::BottomLeft) => &[(0, 0), (0, 2), (2, 2), (2, 1), (1, 1), (1, 0)],
            Shape::L(Quadrant::BottomRight) => &[(0, 0), (0, 2), (1, 2), (1, 1), (2, 1), (2, 0)],
            Shape::Square | Shape::Other(_) => return None,
        };
        let (origin, window) = (tile.corner(), &drawing.lattice.window);
        let is_whole = window.contains(origin) && window.contains(origin.offset(1, 1));
        is_whole.then_some(Self { first: tile.first(), origin, steps })
    }

    fn draw(&self, drawing: &Drawing, pen: &mut Pen, paint: Paint) {
        let lines = [0, 1, 2].map(|step| drawing.lattice.corner(self.origin.offset(step, step)));
        let corners = &mut [lines[0]; 6][..self.steps.len()];
        for (corner, &(down, right)) in corners.iter_mut().zip(self.steps) {
            (corner.x, corner.y) = (lines[right].x, lines[down].y);
        }
        let (fill, outline, width) = (paint.fill, drawing.outline(paint), drawing.lattice.outline);
        pen.draw(Item::Polygon { corners, fill, outline, width }, paint.life);
    }
}

/// Draws the polygons of a coat. Returns whether any covered cell is in no polygon.
fn polygons(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) -> bool {
    let mut has_loose_cells = false;
    for cell in cells.cells() {
        let Some(polygon) = Polygon::at(drawing, cell) else {
            has_loose_cells |= drawing.view.tiling.grid[cell].is_tile();
            continue;
        };
        if polygon.first == cell
            && let Some(paint) = drawing.paint_in(coat, cell)
        {
            polygon.draw(drawing, pen, paint);
        }
    }
    has_loose_cells
}

/// Misshapen tiles, and those that a crop cuts, are drawn cell by cell.
fn loose_cells(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    let lattice = &drawing.lattice;
    let loose = || {
        let cells = cells.cells().filter(|&cell| Polygon::at(drawing, cell).is_none());
        cells.filter_map(|cell| Some((cell, drawing.paint_in(coat, cell)?)))
    };
    // Reaching under the next cell or the outline leaves no seam when a viewer zooms.
    let overlap = lattice.outline.min(1);
    for (cell, paint) in loose() {
        pen.rect(lattice.line(cell, cell.offset(1, 1), overlap), paint.fill, paint.life);
    }
    for (cell, paint) in loose().filter(|_| lattice.outline > 0) {
        let sides = lattice.sides(&Region::of(cell), lattice.outline);
        for (side, beside) in sides.into_iter().zip(cell.around()) {
            if drawing.is_edge(cell, beside) {
                pen.rect(side, drawing.outline(paint), paint.life);
            }
        }
    }
}

/// Faint lines between the cells of a tile. They stop short of its outline.
fn inner_grid(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    let lattice = &drawing.lattice;
    for cell in cells.cells() {
        let Some(Paint { fill, life, .. }) = drawing.paint_in(coat, cell) else { continue };
        let end = cell.offset(1, 1);
        let inside = lattice.line(cell, end, 0).moved(lattice.outline % 2, lattice.outline % 2);
        let [near, far] = [lattice.outline / 2, (lattice.outline + 1) / 2];
        for next in [cell.offset(0, 1), cell.offset(1, 0)] {
            if lattice.window.contains(next) && !drawing.is_edge(cell, next) {
                let line = lattice.line(next, end, lattice.grid_line());
                let line = match next.row == cell.row {
                    true => Rect { top: inside.top + near, bottom: inside.bottom - far, ..line },
                    false => Rect { left: inside.left + near, right: inside.right - far, ..line },
                };
                pen.rect(line, colour::blend(fill, colour::text_on(fill), 25), life);
            }
        }
    }
}
