//! Pretend holes: the cells of a centre tile, each of which a quadrant treats as its hole.

use super::timeline::Timeline;
use crate::board::{Call, Tiling};
use crate::draw::scene::FrameRange;

impl Timeline {
    /// Marks those of `call` and the calls below it, `depth` levels in all, in a still.
    pub(super) fn mark_pretend_holes_to(&mut self, tiling: &Tiling, call: Call, depth: usize) {
        // Other tiles on these cells show that the board was not tiled in this way.
        let is_bare = || call.tile().iter().all(|&cell| tiling.owner(cell).is_none());
        if depth > 0 && call.side > 2 && (tiling.has_tile_of(call) || is_bare()) {
            self.pretend_holes.extend(call.tile().map(|cell| (cell, FrameRange::ALWAYS)));
            call.children().for_each(|child| self.mark_pretend_holes_to(tiling, child, depth - 1));
        }
    }

    /// Marks those of `call` and the calls below it, `depth` levels in all, each from its centre
    /// tile until its block is full. Returns the frame in which that is.
    pub(super) fn mark_pretend_holes_in_time(
        &mut self,
        tiling: &Tiling,
        call: Call,
        depth: usize,
    ) -> usize {
        let below = call
            .children()
            .map(|child| self.mark_pretend_holes_in_time(tiling, child, depth.saturating_sub(1)));
        let full = below.max().unwrap_or(0);
        let tile = tiling.owner(call.tile()[0]).filter(|_| tiling.has_tile_of(call));
        let Some(FrameRange { from, .. }) = tile.and_then(|tile| self.tile(tile)) else {
            return full;
        };
        // A block that is filled in one step needs no marks, and nor does the finished tiling.
        if full > from && depth > 0 {
            let life = FrameRange { from, to: (full + 1).min(self.captions.len() - 1) };
            self.pretend_holes.extend(call.tile().map(|cell| (cell, life)));
        }
        full.max(from)
    }
}
