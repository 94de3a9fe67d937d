//! The lines that belong to the board and not to a tile: the grid under the tiles, and the border
//! around them.
//!
//! On a board of another shape, the cells outside it get neither.

use super::Drawing;
use crate::board::{Cell, Region};
use crate::draw::colour::blend;
use crate::draw::figure::page::BoardLayout;
use crate::draw::scene::{FrameRange, Painter, Rect};

/// How much of the focus colour the uncovered cells of the current block get, in percent.
const FOCUS_TINT_PERCENT: i32 = 9;

/// Draws what shows of the bare board: the tint of the current block, and the light lines between
/// cells. Cells that are too small for lines are all tinted instead.
pub(super) fn draw_grid(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, theme, view, .. } = drawing;
    let first_frame = painter.during.from;
    let is_covered =
        |cell| drawing.cell_paint(cell).is_some_and(|paint| paint.frames.from <= first_frame);
    if drawing.is_always_covered || cells.cells().all(is_covered) {
        return;
    }

    for focus in view.timeline.focus.iter().filter(|focus| focus.is_tinted) {
        let block = focus.block.intersect(&lattice.window);
        if !block.is_empty() {
            let tint = blend(theme.paper, theme.focus, FOCUS_TINT_PERCENT);
            painter.rect(lattice.region_rect(&block), tint, focus.frames);
        }
    }

    let width = lattice.grid_line_width();
    visit_board_parts(drawing, cells, |part| {
        if lattice.outline_width == 0 {
            painter.rect(lattice.region_rect(part), theme.tint, FrameRange::ALWAYS);
            return;
        }
        // A line spans the whole part, so that it is the same item in every band that it crosses.
        let near = part.intersect(cells);
        for row in near.rows.start..=near.rows.end {
            painter.rect(
                lattice.line_above(row, &part.cols, width),
                theme.grid,
                FrameRange::ALWAYS,
            );
        }
        for col in near.cols.start..=near.cols.end {
            painter.rect(
                lattice.line_left_of(col, &part.rows, width),
                theme.grid,
                FrameRange::ALWAYS,
            );
        }
    });
}

/// Draws the board's own edges, or those of the block that is zoomed into. The edges of a crop get
/// no line, to show that the board goes on.
pub(super) fn draw_border(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let is_on_board = |cell| drawing.tiling().is_on_board(cell);
    draw_edges(drawing, painter, cells, |_, beyond| drawing.view.is_zoomed || !is_on_board(beyond));
}

/// Draws the edges of a piece that face a gap.
pub(super) fn draw_edges_along_gaps(
    piece: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    layout: &BoardLayout,
) {
    draw_edges(piece, painter, cells, |cell, beyond| {
        layout.window.contains(beyond) && layout.gap_between(cell.min(beyond), cell.max(beyond)) > 0
    });
}

/// Draws some sides of the board's parts. `is_wanted` picks them: for each side, it gets one cell
/// along that side and the cell beyond it.
fn draw_edges(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    is_wanted: impl Fn(Cell, Cell) -> bool,
) {
    let Drawing { lattice, theme, .. } = drawing;
    visit_board_parts(drawing, cells, |part| {
        let (first, end) = part.corners();
        let last = end.offset(-1, -1);
        let [top, left, right, bottom] = lattice.sides(part, lattice.outline_width);
        let mut draw_side = |side: Rect, cell: Cell, beyond: Cell| {
            if is_wanted(cell, beyond) {
                painter.rect(side, theme.ink, FrameRange::ALWAYS);
            }
        };
        draw_side(top, first, first.offset(-1, 0));
        draw_side(left, first, first.offset(0, -1));
        draw_side(right, last, last.offset(0, 1));
        draw_side(bottom, last, last.offset(1, 0));
    });
}

/// Visits rectangles that make up the board. Usually that is just the window. A board of another
/// shape is made up of single cells, of which only those among `cells` are visited.
fn visit_board_parts(drawing: &Drawing, cells: &Region, mut visit: impl FnMut(&Region)) {
    if !drawing.has_outside {
        visit(&drawing.lattice.window);
        return;
    }
    for cell in cells.cells() {
        if drawing.tiling().is_on_board(cell) {
            visit(&Region::from_cell(cell));
        }
    }
}
