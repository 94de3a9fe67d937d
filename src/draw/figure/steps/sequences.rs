//! Builds the timeline of a still, and of each kind of [`Sequence`].
//!
//! The steps follow the recursion, but the tiles are always the board's own. So a board that was
//! tiled in another way, or wrongly, still gets a true picture: each step reveals whichever tiles
//! lie where the recursion would work next.

use super::captions::{self, HoleKind};
use super::{Divider, Explosion, Focus, Marks, NEVER, Timeline, call_level, root_call};
use crate::board::{Call, Label, Region, Tiling};
use crate::draw::figure::animation::{Animation, OPENING_FRAMES, Sequence};
use crate::draw::figure::style::{Style, levels_cut};
use crate::draw::scene::FrameRange;

/// The tiles that [`Sequence::Tiles`] places, as indices of a tiling's tiles. Those that are not
/// listed never appear.
pub(crate) struct TileOrder {
    /// The tiles to place in turn.
    pub tiles: Vec<usize>,
    /// A frame after those, from which the board's faults are marked.
    pub last_step: Option<LastStep>,
}

/// The frame at which a replay stops. A replay that has one always shows its captions.
pub(crate) struct LastStep {
    /// The tiles that appear in it, unless they are there already.
    pub tiles: Vec<usize>,
    pub caption: String,
    /// The call that the recursion tree shows as running.
    pub call: Option<Call>,
    /// The one place to point at. Without it, the board's faults are numbered.
    pub marks: Option<Marks>,
}

impl Timeline {
    /// Returns the timeline of one frame, which shows the finished board.
    pub fn still(tiling: &Tiling, style: &Style) -> Self {
        let mut builder = TimelineBuilder::new(tiling, style, FrameRange::ALWAYS);
        builder.add_frame(String::new(), None);
        builder.timeline.arrivals.fill(0);
        builder.hide_deep_tiles(style);
        for level in 1..=levels_cut(tiling, style.dividers) {
            builder.add_divider(tiling.grid.region(), level, FrameRange::ALWAYS);
        }
        builder.explode(style, FrameRange::ALWAYS);

        // Pretend holes go as deep as the picture shows the recursion.
        let asked_depth = if !style.pretend_holes {
            0
        } else if style.dividers > 0 {
            style.dividers
        } else {
            style.levels.unwrap_or(1).max(1)
        };
        if tiling.problem().is_some() {
            builder.mark_pretend_holes(root_call(tiling), asked_depth.max(style.explode));
        }
        builder.timeline
    }

    /// Returns the timeline of the steps that tile a board. [`Sequence::Tiles`] follows `order`,
    /// or else the order of the labels.
    ///
    /// # Panics
    /// For [`Sequence::Holes`], which is not the timeline of one board.
    pub fn animated(
        tiling: &Tiling,
        order: Option<TileOrder>,
        style: &Style,
        animation: &Animation,
    ) -> Self {
        let mut builder = TimelineBuilder::new(tiling, style, FrameRange::since(1));
        builder.add_frame(captions::empty_board(tiling), None);
        builder.add_frame(captions::hole(tiling, style.axes), None);
        match animation.sequence {
            Sequence::Proof { depth } => builder.add_proof(root_call(tiling), None, depth),
            Sequence::Zoom => builder.add_zoom(root_call(tiling)),
            Sequence::Levels => builder.add_levels(),
            Sequence::Tiles { per_frame } => builder.add_tiles(order, per_frame.max(1)),
            Sequence::Calls => builder.add_calls(),
            Sequence::Holes => unreachable!("it has a still of another board in each frame"),
        }
        builder.hide_deep_tiles(style);
        builder.explode(style, FrameRange { from: OPENING_FRAMES, to: builder.next_frame() - 1 });

        let depth = disc_levels(style);
        // The zoom has marked its own.
        if depth > 0 && tiling.problem().is_some() && animation.sequence != Sequence::Zoom {
            builder.mark_pretend_holes_while_open(root_call(tiling), depth);
        }
        // The dividers are removed only now, because they tell when the board explodes.
        if animation.no_dividers {
            builder.timeline.dividers.clear();
        }
        builder.timeline
    }
}

