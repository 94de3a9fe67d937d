//! What is shown of a tiling, before it has a place on a page.

use std::borrow::Cow;

use super::highlight::pale_tiles;
use super::lettering;
use super::steps::Timeline;
use super::style::Style;
use crate::board::{Cell, Label, Region, Tiling, count_noun};
use crate::draw::colour::Rgb;
use crate::draw::scene::FrameRange;
use crate::error::Result;

pub(super) struct View<'a> {
    pub tiling: Cow<'a, Tiling>,
    pub window: Region,
    pub timeline: Timeline,
    /// One for each tile.
    pub fills: Vec<Rgb>,
    /// For each tile, whether it is pale so that the eye goes to the others. Empty if none is.
    pub pale: Vec<bool>,
    pub marked_faults: MarkedFaults,
}

/// Which of a board's faults are marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MarkedFaults {
    Nothing,
    /// All but uncovered cells, which an exam's half-filled board is meant to have.
    Covered,
    All,
}

impl MarkedFaults {
    /// This marked_faults, unless the style wants none or the board needs none.
    pub fn unless_off(self, tiling: &Tiling, style: &Style) -> Self {
        if style.no_marks || tiling.faults().is_empty() { Self::Nothing } else { self }
    }
}

impl<'a> View<'a> {
    /// It takes the colours of `model` where their tiles agree.
    pub fn still(tiling: &'a Tiling, model: Option<&Tiling>, style: &Style) -> Result<Self> {
        let (timeline, fills) =
            (Timeline::still(tiling, style), style.colouring().fills(tiling, model));
        Self::new(Cow::Borrowed(tiling), timeline, fills, style)
    }

    pub fn new(
        tiling: Cow<'a, Tiling>,
        timeline: Timeline,
        fills: Vec<Rgb>,
        style: &Style,
    ) -> Result<Self> {
        Ok(Self {
            window: style.window(tiling.grid.region())?,
            pale: pale_tiles(&tiling, style),
            marked_faults: MarkedFaults::Covered.unless_off(&tiling, style),
            tiling,
            timeline,
            fills,
        })
    }

    /// Whether every frame has a tile or the hole on every cell.
    pub fn is_always_covered(&self) -> bool {
        let Self { tiling, timeline, .. } = self;
        timeline.hole == FrameRange::ALWAYS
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
            1 => format!(", showing {}.", count_noun(timeline.tiles_shown(), "tile")),
            frames => format!(", tiled in {frames} steps."),
        };
        if *window != tiling.grid.region() {
            text += &format!(" Only {window} are drawn.");
        }
        if let Some(fault) = tiling.faults().first() {
            text += &format!(" Its first fault: {}.", lettering::sanitise(&fault.message));
        }
        text
    }
}
