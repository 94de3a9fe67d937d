//! Joining the parts of a tile across the gap between two blocks that are drawn apart.

use super::board::Drawing;
use crate::board::Region;
use crate::colour::blend;
use crate::figure::page::Placement;
use crate::scene::{Pen, Rect};

/// Draws those that start at the right or the bottom edge of a piece. They are lighter than their
/// tile, so that it still has three cells.
pub(super) fn draw(piece: &Drawing, pen: &mut Pen, placement: &Placement) {
    let (Drawing { lattice, theme, .. }, Region { rows, cols }) = (piece, &piece.lattice.window);
    let right = Region { rows: rows.clone(), cols: cols.end - 1..cols.end };
    let bottom = Region { rows: rows.end - 1..rows.end, cols: cols.clone() };
    let pairs = (right.cells().map(|cell| (cell, cell.offset(0, 1))))
        .chain(bottom.cells().map(|cell| (cell, cell.offset(1, 0))));
    let is_joined = |&(cell, next): &_| {
        placement.window.contains(next)
            && placement.gap(cell, next) > 0
            && piece.is_within_tile(cell, next)
    };
    for (cell, next) in pairs.filter(is_joined) {
        let (line, gap) = (lattice.outline, placement.gap(cell, next));
        let own = lattice.line(cell, cell.offset(1, 1), line);
        // It covers both blocks' borders, and its outline goes on from the tile's.
        let (outer, inner) = if next.row == cell.row {
            let outer = Rect { left: own.right - line, right: own.right + gap, ..own };
            (outer, Rect { top: outer.top + line, bottom: outer.bottom - line, ..outer })
        } else {
            let outer = Rect { top: own.bottom - line, bottom: own.bottom + gap, ..own };
            (outer, Rect { left: outer.left + line, right: outer.right - line, ..outer })
        };
        for paint in piece.coats().iter().filter_map(|&coat| piece.paint_in(coat, cell)) {
            piece.with_tile(pen, cell, |pen| {
                pen.rect(outer, piece.edge_colour(paint), paint.life);
                pen.rect(inner, blend(theme.paper, paint.fill, 55), paint.life);
            });
        }
    }
}
