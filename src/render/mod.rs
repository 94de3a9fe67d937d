//! The back ends, which write a [`Scene`] to a file format and know nothing about tiles.

mod deflate;
mod estimate;
mod gif;
mod html;
mod pace;
mod pdf;
mod png;
mod quantise;
mod raster;
mod surface;
mod svg;

use std::io::{BufWriter, Write};
use std::ops::Range;

use crate::error::Diagnostic;
use crate::error::{Limit, Result};
use crate::limits;
use crate::scene::Scene;

pub(crate) use estimate::estimate;
pub use estimate::{Estimate, Packing};
pub(crate) use pace::Pace;
pub(crate) use raster::image;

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
    pub(crate) fn holds(self, side: usize) -> Result<()> {
        let is_vector = matches!(self, Self::Svg | Self::Pdf | Self::Html);
        if is_vector && side > limits::VECTOR_SIDE {
            Err(Limit::VectorSide(side).into())
        } else {
            Ok(())
        }
    }
}

/// Refuses a frame with more in it than the format's viewers can take.
pub(crate) fn admit(scene: &Scene, frame: usize, format: Format) -> Result<()> {
    if format == Format::Svg { svg::admit(scene, frame) } else { Ok(()) }
}

/// Writes `frames`, or the last of them in a format for one picture. Returns warnings for the user.
pub(crate) fn write(
    scene: &Scene,
    frames: Range<usize>,
    pace: Pace,
    format: Format,
    writer: &mut dyn Write,
) -> Result<Vec<Diagnostic>> {
    admit(scene, frames.end - 1, format)?;
    let (mut warnings, mut writer) = (Vec::new(), BufWriter::with_capacity(1 << 16, writer));
    match format {
        Format::Png => png::write_still(scene, frames.end - 1, &mut writer)?,
        Format::Svg => svg::write_still(scene, frames.end - 1, &mut writer)?,
        Format::Pdf => warnings = pdf::write(scene, frames, &mut writer)?,
        Format::Gif => warnings = gif::write(scene, frames, pace, &mut writer)?,
        Format::Apng => warnings = png::write_animation(scene, frames, pace, &mut writer)?,
        Format::Html => warnings = html::write(scene, frames, pace, &mut writer)?,
    }
    writer.flush()?;
    Ok(warnings.into_iter().map(Diagnostic::new).collect())
}
