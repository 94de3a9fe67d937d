//! A recursion level at a time.

use super::captions;
use super::timeline::{Divider, Timeline};
use crate::board::Tiling;
use crate::draw::scene::FrameRange;

impl Timeline {
    pub(super) fn by_level(&mut self, tiling: &Tiling) {
        let (board, levels, mut counts) = (tiling.grid.region(), tiling.levels(), Vec::new());
        for level in 1..=levels {
            counts.push(self.reveal(tiling, &board, |tile| tile == level));
            let from = self.step(captions::level(tiling, &counts));
            // A 2×2 block is not cut.
            if level < levels {
                let life = FrameRange { from, to: levels + 2 };
                self.dividers.push(Divider { block: board.clone(), level, life });
            }
        }
        self.step(captions::ending(tiling));
    }
}
