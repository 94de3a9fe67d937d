//! Drawing the tiles and the hole.
//!
//! Nearly every tile is a whole L, and is drawn as one polygon. A tile that is misshapen, or that a
//! crop or a gap cuts, is *irregular*, and is drawn a cell at a time. Across a gap, its cells are
//! joined by a *bridge*.

use super::lattice::Lattice;
use super::{Drawing, Paint, TilePass};
use crate::board::{Cell, Region, Shape, Tile};
use crate::draw::colour;
use crate::draw::figure::page::BoardLayout;
use crate::draw::scene::{Group, Item, NotchedRect, Painter, Rect};

/// How much of its tile's colour an open bridge has, in percent. At full strength, the tile would
/// seem to have more than three cells.
const BRIDGE_PERCENT: i32 = 55;

/// Draws one pass of the tiles and the hole.
pub(super) fn draw(drawing: &Drawing, painter: &mut Painter, cells: &Region, pass: TilePass) {
    painter.start_group(Group::Tiles);
    // `cells` reach some way beyond the area, which takes in most of the small pieces of an
    // exploded board. But no tile is drawn beyond the outline of its own piece.
    let lattice = &drawing.lattice;
    if !lattice.region_rect(&lattice.window).grown(lattice.outline_width).meets(painter.area) {
        return;
    }
    draw_regular_tiles(drawing, painter, cells, pass);
    draw_holes(drawing, painter, cells, pass);
    if drawing.has_irregular_tiles {
        draw_irregular_tiles(drawing, painter, cells, pass);
    }
    if drawing.has_inner_grid && lattice.outline_width > 0 {
        painter.start_group(Group::Grid);
        draw_inner_grid(drawing, painter, cells, pass);
    }
}

fn draw_regular_tiles(drawing: &Drawing, painter: &mut Painter, cells: &Region, pass: TilePass) {
    let tiling = drawing.tiling();
    for row in cells.rows.clone() {
        for index in tiling.tiles_starting_in(row, &cells.cols) {
            let tile = tiling.tiles[index];
            if let Some(shape) = regular_shape(&drawing.lattice, tile)
                && let Some(paint) = drawing.tile_paint_in(pass, index)
            {
                draw_polygon(drawing, painter, tile.first(), shape, paint);
            }
        }
    }
}

fn draw_holes(drawing: &Drawing, painter: &mut Painter, cells: &Region, pass: TilePass) {
    for hole in drawing.tiling().holes_in(cells) {
        if let Some(paint) = drawing.cell_paint_in(pass, hole) {
            let shape = NotchedRect { outer: drawing.lattice.cell_rect(hole), notch: None };
            drawing.moving_with_hole(painter, "hole", |painter| {
                draw_polygon(drawing, painter, hole, shape, paint);
            });
        }
    }
}

/// Draws the filled and outlined shape of the tile or the hole that covers `cell`.
// This runs for each of a million tiles. Without inlining, the calls took a tenth of the time.
#[inline(always)]
fn draw_polygon(
    drawing: &Drawing,
    painter: &mut Painter,
    cell: Cell,
    shape: NotchedRect,
    paint: Paint,
) {
    let polygon = Item::Polygon {
        notched: shape,
        fill: paint.fill,
        outline: drawing.outline_colour(paint),
        width: drawing.lattice.outline_width,
    };
    drawing.moving_with_cell(
        painter,
        cell,
        #[inline(always)]
        |painter| painter.draw(polygon, paint.frames),
    );
}

/// Returns a tile's shape if it is a single cell, or an L that lies wholly in the window.
#[inline(always)]
fn regular_shape(lattice: &Lattice, tile: Tile) -> Option<NotchedRect> {
    let corner = tile.corner();
    let window = &lattice.window;
    match tile.shape {
        Shape::L(lacking) if window.contains(corner) && window.contains(corner.offset(1, 1)) => {
            let outer = lattice.between(corner, corner.offset(2, 2));
            let notch = lattice.cell_rect(lacking.towards(corner, 1));
            Some(NotchedRect { outer, notch: Some(notch) })
        }
        Shape::Other(1) => Some(NotchedRect { outer: lattice.cell_rect(corner), notch: None }),
        _ => None,
    }
}

