//! When each part of a board appears, and what each step is called.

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
        let hole = match tiling.hole() {
            Some(Cell { row, col }) => {
                format!("One cell is missing: the hole in row {row}, column {col}.")
            }
            None => "The board should have exactly one hole, but does not.".into(),
        };
        let captions = vec![format!("An empty {}×{} board.", tiling.rows(), tiling.cols()), hole];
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

    /// Adds a frame with the tiles that start in `block` and whose level is `wanted`.
    fn place(
        &mut self,
        tiling: &Tiling,
        block: &Region,
        wanted: impl Fn(usize) -> bool,
        caption: String,
    ) {
        let frame = self.step(caption) as u16;
        for tile in block.cells().filter_map(|cell| tiling.owner(cell)) {
            if wanted(tiling.tiles[tile].level.into()) {
                self.arrivals[tile] = frame;
            }
        }
    }

    /// Tells how `call`, made by `parent`, tiles its block.
    fn prove(&mut self, tiling: &Tiling, call: Call, depth: usize, parent: Option<Call>) {
        let (block, side) = (call.region(), call.side);
        let level = tiling.levels() + 1 - side.ilog2() as usize;
        let quadrant =
            parent.map(|parent| (parent.quadrant_of(call.corner).name(), parent.hole == call.hole));
        if depth == 0 || side == 2 {
            let how = if side == 2 { "with one tile" } else { "recursively" };
            let caption = match quadrant {
                Some((name, true)) => {
                    format!("The {name} quadrant has the hole: fill it {how}.")
                }
                Some((name, false)) => format!("Fill the {name} quadrant {how}."),
                None => format!("Fill the rest of the board {how}."),
            };
            return self.place(tiling, &block, |tile| tile >= level, caption);
        }

        let subject = quadrant
            .map_or("the board".into(), |(name, _)| format!("the {name} {side}×{side} block"));
        let from = self.step(format!("Split {subject} into four {0}×{0} quadrants.", side / 2));
        let first = call.hole_quadrant();
        self.focus_on(parent.map(|_| &block));
        for quadrant in [first].into_iter().chain(first.others()) {
            self.prove(tiling, call.child(quadrant), depth - 1, Some(call));
            if quadrant == first {
                let caption = "One centre tile gives each other quadrant a hole.";
                self.place(tiling, &block, |tile| tile == level, caption.into());
                self.focus_on(parent.map(|_| &block));
            }
        }
        let to = self.step(if parent.is_some() {
            format!("That completes {subject}.")
        } else {
            ending(tiling)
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
            let side = tiling.grid.padded_side() >> (level - 1);
            let place = match level {
                1 => "at the centre of the board".into(),
                _ if side == 2 => "in the 2×2 blocks".into(),
                _ => format!("at the centres of the {side}×{side} blocks"),
            };
            let count = tiling.tiles.iter().filter(|tile| usize::from(tile.level) == level).count();
            self.place(
                tiling,
                &board,
                |tile| tile == level,
                format!("Level {level}: {} {place}.", tiles(count)),
            );
            // A 2×2 block is not cut.
            if side > 2 {
                self.dividers.push(Divider {
                    block: board.clone(),
                    level,
                    life: Life { from: level + 1, to: levels + 2 },
                });
            }
        }
        self.step(ending(tiling));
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

fn ending(tiling: &Tiling) -> String {
    let subject = if tiling.faults().is_empty() {
        "The finished tiling"
    } else {
        "The board as it was printed"
    };
    format!("{subject}, with {}.", tiles(tiling.tiles.len()))
}

pub(super) fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
