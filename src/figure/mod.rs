//! All layout: from tilings and a style to a [`Scene`].
//!
//! A `view` is what is shown of a tiling, and its `steps` say when. A `composition` puts views on
//! a `page`, which gives each a place for its `drawing`.

mod composition;
mod defaults;
mod diagnosis;
mod drawing;
mod highlight;
mod lettering;
mod map;
mod page;
mod steps;
mod style;
mod terminal;
mod view;
mod writing;

use std::collections::HashSet;
use std::time::Duration;

pub use page::{BoardPlace, Place};
pub use style::{Animation, Length, Scale, Sequence, Style};
pub use terminal::Terminal;

use crate::board::{Problem, Tiling};
use crate::check::Verdict;
use crate::error::Diagnostic;
use crate::error::{Error, Result};
use crate::render::Format;
use crate::scene::Scene;
use composition::Composition;
use page::{Content, Page, Panel};
use view::View;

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
    warnings: Vec<Diagnostic>,
    delay: Duration,
    captioned_delay: Duration,
    /// The most cells along a side.
    side: usize,
    places: Vec<Place>,
    frame_numbers: Vec<usize>,
}

impl<'a> Figure<'a> {
    /// One picture of a board, with its faults marked.
    pub fn new(tiling: &'a Tiling, style: &Style) -> Result<Self> {
        Self::panels([tiling], style)
    }

    /// One picture with a panel for each board, all at one cell size.
    pub fn panels(tilings: impl IntoIterator<Item = &'a Tiling>, style: &Style) -> Result<Self> {
        let tilings = Vec::from_iter(tilings);
        highlight::check(&tilings, style)?;
        let view = |tiling: &'a Tiling| {
            steps::check_quadrants(tiling, style, None)?;
            Ok(View::still(tiling, style.window(tiling.grid.region())?, style))
        };
        let views = tilings.into_iter().map(view).collect::<Result<_>>()?;
        Composition { headings: style.headings.clone(), ..Composition::of(views) }
            .into_figure(style)
    }

    /// The steps by which a board is tiled. Without captions, the last frame is the picture of
    /// [`Self::new`] without dividers.
    pub fn animated(tiling: &'a Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        highlight::check(&[tiling], style)?;
        steps::check_quadrants(tiling, style, Some(animation))?;
        let view = View::animated(tiling, style, animation)?;
        let frames = animation.kept(view.timeline.captions.len())?;
        // A replay that stops says why, whether or not captions were asked for.
        let captions = frames.iter().map(|&frame| view.timeline.captions[frame].clone());
        let composition = Composition {
            captions: captions
                .filter(|_| animation.captions || view.timeline.stop.is_some())
                .collect(),
            headings: style.headings.clone(),
            is_sheet: animation.sheet,
            has_tree: animation.tree,
            introduction: None,
            views: vec![view],
            frames,
        };
        let mut figure = composition.into_figure(style)?;
        figure.delay = animation.delay_for(figure.frames(), animation.captions);
        figure.captioned_delay = animation.delay_for(figure.frames(), true);
        Ok(figure)
    }

    /// For each board size, a map on which each hole is marked by its verdict. Those as good as
    /// `required` pass. Of the style, only the sizes, columns, title and theme count.
    pub fn hole_map(
        cases: &[(Problem, Verdict)],
        required: Verdict,
        style: &Style,
    ) -> Result<Self> {
        map::figure(cases, required, style)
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
        let content = Content { panels: vec![Panel::of(&window)], ..Content::default() };
        match Page::new(&content, style, 1) {
            Err(error @ Error::Limit(_)) => Err(error),
            // How large a size is needed depends on the text, too.
            _ => format.holds(window.longer_side()),
        }
    }

    fn of_scene(scene: Scene<'a>, places: Vec<Place>) -> Self {
        let delay = Duration::from_secs(1);
        Self {
            scene,
            warnings: Vec::new(),
            delay,
            captioned_delay: delay,
            side: 0,
            places,
            frame_numbers: vec![0],
        }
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

    /// Each frame's number in the whole sequence, of which [`Animation::only`] may keep a part.
    pub fn frame_numbers(&self) -> &[usize] {
        &self.frame_numbers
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
fn each_once(mut warnings: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut seen = HashSet::new();
    warnings.retain(|warning| seen.insert(warning.clone()));
    warnings
}
