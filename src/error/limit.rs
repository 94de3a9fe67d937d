//! The limits that a job can pass.

use super::{Diagnostic, Setting};
use crate::limits;

/// A limit that a job would pass.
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
    pub(super) fn diagnostic(&self) -> Diagnostic {
        let flood = |limit: String| {
            Diagnostic::new(format!("the input is over the limit of {limit}"))
                .or("look for a loop that prints without end")
                .or("keep only the board")
        };
        match *self {
            Self::InputBytes => flood(format!("{} MiB", limits::INPUT_BYTES >> 20)),
            Self::InputLines => flood(format!("{} lines", limits::INPUT_LINES)),
            Self::Side(side) => Diagnostic::new(format!(
                "the board is {side} cells across, and the limit is {}",
                limits::SIDE
            ))
            .or(format!("run the program with n = {} or less", limits::ORDER)),
            Self::VectorSide(side) => Diagnostic::new(format!(
                "the board is {side} cells across, and the limit for SVG, PDF and HTML is {}",
                limits::VECTOR_SIDE
            ))
            .or("write a PNG")
            .or_set(Setting::Crop, "draw a crop"),
            Self::Pixels(pixels) => Diagnostic::new(format!(
                "the picture would be {pixels} px across, and the limit is {}",
                limits::PIXELS
            ))
            .or_set(Setting::Cell, "use a smaller cell size")
            .or_set(Setting::Size, "use a smaller picture size")
            .or_set(Setting::Margin, "use a smaller margin")
            .or_set(Setting::Crop, "draw a crop"),
            Self::Frames(frames) => Diagnostic::new(format!(
                "that makes {frames} frames, and the limit is {}",
                limits::FRAMES
            ))
            .or_set(Setting::PerFrame, "use more tiles per frame for `tiles`")
            .or_set(Setting::Depth, "use a smaller depth for `proof`")
            .or("use a smaller board for `holes`")
            .or_set(Setting::Sequence, "use another sequence, such as `levels`"),
            Self::SvgElements(elements) => Diagnostic::new(format!(
                "the SVG would have {elements} elements, and viewers refuse more than {}",
                limits::SVG_ELEMENTS
            ))
            .or("write a PDF or a PNG")
            .or("leave out any labels")
            .or_set(Setting::Crop, "draw a crop"),
        }
    }
}
