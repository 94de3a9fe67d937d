//! What is shown of a tiling, before it has a place on a page.

use std::borrow::Cow;

use super::steps::{Marks, Timeline};
use super::style::Style;
use crate::board::{Label, Region, Tiling};
use crate::draw::colour::{Rgb, Theme, standing_out};
use crate::draw::scene::FrameRange;
use crate::error::Result;

/// A tiling with all that `drawing` needs to know of it, other than its place and size.
#[derive(Clone)]
pub(super) struct View<'a> {
    /// The board. It is owned if it was made for the figure, as those of `Sequence::Holes` are.
    pub tiling: Cow<'a, Tiling>,
    /// The cells that are drawn.
    pub window: Region,
    /// Whether the window takes the place of the whole board, and is drawn as a board of its own.
    pub is_zoomed: bool,
    pub timeline: Timeline,
    /// The colour of each tile.
    pub fills: Vec<Rgb>,
    /// The fill that all tiles but the centre one have until the last frame, if they share one.
    pub interim_fill: Option<Rgb>,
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
    /// Returns this choice, or `Nothing` if the style wants no marks or the board has no faults.
    pub fn unless_off(self, tiling: &Tiling, style: &Style) -> Self {
        if style.no_marks || tiling.faults().is_empty() { Self::Nothing } else { self }
    }
}

impl<'a> View<'a> {
    /// Returns the view of a finished board. Tiles that `colour_model` has too take their colours
    /// from there, so that the two boards are easy to compare.
    pub fn still(tiling: &'a Tiling, colour_model: Option<&Tiling>, style: &Style) -> Result<Self> {
        let timeline = Timeline::still(tiling, style);
        let fills = style.colouring().fills(tiling, colour_model);
        Self::new(Cow::Borrowed(tiling), timeline, fills, style)
    }

    /// Returns a view with the style's crop and highlights.
    ///
    /// # Errors
    /// If the crop is off the board.
    pub fn new(
        tiling: Cow<'a, Tiling>,
        timeline: Timeline,
        fills: Vec<Rgb>,
        style: &Style,
    ) -> Result<Self> {
        Ok(Self {
            window: style.window(tiling.grid.region())?,
            is_zoomed: false,
            pale: style.pale_tiles(&tiling),
            marked_faults: MarkedFaults::Covered.unless_off(&tiling, style),
            tiling,
            timeline,
            fills,
            interim_fill: None,
        })
    }

    /// Returns the views of a zoom whose steps this one has: the finished board that it starts
    /// with, this view, and one for each block that it moves into.
    pub fn into_zoom(self, style: &Style) -> Vec<Self> {
        let mut timeline = Timeline::still(&self.tiling, style);
        timeline.captions[0].clone_from(&self.timeline.captions[0]);
        let finished = Self { timeline, ..self.clone() };

        let mut views = vec![finished, self.clone()];
        for call in self.timeline.calls.iter().flatten() {
            let window = call.region();
            if views.iter().all(|view| view.window != window) {
                views.push(Self { window, is_zoomed: true, ..self.clone() });
            }
        }
        // A view must not warn that it has no room for dividers which only a closer one shows.
        for view in &mut views[1..] {
            view.timeline.dividers.retain(|divider| divider.block == view.window);
        }
        views
    }

    /// Returns the cells that the page has to find room for.
    pub fn cells_to_fit(&self) -> Region {
        if self.is_zoomed { self.tiling.grid.region() } else { self.window.clone() }
    }

    /// Points at one place of a still. A dark tile there is lightened, so that the marks on it and
    /// its labels can be read.
    pub fn point_at(&mut self, marks: Marks) {
        for &cell in marks.hatched.iter().chain(&marks.ringed) {
            if let Some(tile) = self.tiling.owner(cell) {
                self.fills[tile] = standing_out(self.fills[tile], Theme::LIGHT.fault);
            }
        }
        self.timeline.stop_at(0, Some(marks));
    }

    /// Returns whether every frame has a tile or the hole on every cell, so that no empty board
    /// has to be drawn beneath them.
    pub fn is_always_covered(&self) -> bool {
        let is_still = self.timeline.hole == FrameRange::ALWAYS;
        is_still
            && self.timeline.tiles_shown() == self.tiling.tiles.len()
            && !self.tiling.grid.labels.contains(&Label::EMPTY)
            && !self.tiling.has_outside()
    }
}
