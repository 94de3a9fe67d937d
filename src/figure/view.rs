//! What is shown of a tiling, before it has a place on a page.

use super::diagnosis::Marking;
use super::highlight::pale_tiles;
use super::lettering;
use super::steps::Timeline;
use super::style::{Animation, Style};
use crate::board::{Cell, Label, Region, Tiling, so_many};
use crate::error::Result;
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
            1 => format!(", showing {}.", so_many(timeline.tiles_shown(), "tile")),
            frames => format!(", tiled in {frames} steps."),
        };
        if *window != tiling.grid.region() {
            text += &format!(" Only {window} are drawn.");
        }
        if let Some(fault) = tiling.faults().first() {
            text += &format!(" Its first fault: {}.", lettering::tidy(&fault.message));
        }
        text
    }
}
