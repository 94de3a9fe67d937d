//! Lines that guide the eye: the red dividers, and frames around the current block and the hole.

use std::ops::Range;

use super::lattice::Lattice;
use super::panel::Panel;
use super::timeline::Divider;
use crate::board::{Cell, Region};
use crate::colour::{BLACK, DIVIDER, FOCUS, Rgb, WHITE};
use crate::scene::{Life, Pen};

/// Dividers closer than this many pixels would only paint the board red.
const MIN_SPACING: i32 = 8;

pub(super) fn draw(panel: &Panel, pen: &mut Pen, cells: &Region) {
    let Panel { lattice, timeline, tiling, .. } = panel;
    for divider in &timeline.dividers {
        if divider.life.meets(pen.during) && has_room(panel, divider.level) {
            divide(panel, pen, cells, divider);
        }
    }
    for (block, life) in &timeline.focus {
        if life.meets(pen.during) {
            frame(lattice, pen, block, lattice.divider(1) + 1, FOCUS, *life);
        }
    }
    // Among the many cells of an overview, the hole would be lost.
    if let Some(hole @ Cell { row, col }) = tiling.hole()
        && lattice.is_overview
        && lattice.window.contains(hole)
    {
        let reach = lattice.window.longer_side() / 64;
        let [rows, cols] = [row, col].map(|index| index.saturating_sub(reach)..index + reach + 1);
        frame(lattice, pen, &Region { rows, cols }, lattice.divider(2), BLACK, timeline.hole);
    }
}

pub(super) fn warning(panel: &Panel) -> Option<String> {
    let levels = panel.timeline.dividers.iter().map(|divider| divider.level);
    let level = levels.filter(|&level| !has_room(panel, level)).min()?;
    Some(format!(
        "dividers from level {level} on are too close to see and are left out: use a larger \
         --cell, or --crop"
    ))
}

fn has_room(panel: &Panel, level: usize) -> bool {
    let spacing = (panel.tiling.grid.padded_side() >> level) as i32 * panel.lattice.cell;
    level == 1 || spacing >= MIN_SPACING
}

fn divide(Panel { lattice, tiling, .. }: &Panel, pen: &mut Pen, cells: &Region, divider: &Divider) {
    let block = divider.block.intersect(&lattice.window);
    if block.is_empty() {
        return;
    }
    // In a crop, dividers thin out from the first level that fits into it.
    let levels_within = lattice.window.longer_side().next_power_of_two().ilog2() as usize;
    let width = lattice.divider((divider.level + levels_within).saturating_sub(tiling.levels()));
    let half = tiling.grid.padded_side() >> divider.level;
    // A line spreads over a few cells where those are tiny.
    let reach = (width / lattice.cell) as usize;
    let cuts = |within: &Range<usize>, near: &Range<usize>| {
        let start = (within.start + 1).max(near.start.saturating_sub(reach));
        let end = within.end.min(near.end + reach + 1);
        (start.next_multiple_of(half)..end).step_by(half).filter(move |cut| cut / half % 2 == 1)
    };
    let (rows, cols) = (cuts(&block.rows, &cells.rows), cuts(&block.cols, &cells.cols));
    let (first, end) = block.corners();
    let bounds = lattice.line(first, end, lattice.outline);
    for line in lattice.lines(&block, rows, cols, width) {
        pen.rect(line.intersect(bounds), DIVIDER, divider.life);
    }
}

/// A frame, edged in white so that it shows on any tile.
fn frame(lattice: &Lattice, pen: &mut Pen, block: &Region, width: i32, colour: Rgb, life: Life) {
    let block = block.intersect(&lattice.window);
    if block.is_empty() {
        return;
    }
    for (width, colour) in [(width + 2 * (width / 3), WHITE), (width, colour)] {
        for side in lattice.sides(&block, width) {
            pen.rect(side, colour, life);
        }
    }
}
