//! Lines that guide the eye: the red dividers, and frames around the current block and the hole.

use std::ops::Range;

use super::lattice::Lattice;
use super::panel::Panel;
use super::timeline::Divider;
use crate::board::{Cell, Region};
use crate::colour::{BLACK, DIVIDER, FOCUS, WHITE};
use crate::scene::{Pen, Rect};

/// Dividers closer than this many pixels would only paint the board red.
const MIN_SPACING: i32 = 8;

pub(super) fn draw(panel: &Panel, pen: &mut Pen, cells: &Region) {
    let Panel { lattice, timeline, tiling, .. } = panel;
    // Within the block, clear of the dividers that bound it.
    let inset = (lattice.divider(1) + 1) / 2;
    let width = (lattice.divider(1) * 2 / 3).min(lattice.cell / 2 - 1 - inset).max(2);
    for (block, life) in &timeline.focus {
        if life.meets(pen.during) {
            frame(lattice, block, inset, width).for_each(|side| pen.rect(side, FOCUS, *life));
        }
    }
    for divider in &timeline.dividers {
        if divider.life.meets(pen.during) && has_room(panel, divider.level) {
            divide(panel, pen, cells, divider);
        }
    }
    // Among the many cells of an overview, the hole would be lost.
    if let Some(hole @ Cell { row, col }) = tiling.hole()
        && lattice.is_overview
        && lattice.window.contains(hole)
    {
        let reach = lattice.window.longer_side() / 64;
        let [rows, cols] = [row, col].map(|index| index.saturating_sub(reach)..index + reach + 1);
        let (block, width) = (Region { rows, cols }, lattice.divider(2));
        // A white edge shows it on any tile.
        for (edge, colour) in [(width / 3, WHITE), (0, BLACK)] {
            let sides = frame(lattice, &block, -edge, width + 2 * edge);
            sides.for_each(|side| pen.rect(side, colour, timeline.hole));
        }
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

/// The sides of a frame that starts `inset` pixels within a block.
fn frame(
    lattice: &Lattice,
    block: &Region,
    inset: i32,
    width: i32,
) -> impl Iterator<Item = Rect> + use<> {
    let block = block.intersect(&lattice.window);
    let (first, end) = block.corners();
    let outer = lattice.line(first, end, -2 * inset);
    let sides = [
        Rect { bottom: outer.top + width, ..outer },
        Rect { right: outer.left + width, ..outer },
        Rect { left: outer.right - width, ..outer },
        Rect { top: outer.bottom - width, ..outer },
    ];
    sides.into_iter().filter(move |_| !block.is_empty())
}
