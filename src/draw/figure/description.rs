//! Puts a figure into words, for those who can't see it.
//!
//! The words are worked out from what each frame draws, and not from the tiling behind it. So an
//! empty board has no hole yet, and a fault that an exam leaves unmarked is not given away.

use std::sync::Arc;

use super::animation::Sequence;
use super::lettering::sanitise_line;
use super::style::{Dimensions, Style};
use super::view::{MarkedFaults, View};
use crate::board::{Call, Cell, FaultKind, Label, Quadrant, Tiling, count_noun};
use crate::draw::colour::Palette;
use crate::draw::scene::FrameRange;

/// Of a sheet with more panels, only the first and the last are described.
const MAX_DESCRIBED_PANELS: usize = 12;
/// More highlighted tiles than this are counted, and not named.
const MAX_NAMED_TILES: usize = 6;

/// A board as one frame or one panel shows it.
pub(super) struct ShownBoard<'a> {
    pub view: Arc<View<'a>>,
    /// The frame of the view's timeline.
    pub frame: usize,
    pub heading: Option<String>,
    /// Whether the frame's caption is the caller's. It then stands in place of our words, which may
    /// be in another language.
    pub has_own_caption: bool,
}

/// All that a figure's descriptions are made from.
pub(super) struct Describer<'a> {
    /// The panels of a still, or the frames of an animation.
    pub boards: Vec<ShownBoard<'a>>,
    /// What the steps are, if the boards are the frames of an animation.
    pub animation: Option<Sequence>,
    /// The paragraphs that a still has around its boards.
    pub paragraphs: Vec<String>,
    pub style: Style,
    pub has_labels: bool,
    pub has_tree: bool,
}

impl Describer<'_> {
    /// Describes the still, or the animation as a whole.
    pub fn whole(&self) -> String {
        if let Some(alt) = &self.style.alt {
            return sanitise_line(alt);
        }
        let mut sentences: Vec<String> = self.style.title.iter().cloned().collect();
        match (&self.boards[..], self.animation) {
            ([], _) => {}
            ([board], _) => sentences.extend(self.board_sentences(board, None)),
            ([.., last], Some(sequence)) => {
                if !last.has_own_caption {
                    sentences.push(animation_sentence(sequence, self.boards.len()));
                }
                sentences.extend(self.board_sentences(last, None));
            }
            (_, None) => sentences.extend(self.panel_sentences()),
        }
        sentences.extend(self.legend(&self.boards));
        sentences.extend(self.paragraphs.iter().cloned());
        join(&sentences)
    }

    /// Describes one step of an animation. A still has a single step, which shows all of it.
    pub fn step(&self, step: usize) -> String {
        if self.animation.is_none() || self.boards.len() == 1 {
            return self.whole();
        }
        let board = &self.boards[step];
        if let Some(alt) = &self.style.alt {
            return join(&[alt.clone(), board.caption().to_owned()]);
        }
        let mut sentences: Vec<String> = self.style.title.iter().cloned().collect();
        sentences.extend(self.board_sentences(board, None));
        sentences.extend(self.legend(std::slice::from_ref(board)));
        join(&sentences)
    }

    fn panel_sentences(&self) -> Vec<String> {
        let count = self.boards.len();
        let mut sentences = Vec::new();
        let mut previous = None;
        for (index, board) in self.boards.iter().enumerate() {
            if count > MAX_DESCRIBED_PANELS && index != 0 && index != count - 1 {
                continue;
            }
            if !board.has_own_caption {
                sentences.push(format!("Panel {} of {count}:", index + 1));
            }
            sentences.extend(self.board_sentences(board, previous));
            previous = Some(board);
        }
        sentences
    }

    /// Describes one board. What kind of board it is goes unsaid if the `previous` panel has the
    /// same.
    fn board_sentences(&self, board: &ShownBoard, previous: Option<&ShownBoard>) -> Vec<String> {
        let mut sentences: Vec<String> = board.heading.iter().cloned().collect();
        if !board.has_own_caption {
            if let Some(sentence) = board.loose_tiles() {
                sentences.push(sentence);
            } else {
                let subject = board.subject();
                if previous.is_none_or(|previous| previous.subject() != subject) {
                    sentences.push(subject);
                }
                if board.view.window == board.tiling().grid.region() {
                    sentences.extend(board.cuts());
                    sentences.extend(board.tiles());
                } else {
                    sentences.push(board.crop());
                }
            }
            sentences.extend(board.marks());
        }
        // A caption that repeats a sentence is left out. A sequence's first caption does that.
        if !sentences.iter().any(|sentence| sentence == board.caption()) {
            sentences.push(board.caption().to_owned());
        }
        sentences
    }

    /// Says what the style writes on these boards, and what their colours mean.
    fn legend(&self, boards: &[ShownBoard]) -> Vec<String> {
        let mut sentences = Vec::new();
        if boards.iter().any(|board| board.has_own_caption) {
            return sentences;
        }
        let style = &self.style;
        if boards.iter().any(|board| board.shown_tiles().next().is_some()) {
            match style.palette {
                Palette::Level => sentences.push("Colours tell the recursion levels apart.".into()),
                Palette::Orientation => {
                    sentences.push("Colours tell the ways that tiles are turned.".into());
                }
                Palette::Grey => sentences.push("The tiles are in shades of grey.".into()),
                Palette::Outline => sentences.push("The tiles are only outlined.".into()),
                Palette::Distinct => {}
            }
            if self.has_labels {
                sentences.push("Each tile has its label on its cells.".into());
            }
        }
        if self.has_labels
            && let Some(text) = &style.empty_label
        {
            sentences.push(format!("Uncovered cells are marked {text}."));
        }
        if let Some(text) = &style.hole_label
            && boards.iter().any(|board| !board.holes().is_empty())
        {
            sentences.push(format!("The hole is marked {text}."));
        }
        if style.axes {
            sentences.push("Rows and columns are numbered.".into());
        }
        match style.dimensions {
            Some(Dimensions::Numbers) => sentences.push("Arrows give the sides' lengths.".into()),
            Some(Dimensions::Powers) => {
                sentences.push("Arrows give the sides' lengths as powers of two.".into());
            }
            None => {}
        }
        if self.has_tree {
            sentences.push("The recursion tree and the stack are beside the board.".into());
        }
        sentences
    }
}

