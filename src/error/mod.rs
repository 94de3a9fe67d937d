//! Everything that can go wrong. A message names the cause and the way out.

mod limit;
mod unreadable;

pub use limit::Limit;
pub use unreadable::Unreadable;

use crate::limits;

/// The result of this crate's fallible functions.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a board could not be made, read or drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The n of a 2^n × 2^n board is out of range.
    #[error(
        "n = {0} is out of range: the side is 2^n, and n goes from 1 to the limit of {max} \
         ({side}×{side})",
        max = limits::ORDER, side = limits::SIDE
    )]
    OrderOutOfRange(u32),

    /// A hole or a corner of a crop is not on the board.
    #[error(
        "the {what} at {row},{col} is off the {rows}×{cols} board: rows go from 0 to {}, columns \
         from 0 to {}",
        rows - 1, cols - 1
    )]
    #[non_exhaustive]
    OffBoard {
        /// What was placed there.
        what: &'static str,
        /// Its row.
        row: usize,
        /// Its column.
        col: usize,
        /// The board's height.
        rows: usize,
        /// The board's width.
        cols: usize,
    },

    /// The input holds no board.
    #[error("no board found: {0}")]
    Unreadable(Unreadable),

    /// The input has fewer boards than the one asked for.
    #[error(
        "there is no board {asked}: the input has {found}, so give a board number from 1 to {found}"
    )]
    #[non_exhaustive]
    NoSuchBoard {
        /// The board asked for, counted from 1.
        asked: usize,
        /// How many there are.
        found: usize,
    },

    /// A sequence has fewer frames than the one asked for.
    #[error("there is no frame {asked}: the frames go from 0 to {}", found - 1)]
    #[non_exhaustive]
    NoSuchFrame {
        /// The frame asked for, counted from 0.
        asked: usize,
        /// How many there are.
        found: usize,
    },

    /// The size asked for leaves less than a pixel for each cell.
    #[error(
        "{size} px leave less than a pixel for each cell: use a picture size of {needed} px or \
         more, or a crop"
    )]
    #[non_exhaustive]
    SizeTooSmall {
        /// The size asked for.
        size: u32,
        /// The smallest size that works.
        needed: u64,
    },

    /// Something that follows the recursion was asked of a board that the recursion can't tile.
    #[error(
        "only a 2^n × 2^n board{} has {what}: {advice}",
        if *.needs_hole { " with one hole" } else { "" }
    )]
    #[non_exhaustive]
    NoQuadrants {
        /// What was asked for.
        what: &'static str,
        /// Whether that takes a single hole, too.
        needs_hole: bool,
        /// The way out.
        advice: &'static str,
    },

    /// No tile has a label that was to be highlighted.
    #[error("no tile to highlight has the label `{0}`: give labels that the board has")]
    NoSuchLabel(String),

    /// There are more or fewer headings than panels or frames.
    #[error(
        "give a heading for each of the {needed} panels or frames, not {given}. One may be empty"
    )]
    #[non_exhaustive]
    HeadingCount {
        /// How many headings there are.
        given: usize,
        /// How many panels or frames there are.
        needed: usize,
    },

    /// The job is larger than this crate takes on.
    #[error(transparent)]
    Limit(#[from] Limit),

    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

// With `#[from]`, the cause would be both in the message and the source, and print twice.
impl From<Unreadable> for Error {
    fn from(cause: Unreadable) -> Self {
        Self::Unreadable(cause)
    }
}
