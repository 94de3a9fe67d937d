//! The program as it runs, with a frame for each call.

use super::captions;
use super::timeline::{Divider, Focus, HoleKind, Timeline, level_of, root};
use crate::board::{Call, Tiling};
use crate::draw::scene::FrameRange;

impl Timeline {
    pub(super) fn by_call(&mut self, tiling: &Tiling) {
        self.tiles_fade = true;
        self.run(tiling, root(tiling));
        self.step(captions::ending(tiling));
    }

    fn run(&mut self, tiling: &Tiling, call: Call) {
        if tiling.grid.get(call.corner).is_none() {
            return;
        }
        let (block, level, from) = (call.region(), level_of(tiling, call), self.captions.len());
        let count = self.reveal(tiling, &block, |tile| tile == level);
        if count > 0 {
            let hole_kind = self.hole_kind(tiling, call);
            let life = FrameRange::only(
                self.step_of(call, captions::call(tiling, call, count, hole_kind)),
            );
            self.focus.push(Focus { block: block.clone(), life, is_tinted: true });
            self.pretend_holes
                .extend((hole_kind == Some(HoleKind::Pretend)).then_some((call.hole, life)));
        }
        call.children().for_each(|child| self.run(tiling, child));
        if call.side > 2 {
            self.dividers.push(Divider {
                block,
                level,
                life: FrameRange { from, to: self.captions.len() },
            });
        }
    }
}
