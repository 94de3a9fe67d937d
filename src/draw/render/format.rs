//! The formats that figures are written in.

use crate::error::{Limit, Result};
use crate::limits;

/// A file format.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One raster picture.
    Png,
    /// One vector picture.
    Svg,
    /// A vector page for each frame.
    Pdf,
    /// A looping animation with up to 256 new colours in each frame.
    Gif,
    /// A looping animation with any number of colours.
    Apng,
    /// A self-contained page with a player.
    Html,
}

impl Format {
    /// Refuses a board with more cells along a side than the format's viewers can take.
    pub(crate) fn check_side(self, side: usize) -> Result<()> {
        let is_vector = matches!(self, Self::Svg | Self::Pdf | Self::Html);
        if is_vector && side > limits::VECTOR_SIDE {
            Err(Limit::VectorSide(side).into())
        } else {
            Ok(())
        }
    }
}
