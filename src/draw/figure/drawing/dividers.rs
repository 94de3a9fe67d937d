//! The lines that cut blocks into quadrants.

use std::ops::Range;

use super::board::Drawing;
use crate::board::{Cell, Region};
use crate::draw::figure::steps::Divider;
use crate::draw::scene::{Entrance, Painter, Point, Rect};
use crate::error::{Diagnostic, Setting};

/// Dividers closer than this many dots would only paint the board red.
const MIN_SPACING: f32 = 8.0;
/// In dots. Smaller cells have no room for dashes.
const MIN_DASHED_CELL: f32 = 12.0;

/// The deepest level whose tiles lie on top of dividers. Cells without outlines are too small for
/// that: they would only be specks on the lines. Nor do the tiles of 2×2 blocks, which would hide
/// all of the lines.
pub(super) fn crossed_levels(drawing: &Drawing) -> Option<u8> {
    let (lattice, dividers) = (&drawing.lattice, &drawing.view.timeline.dividers);
    let deepest = dividers.iter().map(|divider| divider.level).max();
    let deepest = deepest.map(|level| level.min(drawing.tiling().levels().saturating_sub(1)) as u8);
    deepest.filter(|_| lattice.outline > 0 && lattice.divider(1) < lattice.cell_size)
}

pub(super) fn draw(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let (lattice, tiling) = (&drawing.lattice, drawing.tiling());
    for (divider, block) in shown(drawing, painter) {
        let width = width(drawing, divider);
        let mut draw = |part: &Region| {
            let [rows, cols] = cuts(drawing, divider, part, cells);
            let (first, end) = part.corners();
            let bounds = lattice.line(first, end, lattice.outline);
            for line in lattice.lines(part, rows, cols, width) {
                let line = line.intersect(bounds);
                painter.entering(Entrance::Draw(line), |painter| {
                    painter.rect(line, drawing.theme.divider, divider.life)
                });
            }
        };
        if !drawing.has_outside {
            draw(&block);
            continue;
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
}

/// Goes on across each tile that lies on a divider, as a thin dashed line.
pub(super) fn draw_dashes(drawing: &Drawing, painter: &mut Painter, cells: &Region) {
    let lattice = &drawing.lattice;
    if (lattice.cell_size as f32) < MIN_DASHED_CELL * lattice.dot {
        return;
    }
    for (divider, block) in shown(drawing, painter) {
        let ([rows, cols], near) = (cuts(drawing, divider, &block, cells), block.intersect(cells));
        let below = rows.flat_map(|row| near.cols.clone().map(move |col| (Cell { row, col }, 0)));
        let beside = cols.flat_map(|col| near.rows.clone().map(move |row| (Cell { row, col }, 1)));
        for (cell, down) in below.chain(beside) {
            let right = 1 - down;
            let is_crossed = drawing.is_within_tile(cell, cell.offset(-right, -down));
            let Some(paint) = drawing.paint(cell).filter(|_| is_crossed) else { continue };
            let (start, width) =
                (lattice.corner(cell), lattice.grid_line().max(lattice.outline * 2 / 3));
            let at = |share: f32| {
                let along = (share * lattice.cell_size as f32).round() as i32;
                Point { x: start.x + right as i32 * along, y: start.y + down as i32 * along }
            };
            for from in [0.14, 0.43, 0.72] {
                let dash = Rect::line(at(from), at(from + 0.14), width);
                let life = divider.life.intersect(paint.life);
                drawing.with_tile(painter, cell, |painter| {
                    painter.rect(dash, drawing.theme.divider, life)
                });
            }
        }
    }
}

pub(super) fn warning(drawing: &Drawing) -> Option<Diagnostic> {
    let levels = drawing.view.timeline.dividers.iter().map(|divider| divider.level);
    let level = levels.filter(|&level| !has_room(drawing, level)).min()?;
    let cause = format!("dividers from level {level} on are too close to see and are left out");
    Some(
        Diagnostic::new(cause)
            .or_set(Setting::Cell, "use a larger cell size")
            .or_set(Setting::Crop, "draw a crop"),
    )
}

/// Each divider that the painter is to draw, with its block's cells in the window.
fn shown<'a>(
    drawing: &'a Drawing,
    painter: &Painter,
) -> impl Iterator<Item = (&'a Divider, Region)> + use<'a> {
    let (during, window) = (painter.during, &drawing.lattice.window);
    let dividers = drawing.view.timeline.dividers.iter();
    dividers
        .filter(move |divider| divider.life.meets(during) && has_room(drawing, divider.level))
        .map(move |divider| (divider, divider.block.intersect(window)))
        .filter(|(_, block)| !block.is_empty())
}

fn has_room(Drawing { view, lattice, .. }: &Drawing, level: usize) -> bool {
    let spacing = (view.tiling.grid.padded_side() >> level) as i32 * lattice.cell_size;
    level == 1 || spacing as f32 >= MIN_SPACING * lattice.dot
}

/// In a crop, dividers thin out from the first level that fits into it.
fn width(Drawing { view, lattice, .. }: &Drawing, divider: &Divider) -> i32 {
    let levels_within = view.window.longer_side().next_power_of_two().ilog2() as usize;
    lattice.divider((divider.level + levels_within).saturating_sub(view.tiling.levels()))
}

/// The rows and the columns within `part` that a divider runs before, `near` some cells.
fn cuts(
    drawing: &Drawing,
    divider: &Divider,
    part: &Region,
    near: &Region,
) -> [impl Iterator<Item = usize> + use<>; 2] {
    let half = drawing.tiling().grid.padded_side() >> divider.level;
    // A line spreads over a few cells where those are tiny.
    let reach = (width(drawing, divider) / drawing.lattice.cell_size) as usize;
    let cuts = |within: &Range<usize>, near: &Range<usize>| {
        let start = (within.start + 1).max(near.start.saturating_sub(reach));
        let end = within.end.min(near.end + reach + 1);
        (start.next_multiple_of(half)..end).step_by(half).filter(move |cut| cut / half % 2 == 1)
    };
    [cuts(&part.rows, &near.rows), cuts(&part.cols, &near.cols)]
}
