//! The steps of [`Sequence::Zoom`](crate::Sequence::Zoom), and the captions that tell the proof.
//!
//! The steps follow one path down the recursion and back up. In each frame, the view is on the
//! block of that frame's call. The board has been checked to have the recursion's tiles, so these
//! captions need not allow for faults.

use super::call_level;
use super::sequences::TimelineBuilder;
use crate::board::Call;
use crate::draw::scene::FrameRange;

const CLAIM: &str = "Ls can tile any 2ⁿ×2ⁿ board with one hole. Why?";
const FIRST_SPLIT: &str = "Split it in four. Only one quadrant has a hole.";
const FIRST_CENTRE_TILE: &str = "One centre L gives each of the others a pretend hole (the dots).";
const LATER_SPLIT: &str = "Split again.";
const LATER_CENTRE_TILE: &str = "Place the centre L.";
const BASE_CASE: &str = "The base case: what is left is one L.";
const CONCLUSION: &str = "By induction: 2×2 works, so 4×4 does, so 8×8, and so on.";

impl TimelineBuilder<'_> {
    /// Adds the frames of the zoom after the opening, and gives that its own captions. The first
    /// frame is to show the finished board, which takes a timeline of its own.
    pub(super) fn add_zoom(&mut self, root: Call) {
        let start = format!("Take {} board.", size_with_article(root));
        self.timeline.captions = vec![CLAIM.into(), start];
        self.zoom_through(root);
        if root.side > 2 {
            self.add_frame(CONCLUSION.into(), None);
        }
    }

    /// Adds the frames that tile the block of `call`, which is in view before and after them.
    fn zoom_through(&mut self, call: Call) {
        let block = call.region();
        let level = call_level(self.tiling, call);
        if call.side == 2 {
            self.reveal_next(&block, |tile_level| tile_level == level);
            self.add_frame(BASE_CASE.into(), Some(call));
            return;
        }

        let caption = if level == 1 { FIRST_SPLIT } else { LATER_SPLIT };
        let split_frame = self.add_frame(caption.into(), Some(call));
        self.reveal_next(&block, |tile_level| tile_level == level);
        let caption = if level == 1 { FIRST_CENTRE_TILE } else { LATER_CENTRE_TILE };
        let centre_frame = self.add_frame(caption.into(), Some(call));

        // The view first follows the real hole. It then follows pretend ones, to show that they
        // serve as well.
        let hole_quadrant = call.hole_quadrant();
        let entered = if level == 1 { hole_quadrant } else { hole_quadrant.opposite() };
        let child = call.child(entered);
        self.add_frame(way_in(child, level), Some(child));
        self.zoom_through(child);
        self.add_frame(way_out(call, level), Some(call));

        for quadrant in entered.others() {
            self.reveal_next(&call.child(quadrant).region(), |tile_level| tile_level > level);
        }
        let full_frame = self.add_frame(other_quadrants(call), Some(call));
        self.timeline.filling_frames.push(full_frame);

        self.add_divider(block, level, FrameRange { from: split_frame, to: full_frame });
        let frames = FrameRange { from: centre_frame, to: full_frame };
        self.timeline.pretend_holes.extend(call.tile().map(|cell| (cell, frames)));
    }
}

/// Describes the move into `child`, which is a quadrant of a block of this recursion level.
fn way_in(child: Call, level: usize) -> String {
    let size = size(child);
    match level {
        1 => format!("Each quadrant is the same problem at half the size: {size}, one hole."),
        2 => format!("A pretend hole serves as well. The same problem, now {size}."),
        _ => format!("Half the size again: {size}, one hole."),
    }
}

/// Describes the move from a full quadrant back to the block of `call`.
fn way_out(call: Call, level: usize) -> String {
    if level == 1 {
        "One quadrant of the board is done.".into()
    } else {
        format!("One quadrant of the {} is done.", size(call))
    }
}

/// Describes the step that fills the three quadrants which the view did not enter.
fn other_quadrants(call: Call) -> String {
    if call.side == 4 {
        "The other three are base cases too.".into()
    } else {
        "Tile the other three the same way.".into()
    }
}

fn size(call: Call) -> String {
    format!("{0}×{0}", call.side)
}

/// Returns "an 8×8" or "a 16×16".
fn size_with_article(call: Call) -> String {
    let size = size(call);
    if size.starts_with('8') { format!("an {size}") } else { format!("a {size}") }
}
