//! What a caller can choose about a figure.

use std::time::Duration;

use crate::board::{Cell, Region};
use crate::colour::Palette;
use crate::error::{Error, Limit, Result};
use crate::limits;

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
    /// The white space around it in pixels. By default it grows with the board.
    pub margin: Option<u32>,
    /// How tiles are filled.
    pub palette: Palette,
    /// How many levels of red dividers a still has.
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
}

/// How large a picture is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scale {
    /// Large enough to print.
    #[default]
    Auto,
    /// So many pixels to a cell.
    Cell(u32),
    /// So many pixels wide, and at most as high.
    Size(u32),
}

/// How a sequence of frames unfolds.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Animation {
    /// What the steps are.
    pub sequence: Sequence,
    /// Writes under each frame what its step does.
    pub captions: bool,
    /// Leaves out the red dividers.
    pub no_dividers: bool,
    /// How long a frame shows. By default, the more frames there are, the shorter.
    pub delay: Option<Duration>,
}

/// The steps of an [`Animation`]. All start with the empty board and then the hole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sequence {
    /// The induction: split, the hole's quadrant, the centre tile, the other quadrants.
    Proof {
        /// How many recursion levels are opened up in the same way.
        depth: usize,
    },
    /// One recursion level at a time.
    Levels,
    /// The tiles in the order of their numbers.
    Tiles {
        /// How many tiles each frame adds.
        per_frame: usize,
    },
}

impl Default for Sequence {
    fn default() -> Self {
        Self::Proof { depth: 1 }
    }
}

impl Sequence {
    /// Refuses more frames than the limit, for a board of so many recursion levels and tiles.
    pub(super) fn within_limit(self, levels: usize, tiles: usize) -> Result<()> {
        let frames = 2 + match self {
            Self::Proof { depth } => (0..depth.min(levels - 1)).fold(1, |steps, _| 3 + 4 * steps),
            Self::Levels => levels + 1,
            Self::Tiles { per_frame } => tiles.div_ceil(per_frame.max(1)),
        };
        if frames > limits::FRAMES { Err(Limit::Frames(frames).into()) } else { Ok(()) }
    }
}

impl Animation {
    /// How long each of so many frames shows. By default, a long sequence hurries.
    pub(super) fn delay_for(&self, frames: usize) -> Duration {
        let (whole, shortest, longest) = match self.sequence {
            Sequence::Tiles { .. } => (8_000, 40, 500),
            _ if self.captions => (80_000, 1500, 2000),
            _ => (40_000, 100, 1000),
        };
        // A GIF counts in hundredths of a second.
        let milliseconds = (whole / frames as u64 / 10 * 10).clamp(shortest, longest);
        self.delay.unwrap_or(Duration::from_millis(milliseconds))
    }
}

impl Style {
    /// The cells of a board to draw.
    pub(super) fn window(&self, board: Region) -> Result<Region> {
        let Some([a, b]) = self.crop else { return Ok(board) };
        if let Some(Cell { row, col }) = [a, b].into_iter().find(|&corner| !board.contains(corner))
        {
            let (rows, cols) = (board.rows.len(), board.cols.len());
            return Err(Error::OffBoard { what: "corner of --crop", row, col, rows, cols });
        }
        Ok(Region {
            rows: a.row.min(b.row)..a.row.max(b.row) + 1,
            cols: a.col.min(b.col)..a.col.max(b.col) + 1,
        })
    }

    pub(super) fn shows_level(&self, level: u8) -> bool {
        self.levels.is_none_or(|levels| usize::from(level) <= levels)
    }
}
