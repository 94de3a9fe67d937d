//! The figures of a board and of its steps.

use std::borrow::Cow;

use super::composition::Composition;
use super::laid_out::Figure;
use super::page::{PageContent, PageLayout, Panel};
use super::snapshots::Snapshot;
use super::steps::{Marks, TileOrder, Timeline};
use super::style::{Animation, Sequence, Style};
use super::view::View;
use super::{highlight, refusals};
use crate::board::{Cell, Dialect, Problem, Tiling, count_noun};
use crate::draw::render::Format;
use crate::error::{Diagnostic, Error, Result, Setting};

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
            refusals::check(tiling, style, None)?;
            View::still(tiling, None, style)
        };
        let views = tilings.into_iter().map(view).collect::<Result<_>>()?;
        Composition { headings: style.headings.clone(), ..Composition::side_by_side(views) }
            .into_figure(style)
    }

    /// The steps by which a board is tiled. Without captions, the last frame is the picture of
    /// [`Self::new`] without dividers or gaps.
    pub fn animated(tiling: &'a Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        Self::animated_in_order(tiling, None, style, animation)
    }

    /// Like [`Self::animated`], but [`Sequence::Tiles`] follows `order` if there is one.
    pub(crate) fn animated_in_order(
        tiling: &'a Tiling,
        order: Option<TileOrder>,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        highlight::check(&[tiling], style)?;
        refusals::check(tiling, style, Some(animation))?;
        animation.sequence.within_limit(tiling.levels(), tiling.tiles.len())?;
        if animation.sequence == Sequence::Holes {
            let snapshots = each_hole(tiling)?;
            let fills = style.colouring().fills_for_holes(snapshots.iter().map(|it| &it.tiling));
            return Self::from_filled_snapshots(snapshots, fills, style, animation);
        }
        let timeline = Timeline::animated(tiling, order, style, animation);
        let fills = style.colouring().fills(tiling, None);
        let view = View::new(Cow::Borrowed(tiling), timeline, fills, style)?;
        Self::from_sequence(vec![view], style, animation)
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
        let content = PageContent { panels: vec![Panel::new(&window)], ..PageContent::default() };
        match PageLayout::new(&content, style, 1) {
            Err(error @ Error::Limit(_)) => Err(error),
            // How large a size is needed depends on the text, too.
            _ => format.check_side(window.longer_side()),
        }
    }
}

/// The reference tiling for each hole in reading order, round from that of `first`.
fn each_hole(first: &Tiling) -> Result<Vec<Snapshot>> {
    let is_reference = |&(problem, dialect): &(Problem, Dialect)| {
        let reference = problem.solve(dialect);
        first.grid.region().cells().all(|cell| first.label_at(cell) == reference.label_at(cell))
    };
    let dialects = [Dialect::Assignment, Dialect::Textbook].into_iter();
    let mut candidates = dialects.filter_map(|dialect| Some((first.problem()?, dialect)));
    let Some((problem, dialect)) = candidates.find(is_reference) else {
        let cause = "`holes` shows the reference's tilings, and this board is not one of them";
        return Err(Error::Unsupported(
            Diagnostic::new(cause)
                .or("give only the board's n")
                .or_set(Setting::Sequence, "use another sequence, such as `tiles`"),
        ));
    };
    let mut holes = Vec::from_iter(first.grid.region().cells());
    holes.rotate_left(problem.hole().row * problem.side() + problem.hole().col);
    let snapshot = |hole @ Cell { row, col }| {
        let tiles = count_noun(first.tiles.len(), "tile");
        Ok(Snapshot {
            tiling: Problem::new(problem.n(), hole)?.solve(dialect),
            caption: format!("The hole in row {row}, column {col}, and {tiles}."),
            marks: Marks::default(),
        })
    };
    holes.into_iter().map(snapshot).collect()
}
