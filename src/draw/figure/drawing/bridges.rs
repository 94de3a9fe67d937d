//! Joining the parts of a tile across the gap between two blocks that are drawn apart.

use super::board::Drawing;
use crate::board::Region;
use crate::draw::colour::blend;
use crate::draw::figure::page::BoardLayout;
use crate::draw::scene::{Painter, Rect};

/// They are lighter than their tile, so that it still has three cells.
pub(super) fn draw_open(piece: &Drawing, painter: &mut Painter, placement: &BoardLayout) {
    draw(piece, painter, placement, true);
}

/// Where there is no gap they are hidden under their tile, from where they can be seen to grow.
pub(super) fn draw_closed(piece: &Drawing, painter: &mut Painter, placement: &BoardLayout) {
    draw(piece, painter, placement, false);
}

/// Draws those that start at the right or the bottom edge of a piece.
fn draw(piece: &Drawing, painter: &mut Painter, placement: &BoardLayout, are_open: bool) {
    if piece.view.timeline.apart.is_empty() {
        return;
    }
    let (Drawing { lattice, theme, .. }, Region { rows, cols }) = (piece, &piece.lattice.window);
    let right = Region { rows: rows.clone(), cols: cols.end - 1..cols.end };
    let bottom = Region { rows: rows.end - 1..rows.end, cols: cols.clone() };
    let pairs = (right.cells().map(|cell| (cell, cell.offset(0, 1))))
        .chain(bottom.cells().map(|cell| (cell, cell.offset(1, 0))));
    let is_joined = |&(cell, next): &_| {
        placement.window.contains(next)
            && piece.is_within_tile(cell, next)
            && (placement.gap(cell, next) > 0) == are_open
    };
    for (cell, next) in pairs.filter(is_joined) {
        let (line, gap) = (lattice.outline, placement.gap(cell, next));
        let own = lattice.line(cell, cell.offset(1, 1), line);
        // It covers both blocks' borders, and its outline goes on from the tile's.
        let [first_edge, second_edge, inside] = if next.row == cell.row {
            let span = Rect { left: own.right - line, right: own.right + gap, ..own };
            let [top, _, _, bottom] = span.sides(line);
            [top, bottom, Rect { top: top.bottom, bottom: bottom.top, ..span }]
        } else {
            let span = Rect { top: own.bottom - line, bottom: own.bottom + gap, ..own };
            let [_, left, right, _] = span.sides(line);
            [left, right, Rect { left: left.right, right: right.left, ..span }]
        };
        let number = 2 * (cell.row * piece.tiling().cols() + cell.col) + next.row - cell.row;
        for paint in piece.coats().iter().filter_map(|&coat| piece.paint_in(coat, cell)) {
            let fill = if are_open { blend(theme.paper, paint.fill, 55) } else { paint.fill };
            let edge = piece.edge_colour(paint);
            let parts = [(inside, fill), (first_edge, edge), (second_edge, edge)];
            let draw = |painter: &mut Painter| {
                parts.into_iter().for_each(|(rect, colour)| painter.rect(rect, colour, paint.life))
            };
            piece.with_tile(painter, cell, |painter| painter.named(("bridge", number), draw));
        }
    }
}
