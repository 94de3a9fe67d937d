//! Drawing the tiles and the hole.

use std::ops::RangeInclusive;

use super::board::{Coat, Drawing, Paint};
use super::lattice::Lattice;
use crate::board::{Cell, Region, Shape, Tile};
use crate::draw::colour;
use crate::draw::scene::{Item, NotchedRect, Painter, Rect};

/// Recursion levels of tiles. Holes count as the deepest.
type Levels = RangeInclusive<u8>;

pub(super) fn draw(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    coat: Coat,
    levels: Levels,
) {
    polygons(drawing, painter, cells, coat, &levels);
    let tiling = drawing.tiling();
    let is_wanted = |&cell: &Cell| {
        tiling.owner(cell).is_some_and(|tile| levels.contains(&tiling.tiles[tile].level))
    };
    let wanted = || cells.cells().filter(is_wanted);
    if drawing.has_loose_cells {
        loose_cells(drawing, painter, wanted(), coat);
    }
    if drawing.has_inner_grid && drawing.lattice.outline > 0 {
        inner_grid(drawing, painter, wanted(), coat);
    }
}

/// Draws the tiles that are [`notched`] rectangles, and then the holes.
fn polygons(drawing: &Drawing, painter: &mut Painter, cells: &Region, coat: Coat, levels: &Levels) {
    let (Drawing { lattice, .. }, tiling) = (drawing, drawing.tiling());
    for row in cells.rows.clone() {
        for index in tiling.tiles_starting_in(row, &cells.cols) {
            let tile = tiling.tiles[index];
            if levels.contains(&tile.level)
                && let Some(notched) = notched(lattice, tile)
                && let Some(paint) = drawing.tile_paint(coat, index)
            {
                polygon(drawing, painter, tile.first(), notched, paint);
            }
        }
    }
    for hole in tiling.holes_in(cells).filter(|_| levels.contains(&u8::MAX)) {
        let Some(paint) = drawing.paint_in(coat, hole) else { continue };
        let draw =
            |painter: &mut Painter| polygon(drawing, painter, hole, single(lattice, hole), paint);
        drawing.with_hole(painter, "hole", draw);
    }
}

// This runs for each of a million tiles, where the calls alone took a tenth of the time.
#[inline(always)]
fn polygon(
    drawing: &Drawing,
    painter: &mut Painter,
    cell: Cell,
    notched: NotchedRect,
    paint: Paint,
) {
    let (fill, outline, width) = (paint.fill, drawing.outline(paint), drawing.lattice.outline);
    let polygon = Item::Polygon { notched, fill, outline, width };
    drawing.with_tile(
        painter,
        cell,
        #[inline(always)]
        |painter| painter.draw(polygon, paint.life),
    );
}

/// An L or a single cell as a polygon, if it lies wholly in the window.
#[inline(always)]
fn notched(lattice: &Lattice, tile: Tile) -> Option<NotchedRect> {
    let (corner, window) = (tile.corner(), &lattice.window);
    match tile.shape {
        Shape::L(lacking) if window.contains(corner) && window.contains(corner.offset(1, 1)) => {
            let notch = Some(single(lattice, lacking.towards(corner, 1)).outer);
            Some(NotchedRect { outer: lattice.between(corner, corner.offset(2, 2)), notch })
        }
        Shape::Other(1) => Some(single(lattice, corner)),
        _ => None,
    }
}

#[inline(always)]
fn single(lattice: &Lattice, cell: Cell) -> NotchedRect {
    NotchedRect { outer: lattice.between(cell, cell.offset(1, 1)), notch: None }
}

/// Misshapen tiles, and those that a crop cuts, are drawn cell by cell.
fn loose_cells(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: impl Iterator<Item = Cell>,
    coat: Coat,
) {
    let (lattice, tiling) = (&drawing.lattice, drawing.tiling());
    let is_loose = |tile: usize| notched(lattice, tiling.tiles[tile]).is_none();
    let cells = cells.filter(|&cell| tiling.owner(cell).is_some_and(is_loose));
    let loose =
        Vec::from_iter(cells.filter_map(|cell| Some((cell, drawing.paint_in(coat, cell)?))));
    // Reaching under the next cell or the outline leaves no seam when a viewer zooms. At the edge
    // of a crop, the whole square is needed to hide the grid.
    let overlap = lattice.outline.min(1);
    for &(cell, paint) in &loose {
        let square = lattice.line(cell, cell.offset(1, 1), overlap).union(lattice.square(cell));
        drawing.with_tile(painter, cell, |painter| painter.rect(square, paint.fill, paint.life));
    }
    for (cell, paint) in loose.into_iter().filter(|_| lattice.outline > 0) {
        let sides = lattice.sides(&Region::from_cell(cell), lattice.outline);
        let sides = sides.into_iter().zip(cell.around());
        let edges =
            sides.filter(|&(_, beside)| drawing.is_edge(cell, beside)).map(|(side, _)| side);
        // The inner corner of an L, which a piece that was drawn later has just covered.
        let is_inner = |&(down, right): &(isize, isize)| {
            [(down, 0), (0, right), (down, right)]
                .map(|(down, right)| drawing.is_edge(cell, cell.offset(down, right)))
                == [false, false, true]
        };
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter(is_inner);
        let corners = corners.map(|(down, right)| cell.offset(down.max(0), right.max(0)));
        for line in edges.chain(corners.map(|at| lattice.line(at, at, lattice.outline))) {
            drawing.with_tile(painter, cell, |painter| {
                painter.rect(line, drawing.outline(paint), paint.life)
            });
        }
    }
}

/// Faint lines between the cells of a tile. They stop short of its outline.
fn inner_grid(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: impl Iterator<Item = Cell>,
    coat: Coat,
) {
    let lattice = &drawing.lattice;
    for cell in cells {
        let Some(Paint { fill, life, .. }) = drawing.paint_in(coat, cell) else { continue };
        let end = cell.offset(1, 1);
        let inside = lattice.between(cell, end).moved(lattice.outline % 2, lattice.outline % 2);
        let [near, far] = [lattice.outline / 2, (lattice.outline + 1) / 2];
        // The later cell draws the line, as its piece may be drawn over the earlier one's.
        for (down, right) in [(0, 1), (1, 0)] {
            let before = cell.offset(-down, -right);
            if drawing.view.window.contains(before) && !drawing.is_edge(cell, before) {
                let line = lattice.line(cell, cell.offset(right, down), lattice.grid_line());
                let line = match down == 0 {
                    true => Rect { top: inside.top + near, bottom: inside.bottom - far, ..line },
                    false => Rect { left: inside.left + near, right: inside.right - far, ..line },
                };
                let colour = colour::blend(fill, colour::text_on(fill), 25);
                drawing.with_tile(painter, cell, |painter| painter.rect(line, colour, life));
            }
        }
    }
}