/// Adds frames to the timeline of a tiling, one after another.
pub(super) struct TimelineBuilder<'a> {
    pub tiling: &'a Tiling,
    /// Whether the board has indices, which the captions may then use.
    has_axes: bool,
    /// How many recursion levels get discs on their pretend holes, until a caption has explained
    /// those. It is 0 from then on.
    unexplained_disc_levels: usize,
    pub timeline: Timeline,
}

/// What all sequences share.
impl<'a> TimelineBuilder<'a> {
    fn new(tiling: &'a Tiling, style: &Style, hole: FrameRange) -> Self {
        Self {
            tiling,
            has_axes: style.axes,
            unexplained_disc_levels: disc_levels(style),
            timeline: Timeline::empty(tiling, hole),
        }
    }

    /// Returns the number that the next frame will get.
    pub fn next_frame(&self) -> usize {
        self.timeline.frame_count()
    }

    /// Adds a frame, which may be about a call, and returns its number.
    pub fn add_frame(&mut self, caption: String, call: Option<Call>) -> usize {
        let frame = self.next_frame();
        self.timeline.captions.push(caption);
        self.timeline.calls.push(call);
        frame
    }

    pub fn add_divider(&mut self, block: Region, level: usize, frames: FrameRange) {
        self.timeline.dividers.push(Divider { block, level, frames });
    }

    /// Makes tiles appear in the next frame: those on `block` whose level is `wanted`. Returns how
    /// many there are, which the frame's caption will need.
    pub fn reveal_next(&mut self, block: &Region, wanted: impl Fn(usize) -> bool) -> usize {
        let frame = self.next_frame() as u16;
        let mut count = 0;
        for tile in block.cells().filter_map(|cell| self.tiling.owner(cell)) {
            let arrival = &mut self.timeline.arrivals[tile];
            // A tile comes up once for each of its cells.
            if wanted(self.tiling.tiles[tile].level.into()) && *arrival != frame {
                *arrival = frame;
                count += 1;
            }
        }
        count
    }

    /// Returns what a call's hole is in the frames so far, or `None` if that cell is uncovered.
    fn hole_kind(&self, call: Call) -> Option<HoleKind> {
        if self.tiling.grid.get(call.hole) == Some(Label::HOLE) {
            return Some(HoleKind::Real);
        }
        let tile = self.tiling.owner(call.hole)?;
        let is_placed = usize::from(self.timeline.arrivals[tile]) < self.next_frame();
        if is_placed { Some(HoleKind::Pretend) } else { None }
    }

    /// Returns whether a call's block is off the board, as some are if the board has a wrong size.
    fn is_off_board(&self, call: Call) -> bool {
        self.tiling.grid.get(call.corner).is_none()
    }

    /// Takes the tiles of the levels that the style leaves out from all frames.
    fn hide_deep_tiles(&mut self, style: &Style) {
        let Some(deepest) = style.levels else {
            return;
        };
        for (arrival, tile) in self.timeline.arrivals.iter_mut().zip(&self.tiling.tiles) {
            if usize::from(tile.level) > deepest {
                *arrival = NEVER;
            }
        }
    }

    /// Draws apart the blocks of as many levels as the style says. A board that has no dividers to
    /// tell when is apart in `default_frames`.
    fn explode(&mut self, style: &Style, default_frames: FrameRange) {
        let levels = levels_cut(self.tiling, style.explode);
        self.timeline.explosion =
            Explosion::new(root_call(self.tiling), levels, &self.timeline.dividers, default_frames);
    }
}

