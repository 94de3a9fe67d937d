//! Handing a figure to the back ends.

use std::io::Write;
use std::ops::Range;

use super::laid_out::Figure;
use crate::draw::render::{self, Estimate, FileLayout, Format};
use crate::error::{Diagnostic, Error, Result};

impl Figure<'_> {
    /// Checks that the figure can be written in a format, without writing it.
    ///
    /// # Errors
    /// If the board is too large for a vector format, or the last frame for the format's viewers.
    pub fn supports(&self, format: Format) -> Result<()> {
        format.check_side(self.side)?;
        render::check_frame(&self.scene, self.frames() - 1, format)
    }

    /// Roughly how long writing takes, and how large the result is.
    pub fn estimate(&self, format: Format, file_layout: FileLayout) -> Estimate {
        render::estimate(&self.scene, format, file_layout)
    }

    /// Writes all frames, or the last one in a format that holds one picture. Returns warnings
    /// about what the format could not hold.
    ///
    /// # Errors
    /// As [`Self::supports`], or if the writer fails.
    pub fn write(&self, format: Format, mut writer: impl Write) -> Result<Vec<Diagnostic>> {
        self.write_frames(0..self.frames(), format, &mut writer)
    }

    /// Writes one frame, counted from 0.
    ///
    /// # Errors
    /// As [`Self::write`], or if there is no such frame.
    pub fn write_frame(
        &self,
        frame: usize,
        format: Format,
        mut writer: impl Write,
    ) -> Result<Vec<Diagnostic>> {
        self.write_frames(self.frame(frame)?..frame + 1, format, &mut writer)
    }

    /// The pixels of one frame, counted from 0.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn image(&self, frame: usize) -> Result<image::RgbImage> {
        Ok(render::image(&self.scene, self.frame(frame)?))
    }

    /// Returns one SVG that holds all frames, for a page's script to play.
    pub(crate) fn player_svg(&self) -> Result<String> {
        render::player_svg(&self.scene)
    }

    fn frame(&self, asked: usize) -> Result<usize> {
        if asked < self.frames() {
            Ok(asked)
        } else {
            Err(Error::NoSuchFrame { asked, found: self.frames() })
        }
    }

    fn write_frames(
        &self,
        frames: Range<usize>,
        format: Format,
        writer: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>> {
        format.check_side(self.side)?;
        render::write(&self.scene, frames, &self.timing, format, writer)
    }
}
