//! The figure that all layout ends in.

use std::collections::HashSet;

use super::page::Place;
use crate::draw::scene::{FrameTiming, Scene, Timing};
use crate::error::Diagnostic;

/// A picture or a sequence of frames, laid out and ready to be written in any
/// [`Format`](crate::Format).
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
    pub(super) scene: Scene<'a>,
    pub(super) warnings: Vec<Diagnostic>,
    pub(super) timing: Timing,
    /// The most cells along a side.
    pub(super) side: usize,
    pub(super) places: Vec<Place>,
    pub(super) frame_numbers: Vec<usize>,
}

impl<'a> Figure<'a> {
    pub(super) fn from_scene(scene: Scene<'a>, places: Vec<Place>) -> Self {
        let (warnings, timing) = (Vec::new(), Timing::still());
        Self { scene, warnings, timing, side: 0, places, frame_numbers: vec![0] }
    }

    /// The width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        [self.scene.bounds.width() as u32, self.scene.bounds.height() as u32]
    }

    /// Where each board and each tree is, in reading order.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// What the figure shows, for screen readers.
    pub fn description(&self) -> &str {
        &self.scene.description
    }

    /// What each frame's step does, whether or not that is drawn. A still has an empty one.
    pub fn captions(&self) -> &[String] {
        &self.scene.captions
    }

    /// Each frame's number in the whole sequence, of which
    /// [`Animation::only`](crate::Animation::only) may keep a part. With motion, they count from 0.
    pub fn frame_numbers(&self) -> &[usize] {
        &self.frame_numbers
    }

    /// For each frame, how long it shows and which step it belongs to.
    pub fn frame_timings(&self) -> &[FrameTiming] {
        &self.timing.frames
    }

    /// The number of frames. A still has one.
    pub fn frames(&self) -> usize {
        self.scene.frames()
    }

    /// Warnings about what could not be drawn as asked, such as labels too small to read.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl std::fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Figure")
            .field("description", &self.scene.description)
            .finish_non_exhaustive()
    }
}

/// Several boards may give the same warning.
pub(super) fn each_once(mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
    warnings
}
