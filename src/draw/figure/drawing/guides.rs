//! What guides the eye: the frame around the current block, and the marks on real and pretend
//! holes.
//!
//! A guide lies on tiles of any colour, perhaps its own. So most have a *halo*: they are first
//! drawn a little larger in the colour of the paper.

use super::lattice::Lattice;
use super::placement::Placement;
use super::{Drawing, labels};
use crate::board::{Cell, Region};
use crate::draw::figure::stamps::DISC;
use crate::draw::scene::{Entrance, Item, Painter, Rect};
use crate::error::{Diagnostic, Setting};

/// Cells of fewer pixels have no room for a mark within them.
const MIN_MARKED_CELL: i32 = 6;
/// On cells of fewer dots, a reader can't make out single tiles.
const MIN_DISTINCT_CELL: f32 = 5.0;
/// The radius of a pretend hole's disc, as a share of a cell's side.
const DISC_RADIUS: f32 = 0.24;
/// The same where the disc has to hold the cell's label.
const LABELLED_DISC_RADIUS: f32 = 0.36;
/// The radius of a disc's halo, against the disc's own.
const DISC_HALO: f32 = 1.14;

/// Draws a focus frame around each block that is being worked on, with all of its pieces.
///
/// ```text
///  halo │ outside │ inside │ halo       the frame, cut across
///                 ↑
///          the block's edge
/// ```
pub(super) fn draw_focus_frames(whole: &Drawing, painter: &mut Painter, placement: &Placement) {
    let Drawing { view, lattice, theme, .. } = whole;
    // The frame has to cover the widest divider, which may run along the block's edge, and is at
    // least a third wider than that. It takes at most a fifth of a cell, and else grows outwards.
    let divider = lattice.divider_width(1);
    let inside = (divider * 5 / 6).max(4).min(lattice.cell_size / 5);
    let outside = ((divider + 1) / 2).max(divider * 4 / 3 - inside).max(2);
    let halo = (divider / 4).max(1);

    for focus in &view.timeline.focus {
        if !focus.frames.meets(painter.during) {
            continue;
        }
        let block = focus.block.intersect(&lattice.window);
        if block.is_empty() {
            continue;
        }
        let edge = edge_in_frame(lattice, placement, &block, focus.frames.from);
        // All focus frames have one name, so that an animation slides one from block to block.
        painter.named(("focus", 0), |painter| {
            for side in edge.grown(outside + halo).sides(outside + inside + 2 * halo) {
                painter.rect(side, theme.paper, focus.frames);
            }
            for side in edge.grown(outside).sides(outside + inside) {
                painter.rect(side, theme.focus, focus.frames);
            }
        });
    }
}

/// Returns the rectangle that a block's outline is centred on in one frame. The lattice knows only
/// the closed board, so the corner cells are shifted as far as their pieces are.
fn edge_in_frame(lattice: &Lattice, placement: &Placement, block: &Region, frame: usize) -> Rect {
    let mut corners = Vec::new();
    for row in [block.rows.start, block.rows.end - 1] {
        for col in [block.cols.start, block.cols.end - 1] {
            let cell = Cell::new(row, col);
            let shift = placement.shift(cell, frame);
            corners.push(lattice.cell_rect(cell).moved(shift.x, shift.y));
        }
    }
    Rect::around(&corners)
}

/// Marks each pretend hole with a disc in the hole's colour: like the hole, and plainly not it.
pub(super) fn draw_pretend_holes(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { view, lattice, theme, .. } = drawing;
    if lattice.cell_size < MIN_MARKED_CELL {
        return;
    }
    let share = if drawing.label_sizes.is_some() { LABELLED_DISC_RADIUS } else { DISC_RADIUS };
    let radius = share * lattice.cell_size as f32;

    for &(cell, frames) in &view.timeline.pretend_holes {
        if !cells.contains(cell) || !frames.meets(painter.during) {
            continue;
        }
        let square = lattice.square(cell);
        let (x, y) = square.middle();
        painter.entering(Entrance::Pop(square), |painter| {
            for (size, colour) in [(DISC_HALO * radius, theme.paper), (radius, theme.hole)] {
                painter.draw(Item::Symbol { symbol: &DISC, x, y, size, colour }, frames);
            }
            if drawing.cell_paint(cell).is_some() {
                // Without a name of its own, an animation would take this for the label under it.
                let name = ("disc's label", cell.row * view.tiling.cols() + cell.col);
                painter.named(name, |painter| {
                    labels::draw_on_disc(drawing, painter, cell, radius, frames)
                });
            }
        });
    }
}

/// Returns a warning if pretend holes are left out.
pub(super) fn pretend_hole_warning(drawing: &Drawing) -> Option<Diagnostic> {
    let has_room = drawing.lattice.cell_size >= MIN_MARKED_CELL;
    if has_room || drawing.view.timeline.pretend_holes.is_empty() {
        return None;
    }
    let warning = Diagnostic::new("pretend holes are too small to see and are left out")
        .or_set(Setting::Cell, "use a larger cell size")
        .or_set(Setting::Crop, "draw a crop");
    Some(warning)
}

/// Draws a dark band just inside each hole's outline, in a dark theme. The hole is white there,
/// and would otherwise pass for part of a light tile.
pub(super) fn draw_band_in_holes(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let Drawing { view, lattice, theme, .. } = drawing;
    if !theme.is_dark() || lattice.cell_size < MIN_MARKED_CELL {
        return;
    }
    let band_start = (lattice.outline_width + 1) / 2;
    let band_end = lattice.cell_size / 8 + 1;
    for hole in view.tiling.holes_in(cells) {
        drawing.moving_with_hole(painter, "hole's band", |painter| {
            drawing.moving_with_cell(painter, hole, |painter| {
                for side in lattice.band(&Region::from_cell(hole), band_start, band_end) {
                    painter.rect(side, theme.paper, view.timeline.hole);
                }
            });
        });
    }
}

/// Draws a box around the hole of an overview, where one cell among so many would be lost.
pub(super) fn draw_box_around_hole(drawing: &Drawing, painter: &mut Painter) {
    let Drawing { view, lattice, theme, .. } = drawing;
    if !lattice.is_overview {
        return;
    }
    let Some(hole) = view.tiling.hole() else { return };
    if !lattice.window.contains(hole) {
        return;
    }

    // The box is about a 32nd of the picture wide, and its line grows with the picture too.
    let reach = view.window.longer_side() / 64;
    let block = Region {
        rows: hole.row.saturating_sub(reach)..hole.row + reach + 1,
        cols: hole.col.saturating_sub(reach)..hole.col + reach + 1,
    };
    let mut width = lattice.divider_width(2).max(lattice.longer_side() / 220);
    // Where single tiles can be made out, as on a poster, the line must not hide them. It runs
    // between the cells, and with its halo it leaves more than half of each.
    if lattice.cell_size as f32 >= MIN_DISTINCT_CELL * lattice.dot {
        width = width.min(lattice.cell_size / 2);
    }
    let halo = width / 3;
    let block = block.intersect(&lattice.window);
    for (width, colour) in [(width + 2 * halo, theme.paper), (width, theme.hole)] {
        for side in lattice.sides(&block, width) {
            painter.rect(side, colour, view.timeline.hole);
        }
    }
}
