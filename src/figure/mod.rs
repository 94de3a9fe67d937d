//! All layout: from tilings and a style to a [`Scene`].

mod axes;
mod boards;
mod captions;
mod guides;
mod labels;
mod lattice;
mod map;
mod marks;
mod page;
mod panel;
mod style;
mod terminal;
mod text;
mod tiles;
mod timeline;

use std::io::Write;
use std::ops::Range;
use std::time::Duration;

pub use style::{Animation, Scale, Sequence, Style};
pub use terminal::Terminal;

use crate::board::{Problem, Tiling};
use crate::check::Verdict;
use crate::error::{Error, Result};
use crate::render::{self, Format, Pace};
use crate::scene::Scene;
use boards::{Board, Purpose};
use page::{Content, Page, Slot};
use timeline::Timeline;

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
/// Each constructor fails if the crop is off the board, the size is too small, or the figure
/// would pass a [`Limit`](crate::Limit).
pub struct Figure<'a> {
    scene: Scene<'a>,
    warnings: Vec<String>,
    pace: Pace,
    /// The most cells along a side.
    side: usize,
}

impl<'a> Figure<'a> {
    /// One picture of a board, with its faults marked.
    pub fn new(tiling: &'a Tiling, style: &Style) -> Result<Self> {
        Self::of_boards(vec![Board::still(tiling, style)?], style, Purpose::Figure)
    }

    /// The steps by which a board is tiled. Without captions, the last frame is the picture of
    /// [`Self::new`] without dividers.
    pub fn animated(tiling: &'a Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        let board = Board::new(
            tiling,
            style.window(tiling.grid.region())?,
            Timeline::animated(tiling, style, animation)?,
        );
        let purpose = if animation.captions { Purpose::Captioned } else { Purpose::Figure };
        let mut figure = Self::of_boards(vec![board], style, purpose)?;
        figure.pace.delay = animation.delay_for(figure.frames());
        Ok(figure)
    }

    /// A board with its faults numbered and its sound tiles pale, beside the `expected` one.
    pub fn diagnosis(
        tiling: &'a Tiling,
        expected: Option<&'a Tiling>,
        style: &Style,
    ) -> Result<Self> {
        let mut boards = vec![Board {
            model: expected,
            heading: expected.map(|_| "Output"),
            ..Board::still(tiling, style)?
        }];
        if let Some(expected) = expected {
            // A board of the wrong size may not have the cells of the crop.
            let whole = expected.grid.region();
            let window = style.window(whole.clone()).unwrap_or(whole);
            boards.push(Board {
                heading: Some("Expected"),
                ..Board::new(expected, window, Timeline::still(expected, style))
            });
        }
        Self::of_boards(boards, style, Purpose::Diagnosis)
    }

    /// For each board size, a map on which each hole is marked by its verdict. Those as good as
    /// `required` pass. Of the style, only the scale, margin and title count.
    pub fn hole_map(
        cases: &[(Problem, Verdict)],
        required: Verdict,
        style: &Style,
    ) -> Result<Self> {
        Ok(Self::of_scene(map::scene(cases, required, style)?, Vec::new(), 0))
    }

    /// Checks what a problem's size alone tells, so that a large board need not be solved only
    /// for its figure to be refused.
    ///
    /// # Errors
    /// If the crop is off the board, or the figure would pass a [`Limit`](crate::Limit).
    pub fn check_limits(
        problem: Problem,
        style: &Style,
        animation: Option<&Animation>,
        format: Format,
    ) -> Result<()> {
        let window = style.window(problem.root().region())?;
        if let Some(animation) = animation {
            animation.sequence.within_limit(problem.n() as usize, problem.side().pow(2) / 3)?;
        }
        let content = Content { boards: vec![Slot::of(&window, None)], ..Content::default() };
        match Page::new(&content, style, 1) {
            Err(error @ Error::Limit(_)) => Err(error),
            // How large a size is needed depends on the text, too.
            _ => format.holds(window.longer_side()),
        }
    }

    fn of_boards(boards: Vec<Board<'a>>, style: &Style, purpose: Purpose) -> Result<Self> {
        let side = boards::longest_side(&boards);
        let (scene, warnings) = boards::scene(boards, style, purpose)?;
        Ok(Self::of_scene(scene, warnings, side))
    }

    fn of_scene(scene: Scene<'a>, warnings: Vec<String>, side: usize) -> Self {
        Self { scene, warnings, pace: Pace { delay: Duration::from_secs(1) }, side }
    }

    /// The number of frames. A still has one.
    pub fn frames(&self) -> usize {
        self.scene.frames()
    }

    /// Warnings about what could not be drawn as asked, such as labels too small to read.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Checks that the figure can be written in a format, without writing it.
    ///
    /// # Errors
    /// If the board is too large for a vector format.
    pub fn supports(&self, format: Format) -> Result<()> {
        format.holds(self.side)
    }

    /// Writes all frames, or the last one in a format that holds one picture. Returns warnings
    /// about what the format could not hold.
    ///
    /// # Errors
    /// As [`Self::supports`], or if the writer fails.
    pub fn write(&self, format: Format, mut writer: impl Write) -> Result<Vec<String>> {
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
    ) -> Result<Vec<String>> {
        self.write_frames(self.frame(frame)?..frame + 1, format, &mut writer)
    }

    /// The pixels of one frame, counted from 0.
    ///
    /// # Errors
    /// If there is no such frame.
    pub fn image(&self, frame: usize) -> Result<image::RgbImage> {
        Ok(render::render(&self.scene, self.frame(frame)?, self.scene.bounds))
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
    ) -> Result<Vec<String>> {
        self.supports(format)?;
        Ok(render::write(&self.scene, frames, self.pace, format, writer)?)
    }
}

impl std::fmt::Debug for Figure<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Figure")
            .field("description", &self.scene.description)
            .finish_non_exhaustive()
    }
}