/// The steps of [`Sequence::Proof`].
impl TimelineBuilder<'_> {
    /// Adds the steps by which `call` tiles its block, opening up `depth` levels: the split, the
    /// quadrant with the hole, the centre tile, the other quadrants, and a closing frame.
    fn add_proof(&mut self, call: Call, parent: Option<Call>, depth: usize) {
        if self.is_off_board(call) {
            return;
        }
        if depth == 0 || call.side == 2 {
            self.fill_block(call, parent);
            return;
        }
        let tiling = self.tiling;
        let block = call.region();
        let level = call_level(tiling, call);

        let caption = captions::split(tiling, call, parent, self.has_axes);
        let split_frame = self.add_focused_frame(caption, call, parent);
        let hole_quadrant = call.hole_quadrant();
        self.add_proof(call.child(hole_quadrant), Some(call), depth - 1);

        let count = self.reveal_next(&block, |tile_level| tile_level == level);
        let mut caption = captions::centre_tile(tiling, call, parent, count, self.has_axes);
        if level <= self.unexplained_disc_levels && tiling.has_tile_of(call) {
            self.unexplained_disc_levels = 0;
            caption += captions::DISCS;
        }
        self.add_focused_frame(caption, call, parent);
        for quadrant in hole_quadrant.others() {
            self.add_proof(call.child(quadrant), Some(call), depth - 1);
        }

        let closing_frame = self.next_frame();
        if let Some(caller) = parent {
            let caption = captions::block_done(tiling, call, caller, self.has_axes);
            self.add_focused_frame(caption, call, parent);
        } else {
            self.add_frame(captions::ending(tiling), None);
            self.end_focus(closing_frame);
        }
        self.add_divider(block, level, FrameRange { from: split_frame, to: closing_frame });
    }

    /// Adds one frame in which all tiles within a call's block appear.
    fn fill_block(&mut self, call: Call, parent: Option<Call>) {
        let level = call_level(self.tiling, call);
        let count = self.reveal_next(&call.region(), |tile_level| tile_level >= level);
        // Only the first quadrant's caption speaks of its hole. The caption of the centre tile has
        // explained those of the other three.
        let is_first_quadrant = parent.is_some_and(|parent| parent.hole == call.hole);
        let hole_kind = if is_first_quadrant { self.hole_kind(call) } else { None };
        let caption = captions::fill(self.tiling, call, parent, count, hole_kind, self.has_axes);
        let frame = self.add_frame(caption, Some(call));
        if count > 1 {
            self.timeline.filling_frames.push(frame);
        }
    }

    /// Adds a frame about a call, moves the focus to its block, and returns the frame's number.
    fn add_focused_frame(&mut self, caption: String, call: Call, parent: Option<Call>) -> usize {
        let frame = self.add_frame(caption, Some(call));
        self.end_focus(frame);
        // A band around the whole board would say nothing.
        if parent.is_some() {
            let frames = FrameRange::since(frame);
            self.timeline.focus.push(Focus { block: call.region(), frames, is_tinted: false });
        }
        frame
    }

    /// Ends the latest focus just before this frame, unless it has ended already.
    fn end_focus(&mut self, frame: usize) {
        if let Some(focus) = self.timeline.focus.last_mut() {
            focus.frames.to = focus.frames.to.min(frame);
        }
    }
}

/// The steps of [`Sequence::Levels`] and [`Sequence::Calls`].
impl TimelineBuilder<'_> {
    /// Adds a frame for each recursion level, and one of the finished board without dividers.
    fn add_levels(&mut self) {
        self.timeline.tiles_fade = true;
        let board = self.tiling.grid.region();
        let levels = self.tiling.levels();
        let closing_frame = self.next_frame() + levels;
        let mut tile_counts = Vec::new();
        for level in 1..=levels {
            tile_counts.push(self.reveal_next(&board, |tile_level| tile_level == level));
            let frame = self.add_frame(captions::level(self.tiling, &tile_counts), None);
            // The blocks of the last level are 2×2, and are not cut.
            if level < levels {
                let frames = FrameRange { from: frame, to: closing_frame };
                self.add_divider(board.clone(), level, frames);
            }
        }
        self.add_frame(captions::ending(self.tiling), None);
    }

    /// Adds a frame for each call that places a tile, and one of the finished board.
    fn add_calls(&mut self) {
        self.timeline.tiles_fade = true;
        self.add_call(root_call(self.tiling));
        self.add_frame(captions::ending(self.tiling), None);
    }

    /// Adds the frame of this call, and then those of the calls below it.
    fn add_call(&mut self, call: Call) {
        if self.is_off_board(call) {
            return;
        }
        let block = call.region();
        let level = call_level(self.tiling, call);
        let first_frame = self.next_frame();

        let count = self.reveal_next(&block, |tile_level| tile_level == level);
        if count > 0 {
            let hole_kind = self.hole_kind(call);
            let caption = captions::call(self.tiling, call, count, hole_kind, self.has_axes);
            self.add_frame(caption, Some(call));
            let frames = FrameRange::only(first_frame);
            self.timeline.focus.push(Focus { block: block.clone(), frames, is_tinted: true });
            if hole_kind == Some(HoleKind::Pretend) {
                self.timeline.pretend_holes.push((call.hole, frames));
            }
        }
        for child in call.children() {
            self.add_call(child);
        }
        // A block is divided for as long as its call is on the stack.
        if call.side > 2 {
            self.add_divider(block, level, FrameRange { from: first_frame, to: self.next_frame() });
        }
    }
}

