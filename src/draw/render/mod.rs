//! Writes a scene in a file format. Nothing here knows about tiles.
//!
//! Each format has a module. PNG and GIF get their pixels from [`raster`], and the HTML player
//! wraps an SVG. To add a format, add it to [`Format`] and follow the compiler to [`write()`].

mod deflate;
mod estimate;
mod gif;
mod html;
mod pdf;
mod png;
mod raster;
mod svg;

use std::io::{BufWriter, Write};
use std::ops::Range;
use std::time::Duration;

pub use estimate::{Estimate, FileLayout};

pub(crate) use estimate::estimate;
pub(crate) use html::player_script;
pub(crate) use raster::image;
pub(crate) use svg::player_svg;

use crate::draw::scene::{FrameTiming, Scene, Timing};
use crate::error::{Diagnostic, Limit, Result, Setting};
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
            return Err(Limit::VectorSide(side).into());
        }
        Ok(())
    }
}

/// Refuses a frame with more items than the format's viewers can take.
pub(crate) fn check_frame(scene: &Scene, frame: usize, format: Format) -> Result<()> {
    if format == Format::Svg { svg::check_element_count(scene, frame) } else { Ok(()) }
}

/// Writes `frames`, or only the last of them if the format holds one picture. `describe` puts a
/// frame into words. Returns warnings for the user.
pub(crate) fn write(
    scene: &Scene,
    frames: Range<usize>,
    timing: &Timing,
    describe: &dyn Fn(usize) -> String,
    format: Format,
    writer: &mut dyn Write,
) -> Result<Vec<Diagnostic>> {
    const BUFFER_BYTES: usize = 1 << 16;

    let last_frame = frames.end - 1;
    check_frame(scene, last_frame, format)?;
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, writer);
    let mut warnings = Vec::new();
    match format {
        Format::Png => png::write_still(scene, last_frame, &mut writer)?,
        Format::Svg => svg::write_still(scene, last_frame, &describe(last_frame), &mut writer)?,
        Format::Pdf => warnings = pdf::write(scene, frames, describe, &mut writer)?,
        Format::Gif => warnings = gif::write(scene, frames, timing, &mut writer)?,
        Format::Apng => warnings = png::write_animation(scene, frames, timing, &mut writer)?,
        Format::Html => warnings = html::write(scene, frames, timing, &mut writer)?,
    }
    writer.flush()?;
    Ok(warnings)
}

/// The shortest frame that browsers play in a format. They slow shorter ones down to 100 ms, so
/// those are lengthened to this instead.
struct MinimumDelay {
    /// The format's name as it stands in a sentence, such as "a GIF".
    format: &'static str,
    milliseconds: u64,
}

impl MinimumDelay {
    /// Returns the milliseconds for which a frame is to show.
    fn milliseconds_for(&self, frame: FrameTiming) -> u128 {
        frame.time.as_millis().max(self.milliseconds.into())
    }

    /// Returns a warning if any of the frames has to be lengthened.
    fn warning(&self, frames: &[FrameTiming]) -> Option<Diagnostic> {
        let Self { format, milliseconds } = *self;
        if frames.iter().all(|frame| frame.time >= Duration::from_millis(milliseconds)) {
            return None;
        }
        let cause = format!(
            "{format}'s frames take at least {milliseconds} ms, so the delay was raised to that"
        );
        let action = "give the whole animation's time, which merges steps";
        Some(Diagnostic::new(cause).or_set(Setting::Duration, action))
    }
}
