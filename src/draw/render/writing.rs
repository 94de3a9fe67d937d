//! Handing a scene to the back end for its format.

use std::io::{BufWriter, Write};
use std::ops::Range;

use super::format::Format;
use super::{gif, html, pdf, png, svg};
use crate::draw::scene::{Scene, Timing};
use crate::error::{Diagnostic, Result};

/// Refuses a frame with more in it than the format's viewers can take.
pub(crate) fn check_frame(scene: &Scene, frame: usize, format: Format) -> Result<()> {
    if format == Format::Svg { svg::admit(scene, frame) } else { Ok(()) }
}

/// Writes `frames`, or the last of them in a format for one picture. Returns warnings for the user.
pub(crate) fn write(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    format: Format,
    writer: &mut dyn Write,
) -> Result<Vec<Diagnostic>> {
    check_frame(scene, frames.end - 1, format)?;
    let (mut warnings, mut writer) = (Vec::new(), BufWriter::with_capacity(1 << 16, writer));
    match format {
        Format::Png => png::write_still(scene, frames.end - 1, &mut writer)?,
        Format::Svg => svg::write_still(scene, frames.end - 1, &mut writer)?,
        Format::Pdf => warnings = pdf::write(scene, frames, &mut writer)?,
        Format::Gif => warnings = gif::write(scene, frames, &timing.frames, &mut writer)?,
        Format::Apng => {
            warnings = png::write_animation(scene, frames, &timing.frames, &mut writer)?
        }
        Format::Html => warnings = html::write(scene, frames, timing, &mut writer)?,
    }
    writer.flush()?;
    Ok(warnings)
}
