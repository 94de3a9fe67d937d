//! A program's output beside the expected board, for showing where they differ.
//!
//! The caller says what to mark and what to write. Tiles that the output has right are pale, so
//! that the eye goes to the others.

use super::Figure;
use super::composition::Composition;
use super::refusals::check_style;
use super::steps::{Marks, fault_sentence};
use super::style::Style;
use super::view::{MarkedFaults, View};
use crate::board::{FaultKind, Tiling};
use crate::error::Result;

/// What [`Figure::comparison`] draws.
pub(crate) struct Comparison<'a> {
    /// The board on the left.
    pub output: ComparedBoard<'a>,
    /// The board on the right.
    pub expected: Option<ComparedBoard<'a>>,
    /// A sentence above the boards.
    pub introduction: Option<String>,
    /// A paragraph below the boards.
    pub caption: Option<String>,
    /// Small print at the bottom, such as what the marks mean.
    pub note: Option<String>,
    /// The board whose colours the output takes where their tiles agree, even if it is not drawn.
    colour_model: Option<&'a Tiling>,
}

/// One side of a [`Comparison`].
pub(crate) struct ComparedBoard<'a> {
    pub tiling: &'a Tiling,
    /// The one place to point at. Without it, the board's faults are numbered.
    pub marks: Option<Marks>,
    /// The only tiles to draw in full colour. Without it, those are the tiles at fault and the
    /// tiles that the output lacks.
    pub highlighted: Option<Vec<usize>>,
}

impl<'a> Comparison<'a> {
    /// Returns a comparison without marks or text.
    ///
    /// It has no `expected` side if the two boards differ too much in size to share a picture.
    pub fn new(output: &'a Tiling, expected: Option<&'a Tiling>, style: &Style) -> Self {
        let unmarked = |tiling| ComparedBoard { tiling, marks: None, highlighted: None };
        let shown = expected.filter(|expected| have_similar_sizes(output, expected, style));
        Self {
            output: unmarked(output),
            expected: shown.map(unmarked),
            introduction: None,
            caption: None,
            note: None,
            colour_model: expected,
        }
    }
}

impl<'a> Figure<'a> {
    /// Draws a board with its faults numbered and its sound tiles pale. With an `expected` board,
    /// that is drawn beside it, and the first faults are listed below.
    pub fn numbered_faults(
        tiling: &'a Tiling,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let mut comparison = Comparison::new(tiling, expected, style);
        if expected.is_some() {
            comparison.caption = list_faults(tiling);
        }
        Self::comparison(comparison, style)
    }

    /// Draws the boards of a comparison side by side, with its marks and text.
    pub(crate) fn comparison(comparison: Comparison<'a>, style: &Style) -> Result<Self> {
        let output = comparison.output.tiling;
        let mut views =
            vec![comparison.output.into_view(output, comparison.colour_model, style)?];
        let mut headings = Vec::new();
        if let Some(expected) = comparison.expected {
            let mut style = style.clone();
            // If the output has the wrong size, the expected board may lack the cells of the crop.
            if style.window(expected.tiling.grid.region()).is_err() {
                style.crop = None;
            }
            views.push(expected.into_view(output, None, &style)?);
            headings = vec!["Output".to_owned(), "Expected".to_owned()];
        }
        let composition = Composition {
            headings,
            introduction: comparison.introduction,
            captions: comparison.caption.into_iter().collect(),
            note: comparison.note,
            ..Composition::side_by_side(views)
        };
        composition.into_figure(style)
    }
}

impl<'a> ComparedBoard<'a> {
    fn into_view(
        self,
        output: &Tiling,
        colour_model: Option<&Tiling>,
        style: &Style,
    ) -> Result<View<'a>> {
        check_style(self.tiling, style, None)?;
        let mut view = View::still(self.tiling, colour_model, style)?;
        view.marked_faults = MarkedFaults::All.unless_off(self.tiling, style);
        view.pale = match self.highlighted {
            Some(highlighted) => all_tiles_but(self.tiling, &highlighted),
            None => sound_tiles(self.tiling, output),
        };
        if let Some(marks) = self.marks {
            view.point_at(marks);
        }
        Ok(view)
    }
}

/// Returns whether the drawn parts of two boards can share a cell size. An 8×8 board would be a
/// speck beside one of 256×256.
fn have_similar_sizes(first: &Tiling, second: &Tiling, style: &Style) -> bool {
    const LARGEST_RATIO: usize = 4;
    /// Smaller boards count as this large, since cells are roomy beside a board of 32×32 too.
    const SMALLEST_SIDE: usize = 8;

    let drawn_side = |tiling: &Tiling| {
        let board = tiling.grid.region();
        let window = style.window(board.clone()).unwrap_or(board);
        window.longer_side().max(SMALLEST_SIDE)
    };
    let first_side = drawn_side(first);
    let second_side = drawn_side(second);
    first_side.max(second_side) <= LARGEST_RATIO * first_side.min(second_side)
}

/// Returns for each tile whether it is not one of the `exceptions`.
fn all_tiles_but(tiling: &Tiling, exceptions: &[usize]) -> Vec<bool> {
    let mut is_included = vec![true; tiling.tiles.len()];
    for &tile in exceptions {
        is_included[tile] = false;
    }
    is_included
}

/// Returns for each tile whether `output` has it too, and without a fault.
///
/// The list is empty if no cell of the output is at fault, as there is then nothing to stand out.
fn sound_tiles(tiling: &Tiling, output: &Tiling) -> Vec<bool> {
    if output.faults.at_fault.is_empty() && !output.has_fault(FaultKind::Uncovered) {
        return Vec::new();
    }
    let is_sound = |tile| {
        tiling.twin_in(tile, output).is_some() && !output.is_at_fault(tiling.tiles[tile].first())
    };
    (0..tiling.tiles.len()).map(is_sound).collect()
}

/// Returns a line for each of the first faults, so that the picture can be sent on its own.
fn list_faults(tiling: &Tiling) -> Option<String> {
    const MOST_LISTED: usize = 4;

    let mut lines = Vec::new();
    for (index, fault) in tiling.faults().iter().take(MOST_LISTED).enumerate() {
        lines.push(fault_sentence(index, fault));
    }
    let unlisted = tiling.fault_count() - lines.len();
    if unlisted > 0 {
        lines.push(format!("And {unlisted} more."));
    }
    if lines.is_empty() { None } else { Some(lines.join("\n")) }
}
