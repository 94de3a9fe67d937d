//! Everything that can go wrong. A message names the cause and the way out.

use crate::limits;

/// The result of this crate's fallible functions.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a board could not be made, read or drawn.
///
/// Messages name the command's flags, which the options' fields are named after.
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
        "there is no board {asked}: the input has {found}, so give --board a number from 1 to \
         {found}"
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
        "--size {size} leaves less than a pixel for each cell: use --size {needed} or more, or \
         draw a part with --crop"
    )]
    #[non_exhaustive]
    SizeTooSmall {
        /// The size asked for.
        size: u32,
        /// The smallest size that works.
        needed: u64,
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

/// A limit that a job would pass.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The input has too many bytes.
    #[error(
        "the input is over the limit of {} MiB: is the program printing in an endless loop? Keep \
         only the board",
        limits::INPUT_BYTES >> 20
    )]
    InputBytes,
    /// The input has too many lines.
    #[error(
        "the input is over the limit of {} lines: is the program printing in an endless loop? \
         Keep only the board",
        limits::INPUT_LINES
    )]
    InputLines,
    /// A board that was read has this many cells along a side.
    #[error(
        "the board is {0} cells across, and the limit is {max}: run the program with n = {n} or \
         less",
        max = limits::SIDE, n = limits::ORDER
    )]
    Side(usize),
    /// A vector figure would have this many cells along a side.
    #[error(
        "the board is {0} cells across, and the limit for SVG, PDF and HTML is {max}: write a \
         PNG, or draw a part with --crop",
        max = limits::VECTOR_SIDE
    )]
    VectorSide(usize),
    /// A picture would have this many pixels along a side.
    #[error(
        "the picture would be {0} px across, and the limit is {max}: use a smaller --cell, --size \
         or --margin, or draw a part with --crop",
        max = limits::PIXELS
    )]
    Pixels(u64),
    /// A sequence would have this many frames.
    #[error(
        "that makes {0} frames, and the limit is {max}: use a larger --per-frame for \
         `tiles`, a smaller --depth for `proof`, or --sequence levels",
        max = limits::FRAMES
    )]
    Frames(usize),
}

/// Why no board was found in an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// There is nothing but white space.
    #[error("the input is empty. Did the program print anything?")]
    Empty,
    /// It is not text. The field says what it is.
    #[error("this is {0}, not text. Give the text that the program prints")]
    NotText(&'static str),
    /// It is the assignment's input, where a program's output is needed.
    #[error(
        "this is the assignment's input (n, then the hole), not a program's output. Run the \
         program on it first"
    )]
    ProblemOnly,
    /// The program left an error report.
    #[error(
        "the program crashed: line {line} has a traceback or error report that ends with \
         `{message}`. Fix that first"
    )]
    #[non_exhaustive]
    Traceback {
        /// Where it starts, from 1.
        line: usize,
        /// Its last line.
        message: String,
    },
    /// The tiles are listed one by one.
    #[error(
        "line {line} starts a list of tiles or coordinates, not a grid. Print a row of the board \
         on each line, with a label for each cell"
    )]
    #[non_exhaustive]
    TileList {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Numbers have no separators.
    #[error(
        "the digits on line {line} run together, so cells can't be told apart. Print a space \
         between the numbers"
    )]
    #[non_exhaustive]
    RunTogether {
        /// Where it starts, from 1.
        line: usize,
    },
    /// The tiles are drawn as walls.
    #[error(
        "line {line} starts a drawing of walls with no labels. Print each tile's number in its \
         cells"
    )]
    #[non_exhaustive]
    Walls {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Only terminal colours tell the tiles apart.
    #[error("the cells have terminal colours but no labels. Print each tile's number in its cells")]
    ColoursOnly,
    /// Rows are left out.
    #[error(
        "line {line} has `...` in place of cells, as NumPy and pandas shorten large tables. Print \
         the rows one by one"
    )]
    #[non_exhaustive]
    Elided {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Objects were printed by their addresses.
    #[error(
        "line {line} has an object's address in place of its cells. Print them in a loop, or \
         with Java's Arrays.toString"
    )]
    #[non_exhaustive]
    Address {
        /// Where it starts, from 1.
        line: usize,
    },
    /// There is a single label.
    #[error("the output is a single cell. A board's side is 2^n, so the smallest is 2×2")]
    OneCell,
    /// Nothing looks like a grid.
    #[error(
        "no lines form a grid of labels. Print a row of the board on each line, with spaces \
         between the cells"
    )]
    NoGrid,
}
