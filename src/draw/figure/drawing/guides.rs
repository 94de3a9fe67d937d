//! What guides the eye: the frame around the current block, and the marks on real and pretend
//! holes.

use super::board::Drawing;
use super::labels;
use crate::board::{Cell, Region};
use crate::draw::figure::page::BoardLayout;
use crate::draw::figure::stamps::DISC;
use crate::draw::figure::steps::Focus;
use crate::draw::scene::{Entrance, Item, Painter, Rect};
use crate::error::{Diagnostic, Setting};

/// Smaller cells have no room for a mark within them.
const MIN_MARKED_CELL: i32 = 6;

pub(super) fn draw(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    if drawing.lattice.cell_size >= MIN_MARKED_CELL {
        mark_pretend_holes(drawing, painter, cells);
    }
    if drawing.lattice.is_overview {
        box_hole(drawing, painter);
    }
}

pub(super) fn warning(Drawing { view, lattice, .. }: &Drawing) -> Option<Diagnostic> {
    (!view.timeline.pretend_holes.is_empty() && lattice.cell_size < MIN_MARKED_CELL).then(|| {
        Diagnostic::new("pretend holes are too small to see and are left out")
            .or_set(Setting::Cell, "use a larger cell size")
            .or_set(Setting::Crop, "draw a crop")
    })
}

/// The frame covers the dividers along the block's edges, and a band of paper on each side parts
/// it from the tiles and from the dividers that run into it.
pub(super) fn draw_focus(whole: &Drawing, painter: &mut Painter, placement: &BoardLayout) {
    let Drawing { view, lattice, theme, .. } = whole;
    let divider = lattice.divider(1);
    // It grows outwards where it would hide much of a cell.
    let inside = (divider * 5 / 6).max(4).min(lattice.cell_size / 5);
    let outside = ((divider + 1) / 2).max(divider * 4 / 3 - inside).max(2);
    let band = (divider / 4).max(1);
    let during = painter.during;
    for Focus { block, life, .. } in view.timeline.focus.iter().filter(|it| it.life.meets(during)) {
        let block = block.intersect(&lattice.window);
        if block.is_empty() {
            continue;
        }
        // It goes around all the pieces of its block.
        let ((first, end), away) = (block.corners(), placement.area(&block));
        let home = lattice.square(first).union(lattice.square(end.offset(-1, -1)));
        let edge = lattice.between(first, end);
        let edge = Rect {
            left: edge.left + away.left - home.left,
            top: edge.top + away.top - home.top,
            right: edge.right + away.right - home.right,
            bottom: edge.bottom + away.bottom - home.bottom,
        };
        painter.named(("focus", 0), |painter| {
            for (spread, colour) in [(band, theme.paper), (0, theme.focus)] {
                let sides = edge.grown(outside + spread).sides(outside + inside + 2 * spread);
                sides.into_iter().for_each(|side| painter.rect(side, colour, *life));
            }
        });
    }
}

/// A disc in the hole's colour: like the hole, and plainly not it.
fn mark_pretend_holes(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { lattice, theme, labels, .. } = drawing;
    let radius = if labels.is_some() { 0.36 } else { 0.24 } * lattice.cell_size as f32;
    for &(cell, life) in &drawing.view.timeline.pretend_holes {
        if cells.contains(cell) && life.meets(painter.during) {
            let (x, y) = lattice.square(cell).middle();
            painter.entering(Entrance::Pop(lattice.square(cell)), |painter| {
                for (size, colour) in [(1.14 * radius, theme.paper), (radius, theme.hole)] {
                    painter.draw(Item::Symbol { symbol: &DISC, x, y, size, colour }, life);
                }
                if drawing.paint(cell).is_some() {
                    // Or it would be taken for the label under it.
                    let name = ("disc's label", cell.row * drawing.tiling().cols() + cell.col);
                    painter.named(name, |painter| {
                        labels::draw_on_disc(drawing, painter, cell, radius, life)
                    });
                }
            });
        }
    }
}

/// On dark paper the hole is white, and a dark band keeps it from passing for a light tile.
pub(super) fn draw_hole(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { view, lattice, theme, .. } = drawing;
    if theme.is_dark() && lattice.cell_size >= MIN_MARKED_CELL {
        for hole in view.tiling.holes_in(cells) {
            let band = lattice.band(
                &Region::from_cell(hole),
                (lattice.outline + 1) / 2,
                lattice.cell_size / 8 + 1,
            );
            let draw = |painter: &mut Painter| {
                band.for_each(|side| painter.rect(side, theme.outline, view.timeline.hole))
            };
            drawing.with_hole(painter, "hole's band", |painter| {
                drawing.with_tile(painter, hole, draw)
            });
        }
    }
}

/// Among the many cells of an overview, the hole would be lost.
fn box_hole(Drawing { view, lattice, theme, .. }: &Drawing, painter: &mut Painter) {
    let hole = view.tiling.hole().filter(|&hole| lattice.window.contains(hole));
    let Some(Cell { row, col }) = hole else { return };
    let reach = view.window.longer_side() / 64;
    let [rows, cols] = [row, col].map(|index| index.saturating_sub(reach)..index + reach + 1);
    let (block, width) = (Region { rows, cols }, lattice.divider(2).max(lattice.extent() / 220));
    for (spread, colour) in [(width / 3, theme.paper), (0, theme.hole)] {
        let sides = lattice.band(&block, -spread, width + spread);
        sides.for_each(|side| painter.rect(side, colour, view.timeline.hole));
    }
}
