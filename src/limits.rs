//! How large a job may be, and what a user is told of one that is larger.
//!
//! Each limit is checked before the memory is taken.

use crate::error::{Diagnostic, Setting};

const MEBIBYTE: usize = 1 << 20;

/// The largest n of a 2^n × 2^n board.
pub(crate) const ORDER: u32 = 12;
/// The most cells along a board's side.
pub(crate) const SIDE: usize = 1 << ORDER;
/// The most cells along a side in SVG, PDF and HTML. Viewers give up beyond it.
pub(crate) const VECTOR_SIDE: usize = 1024;
/// The most cells along a side for which an SVG names each tile. Nobody picks one tile out of more,
/// and the names would make the file half as large again.
pub(crate) const NAMED_TILES_SIDE: usize = 256;
/// The most elements in an SVG, with a reference counted twice. resvg and librsvg refuse more.
pub(crate) const SVG_ELEMENTS: usize = 1_000_000;
/// The most points along a PDF page's side. Acrobat cuts off more, and LaTeX refuses a little more.
pub(crate) const PDF_POINTS: f32 = 14_400.0;
/// The most bytes of input.
pub(crate) const INPUT_BYTES: usize = 256 * MEBIBYTE;
/// The most lines of input, and the most rows that they are cut into.
pub(crate) const INPUT_LINES: usize = 4_000_000;
/// The most pixels along a picture's side.
pub(crate) const PIXELS: u64 = 16384;
/// The most frames in a sequence.
pub(crate) const FRAMES: usize = 10_000;

/// A limit that a job would exceed.
#[derive(Debug)]
#[non_exhaustive]
pub enum Limit {
    /// The input has too many bytes.
    InputBytes,
    /// The input has too many lines.
    InputLines,
    /// A board that was read has this many cells along a side.
    Side(usize),
    /// A vector figure would have this many cells along a side.
    VectorSide(usize),
    /// A picture would have this many pixels along a side.
    Pixels(u64),
    /// A sequence would have this many frames.
    Frames(usize),
    /// An SVG would have this many elements, as its viewers count them.
    SvgElements(usize),
}

impl Limit {
    /// Returns what is too large, what the limit is, and the ways to stay within it.
    pub(crate) fn diagnostic(&self) -> Diagnostic {
        match *self {
            Self::InputBytes => input_too_large(&format!("{} MiB", INPUT_BYTES / MEBIBYTE)),
            Self::InputLines => input_too_large(&format!("{INPUT_LINES} lines")),
            Self::Side(side) => Diagnostic::new(format!(
                "the board is {side} cells across, and the limit is {SIDE}"
            ))
            .or(format!("run the program with n = {ORDER} or less")),
            Self::VectorSide(side) => Diagnostic::new(format!(
                "the board is {side} cells across, and the limit for SVG, PDF and HTML is \
                 {VECTOR_SIDE}"
            ))
            .or("write a PNG")
            .or_set(Setting::Crop, "draw a crop"),
            Self::Pixels(pixels) => Diagnostic::new(format!(
                "the picture would be {pixels} px across, and the limit is {PIXELS}"
            ))
            .or_set(Setting::Cell, "use a smaller cell size")
            .or_set(Setting::Size, "use a smaller picture size")
            .or_set(Setting::Margin, "use a smaller margin")
            .or_set(Setting::Crop, "draw a crop"),
            Self::Frames(frames) => Diagnostic::new(format!(
                "that makes {frames} frames, and the limit is {FRAMES}"
            ))
            .or_set(Setting::PerFrame, "use more tiles per frame for `tiles`")
            .or_set(Setting::Depth, "use a smaller depth for `proof`")
            .or_set(Setting::Only, "pick some frames of `holes`")
            .or_set(Setting::Sequence, "use another sequence, such as `levels`"),
            Self::SvgElements(elements) => Diagnostic::new(format!(
                "the SVG would have {elements} elements, and viewers refuse more than {SVG_ELEMENTS}"
            ))
            .or("write a PDF or a PNG")
            .or("leave out any labels")
            .or_set(Setting::Crop, "draw a crop"),
        }
    }
}

/// Returns the diagnostic for an input that is larger than a `limit`, such as "256 MiB".
fn input_too_large(limit: &str) -> Diagnostic {
    Diagnostic::new(format!("the input is over the limit of {limit}"))
        .or("look for a loop that prints without end")
        .or("keep only the board")
}
