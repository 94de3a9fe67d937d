//! The steps of the induction: split, the hole's quadrant, the centre tile, the other quadrants.

use super::captions;
use super::timeline::{Divider, Focus, Timeline, level_of};
use crate::board::{Call, Tiling};
use crate::draw::scene::FrameRange;

impl Timeline {
    /// Tells how `call`, made by `parent`, tiles its block.
    pub(super) fn prove(
        &mut self,
        tiling: &Tiling,
        call: Call,
        depth: usize,
        parent: Option<Call>,
    ) {
        let (block, level) = (call.region(), level_of(tiling, call));
        if tiling.grid.get(call.corner).is_none() {
            return;
        } else if depth == 0 || call.side == 2 {
            let count = self.reveal(tiling, &block, |tile| tile >= level);
            // Only the first quadrant's caption speaks of its hole: the centre tile's tells of the
            // rest.
            let is_first = parent.is_some_and(|parent| parent.hole == call.hole);
            let hole_kind = self.hole_kind(tiling, call).filter(|_| is_first);
            let frame = self.step_of(call, captions::fill(tiling, call, parent, count, hole_kind));
            self.fillings.extend((count > 1).then_some(frame));
            return;
        }

        let from = self.focused_step(call, parent, captions::split(tiling, call, parent));
        let first = call.hole_quadrant();
        self.prove(tiling, call.child(first), depth - 1, Some(call));
        let count = self.reveal(tiling, &block, |tile| tile == level);
        self.focused_step(call, parent, captions::centre(tiling, call, parent, count));
        for quadrant in first.others() {
            self.prove(tiling, call.child(quadrant), depth - 1, Some(call));
        }
        let to = match parent {
            Some(parent) => {
                self.focused_step(call, Some(parent), captions::completion(tiling, call, parent))
            }
            None => self.step(captions::ending(tiling)),
        };
        if parent.is_none() {
            self.end_focus(to);
        }
        self.dividers.push(Divider { block, level, life: FrameRange { from, to } });
    }

    /// Adds a frame about a call, and puts its block in focus from then on. The whole board needs
    /// none.
    fn focused_step(&mut self, call: Call, parent: Option<Call>, caption: String) -> usize {
        let frame = self.step_of(call, caption);
        self.end_focus(frame);
        let focus =
            Focus { block: call.region(), life: FrameRange::since(frame), is_tinted: false };
        self.focus.extend(parent.map(|_| focus));
        frame
    }

    fn end_focus(&mut self, frame: usize) {
        if let Some(Focus { life, .. }) = self.focus.last_mut() {
            life.to = life.to.min(frame);
        }
    }
}
