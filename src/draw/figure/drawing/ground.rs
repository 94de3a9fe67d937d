//! Drawing the board itself: the grid under its tiles and the border around them. Cells outside
//! the board get neither.

use super::board::Drawing;
use crate::board::{Cell, Region};
use crate::draw::colour::blend;
use crate::draw::figure::page::BoardLayout;
use crate::draw::scene::{FrameRange, Painter};

/// The light lines between cells, or a tint for cells too small for them, unless tiles hide it all.
pub(super) fn draw_grid(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let (Drawing { lattice, theme, view, .. }, first_frame) = (drawing, painter.during.from);
    let is_covered = |cell| drawing.paint(cell).is_some_and(|paint| paint.life.from <= first_frame);
    if drawing.is_always_covered || cells.cells().all(is_covered) {
        return;
    }
    for focus in view.timeline.focus.iter().filter(|focus| focus.is_tinted) {
        let block = focus.block.intersect(&lattice.window);
        let (first, end) = block.corners();
        if !block.is_empty() {
            painter.rect(
                lattice.between(first, end),
                blend(theme.paper, theme.focus, 9),
                focus.life,
            );
        }
    }
    for part in parts(drawing, cells) {
        if lattice.outline == 0 {
            let (first, end) = part.corners();
            painter.rect(lattice.between(first, end), theme.tint, FrameRange::ALWAYS);
            continue;
        }
        let Region { rows, cols } = part.intersect(cells);
        let (rows, cols) = (rows.start..=rows.end, cols.start..=cols.end);
        for line in lattice.lines(&part, rows, cols, lattice.grid_line()) {
            painter.rect(line, theme.grid, FrameRange::ALWAYS);
        }
    }
}

/// The board's own edges, but not those of a crop.
pub(super) fn draw_border(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    draw_edges(drawing, painter, cells, |_, beyond| !drawing.tiling().is_on_board(beyond));
}

/// The edges of a piece along its gaps.
pub(super) fn draw_cut_edges(
    drawing: &Drawing,
    painter: &mut Painter,
    cells: &Region,
    placement: &BoardLayout,
) {
    draw_edges(drawing, painter, cells, |cell, beyond| {
        placement.window.contains(beyond) && placement.gap(cell.min(beyond), cell.max(beyond)) > 0
    });
}

/// An edge is wanted or not by a cell along it, and the one beyond that.
fn draw_edges(
    drawing: &Drawing,
    painter: &mut Painter,
    near: &Region,
    is_wanted: impl Fn(Cell, Cell) -> bool,
) {
    let Drawing { lattice, theme, .. } = drawing;
    for part in parts(drawing, near) {
        let (first, last) = (part.corners().0, part.corners().1.offset(-1, -1));
        let sides =
            lattice.sides(&part, lattice.outline).into_iter().zip([first, first, last, last]);
        for (index, (side, cell)) in sides.enumerate() {
            if is_wanted(cell, cell.around()[index]) {
                painter.rect(side, theme.ink, FrameRange::ALWAYS);
            }
        }
    }
}

/// Rectangles that make up the board: the window, or on a board of another shape its single cells,
/// of which only those `near` matter.
fn parts(drawing: &Drawing, near: &Region) -> impl Iterator<Item = Region> {
    let whole = (!drawing.has_outside).then(|| drawing.lattice.window.clone());
    let cells = drawing.has_outside.then(|| near.cells()).into_iter().flatten();
    let cells = cells.filter(|&cell| drawing.view.tiling.is_on_board(cell));
    whole.into_iter().chain(cells.map(Region::from_cell))
}
