//! The frames of a board, and what shows in each.

use crate::board::{Call, Cell, Label, Region, Tiling};
use crate::draw::figure::style::Style;
use crate::draw::scene::FrameRange;

const NEVER: u16 = u16::MAX;

pub(in crate::draw::figure) struct Timeline {
    /// One for each frame.
    pub captions: Vec<String>,
    /// For each frame, the call that it is about.
    pub calls: Vec<Option<Call>>,
    /// The frames that fill their call's block with several tiles at once, in rising order.
    pub(super) fillings: Vec<usize>,
    pub hole: FrameRange,
    /// The frame in which each tile appears.
    arrivals: Vec<u16>,
    /// Whether a tile is pale between the frame in which it appears and the last.
    pub tiles_fade: bool,
    pub dividers: Vec<Divider>,
    pub focus: Vec<Focus>,
    pub pretend_holes: Vec<(Cell, FrameRange)>,
    /// For each recursion level that is ever drawn apart, when it is.
    pub apart: Vec<FrameRange>,
    pub stop: Option<Stop>,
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

/// Where a figure shows what is wrong.
pub(in crate::draw::figure) struct Stop {
    /// The frame from which faults are marked.
    pub frame: usize,
    /// If there is one, all other faults are quiet.
    pub marks: Option<Marks>,
}

/// The lines within `block` that halve the blocks of a recursion `level`.
pub(in crate::draw::figure) struct Divider {
    pub block: Region,
    pub level: usize,
    pub life: FrameRange,
}

/// A band around the block that is being worked on.
pub(in crate::draw::figure) struct Focus {
    pub block: Region,
    pub life: FrameRange,
    /// Whether its uncovered cells are tinted, too.
    pub is_tinted: bool,
}

impl Timeline {
    /// No frames yet, and no tile in any.
    pub(super) fn new(tiling: &Tiling, hole: FrameRange) -> Self {
        Self {
            captions: Vec::new(),
            calls: Vec::new(),
            fillings: Vec::new(),
            hole,
            arrivals: vec![NEVER; tiling.tiles.len()],
            tiles_fade: false,
            dividers: Vec::new(),
            focus: Vec::new(),
            pretend_holes: Vec::new(),
            apart: Vec::new(),
            stop: None,
        }
    }

    /// The stretches of frames in which the same number of levels is apart.
    pub fn phases(&self) -> Vec<(FrameRange, usize)> {
        let changes = self.apart.iter().flat_map(|life| [life.from, life.to]);
        let mut changes = Vec::from_iter(changes.chain([0, usize::MAX]));
        changes.sort_unstable();
        changes.dedup();
        let phase = |ends: &[usize]| {
            let life = FrameRange { from: ends[0], to: ends[1] };
            (life, self.apart.iter().filter(|apart| apart.meets(life)).count())
        };
        changes.windows(2).map(phase).collect()
    }

    pub fn stop_at(&mut self, frame: usize, marks: Option<Marks>) {
        let block = marks.as_ref().and_then(|marks| marks.framed.clone());
        let life = FrameRange::since(frame);
        self.focus.extend(block.map(|block| Focus { block, life, is_tinted: false }));
        self.stop = Some(Stop { frame, marks });
    }

    /// When a tile shows, if ever.
    pub fn tile(&self, tile: usize) -> Option<FrameRange> {
        (self.arrivals[tile] != NEVER).then(|| FrameRange::since(self.arrivals[tile].into()))
    }

    /// The block that is filled in the step that places a tile, if one is.
    pub fn block_filled_with(&self, tile: usize) -> Option<Region> {
        let frame = self.arrivals[tile].into();
        self.fillings.binary_search(&frame).ok()?;
        Some(self.calls[frame]?.region())
    }

    pub fn tiles_shown(&self) -> usize {
        self.arrivals.iter().filter(|&&arrival| arrival != NEVER).count()
    }

    /// Adds a frame and returns its number.
    pub(super) fn step(&mut self, caption: String) -> usize {
        self.captions.push(caption);
        self.calls.push(None);
        self.captions.len() - 1
    }

    /// Adds a frame about a call and returns its number.
    pub(super) fn step_of(&mut self, call: Call, caption: String) -> usize {
        let frame = self.step(caption);
        self.calls[frame] = Some(call);
        frame
    }

    /// Shows a tile from this frame on.
    pub(super) fn arrive(&mut self, tile: usize, frame: usize) {
        self.arrivals[tile] = frame as u16;
    }

    pub(super) fn show_all_tiles(&mut self) {
        self.arrivals.fill(0);
    }

    /// Puts the tiles of `block` whose level is `wanted` into the next frame, and counts them.
    pub(super) fn reveal(
        &mut self,
        tiling: &Tiling,
        block: &Region,
        wanted: impl Fn(usize) -> bool,
    ) -> usize {
        let (frame, mut count) = (self.captions.len() as u16, 0);
        for tile in block.cells().filter_map(|cell| tiling.owner(cell)) {
            if wanted(tiling.tiles[tile].level.into()) && self.arrivals[tile] != frame {
                self.arrivals[tile] = frame;
                count += 1;
            }
        }
        count
    }

    /// The kind of a call's hole, before the next frame. `None` if that cell is still uncovered.
    pub(super) fn hole_kind(&self, tiling: &Tiling, call: Call) -> Option<HoleKind> {
        let is_placed = |tile: usize| usize::from(self.arrivals[tile]) < self.captions.len();
        match tiling.grid.get(call.hole) {
            Some(Label::HOLE) => Some(HoleKind::Real),
            _ => tiling.owner(call.hole).is_some_and(is_placed).then_some(HoleKind::Pretend),
        }
    }

    pub(super) fn hide_deep_tiles(&mut self, tiling: &Tiling, style: &Style) {
        for (arrival, tile) in self.arrivals.iter_mut().zip(&tiling.tiles) {
            if !style.shows_level(tile.level) {
                *arrival = NEVER;
            }
        }
    }
}

/// What the cell that a call treats as its hole really is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HoleKind {
    Real,
    /// An earlier tile covers it.
    Pretend,
}

/// The first call. A board of the wrong size lies in the corner of a larger one.
pub(super) fn root(tiling: &Tiling) -> Call {
    let hole = tiling.holes().first().copied().unwrap_or(Cell::new(0, 0));
    Call::root(tiling.grid.padded_side().max(2), hole)
}

/// A call's recursion level, from 1 for the first.
pub(in crate::draw::figure) fn level_of(tiling: &Tiling, call: Call) -> usize {
    tiling.levels() + 1 - call.side.ilog2() as usize
}