/// Says what an animation is about, and leads to the description of its last frame.
fn animation_sentence(sequence: Sequence, steps: usize) -> String {
    let subject = match sequence {
        Sequence::Proof { .. } => "the proof by induction tiles a board, quadrant by quadrant",
        Sequence::Zoom => "the view follows the proof by induction to its base case and back",
        Sequence::Levels => "a board is tiled, a recursion level at a time",
        Sequence::Tiles { .. } => "a board's tiles are placed in order",
        Sequence::Calls => "the recursion tiles a board, a call at a time",
        Sequence::Holes => "the hole moves from cell to cell, and the board is tiled for each",
    };
    format!("In {steps} steps, {subject}. The last step:")
}

impl ShownBoard<'_> {
    fn tiling(&self) -> &Tiling {
        &self.view.tiling
    }

    pub fn caption(&self) -> &str {
        &self.view.timeline.captions[self.frame]
    }

    /// Returns whether something that is drawn in `frames` is drawn here.
    fn shows(&self, frames: FrameRange) -> bool {
        frames.meets(FrameRange::only(self.frame))
    }

    fn shows_tile(&self, tile: usize) -> bool {
        self.view.timeline.tile_frames(tile).is_some_and(|frames| self.shows(frames))
    }

    fn has_tile_on(&self, cell: Cell) -> bool {
        self.tiling().owner(cell).is_some_and(|tile| self.shows_tile(tile))
    }

    fn shown_tiles(&self) -> impl Iterator<Item = usize> {
        (0..self.tiling().tiles.len()).filter(|&tile| self.shows_tile(tile))
    }

    /// Returns the holes that are drawn.
    fn holes(&self) -> &[Cell] {
        if self.shows(self.view.timeline.hole) { self.tiling().holes() } else { &[] }
    }

    /// Describes a "board" that is only some Ls lying apart, as a handout shows the four of them.
    fn loose_tiles(&self) -> Option<String> {
        let tiling = self.tiling();
        let count = tiling.tiles.len();
        let is_loose =
            |tile: usize| tiling.tiles[tile].is_l() && tiling.neighbours(tile).next().is_none();
        let are_loose = tiling.has_outside()
            && count > 1
            && cells_on_board(tiling) == 3 * count
            && (0..count).all(|tile| self.shows_tile(tile) && is_loose(tile));
        if !are_loose {
            return None;
        }
        let is_turned_anew = |tile: usize| {
            tiling.tiles[..tile].iter().all(|earlier| earlier.shape != tiling.tiles[tile].shape)
        };
        if count == Quadrant::ALL.len() && (0..count).all(is_turned_anew) {
            return Some(
                "The four ways to turn an L-shaped tile. Each is a 2×2 square without one corner."
                    .into(),
            );
        }
        Some(format!("{count} separate L-shaped tiles, each made of three squares."))
    }

    /// Says what kind of board it is, and where its hole is.
    fn subject(&self) -> String {
        let tiling = self.tiling();
        let board = board_name(tiling);
        match self.holes() {
            [] if self.shown_tiles().next().is_none() => format!("An empty {board}."),
            [] => format!("{} {board}.", article(&board)),
            [Cell { row, col }] => format!(
                "{} {board} with a hole in row {row}, column {col}, counted from 0.",
                article(&board)
            ),
            holes => format!("{} {board} with {} holes.", article(&board), holes.len()),
        }
    }

    /// Says which part of the board is drawn, and how much of that part is tiled.
    fn crop(&self) -> String {
        let window = &self.view.window;
        let covered = window.cells().filter(|&cell| self.has_tile_on(cell)).count();
        let cells = count_noun(window.rows.len() * window.cols.len(), "cell");
        format!("Only {window} are drawn, and tiles cover {covered} of their {cells}.")
    }

    /// Says how gaps or dividers cut the board, if they do.
    fn cuts(&self) -> Option<String> {
        let timeline = &self.view.timeline;
        let blocks = |level: usize| {
            let side = self.tiling().grid.padded_side() >> level;
            let noun = if level == 1 { "quadrants" } else { "blocks" };
            format!("{side}×{side} {noun}")
        };
        let levels_apart = timeline.explosion.whole_levels_apart(self.frame);
        if levels_apart > 0 {
            return Some(format!("Its {} are drawn apart.", blocks(levels_apart)));
        }
        let dividers = timeline.dividers.iter().filter(|divider| self.shows(divider.frames));
        match dividers.map(|divider| divider.level).max()? {
            1 => Some(format!("Lines divide it into {}.", blocks(1))),
            level => Some(format!("Lines divide it into quadrants, down to {}.", blocks(level))),
        }
    }

    /// Says how many tiles there are, and where they lie.
    fn tiles(&self) -> Vec<String> {
        let tiling = self.tiling();
        let count = self.shown_tiles().count();
        if count == 0 {
            // Without a hole, the subject has called the board empty.
            return if self.holes().is_empty() { vec![] } else { vec!["It has no tiles.".into()] };
        }
        let is_sound = tiling.is_sound_but_for(&[FaultKind::Uncovered]);
        let tiles = count_noun(count, if is_sound { "L-shaped tile" } else { "tile" });
        if count == tiling.tiles.len() && !tiling.has_fault(FaultKind::Uncovered) {
            return vec![format!("It is covered by {tiles}.")];
        }

        let covered: usize = self.shown_tiles().map(|tile| tiling.tiles[tile].size()).sum();
        let uncovered = cells_on_board(tiling).saturating_sub(covered + self.holes().len());
        let uncovered = count_noun(uncovered, "uncovered cell");
        let mut sentences = vec![format!("It has {tiles} and {uncovered}.")];
        if is_sound && let Some(problem) = tiling.problem() {
            let root = problem.root();
            if tiling.has_tile_of(root) && self.has_tile_on(root.tile()[0]) {
                let sentence = "The centre tile takes a cell from each quadrant but the hole's.";
                sentences.push(sentence.into());
            }
            sentences.extend(self.tiled_quadrants(root));
        }
        sentences
    }

    /// Names the quadrants that are tiled. A quadrant's own hole is the centre tile's to cover, and
    /// doesn't count.
    fn tiled_quadrants(&self, root: Call) -> Option<String> {
        let mut names = Vec::new();
        for quadrant in Quadrant::ALL {
            let call = root.child(quadrant);
            if call.region().cells().all(|cell| cell == call.hole || self.has_tile_on(cell)) {
                names.push(quadrant.name());
            }
        }
        match names.split_last()? {
            (only, []) => Some(format!("The {only} quadrant is tiled.")),
            (last, others) => {
                Some(format!("The {} and {last} quadrants are tiled.", others.join(", ")))
            }
        }
    }

    /// Says what is pointed at.
    fn marks(&self) -> Vec<String> {
        let View { timeline, window, .. } = &*self.view;
        let mut sentences = Vec::new();
        sentences.extend(self.highlights());
        let is_drawn = |&&(cell, frames): &&_| window.contains(cell) && self.shows(frames);
        let discs = timeline.pretend_holes.iter().filter(is_drawn).count();
        match discs {
            0 => {}
            1 => sentences.push("A disc marks the cell that a block treats as its hole.".into()),
            _ => sentences.push(format!("Discs mark {discs} cells that blocks treat as holes.")),
        }
        for focus in timeline.focus.iter().filter(|focus| self.shows(focus.frames)) {
            sentences.push(format!("A frame surrounds {}.", focus.block));
        }
        sentences.extend(self.first_marked_fault());
        sentences
    }

    fn highlights(&self) -> Option<String> {
        let pale = &self.view.pale;
        if !pale.contains(&true) {
            return None;
        }
        let tiling = self.tiling();
        let bright: Vec<usize> = self.shown_tiles().filter(|&tile| !pale[tile]).collect();
        if bright.is_empty() || bright.len() > MAX_NAMED_TILES {
            return Some(format!("{} tiles are in full colour, and the rest pale.", bright.len()));
        }
        let labels: Vec<String> =
            bright.iter().map(|&tile| tiling.grid.names.brief(tiling.label(tile))).collect();
        let noun = if labels.len() == 1 { "tile" } else { "tiles" };
        Some(format!("All is pale but {noun} {}.", labels.join(", ")))
    }

    fn first_marked_fault(&self) -> Option<String> {
        let View { timeline, marked_faults, .. } = &*self.view;
        let first_marked_frame =
            timeline.stop.as_ref().map_or(timeline.frame_count() - 1, |stop| stop.frame);
        if self.frame < first_marked_frame {
            return None;
        }
        let fault = self.tiling().faults().iter().find(|fault| match marked_faults {
            MarkedFaults::Nothing => false,
            MarkedFaults::Covered => fault.kind != FaultKind::Uncovered,
            MarkedFaults::All => true,
        })?;
        Some(format!("Its first fault: {}.", fault.message.replace('`', "")))
    }
}

