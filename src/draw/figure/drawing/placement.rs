//! Where the pieces of an exploded board are in each frame.
//!
//! A piece is always drawn where it is in the closed board, and is then shifted. So an animation
//! knows its items from step to step, and can slide them. Any other board is a single piece that is
//! never shifted.

use crate::board::{Cell, Region};
use crate::draw::figure::page::BoardLayout;
use crate::draw::figure::steps::Explosion;
use crate::draw::scene::{FrameRange, Point};

/// Joins when a board's blocks are apart with how wide its gaps are.
pub(super) struct Placement {
    explosion: Explosion,
    /// The layout with no level apart, with one, and so on up to all.
    layouts: Vec<BoardLayout>,
}

/// Where a piece is in a stretch of frames.
pub(super) struct PiecePlace {
    pub frames: FrameRange,
    pub shift: Point,
    /// A layout that has the same gaps open around the piece.
    pub layout: BoardLayout,
}

impl Placement {
    /// `layout` has all its gaps open.
    pub fn new(layout: &BoardLayout, explosion: &Explosion) -> Self {
        let layouts =
            (0..=explosion.level_count()).map(|levels| layout.with_levels_apart(levels)).collect();
        Self { explosion: explosion.clone(), layouts }
    }

    /// Returns all the places of the piece that has this cell.
    pub fn places(&self, cell: Cell) -> Vec<PiecePlace> {
        let mut places = Vec::new();
        for phase in self.explosion.phases(cell) {
            places.push(PiecePlace {
                frames: phase.frames,
                shift: self.shift(cell, phase.frames.from),
                layout: self.layouts[phase.levels_apart].clone(),
            });
        }
        places
    }

    /// Returns the layouts that the rulers follow, each with its frames. A ruler runs along many
    /// blocks, so it has only the gaps that are open in all of them.
    pub fn ruler_layouts(&self) -> Vec<(FrameRange, BoardLayout)> {
        let mut layouts = Vec::new();
        for phase in self.explosion.phases(Cell::new(0, 0)) {
            let levels_apart = self.explosion.whole_levels_apart(phase.frames.from);
            layouts.push((phase.frames, self.layouts[levels_apart].clone()));
        }
        layouts
    }

    /// Returns how far a cell is from its place in the closed board, in this frame.
    pub fn shift(&self, cell: Cell, frame: usize) -> Point {
        let levels_apart = self.explosion.levels_apart(cell, frame);
        if levels_apart == 0 || self.explosion.is_level_by_level() {
            return self.shift_in_layout(cell, levels_apart);
        }
        // Blocks that part one at a time each keep the room that they will need, so that the
        // others can stay where they are. A crop may have cut off the anchor.
        let anchor = self.explosion.anchor(cell, levels_apart);
        let Region { rows, cols } = &self.layouts[0].window;
        let row = anchor.row.clamp(rows.start, rows.end - 1);
        let col = anchor.col.clamp(cols.start, cols.end - 1);
        self.shift_in_layout(Cell::new(row, col), self.explosion.level_count())
    }

    fn shift_in_layout(&self, cell: Cell, levels_apart: usize) -> Point {
        let cell = Region::from_cell(cell);
        let closed = self.layouts[0].area(&cell);
        let apart = self.layouts[levels_apart].area(&cell);
        Point { x: apart.left - closed.left, y: apart.top - closed.top }
    }
}