/// Draws the tiles that have no [`regular_shape`], a cell at a time.
fn draw_irregular_tiles(drawing: &Drawing, painter: &mut Painter, cells: &Region, pass: TilePass) {
    let lattice = &drawing.lattice;
    let tiling = drawing.tiling();
    let mut painted_cells = Vec::new();
    for cell in cells.cells() {
        if let Some(index) = tiling.owner(cell)
            && regular_shape(lattice, tiling.tiles[index]).is_none()
            && let Some(paint) = drawing.tile_paint_in(pass, index)
        {
            painted_cells.push((cell, paint));
        }
    }

    // A fill reaches a pixel under the next cell or the outline, or a viewer that zooms would show
    // a seam. At the edge of a crop there is no outline, and it takes the whole square to hide the
    // grid.
    let overlap = lattice.outline_width.min(1);
    for &(cell, paint) in &painted_cells {
        let area = lattice.cell_rect(cell).with_outline(overlap).union(lattice.square(cell));
        drawing.moving_with_cell(painter, cell, |painter| {
            painter.rect(area, paint.fill, paint.frames)
        });
    }

    // The outlines come after all the fills, which would otherwise cover half of each.
    if lattice.outline_width > 0 {
        for (cell, paint) in painted_cells {
            drawing.moving_with_cell(painter, cell, |painter| {
                draw_cell_outline(drawing, painter, cell, paint)
            });
        }
    }
}

/// Draws the parts of a tile's outline that touch one of its cells.
fn draw_cell_outline(drawing: &Drawing, painter: &mut Painter, cell: Cell, paint: Paint) {
    let lattice = &drawing.lattice;
    let colour = drawing.outline_colour(paint);
    let mut draw_line = |line: Rect| painter.rect(line, colour, paint.frames);

    let sides = lattice.sides(&Region::from_cell(cell), lattice.outline_width);
    for (side, neighbour) in sides.into_iter().zip(cell.around()) {
        if drawing.has_edge_towards(cell, neighbour) {
            draw_line(side);
        }
    }

    // The middle cell of an L has no edge at the L's inner corner, but its fill covers a part of
    // that corner. If the other two cells are on pieces that were drawn earlier, that would leave
    // a nick in their outline, so the corner is drawn again.
    for (down, right) in [(-1, -1), (-1, 1), (1, -1), (1, 1)] {
        let is_inner_corner = drawing.has_edge_towards(cell, cell.offset(down, right))
            && !drawing.has_edge_towards(cell, cell.offset(down, 0))
            && !drawing.has_edge_towards(cell, cell.offset(0, right));
        if is_inner_corner {
            let corner = cell.offset(down.max(0), right.max(0));
            draw_line(lattice.line(corner, corner, lattice.outline_width));
        }
    }
}

/// Draws thin lines between the cells of each tile. They stop short of its outline.
fn draw_inner_grid(drawing: &Drawing, painter: &mut Painter, cells: &Region, pass: TilePass) {
    let lattice = &drawing.lattice;
    let tiling = drawing.tiling();
    let width = lattice.grid_line_width();
    for cell in cells.cells() {
        let Some(index) = tiling.owner(cell) else { continue };
        let Some(paint) = drawing.tile_paint_in(pass, index) else { continue };

        // Each cell draws the lines to its left and above it. Left to the earlier cell, a line
        // could be covered by the later cell's piece.
        let rect = lattice.cell_rect(cell);
        let inside = rect.within_outline(lattice.outline_width);
        let [top, left, _, _] = rect.with_outline(width).sides(width);
        let lines = [
            (cell.offset(0, -1), Rect { top: inside.top, bottom: inside.bottom, ..left }),
            (cell.offset(-1, 0), Rect { left: inside.left, right: inside.right, ..top }),
        ];
        for (neighbour, line) in lines {
            if drawing.view.window.contains(neighbour) && !drawing.has_edge_towards(cell, neighbour)
            {
                let colour = colour::standing_out(paint.fill, paint.fill);
                drawing.moving_with_cell(painter, cell, |painter| {
                    painter.rect(line, colour, paint.frames)
                });
            }
        }
    }
}

