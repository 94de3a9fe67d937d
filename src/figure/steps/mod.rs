//! When each part of a board appears, and what is said of each step.

mod calls;
mod captions;
mod levels;
mod pretend;
mod proof;
mod quadrants;
mod tree;

pub(super) use quadrants::check_quadrants;
pub(super) use tree::Tree;

use super::diagnosis::Stop;
use super::style::{Animation, Sequence, Style};
use crate::board::{Call, Cell, Label, Region, Tiling};
use crate::error::Result;
use crate::scene::Life;

const NEVER: u16 = u16::MAX;

pub(super) struct Timeline {
    /// One for each frame.
    pub captions: Vec<String>,
    /// For each frame, the call that it is about.
    calls: Vec<Option<Call>>,
    pub hole: Life,
    /// The frame in which each tile appears.
    arrivals: Vec<u16>,
    /// Whether a tile is pale between the frame in which it appears and the last.
    pub tiles_fade: bool,
    pub dividers: Vec<Divider>,
    pub focus: Vec<Focus>,
    pub pretend_holes: Vec<(Cell, Life)>,
    pub stop: Option<Stop>,
}

/// The lines within `block` that halve the blocks of a recursion `level`.
pub(super) struct Divider {
    pub block: Region,
    pub level: usize,
    pub life: Life,
}

/// A band around the block that is being worked on.
pub(super) struct Focus {
    pub block: Region,
    pub life: Life,
    /// Whether its uncovered cells are tinted, too.
    pub is_tinted: bool,
}

impl Timeline {
    /// No frames yet, and no tile in any.
    fn new(tiling: &Tiling, hole: Life) -> Self {
        Self {
            captions: Vec::new(),
            calls: Vec::new(),
            hole,
            arrivals: vec![NEVER; tiling.tiles.len()],
            tiles_fade: false,
            dividers: Vec::new(),
            focus: Vec::new(),
            pretend_holes: Vec::new(),
            stop: None,
        }
    }

    pub fn still(tiling: &Tiling, style: &Style) -> Self {
        let mut timeline = Self::new(tiling, Life::ALWAYS);
        timeline.step(String::new());
        timeline.arrivals.fill(0);
        timeline.hide_deep_tiles(tiling, style);
        let divider = |level| Divider { block: tiling.grid.region(), level, life: Life::ALWAYS };
        // Cutting the 2×2 blocks too would hide every outline, so "all" stops short of that.
        let levels = tiling.levels();
        let deepest =
            if style.dividers > levels { levels - usize::from(levels > 1) } else { style.dividers };
        timeline.dividers = (1..=deepest).map(divider).collect();
        if style.pretend_holes {
            // As deep as the picture shows the recursion.
            let depth = if style.dividers > 0 { style.dividers } else { style.levels.unwrap_or(1) };
            timeline.mark_pretend_holes_to(tiling, root(tiling), depth.max(1));
        }
        timeline
    }

    pub fn animated(tiling: &Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        animation.sequence.within_limit(tiling.levels(), tiling.tiles.len())?;
        let mut timeline = Self::new(tiling, Life::since(1));
        captions::opening(tiling).into_iter().for_each(|caption| _ = timeline.step(caption));
        match animation.sequence {
            Sequence::Proof { depth } => timeline.prove(tiling, root(tiling), depth, None),
            Sequence::Levels => timeline.by_level(tiling),
            Sequence::Tiles { per_frame } => timeline.replay(tiling, style, per_frame.max(1)),
            Sequence::Calls => timeline.by_call(tiling),
        }
        timeline.hide_deep_tiles(tiling, style);
        if style.pretend_holes {
            timeline.mark_pretend_holes_in_time(tiling, root(tiling));
        }
        if animation.no_dividers {
            timeline.dividers.clear();
        }
        Ok(timeline)
    }

    /// When a tile shows, if ever.
    pub fn tile(&self, tile: usize) -> Option<Life> {
        (self.arrivals[tile] != NEVER).then(|| Life::since(self.arrivals[tile].into()))
    }

    pub fn tiles_shown(&self) -> usize {
        self.arrivals.iter().filter(|&&arrival| arrival != NEVER).count()
    }

    /// Adds a frame and returns its number.
    pub fn step(&mut self, caption: String) -> usize {
        self.captions.push(caption);
        self.calls.push(None);
        self.captions.len() - 1
    }

    /// Adds a frame about a call and returns its number.
    pub fn step_of(&mut self, call: Call, caption: String) -> usize {
        let frame = self.step(caption);
        self.calls[frame] = Some(call);
        frame
    }

    /// Shows a tile from this frame on.
    pub fn arrive(&mut self, tile: usize, frame: usize) {
        self.arrivals[tile] = frame as u16;
    }

    /// Puts the tiles of `block` whose level is `wanted` into the next frame, and counts them.
    fn reveal(&mut self, tiling: &Tiling, block: &Region, wanted: impl Fn(usize) -> bool) -> usize {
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
    fn hole_kind(&self, tiling: &Tiling, call: Call) -> Option<HoleKind> {
        let is_placed = |tile: usize| usize::from(self.arrivals[tile]) < self.captions.len();
        match tiling.grid.get(call.hole) {
            Some(Label::HOLE) => Some(HoleKind::Real),
            _ => tiling.owner(call.hole).is_some_and(is_placed).then_some(HoleKind::Pretend),
        }
    }

    fn hide_deep_tiles(&mut self, tiling: &Tiling, style: &Style) {
        for (arrival, tile) in self.arrivals.iter_mut().zip(&tiling.tiles) {
            if !style.shows_level(tile.level) {
                *arrival = NEVER;
            }
        }
    }
}

/// What the cell that a call treats as its hole really is.
#[derive(Clone, Copy, PartialEq)]
enum HoleKind {
    Real,
    /// An earlier tile covers it.
    Pretend,
}

/// The first call. A board of the wrong size lies in the corner of a larger one.
fn root(tiling: &Tiling) -> Call {
    let hole = tiling.holes().first().copied().unwrap_or(Cell::new(0, 0));
    Call::root(tiling.grid.padded_side().max(2), hole)
}

/// A call's recursion level, from 1 for the first.
fn level_of(tiling: &Tiling, call: Call) -> usize {
    tiling.levels() + 1 - call.side.ilog2() as usize
}
