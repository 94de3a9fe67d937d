//! What guides the eye: the red dividers, the frame around the current block, and the marks on
//! real and pretend holes.

use std::ops::Range;

use super::{DISC, Drawing};
use crate::board::{Cell, Region};
use crate::figure::steps::{Divider, Focus};
use crate::scene::{Item, Pen};

/// Dividers closer than this many dots would only paint the board red.
const MIN_SPACING: f32 = 8.0;
/// Smaller cells have no room for a mark within them.
const MIN_MARKED_CELL: i32 = 6;

pub(super) fn draw(drawing: &Drawing, pen: &mut Pen, cells: &Region) {
    let timeline = &drawing.view.timeline;
    for divider in &timeline.dividers {
        if divider.life.meets(pen.during) && has_room(drawing, divider.level) {
            divide(drawing, pen, cells, divider);
        }
    }
    for focus in &timeline.focus {
        if focus.life.meets(pen.during) {
            draw_focus(drawing, pen, focus);
        }
    }
    if drawing.lattice.cell_size >= MIN_MARKED_CELL {
        mark_pretend_holes(drawing, pen, cells);
    }
    if drawing.lattice.is_overview {
        box_hole(drawing, pen);
    }
}

pub(super) fn warnings(drawing: &Drawing) -> impl Iterator<Item = String> + use<> {
    const ADVICE: &str = "and are left out: use a larger cell size, or a crop";
    let timeline = &drawing.view.timeline;
    let levels = timeline.dividers.iter().map(|divider| divider.level);
    let crowded = levels.filter(|&level| !has_room(drawing, level)).min();
    let dividers = crowded
        .map(|level| format!("dividers from level {level} on are too close to see {ADVICE}"));
    let are_tiny =
        !timeline.pretend_holes.is_empty() && drawing.lattice.cell_size < MIN_MARKED_CELL;
    dividers
        .into_iter()
        .chain(are_tiny.then(|| format!("pretend holes are too small to see {ADVICE}")))
}

fn has_room(Drawing { view, lattice, .. }: &Drawing, level: usize) -> bool {
    let spacing = (view.tiling.grid.padded_side() >> level) as i32 * lattice.cell_size;
    level == 1 || spacing as f32 >= MIN_SPACING * lattice.dot
}

fn divide(drawing: &Drawing, pen: &mut Pen, cells: &Region, divider: &Divider) {
    let (lattice, tiling) = (&drawing.lattice, drawing.view.tiling);
    let block = divider.block.intersect(&lattice.window);
    if block.is_empty() {
        return;
    }
    // In a crop, dividers thin out from the first level that fits into it.
    let levels_within = lattice.window.longer_side().next_power_of_two().ilog2() as usize;
    let width = lattice.divider((divider.level + levels_within).saturating_sub(tiling.levels()));
    let half = tiling.grid.padded_side() >> divider.level;
    // A line spreads over a few cells where those are tiny.
    let reach = (width / lattice.cell_size) as usize;
    let cuts = |within: &Range<usize>, near: &Range<usize>| {
        let start = (within.start + 1).max(near.start.saturating_sub(reach));
        let end = within.end.min(near.end + reach + 1);
        (start.next_multiple_of(half)..end).step_by(half).filter(move |cut| cut / half % 2 == 1)
    };
    let mut draw = |part: &Region| {
        let (rows, cols) = (cuts(&part.rows, &cells.rows), cuts(&part.cols, &cells.cols));
        let (first, end) = part.corners();
        let bounds = lattice.line(first, end, lattice.outline);
        for line in lattice.lines(part, rows, cols, width) {
            pen.rect(line.intersect(bounds), drawing.theme.divider, divider.life);
        }
    };
    if !drawing.has_outside {
        return draw(&block);
    }
    // On a board of another shape, a divider runs only between two of its cells.
    for cell in block.intersect(cells).cells().filter(|&cell| tiling.is_on_board(cell)) {
        for next in [cell.offset(0, 1), cell.offset(1, 0)] {
            if block.contains(next) && tiling.is_on_board(next) {
                draw(&Region { rows: cell.row..next.row + 1, cols: cell.col..next.col + 1 });
            }
        }
    }
}

/// The frame covers the dividers along the block's edges, and a band of paper on each side parts
/// it from the tiles and from the dividers that run into it.
fn draw_focus(Drawing { lattice, theme, .. }: &Drawing, pen: &mut Pen, focus: &Focus) {
    let divider = lattice.divider(1);
    // It grows outwards where it would hide much of a cell.
    let inside = (divider * 5 / 6).max(4).min(lattice.cell_size / 5);
    let outside = ((divider + 1) / 2).max(divider * 4 / 3 - inside).max(2);
    let band = (divider / 4).max(1);
    for (spread, colour) in [(band, theme.paper), (0, theme.focus)] {
        let sides = lattice.band(&focus.block, -outside - spread, inside + spread);
        sides.for_each(|side| pen.rect(side, colour, focus.life));
    }
}

/// A disc in the hole's colour: like the hole, and plainly not it.
fn mark_pretend_holes(drawing: &Drawing, pen: &mut Pen, cells: &Region) {
    let Drawing { lattice, theme, labels, .. } = drawing;
    let radius = if labels.is_some() { 0.36 } else { 0.24 } * lattice.cell_size as f32;
    for &(cell, life) in &drawing.view.timeline.pretend_holes {
        if cells.contains(cell) && life.meets(pen.during) {
            let (x, y) = lattice.square(cell).middle();
            for (size, colour) in [(1.14 * radius, theme.paper), (radius, theme.hole)] {
                pen.draw(Item::Stamp { stencil: &DISC, x, y, size, colour }, life);
            }
            if let Some(labels) = labels.as_ref().filter(|_| drawing.paint(cell).is_some()) {
                labels.draw_on_disc(drawing, pen, cell, radius, life);
            }
        }
    }
}

/// On dark paper the hole is white, and a dark band keeps it from passing for a light tile.
pub(super) fn draw_hole(
    Drawing { view, lattice, theme, .. }: &Drawing,
    pen: &mut Pen,
    cells: &Region,
) {
    if theme.is_dark() && lattice.cell_size >= MIN_MARKED_CELL {
        for hole in view.tiling.holes_in(cells) {
            let band = lattice.band(
                &Region::of(hole),
                (lattice.outline + 1) / 2,
                lattice.cell_size / 8 + 1,
            );
            band.for_each(|side| pen.rect(side, theme.outline, view.timeline.hole));
        }
    }
}

/// Among the many cells of an overview, the hole would be lost.
fn box_hole(Drawing { view, lattice, theme, .. }: &Drawing, pen: &mut Pen) {
    let hole = view.tiling.hole().filter(|&hole| lattice.window.contains(hole));
    let Some(Cell { row, col }) = hole else { return };
    let reach = lattice.window.longer_side() / 64;
    let [rows, cols] = [row, col].map(|index| index.saturating_sub(reach)..index + reach + 1);
    let (block, width) =
        (Region { rows, cols }, lattice.divider(2).max(lattice.bounds.width() / 220));
    for (spread, colour) in [(width / 3, theme.paper), (0, theme.hole)] {
        let sides = lattice.band(&block, -spread, width + spread);
        sides.for_each(|side| pen.rect(side, colour, view.timeline.hole));
    }
}