/// Draws the bridges from a piece across the gaps that are open in `layout`.
pub(super) fn draw_open_bridges(piece: &Drawing, painter: &mut Painter, layout: &BoardLayout) {
    for (cell, next) in bridged_cells(piece, layout) {
        let gap = layout.gap_between(cell, next);
        if gap > 0 {
            draw_bridge(piece, painter, cell, next, gap);
        }
    }
}

/// Draws the bridges from a piece across the gaps that are closed in `layout`. Their tiles hide
/// them, but an animation needs them, to show them growing from there as the gaps open.
pub(super) fn draw_closed_bridges(piece: &Drawing, painter: &mut Painter, layout: &BoardLayout) {
    for (cell, next) in bridged_cells(piece, layout) {
        if layout.gap_between(cell, next) == 0 {
            draw_bridge(piece, painter, cell, next, 0);
        }
    }
}

/// Returns each cell on the right or the bottom edge of a piece whose tile goes on in the next
/// piece, together with its neighbour there.
fn bridged_cells(piece: &Drawing, layout: &BoardLayout) -> Vec<(Cell, Cell)> {
    let mut pairs = Vec::new();
    if !piece.explodes() {
        return pairs;
    }
    let mut add_if_bridged = |cell: Cell, next: Cell| {
        if layout.window.contains(next) && piece.is_same_tile(cell, next) {
            pairs.push((cell, next));
        }
    };
    let Region { rows, cols } = &piece.lattice.window;
    for row in rows.clone() {
        add_if_bridged(Cell::new(row, cols.end - 1), Cell::new(row, cols.end));
    }
    for col in cols.clone() {
        add_if_bridged(Cell::new(rows.end - 1, col), Cell::new(rows.end, col));
    }
    pairs
}

/// Draws the bridge from `cell` to the `next` one, which is `gap` pixels to its right or below it.
/// The bridge covers the edges of both pieces, and its two rails carry on the tile's outline.
///
/// ```text
/// ┌──────┬─────┬──────┐
/// │ cell ░░░░░░░ next │
/// └──────┴─────┴──────┘
/// ```
fn draw_bridge(piece: &Drawing, painter: &mut Painter, cell: Cell, next: Cell, gap: i32) {
    let Drawing { lattice, theme, .. } = piece;
    let width = lattice.outline_width;
    let outlined = lattice.cell_rect(cell).with_outline(width);
    let is_rightwards = next.row == cell.row;
    let (inside, rails) = if is_rightwards {
        let span = Rect { left: outlined.right - width, right: outlined.right + gap, ..outlined };
        let [top, _, _, bottom] = span.sides(width);
        (Rect { top: top.bottom, bottom: bottom.top, ..span }, [top, bottom])
    } else {
        let span = Rect { top: outlined.bottom - width, bottom: outlined.bottom + gap, ..outlined };
        let [_, left, right, _] = span.sides(width);
        (Rect { left: left.right, right: right.left, ..span }, [left, right])
    };

    // The painter would drop it too, but only after its entrance had been worked out.
    if !Rect::around(&rails).union(inside).meets(painter.area) {
        return;
    }

    // A bridge has the same name open and closed, so that it stretches from one to the other.
    // Each cell may have two.
    let cell_index = cell.row * piece.tiling().cols() + cell.col;
    let name = ("bridge", 2 * cell_index + usize::from(!is_rightwards));

    for &pass in piece.passes() {
        let Some(paint) = piece.cell_paint_in(pass, cell) else { continue };
        let fill = if gap > 0 {
            colour::blend(theme.paper, paint.fill, BRIDGE_PERCENT)
        } else {
            paint.fill
        };
        // The rails lie on bare paper, where a dark theme's outline would be lost.
        let rail_colour = if paint.is_pale { theme.pale_outline } else { theme.ink };
        piece.moving_with_cell(painter, cell, |painter| {
            painter.named(name, |painter| {
                painter.rect(inside, fill, paint.frames);
                for rail in rails {
                    painter.rect(rail, rail_colour, paint.frames);
                }
            });
        });
    }
}
