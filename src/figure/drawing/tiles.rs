//! Drawing the tiles and the hole.

use super::{Coat, Drawing, Lattice, Paint};
use crate::board::{Cell, Region, Shape, Tile};
use crate::colour;
use crate::figure::view::View;
use crate::scene::{Item, Notched, Pen, Rect};

pub(super) fn draw(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    polygons(drawing, pen, cells, coat);
    if drawing.has_loose_cells {
        loose_cells(drawing, pen, cells, coat);
    }
    if drawing.has_inner_grid && drawing.lattice.outline > 0 {
        inner_grid(drawing, pen, cells, coat);
    }
}

/// Draws the tiles that are [`notched`] rectangles, and then the holes.
fn polygons(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    let (Drawing { lattice, .. }, tiling) = (drawing, drawing.view.tiling);
    let mut draw = |notched: Option<Notched>, paint: Option<Paint>| {
        if let (Some(notched), Some(paint)) = (notched, paint) {
            let (fill, outline, width) = (paint.fill, drawing.outline(paint), lattice.outline);
            pen.draw(Item::Polygon { notched, fill, outline, width }, paint.life);
        }
    };
    for row in cells.rows.clone() {
        for tile in tiling.tiles_starting_in(row, &cells.cols) {
            draw(notched(lattice, tiling.tiles[tile]), drawing.tile_paint(coat, tile));
        }
    }
    for hole in tiling.holes_in(cells) {
        draw(Some(single(lattice, hole)), drawing.paint_in(coat, hole));
    }
}

/// An L or a single cell as a polygon, if it lies wholly in the window.
#[inline]
fn notched(lattice: &Lattice, tile: Tile) -> Option<Notched> {
    let (corner, window) = (tile.corner(), &lattice.window);
    match tile.shape {
        Shape::L(lacking) if window.contains(corner) && window.contains(corner.offset(1, 1)) => {
            let notch = Some(single(lattice, lacking.towards(corner, 1)).outer);
            Some(Notched { outer: lattice.between(corner, corner.offset(2, 2)), notch })
        }
        Shape::Other(1) => Some(single(lattice, corner)),
        _ => None,
    }
}

#[inline]
fn single(lattice: &Lattice, cell: Cell) -> Notched {
    Notched { outer: lattice.between(cell, cell.offset(1, 1)), notch: None }
}

/// Whether some tiles may be no [`notched`] rectangles.
pub(super) fn has_loose_cells(View { tiling, window, .. }: &View) -> bool {
    *window != tiling.grid.region()
        || tiling.tiles.iter().any(|tile| !tile.is_l() && tile.size() > 1)
}

/// Misshapen tiles, and those that a crop cuts, are drawn cell by cell.
fn loose_cells(drawing: &Drawing, pen: &mut Pen, cells: &Region, coat: Coat) {
    let (lattice, tiling) = (&drawing.lattice, drawing.view.tiling);
    let loose = || {
        let is_loose = |tile: usize| notched(lattice, tiling.tiles[tile]).is_none();
        let cells = cells.cells().filter(move |&cell| tiling.owner(cell).is_some_and(is_loose));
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
        let inside = lattice.between(cell, end).moved(lattice.outline % 2, lattice.outline % 2);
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
