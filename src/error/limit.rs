//! The limits that a job can pass.

use crate::limits;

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
         PNG, or draw a crop",
        max = limits::VECTOR_SIDE
    )]
    VectorSide(usize),
    /// A picture would have this many pixels along a side.
    #[error(
        "the picture would be {0} px across, and the limit is {max}: use a smaller cell size or \
         picture size, a smaller margin, or a crop",
        max = limits::PIXELS
    )]
    Pixels(u64),
    /// A sequence would have this many frames.
    #[error(
        "that makes {0} frames, and the limit is {max}: use more tiles per frame for `tiles`, a \
         smaller proof depth, or another sequence, such as `levels`",
        max = limits::FRAMES
    )]
    Frames(usize),
    /// An SVG would have this many elements, as its viewers count them.
    #[error(
        "the SVG would have {0} elements, and viewers refuse more than {max}: write a PDF or a \
         PNG, leave out any labels, or draw a crop",
        max = limits::SVG_ELEMENTS
    )]
    SvgElements(usize),
}
