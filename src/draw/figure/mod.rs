//! Lays out tilings as a [`Figure`], which can then be written in any format.
//!
//! A figure is made in four stages:
//!
//! 1. `steps` makes a timeline, which says in which frames each part of a board shows.
//! 2. A `view` joins a tiling with its timeline, its colours and its crop.
//! 3. A `composition` gathers views and their text, and has `page` find a place for each.
//! 4. `drawing` and `tree` paint each view at its place, into a [`Scene`].
//!
//! The constructors of `Figure` are in `boards`, `comparison` and `symbol_map`. `terminal` writes a
//! board as text, and so needs neither a page nor a scene. `description` puts a figure into words.

mod animation;
mod boards;
mod comparison;
mod composition;
mod default_sizes;
mod description;
mod drawing;
mod lettering;
mod page;
mod refusals;
mod stamps;
mod steps;
mod style;
mod symbol_map;
mod terminal;
mod tree;
mod view;

use std::collections::HashSet;
use std::fmt;
use std::io::Write;
use std::ops::Range;

pub use animation::{Animation, Sequence};
pub use page::{BoardPlace, Place};
pub use style::{Dimensions, Distance, Length, Scale, Style};
pub use terminal::Terminal;

pub(crate) use boards::Snapshot;
pub(crate) use comparison::{ComparedBoard, Comparison};
pub(crate) use refusals::check_style;
pub(crate) use steps::{LastStep, Marks, TileOrder, fault_sentence, tiles_by_label};
pub(crate) use symbol_map::{MapSymbol, SymbolMap};

use description::Describer;

use crate::draw::render::{self, Estimate, FileLayout, Format};
use crate::draw::scene::{FrameTiming, Scene, Timing};
use crate::error::{Diagnostic, Error, Result};

/// A picture or a sequence of frames, laid out and ready to be written in any [`Format`].
///
/// ```
/// use plot_tiles::{Animation, Cell, Dialect, Figure, Format, Problem, Style};
///
/// let tiling = Problem::new(3, Cell::new(1, 2))?.solve(Dialect::Assignment);
/// let figure = Figure::animated(&tiling, &Style::default(), &Animation::default())?;
/// assert_eq!(figure.frames(), 9);
///
/// let mut gif = Vec::new();
/// figure.write(Format::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), plot_tiles::Error>(())
/// ```
///
/// Each constructor fails if the crop is off the board, the size is too small, the style
/// asks for what the board lacks, or the figure would pass a [`Limit`](crate::Limit).
pub struct Figure<'a> {
    scene: Scene<'a>,
    timing: Timing,
    frame_numbers: Vec<usize>,
    places: Vec<Place>,
    warnings: Vec<Diagnostic>,
    /// The most cells that are drawn along a side of any board. Vector formats have a limit on it.
    longest_side: usize,
    /// Describes single steps. A map of symbols has only the scene's description.
    describer: Option<Describer<'a>>,
}

impl<'a> Figure<'a> {
    /// Returns a figure with the timing of a single picture.
    fn still(scene: Scene<'a>, places: Vec<Place>, warnings: Vec<Diagnostic>) -> Self {
        Self {
            scene,
            timing: Timing::still(),
            frame_numbers: vec![0],
            places,
            warnings,
            longest_side: 0,
            describer: None,
        }
    }

    /// Returns the width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.scene.bounds.width() as u32, self.scene.bounds.height() as u32]
    }

    /// Returns where each board and each tree is, in reading order.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Returns what the figure shows, in words for screen readers.
    pub fn description(&self) -> &str {
        &self.scene.description
    }

    /// Returns what one frame shows, in words for screen readers. Frames count from 0.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn frame_description(&self, frame: usize) -> Result<String> {
        self.check_has_frame(frame)?;
        Ok(self.describe_frame(frame))
    }

    /// Returns what each frame's step does, whether or not the captions are drawn. A still has
    /// one caption, which is empty.
    pub fn captions(&self) -> &[String] {
        &self.scene.captions
    }

    /// Returns each frame's number in the whole sequence, of which [`Animation::only`] may keep a
    /// part. With [`Animation::motion`], the frames are simply counted from 0.
    pub fn frame_numbers(&self) -> &[usize] {
        &self.frame_numbers
    }

    /// Returns for each frame how long it shows and which step it belongs to.
    pub fn frame_timings(&self) -> &[FrameTiming] {
        &self.timing.frames
    }

    /// Returns the number of frames. A still has one.
    pub fn frames(&self) -> usize {
        self.scene.frames()
    }

    /// Returns warnings about what could not be drawn as asked, such as labels too small to read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Checks that the figure can be written in a format, without writing it.
    ///
    /// # Errors
    /// If the board is too large for a vector format, or the last frame for the format's viewers.
    pub fn supports(&self, format: Format) -> Result<()> {
        format.check_side(self.longest_side)?;
        render::check_frame(&self.scene, self.frames() - 1, format)
    }

    /// Estimates how long writing takes, and how large the result is.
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
        self.check_has_frame(frame)?;
        self.write_frames(frame..frame + 1, format, &mut writer)
    }

    /// Returns the pixels of one frame, counted from 0.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn image(&self, frame: usize) -> Result<image::RgbImage> {
        self.check_has_frame(frame)?;
        Ok(render::image(&self.scene, frame))
    }

    /// Returns one SVG that holds all frames, for a page's script to play.
    pub(crate) fn player_svg(&self) -> Result<String> {
        render::player_svg(&self.scene)
    }

    fn describe_frame(&self, frame: usize) -> String {
        match &self.describer {
            Some(describer) => describer.step(self.timing.frames[frame].step),
            None => self.scene.description.clone(),
        }
    }

    fn check_has_frame(&self, frame: usize) -> Result<()> {
        if frame >= self.frames() {
            return Err(Error::NoSuchFrame { asked: frame, found: self.frames() });
        }
        Ok(())
    }

    fn write_frames(
        &self,
        frames: Range<usize>,
        format: Format,
        writer: &mut dyn Write,
    ) -> Result<Vec<Diagnostic>> {
        format.check_side(self.longest_side)?;
        let describe = |frame| self.describe_frame(frame);
        render::write(&self.scene, frames, &self.timing, &describe, format, writer)
    }
}

impl fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Figure")
            .field("description", &self.scene.description)
            .finish_non_exhaustive()
    }
}

/// Keeps the first of each warning, since several boards may give the same one.
fn without_repeats(mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
    warnings
}
