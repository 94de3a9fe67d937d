//! What a caller can choose about any figure.

use super::scale::{Distance, Scale};
use crate::board::{Cell, Region, Tiling};
use crate::draw::colour::{Colouring, Palette, Theme};
use crate::draw::font::Font;
use crate::error::{Error, Result};

/// How a figure looks. The default suits a handout.
///
/// ```
/// let mut style = plot_tiles::Style::default();
/// style.labels = true;
/// style.dividers = 2;
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Style {
    /// How large the picture is.
    pub scale: Scale,
    /// The space around it. By default it grows with the board.
    pub margin: Option<Distance>,
    /// How tiles are filled.
    pub palette: Palette,
    /// How many levels of red dividers a still has. More than the board has go down to its 2×2
    /// blocks.
    pub dividers: usize,
    /// Draws only the tiles of so many recursion levels.
    pub levels: Option<usize>,
    /// Draws only the cells between these two opposite corners, both included.
    pub crop: Option<[Cell; 2]>,
    /// Writes each cell's label on it.
    pub labels: bool,
    /// Writes row and column indices.
    pub axes: bool,
    /// A heading.
    pub title: Option<String>,
    /// Leaves faults unmarked.
    pub no_marks: bool,
    /// The background, and the colours of everything but tiles.
    pub theme: Theme,
    /// Fills in place of the palette's, as red, green and blue. Tiles that touch get different
    /// ones, unless the palette goes by level or orientation.
    pub colours: Vec<[u8; 3]>,
    /// Draws faint lines between the cells of a tile.
    pub grid: bool,
    /// Marks the cell that each quadrant treats as its hole.
    pub pretend_holes: bool,
    /// Makes tiles pale unless their label is listed, or is a number in a listed range, as `3-7`.
    pub highlight: Vec<String>,
    /// Writes this on uncovered cells.
    pub empty_label: Option<String>,
    /// A heading for each panel or frame, or none. An animation may have one for all frames.
    pub headings: Vec<String>,
    /// How many panels go side by side. By default, they come near a square.
    pub columns: Option<usize>,
    /// The pixels to an inch in print. A scale in print picks 300 or a little more by default.
    pub dpi: Option<u32>,
    /// A font that is tried before the built-in one.
    pub font: Option<Font>,
    /// How many levels of quadrants are drawn apart, with their pretend holes. In an animation they
    /// part when the board is split, and rejoin in the last frame.
    pub explode: usize,
    /// Marks the sides of the board and of its quadrants.
    pub dimensions: Option<Dimensions>,
    /// Writes this in the hole.
    pub hole_label: Option<String>,
}

/// How the lengths of sides are written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dimensions {
    /// As 8 and 4.
    Numbers,
    /// As 2ⁿ and 2ⁿ⁻¹.
    Powers,
}

impl Style {
    /// The theme to draw with, which is grey if the tiles are.
    pub(in crate::draw::figure) fn fitting_theme(&self) -> Theme {
        if self.colours.is_empty() { self.theme.for_palette(self.palette) } else { self.theme }
    }

    pub(in crate::draw::figure) fn colouring(&self) -> Colouring<'_> {
        Colouring { palette: self.palette, given: &self.colours, theme: &self.theme }
    }

    /// The cells of a board to draw.
    pub(in crate::draw::figure) fn window(&self, board: Region) -> Result<Region> {
        let Some([a, b]) = self.crop else { return Ok(board) };
        if let Some(Cell { row, col }) = [a, b].into_iter().find(|&corner| !board.contains(corner))
        {
            let (rows, cols) = (board.rows.len(), board.cols.len());
            return Err(Error::OffBoard { what: "corner of a crop", row, col, rows, cols });
        }
        Ok(Region {
            rows: a.row.min(b.row)..a.row.max(b.row) + 1,
            cols: a.col.min(b.col)..a.col.max(b.col) + 1,
        })
    }

    pub(in crate::draw::figure) fn shows_level(&self, level: u8) -> bool {
        self.levels.is_none_or(|levels| usize::from(level) <= levels)
    }
}

/// How many levels are cut if a `depth` is asked for. Cutting the 2×2 blocks too would hide every
/// outline, so a depth past the board's stops short of that.
pub(in crate::draw::figure) fn levels_cut(tiling: &Tiling, depth: usize) -> usize {
    let levels = tiling.levels();
    if depth > levels { levels - usize::from(levels > 1) } else { depth }
}
