//! Why a call of the library fails, and how a user is told.
//!
//! Every [`Error`] can be turned into a [`Diagnostic`]: a cause, a place and the ways out. A way
//! out names a [`Setting`] and never a flag, so that the command, the page and Python can each put
//! in their own name for it.

mod diagnostic;
mod unreadable;

use std::io;

pub(crate) use diagnostic::capitalised;
pub use diagnostic::{Diagnostic, Remedy, Setting};
pub use unreadable::Unreadable;

use crate::limits;
pub use crate::limits::Limit;

/// The result of this crate's fallible functions.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a board could not be made, read or drawn.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.diagnostic())]
#[non_exhaustive]
pub enum Error {
    /// The n of a 2^n × 2^n board is out of range.
    OrderOutOfRange(u32),

    /// A hole or a corner of a crop is not on the board.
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
    Unreadable(Unreadable),

    /// The input has fewer boards than the one asked for.
    #[non_exhaustive]
    NoSuchBoard {
        /// The board asked for, counted from 1.
        asked: usize,
        /// How many there are.
        found: usize,
    },

    /// A sequence has fewer frames than the one asked for.
    #[non_exhaustive]
    NoSuchFrame {
        /// The frame asked for, counted from 0.
        asked: usize,
        /// How many there are.
        found: usize,
    },

    /// The size asked for leaves less than a pixel for each cell.
    #[non_exhaustive]
    SizeTooSmall {
        /// The size asked for.
        size: u32,
        /// The smallest size that works.
        needed: u64,
    },

    /// The options ask for something that this board or format does not have.
    Unsupported(Diagnostic),

    /// No tile has a label that was to be highlighted.
    NoSuchLabel(String),

    /// There are more or fewer headings than panels or frames.
    #[non_exhaustive]
    HeadingCount {
        /// How many headings there are.
        given: usize,
        /// How many panels or frames there are.
        needed: usize,
    },

    /// The job is larger than this crate takes on.
    Limit(Limit),

    /// Reading or writing failed.
    Io(io::Error),
}

impl Error {
    /// Returns its cause, its place and the ways out.
    pub fn diagnostic(&self) -> Diagnostic {
        match *self {
            Self::OrderOutOfRange(n) => Diagnostic::new(format!(
                "n = {n} is out of range: the side is 2^n, and n goes from 1 to the limit of {} \
                 ({side}×{side})",
                limits::ORDER,
                side = limits::SIDE
            )),
            Self::OffBoard { what, row, col, rows, cols } => Diagnostic::new(format!(
                "the {what} at {row},{col} is off the {rows}×{cols} board: rows go from 0 to {}, \
                 columns from 0 to {}",
                rows - 1,
                cols - 1
            )),
            Self::Unreadable(ref cause) => {
                let mut diagnostic = cause.diagnostic();
                diagnostic.cause.insert_str(0, "no board found: ");
                diagnostic
            }
            Self::NoSuchBoard { asked, found } => {
                Diagnostic::new(format!("there is no board {asked}: the input has {found}"))
                    .or_set(Setting::Board, format!("give a board number from 1 to {found}"))
            }
            Self::NoSuchFrame { asked, found } => {
                Diagnostic::new(format!("there is no frame {asked}"))
                    .or_set(Setting::Only, format!("give frames from 0 to {}", found - 1))
            }
            Self::SizeTooSmall { size, needed } => {
                Diagnostic::new(format!("{size} px leave less than a pixel for each cell"))
                    .or_set(Setting::Size, format!("use a picture size of {needed} px or more"))
                    .or_set(Setting::Crop, "draw a crop")
            }
            Self::Unsupported(ref diagnostic) => diagnostic.clone(),
            Self::NoSuchLabel(ref label) => {
                Diagnostic::new(format!("no tile to highlight has the label `{label}`"))
                    .or_set(Setting::Highlight, "give labels that the board has")
            }
            Self::HeadingCount { given, needed } => Diagnostic::new(format!(
                "the {needed} panels or frames can't have {given} headings"
            ))
            .or_set(Setting::Headings, "give a heading for each, which may be empty"),
            Self::Limit(ref limit) => limit.diagnostic(),
            Self::Io(ref error) => Diagnostic::new(error.to_string()),
        }
    }
}

// These are written out because `#[from]` would also make the cause the error's source. It is in
// the message already, and a chain of errors would then print it twice.
impl From<Unreadable> for Error {
    fn from(cause: Unreadable) -> Self {
        Self::Unreadable(cause)
    }
}

impl From<Limit> for Error {
    fn from(cause: Limit) -> Self {
        Self::Limit(cause)
    }
}

impl From<io::Error> for Error {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause)
    }
}
