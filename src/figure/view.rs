//! What is shown of a tiling, before it has a place on a page.

use super::diagnosis::Marking;
use super::steps::{self, Timeline};
use super::style::{Animation, Style};
use super::text;
use crate::board::{Cell, Grid, Label, Problem, Region, Tiling};
use crate::error::{Error, Result};
use crate::scene::Life;

pub(super) struct View<'a> {
    pub tiling: &'a Tiling,
    pub window: Region,
    pub timeline: Timeline,
    /// A tiling whose colours it takes where their tiles agree.
    pub model: Option<&'a Tiling>,
    /// For each tile, whether it is pale so that the eye goes to the others. Empty if none is.
    pub pale: Vec<bool>,
    pub marking: Marking,
}

impl<'a> View<'a> {
    pub fn still(tiling: &'a Tiling, window: Region, style: &Style) -> Self {
        Self::new(tiling, window, Timeline::still(tiling, style), style)
    }

    pub fn animated(tiling: &'a Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        let window = style.window(tiling.grid.region())?;
        Ok(Self::new(tiling, window, Timeline::animated(tiling, style, animation)?, style))
    }

    fn new(tiling: &'a Tiling, window: Region, timeline: Timeline, style: &Style) -> Self {
        let (pale, marking) =
            (pale_tiles(tiling, style), Marking::Covered.unless_off(tiling, style));
        Self { tiling, window, timeline, model: None, pale, marking }
    }

    /// Whether every frame has a tile or the hole on every cell.
    pub fn is_always_covered(&self) -> bool {
        let Self { tiling, timeline, .. } = self;
        timeline.hole == Life::ALWAYS
            && timeline.tiles_shown() == tiling.tiles.len()
            && !tiling.grid.labels.contains(&Label::EMPTY)
            && !tiling.has_outside()
    }

    /// For screen readers.
    pub fn description(&self) -> String {
        let Self { tiling, window, timeline, .. } = self;
        let mut text = format!("A board of {}×{} cells", tiling.rows(), tiling.cols());
        if let Some(Cell { row, col }) = tiling.hole() {
            text += &format!(" with a hole in row {row}, column {col}");
        }
        text += &match timeline.captions.len() {
            1 => format!(", showing {}.", steps::count_of_tiles(timeline.tiles_shown())),
            frames => format!(", tiled in {frames} steps."),
        };
        if *window != tiling.grid.region() {
            text += &format!(" Only {window} are drawn.");
        }
        if let Some(fault) = tiling.faults().first() {
            text += &format!(" Its first fault: {}.", text::tidy(&fault.message));
        }
        text
    }
}

impl Tiling {
    /// The 2^`n` × 2^`n` board with no tile and no hole, for a figure of it.
    ///
    /// # Errors
    /// If `n` is not from 1 to 12.
    pub fn empty(n: u32) -> Result<Self> {
        let side = Problem::new(n, Cell::new(0, 0))?.side();
        Ok(Self::new(Grid::empty(side, side), None))
    }

    pub(super) fn is_on_board(&self, cell: Cell) -> bool {
        self.grid.get(cell).is_some_and(|label| label != Label::OUTSIDE)
    }

    /// Whether some cells of the grid are not part of the board.
    pub(super) fn has_outside(&self) -> bool {
        self.grid.any_shape && self.grid.labels.contains(&Label::OUTSIDE)
    }
}

/// For each tile, whether the style highlights others. Empty if it highlights none.
pub(super) fn pale_tiles(tiling: &Tiling, style: &Style) -> Vec<bool> {
    let is_pale = |tile| !style.highlight.iter().any(|wanted| is_named(tiling, tile, wanted));
    (0..tiling.tiles.len()).take_while(|_| !style.highlight.is_empty()).map(is_pale).collect()
}

/// Refuses a label to highlight that none of the tilings has.
pub(super) fn check_highlight(tilings: &[&Tiling], style: &Style) -> Result<()> {
    let has = |tiling: &Tiling, wanted| {
        (0..tiling.tiles.len()).any(|tile| is_named(tiling, tile, wanted))
    };
    let missing =
        style.highlight.iter().find(|wanted| !tilings.iter().any(|tiling| has(tiling, wanted)));
    missing.map_or(Ok(()), |wanted| Err(Error::NoSuchLabel(wanted.clone())))
}

/// Whether `wanted` is a tile's label, or its number (`5` for `05`), or a range that has it.
fn is_named(tiling: &Tiling, tile: usize, wanted: &str) -> bool {
    let (names, label) = (&tiling.grid.names, tiling.label(tile));
    let (first, last) = wanted.split_once('-').unwrap_or((wanted, wanted));
    match (first.parse(), last.parse(), names.number(label)) {
        (Ok(first), Ok(last), Some(number)) => (first..=last).contains(&number),
        _ => names.word(label) == Some(wanted),
    }
}
