//! When each part of a board appears.

use super::captions;
use super::style::{Animation, Sequence, Style};
use crate::board::{Call, Cell, Label, Region, Tiling};
use crate::error::Result;
use crate::scene::Life;

const NEVER: u16 = u16::MAX;

pub(super) struct Timeline {
    /// One for each frame.
    pub captions: Vec<String>,
    pub hole: Life,
    /// The frame in which each tile appears.
    arrivals: Vec<u16>,
    pub dividers: Vec<Divider>,
    /// The block that is being worked on.
    pub focus: Vec<(Region, Life)>,
}

/// The lines within `block` that halve the blocks of a recursion `level`.
pub(super) struct Divider {
    pub block: Region,
    pub level: usize,
    pub life: Life,
}

impl Timeline {
    pub fn still(tiling: &Tiling, style: &Style) -> Self {
        let divider = |level| Divider { block: tiling.grid.region(), level, life: Life::ALWAYS };
        Self {
            captions: vec![String::new()],
            hole: Life::ALWAYS,
            arrivals: tiling
                .tiles
                .iter()
                .map(|tile| if style.shows_level(tile.level) { 0 } else { NEVER })
                .collect(),
            dividers: (1..=style.dividers.min(tiling.levels())).map(divider).collect(),
            focus: Vec::new(),
        }
    }

    pub fn animated(tiling: &Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        animation.sequence.within_limit(tiling.levels(), tiling.tiles.len())?;
        let captions = captions::opening(tiling).into();
        let arrivals = vec![NEVER; tiling.tiles.len()];
        let mut timeline = Self {
            captions,
            hole: Life::since(1),
            arrivals,
            dividers: Vec::new(),
            focus: Vec::new(),
        };
        match animation.sequence {
            Sequence::Proof { depth } => {
                let hole = tiling.grid.cells_with(Label::HOLE).next().unwrap_or(Cell::new(0, 0));
                timeline.prove(tiling, Call::root(tiling.grid.padded_side(), hole), depth, None);
            }
            Sequence::Levels => timeline.by_level(tiling),
            Sequence::Tiles { per_frame } => timeline.by_tile(tiling, per_frame.max(1)),
        }
        let hidden = timeline
            .arrivals
            .iter_mut()
            .zip(&tiling.tiles)
            .filter(|(_, tile)| !style.shows_level(tile.level));
        hidden.for_each(|(arrival, _)| *arrival = NEVER);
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
    fn step(&mut self, caption: String) -> usize {
        self.captions.push(caption);
        self.captions.len() - 1
    }

    /// Puts the tiles of `block` whose level is `wanted` into the next frame, and counts them.
    fn place(&mut self, tiling: &Tiling, block: &Region, wanted: impl Fn(usize) -> bool) -> usize {
        let (frame, mut count) = (self.captions.len() as u16, 0);
        for tile in block.cells().filter_map(|cell| tiling.owner(cell)) {
            if wanted(tiling.tiles[tile].level.into()) && self.arrivals[tile] != frame {
                self.arrivals[tile] = frame;
                count += 1;
            }
        }
        count
    }

    /// Tells how `call`, made by `parent`, tiles its block.
    fn prove(&mut self, tiling: &Tiling, call: Call, depth: usize, parent: Option<Call>) {
        let (block, side) = (call.region(), call.side);
        let level = tiling.levels() + 1 - side.ilog2() as usize;
        // A board of the wrong size lies in the corner of a larger one.
        if tiling.grid.get(call.corner).is_none() {
            return;
        } else if depth == 0 || side == 2 {
            let count = self.place(tiling, &block, |tile| tile >= level);
            self.step(captions::fill(tiling, call, parent, count));
            return;
        }

        let from = self.step(captions::split(call, parent));
        let first = call.hole_quadrant();
        self.focus_on(parent.map(|_| &block));
        for quadrant in [first].into_iter().chain(first.others()) {
            self.prove(tiling, call.child(quadrant), depth - 1, Some(call));
            if quadrant == first {
                let count = self.place(tiling, &block, |tile| tile == level);
                self.step(captions::centre(tiling, call, count));
                self.focus_on(parent.map(|_| &block));
            }
        }
        let to = self.step(match parent {
            Some(parent) => captions::completion(call, parent),
            None => captions::ending(tiling),
        });
        self.focus_on(parent.map(|_| &block));
        self.dividers.push(Divider { block, level, life: Life { from, to } });
    }

    /// Moves the focus from the latest frame on. The whole board needs none.
    fn focus_on(&mut self, block: Option<&Region>) {
        let frame = self.captions.len() - 1;
        if let Some((current, life)) = self.focus.last_mut().filter(|(_, life)| life.to > frame) {
            if Some(&*current) == block {
                return;
            }
            life.to = frame;
        }
        self.focus.extend(block.map(|block| (block.clone(), Life::since(frame))));
    }

    fn by_level(&mut self, tiling: &Tiling) {
        let (board, levels) = (tiling.grid.region(), tiling.levels());
        for level in 1..=levels {
            let count = self.place(tiling, &board, |tile| tile == level);
            self.step(captions::level(tiling, level, count));
            // A 2×2 block is not cut.
            if level < levels {
                self.dividers.push(Divider {
                    block: board.clone(),
                    level,
                    life: Life { from: level + 1, to: levels + 2 },
                });
            }
        }
        self.step(captions::ending(tiling));
    }

    fn by_tile(&mut self, tiling: &Tiling, per_frame: usize) {
        let names = &tiling.grid.names;
        let mut order: Vec<usize> = (0..tiling.tiles.len()).collect();
        order.sort_by_cached_key(|&tile| {
            let number = names.number(tiling.label(tile));
            let word = number.is_none().then(|| Box::new(names.spell(tiling.label(tile))));
            (word.as_ref().map(|word| word.len() as u32), word, number, !tiling.tiles[tile].is_l())
        });
        // The stray pieces of a label were placed in one go.
        let placements: Vec<&[usize]> = order
            .chunk_by(|&a, &b| tiling.label(a) == tiling.label(b) && !tiling.tiles[b].is_l())
            .collect();
        for batch in placements.chunks(per_frame) {
            let [first, last] =
                [batch[0], batch[batch.len() - 1]].map(|tiles| names.brief(tiling.label(tiles[0])));
            let frame = self.step(if batch.len() == 1 {
                format!("Place tile {first}.")
            } else {
                format!("Place tiles {first} to {last}.")
            });
            batch.iter().copied().flatten().for_each(|&tile| self.arrivals[tile] = frame as u16);
        }
    }
}
