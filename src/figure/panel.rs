//! One board on a canvas: what its tiles, guides, labels and marks are all drawn from.

use super::lattice::Lattice;
use super::timeline::Timeline;
use crate::board::{Cell, Label, Tiling};
use crate::colour::{self, BLACK, FAINT_INK, INK, MUTED_INK, Rgb};
use crate::scene::Life;

pub(super) struct Panel<'a> {
    pub tiling: &'a Tiling,
    pub timeline: Timeline,
    pub lattice: Lattice,
    pub fills: Vec<Rgb>,
    /// For each tile, whether it is pale so that the eye goes to the faults. Empty if none is.
    pub muted: Vec<bool>,
    pub shows_faults: bool,
}

/// How a covered cell is drawn.
#[derive(Clone, Copy)]
pub(super) struct Paint {
    pub fill: Rgb,
    pub life: Life,
    pub is_muted: bool,
}

impl Panel<'_> {
    /// `None` for a cell that stays uncovered.
    pub fn paint(&self, cell: Cell) -> Option<Paint> {
        let Some(tile) = self.tiling.owner(cell) else {
            let hole = Paint { fill: BLACK, life: self.timeline.hole, is_muted: false };
            return (self.tiling.grid[cell] == Label::HOLE).then_some(hole);
        };
        let is_muted = self.muted.get(tile) == Some(&true);
        let fill = if is_muted { colour::mute(self.fills[tile]) } else { self.fills[tile] };
        Some(Paint { fill, life: self.timeline.tile(tile)?, is_muted })
    }

    /// The colour of an outline. Where outlines take up much of a cell, they are lighter.
    pub fn ink(&self, paint: Paint) -> Rgb {
        match self.lattice.cell {
            _ if paint.is_muted => MUTED_INK,
            ..12 => FAINT_INK,
            _ => INK,
        }
    }

    /// Whether a cell's edge towards `beside` is the edge of its tile.
    pub fn is_edge(&self, cell: Cell, beside: Cell) -> bool {
        self.tiling.owner(cell) != self.tiling.owner(beside)
            || self.tiling.grid.get(beside) != Some(self.tiling.grid[cell])
    }
}