/// The steps of [`Sequence::Tiles`].
impl TimelineBuilder<'_> {
    /// Adds frames that place the tiles of `order`, or else all tiles in the order of their labels.
    fn add_tiles(&mut self, order: Option<TileOrder>, per_frame: usize) {
        let Some(order) = order else {
            self.place_in_turn(&tiles_by_label(self.tiling), per_frame);
            return;
        };
        self.place_in_turn(&order.tiles, per_frame);
        if let Some(last_step) = order.last_step {
            let frame = self.add_frame(last_step.caption, last_step.call);
            for tile in last_step.tiles {
                if self.timeline.arrivals[tile] == NEVER {
                    self.timeline.arrivals[tile] = frame as u16;
                }
            }
            self.timeline.stop_at(frame, last_step.marks);
        }
    }

    /// Adds a frame for each `per_frame` of these tiles.
    fn place_in_turn(&mut self, tiles: &[usize], per_frame: usize) {
        let tiling = self.tiling;
        // A tile that was partly overwritten, or written to the wrong cells, can be in several
        // pieces. The program placed those in one go, so they count as one.
        let is_further_piece = |&previous: &usize, &tile: &usize| {
            tiling.label(previous) == tiling.label(tile) && !tiling.tiles[tile].is_l()
        };
        let placements: Vec<&[usize]> = tiles.chunk_by(is_further_piece).collect();
        for batch in placements.chunks(per_frame) {
            let frame = self.add_frame(captions::placements(tiling, batch), None);
            for &tile in batch.iter().copied().flatten() {
                self.timeline.arrivals[tile] = frame as u16;
            }
        }
    }
}

/// Pretend holes are the cells of a centre tile, each of which a quadrant treats as its hole.
impl TimelineBuilder<'_> {
    /// Marks in all frames the pretend holes of `call` and the calls below it, `depth` levels in
    /// all.
    fn mark_pretend_holes(&mut self, call: Call, depth: usize) {
        if depth == 0 || call.side <= 2 {
            return;
        }
        // Other tiles on these cells show that the board was not tiled in this way.
        let is_uncovered = call.tile().iter().all(|&cell| self.tiling.owner(cell).is_none());
        if !is_uncovered && !self.tiling.has_tile_of(call) {
            return;
        }
        self.timeline.pretend_holes.extend(call.tile().map(|cell| (cell, FrameRange::ALWAYS)));
        for child in call.children() {
            self.mark_pretend_holes(child, depth - 1);
        }
    }

    /// Marks the pretend holes of `call` and the calls below it, `depth` levels in all. Each shows
    /// from the frame of its centre tile until that tile's block is full.
    ///
    /// Returns the frame in which the block of `call` is full.
    fn mark_pretend_holes_while_open(&mut self, call: Call, depth: usize) -> usize {
        let mut quadrants_full = 0;
        for child in call.children() {
            let full = self.mark_pretend_holes_while_open(child, depth.saturating_sub(1));
            quadrants_full = quadrants_full.max(full);
        }
        let Some(placed) = self.centre_tile_frame(call) else {
            return quadrants_full;
        };
        // A block that is filled in one step needs no marks, and nor does the finished tiling.
        if depth > 0 && quadrants_full > placed {
            let last_frame = self.next_frame() - 1;
            let frames = FrameRange { from: placed, to: (quadrants_full + 1).min(last_frame) };
            self.timeline.pretend_holes.extend(call.tile().map(|cell| (cell, frames)));
        }
        quadrants_full.max(placed)
    }

    /// Returns the frame in which a call's own tile appears, if the board has it and it does.
    fn centre_tile_frame(&self, call: Call) -> Option<usize> {
        if !self.tiling.has_tile_of(call) {
            return None;
        }
        let tile = self.tiling.owner(call.tile()[0])?;
        Some(self.timeline.tile_frames(tile)?.from)
    }
}

/// Returns how many recursion levels of an animation have discs on their pretend holes.
fn disc_levels(style: &Style) -> usize {
    if style.pretend_holes { usize::MAX } else { style.explode }
}

