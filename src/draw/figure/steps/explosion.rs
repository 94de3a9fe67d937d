//! Says when each block of an exploded board is drawn apart.
//!
//! A block is apart for as long as it is divided. In the proof and among the calls, blocks thus
//! part one at a time, as the recursion reaches them, and rejoin when it has tiled them.

use super::Divider;
use crate::board::{Call, Cell};
use crate::draw::scene::FrameRange;

/// The frames in which the quadrants of each block are apart.
#[derive(Clone)]
pub(in crate::draw::figure) struct Explosion {
    root: Call,
    /// For each recursion level that is ever apart, the frames of its blocks in reading order. A
    /// block's frames lie within those of the block around it.
    levels: Vec<Vec<FrameRange>>,
    /// Whether all blocks of a level have the same frames.
    is_level_by_level: bool,
}

/// A stretch of frames in which the same number of blocks around a cell are apart.
#[derive(Debug, PartialEq)]
pub(in crate::draw::figure) struct Phase {
    pub frames: FrameRange,
    pub levels_apart: usize,
}

impl Explosion {
    /// Returns the explosion of the first `level_count` levels below `root`. A block that has none
    /// of the `dividers` parts with the block around it, and the whole board in `default_frames`.
    pub(super) fn new(
        root: Call,
        level_count: usize,
        dividers: &[Divider],
        default_frames: FrameRange,
    ) -> Self {
        let mut explosion = Self { root, levels: Vec::new(), is_level_by_level: true };
        for level in 1..=level_count {
            let own_dividers: Vec<&Divider> =
                dividers.iter().filter(|divider| divider.level == level).collect();
            let mut blocks = Vec::new();
            for corner in explosion.block_corners(level) {
                let divider = own_dividers.iter().find(|divider| divider.block.contains(corner));
                blocks.push(match divider {
                    Some(divider) => divider.frames,
                    None if level > 1 => explosion.frames_apart(level - 1, corner),
                    None => default_frames,
                });
            }
            explosion.is_level_by_level &= blocks.iter().all(|&frames| frames == blocks[0]);
            explosion.levels.push(blocks);
        }
        explosion
    }

    /// Returns how many recursion levels are ever apart.
    pub fn level_count(&self) -> usize {
        self.levels.len()
    }

    /// Returns whether all blocks of a level part together, as they do in a still.
    pub fn is_level_by_level(&self) -> bool {
        self.is_level_by_level
    }

    /// Returns how many levels have all their blocks apart in this frame.
    pub fn whole_levels_apart(&self, frame: usize) -> usize {
        let is_apart = |frames: &FrameRange| frames.meets(FrameRange::only(frame));
        self.levels.iter().filter(|blocks| blocks.iter().all(is_apart)).count()
    }

    /// Returns how many of the blocks around a cell are apart in this frame.
    pub fn levels_apart(&self, cell: Cell, frame: usize) -> usize {
        let all_frames = (1..=self.level_count()).map(|level| self.frames_apart(level, cell));
        all_frames.filter(|frames| frames.meets(FrameRange::only(frame))).count()
    }

    /// Cuts the timeline wherever a block around this cell parts or rejoins.
    pub fn phases(&self, cell: Cell) -> Vec<Phase> {
        let mut cuts = vec![0, usize::MAX];
        for level in 1..=self.level_count() {
            let frames = self.frames_apart(level, cell);
            cuts.extend([frames.from, frames.to]);
        }
        cuts.sort_unstable();
        cuts.dedup();

        let mut phases = Vec::new();
        for ends in cuts.windows(2) {
            let frames = FrameRange { from: ends[0], to: ends[1] };
            phases.push(Phase { frames, levels_apart: self.levels_apart(cell, frames.from) });
        }
        phases
    }

    /// Returns the cell by which to place the closed block around `cell`, when so many levels are
    /// apart above it. That cell is to stay where it is while the block parts.
    ///
    /// It is the block's pretend hole, so that the three cells of a centre tile always line up. The
    /// block with the real hole has none, and takes the corner that faces its three neighbours.
    pub fn anchor(&self, cell: Cell, levels_apart: usize) -> Cell {
        let mut call = self.root;
        let mut anchor = cell;
        for _ in 0..levels_apart {
            let quadrant = call.quadrant_of(cell);
            let child = call.child(quadrant);
            anchor = if child.hole == self.root.hole { call.centre(quadrant) } else { child.hole };
            call = child;
        }
        anchor
    }

    /// Returns the frames in which the block of this level that has `cell` is apart.
    fn frames_apart(&self, level: usize, cell: Cell) -> FrameRange {
        let side = self.block_side(level);
        let blocks_across = self.root.side / side;
        self.levels[level - 1][cell.row / side * blocks_across + cell.col / side]
    }

    /// Returns the top-left cells of a level's blocks, in reading order.
    fn block_corners(&self, level: usize) -> Vec<Cell> {
        let starts = (0..self.root.side).step_by(self.block_side(level));
        starts.clone().flat_map(|row| starts.clone().map(move |col| Cell::new(row, col))).collect()
    }

    fn block_side(&self, level: usize) -> usize {
        self.root.side >> (level - 1)
    }
}