fn cells_on_board(tiling: &Tiling) -> usize {
    let outside =
        if tiling.has_outside() { tiling.grid.cells_with(Label::OUTSIDE).count() } else { 0 };
    tiling.grid.labels.len() - outside
}

/// Names a board by its size and shape, as in "8×8 board" or "L-shaped board of 48 cells".
fn board_name(tiling: &Tiling) -> String {
    if !tiling.has_outside() {
        return format!("{}×{} board", tiling.rows(), tiling.cols());
    }
    let cells = cells_on_board(tiling);
    let half = tiling.rows() / 2;
    let lacks = |quadrant: Quadrant| {
        let first = quadrant.towards(Cell::new(0, 0), half);
        let is_within = |start: usize, index: usize| (start..start + half).contains(&index);
        let mut outside = tiling.grid.cells_with(Label::OUTSIDE);
        outside.all(|cell| is_within(first.row, cell.row) && is_within(first.col, cell.col))
    };
    let is_l = tiling.rows() == tiling.cols()
        && cells == 3 * half * half
        && Quadrant::ALL.into_iter().any(lacks);
    format!("{} board of {cells} cells", if is_l { "L-shaped" } else { "irregular" })
}

/// Returns the article that starts a sentence with a [`board_name`]. It goes by sound, so "8×8",
/// "11×11" and "L-shaped" take "An".
fn article(board_name: &str) -> &'static str {
    let vowel_sounds = ["8", "11×", "18×", "L", "i"];
    if vowel_sounds.iter().any(|start| board_name.starts_with(start)) { "An" } else { "A" }
}

/// Joins sentences into one line. A title or a heading gets a full stop, so that it is not read as
/// the start of the next sentence.
fn join(sentences: &[String]) -> String {
    let mut line = String::new();
    for sentence in sentences.iter().map(|sentence| sentence.trim()) {
        if sentence.is_empty() {
            continue;
        }
        if line.ends_with(|last: char| last.is_alphanumeric() || last == ')') {
            line.push('.');
        }
        if !line.is_empty() {
            line.push(' ');
        }
        line.push_str(sentence);
    }
    sanitise_line(&line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_article_goes_by_the_sound_of_the_size() {
        let articles = ["8×8", "16×16", "11×2", "110×110", "L-shaped"].map(article);
        assert_eq!(articles, ["An", "A", "An", "A", "An"]);
    }

    #[test]
    fn a_heading_is_ended_before_the_next_sentence() {
        let sentences = ["Panel 1 of 2:", "Before", "", "Two\nlines."].map(String::from);
        assert_eq!(join(&sentences), "Panel 1 of 2: Before. Two lines.");
    }
}