/// Returns the tiles in the order of their labels: numbers first, and then words.
///
/// Shorter words come first, so that `z` is before `aa` and `t9` before `t10`. Among the pieces
/// that share a label, whole tiles come first.
pub(crate) fn tiles_by_label(tiling: &Tiling) -> Vec<usize> {
    let names = &tiling.grid.names;
    let mut order: Vec<usize> = (0..tiling.tiles.len()).collect();
    order.sort_by_cached_key(|&tile| {
        let label = tiling.label(tile);
        let number = names.number(label);
        // Few boards have words, and the box keeps the keys of millions of numbers small.
        let word = if number.is_none() {
            let spelling = names.spell(label);
            Some(Box::new((spelling.len(), spelling)))
        } else {
            None
        };
        let is_fragment = !tiling.tiles[tile].is_l();
        (word, number, is_fragment)
    });
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Dialect, Problem};

    /// Returns the 4×4 board with the hole in its top-left corner.
    fn small_board() -> Tiling {
        Problem::new(2, Cell::new(0, 0)).unwrap().solve(Dialect::Assignment)
    }

    fn animate(sequence: Sequence, order: Option<TileOrder>, style: &Style) -> Timeline {
        let animation = Animation { sequence, ..Animation::default() };
        Timeline::animated(&small_board(), order, style, &animation)
    }

    /// Returns the frames in which the tiles of the small board appear: the centre tile, and then
    /// those of the quadrants in reading order.
    fn arrivals(timeline: &Timeline) -> [Option<usize>; 5] {
        let tiling = small_board();
        [(2, 2), (1, 1), (0, 3), (3, 0), (3, 3)].map(|(row, col)| {
            let tile = tiling.owner(Cell::new(row, col)).unwrap();
            timeline.tile_frames(tile).map(|frames| frames.from)
        })
    }

    #[test]
    fn the_proof_fills_the_quadrant_with_the_hole_before_the_centre() {
        let timeline = animate(Sequence::Proof { depth: 1 }, None, &Style::default());
        assert_eq!(arrivals(&timeline), [4, 3, 5, 6, 7].map(Some));
        assert_eq!(timeline.dividers[0].frames, FrameRange { from: 2, to: 8 });
    }

    #[test]
    fn calls_and_levels_place_the_centre_first() {
        let calls = animate(Sequence::Calls, None, &Style::default());
        assert_eq!(arrivals(&calls), [2, 3, 4, 5, 6].map(Some));
        let levels = animate(Sequence::Levels, None, &Style::default());
        assert_eq!(arrivals(&levels), [2, 3, 3, 3, 3].map(Some));
    }

    #[test]
    fn a_given_order_ends_at_its_last_step() {
        let by_label = tiles_by_label(&small_board());
        let last_step = LastStep {
            tiles: vec![by_label[4], by_label[0]],
            caption: "Here.".into(),
            call: None,
            marks: None,
        };
        let order = TileOrder { tiles: vec![by_label[4]], last_step: Some(last_step) };
        let timeline = animate(Sequence::Tiles { per_frame: 1 }, Some(order), &Style::default());
        assert_eq!(arrivals(&timeline), [Some(3), None, None, None, Some(2)]);
        assert_eq!(timeline.captions[3], "Here.");
        assert_eq!(timeline.stop.unwrap().frame, 3);
    }

    #[test]
    fn an_exploded_board_is_apart_from_its_split_until_the_last_frame() {
        let style = Style { explode: 1, ..Style::default() };
        let timeline = animate(Sequence::Proof { depth: 1 }, None, &style);
        let before = FrameRange { from: 0, to: 2 };
        let apart = FrameRange { from: 2, to: 8 };
        let phases = timeline.explosion.phases(Cell::new(3, 1));
        let phases: Vec<_> =
            phases.iter().map(|phase| (phase.frames, phase.levels_apart)).collect();
        assert_eq!(phases, [(before, 0), (apart, 1), (FrameRange::since(8), 0)]);

        let marked = FrameRange { from: 4, to: 8 };
        let centre_cells = [Cell::new(1, 2), Cell::new(2, 1), Cell::new(2, 2)];
        assert_eq!(timeline.pretend_holes, centre_cells.map(|cell| (cell, marked)));
    }
}
