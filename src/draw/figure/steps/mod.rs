//! Says in which frames each part of a board shows, and what is said of each frame.
//!
//! A [`Timeline`] holds the answer. `sequences` fills one in for a still or for each kind of
//! animation, and `captions` has the words. `zoom` has both for the sequence that moves the view.
//! Nothing here knows of pixels or colours.

mod captions;
mod explosion;
mod sequences;
mod zoom;

pub(crate) use captions::{fault_sentence, tiling_for_hole};
pub(super) use explosion::Explosion;
pub(crate) use sequences::{LastStep, TileOrder, tiles_by_label};

use crate::board::{Call, Cell, Region, Tiling};
use crate::draw::scene::FrameRange;

/// The arrival of a tile that no frame shows.
const NEVER: u16 = u16::MAX;

/// The frames of a board, and what shows in each. A still is a timeline of one frame.
#[derive(Clone)]
pub(super) struct Timeline {
    /// For each frame, what its step does.
    pub captions: Vec<String>,
    /// For each frame, the call that it is about.
    pub calls: Vec<Option<Call>>,
    /// When the hole shows.
    pub hole: FrameRange,
    /// Whether a tile is pale after the frame in which it appears, until the last frame.
    pub tiles_fade: bool,
    pub dividers: Vec<Divider>,
    pub focus: Vec<Focus>,
    /// The cells that are marked as a quadrant's hole although a centre tile covers them, and when.
    pub pretend_holes: Vec<(Cell, FrameRange)>,
    /// When blocks are drawn apart.
    pub explosion: Explosion,
    pub stop: Option<Stop>,
    /// For each tile, the frame in which it appears, or [`NEVER`]. A board can have millions of
    /// tiles, and the limit on frames lets each take only two bytes.
    arrivals: Vec<u16>,
    /// The frames that fill their call's block with several tiles at once, in rising order.
    filling_frames: Vec<usize>,
}

/// The frame at which a figure stops to show what is wrong.
#[derive(Clone)]
pub(super) struct Stop {
    /// Faults are marked from this frame on.
    pub frame: usize,
    /// The one place to point at. Without it, the board's faults are numbered.
    pub marks: Option<Marks>,
}

/// The one place that a picture points at. Beside it, other faults get only thin outlines.
#[derive(Clone, Default)]
pub(crate) struct Marks {
    /// A block that gets a frame.
    pub framed: Option<Region>,
    /// Cells that get a ring, to show where a tile belongs.
    pub ringed: Vec<Cell>,
    /// Cells that get stripes, to show that they are wrong.
    pub hatched: Vec<Cell>,
}

/// The lines within `block` that cut each block of a recursion `level` into its quadrants.
#[derive(Clone)]
pub(super) struct Divider {
    pub block: Region,
    pub level: usize,
    pub frames: FrameRange,
}

/// A band around the block that is being worked on.
#[derive(Clone)]
pub(super) struct Focus {
    pub block: Region,
    pub frames: FrameRange,
    /// Whether the block's uncovered cells are tinted, too.
    pub is_tinted: bool,
}

impl Timeline {
    /// Returns a timeline without frames, in which no tile appears.
    fn empty(tiling: &Tiling, hole: FrameRange) -> Self {
        Self {
            captions: Vec::new(),
            calls: Vec::new(),
            hole,
            tiles_fade: false,
            dividers: Vec::new(),
            focus: Vec::new(),
            pretend_holes: Vec::new(),
            explosion: Explosion::new(root_call(tiling), 0, &[], FrameRange::ALWAYS),
            stop: None,
            arrivals: vec![NEVER; tiling.tiles.len()],
            filling_frames: Vec::new(),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.captions.len()
    }

    /// Returns the frames in which a tile shows, if it ever does.
    pub fn tile_frames(&self, tile: usize) -> Option<FrameRange> {
        match self.arrivals[tile] {
            NEVER => None,
            frame => Some(FrameRange::since(frame.into())),
        }
    }

    /// Counts the tiles that the last frame shows.
    pub fn tiles_shown(&self) -> usize {
        self.arrivals.iter().filter(|&&arrival| arrival != NEVER).count()
    }

    /// Returns the block that is filled in one step with this tile and others, if there is one.
    pub fn block_filled_with(&self, tile: usize) -> Option<Region> {
        let frame = usize::from(self.arrivals[tile]);
        if self.filling_frames.binary_search(&frame).is_err() {
            return None;
        }
        self.calls[frame].map(|call| call.region())
    }

    /// Marks what is wrong from this frame on: one place if there are `marks`, and else all faults.
    pub fn stop_at(&mut self, frame: usize, marks: Option<Marks>) {
        if let Some(block) = marks.as_ref().and_then(|marks| marks.framed.clone()) {
            self.focus.push(Focus { block, frames: FrameRange::since(frame), is_tinted: false });
        }
        self.stop = Some(Stop { frame, marks });
    }

    /// Returns whether steps lead up to a stop, as in a replay. A marked still stops at once.
    pub fn stops_late(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.frame > 0)
    }
}

/// Returns the first call of the recursion. A board of a wrong size is taken to lie in the top-left
/// corner of the next larger 2^n × 2^n one.
fn root_call(tiling: &Tiling) -> Call {
    let hole = tiling.holes().first().copied().unwrap_or(Cell::new(0, 0));
    Call::root(tiling.grid.padded_side().max(2), hole)
}

/// Returns a call's recursion level, which is 1 for the first call.
pub(super) fn call_level(tiling: &Tiling, call: Call) -> usize {
    tiling.levels() + 1 - call.side.ilog2() as usize
}
