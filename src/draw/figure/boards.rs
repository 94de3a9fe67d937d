//! The constructors for figures of boards: stills, the steps that tile a board, and sequences with
//! another board in each frame.

use std::borrow::Cow;

use super::Figure;
use super::animation::{Animation, Sequence};
use super::composition::{Composition, check_caption_count, list_frames};
use super::page::{PageContent, PageLayout, Panel};
use super::refusals::check_style;
use super::steps::{Marks, TileOrder, Timeline, tiling_for_hole};
use super::style::Style;
use super::view::{MarkedFaults, View};
use crate::board::{Cell, Dialect, Problem, Tiling};
use crate::draw::colour::Rgb;
use crate::draw::render::Format;
use crate::error::{Diagnostic, Error, Limit, Result, Setting};
use crate::limits;

/// One frame of a sequence that has another board in each frame.
pub(crate) struct Snapshot {
    pub tiling: Tiling,
    pub caption: String,
    /// All that is marked on it. The board's own faults are not.
    pub marks: Marks,
}

impl<'a> Figure<'a> {
    /// Draws one picture of a board, with its faults marked.
    pub fn new(tiling: &'a Tiling, style: &Style) -> Result<Self> {
        Self::panels([tiling], style)
    }

    /// Draws one picture with a panel for each board, all at one cell size.
    pub fn panels(tilings: impl IntoIterator<Item = &'a Tiling>, style: &Style) -> Result<Self> {
        let tilings: Vec<&Tiling> = tilings.into_iter().collect();
        style.check_highlight(&tilings)?;
        let mut views = Vec::new();
        for tiling in tilings {
            check_style(tiling, style, None)?;
            views.push(View::still(tiling, None, style)?);
        }
        let mut composition = Composition::side_by_side(views);
        composition.headings = style.headings.clone();
        composition.into_figure(style)
    }

    /// Draws the steps by which a board is tiled. Without captions, the last frame is the picture
    /// of [`Self::new`] without dividers or gaps.
    ///
    /// All tiles are played, even those of a faulty board. [`Self::replay`] stops at a wrong one.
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
        style.check_highlight(&[tiling])?;
        check_style(tiling, style, Some(animation))?;
        if animation.sequence == Sequence::Holes {
            return Self::for_each_hole(tiling, style, animation);
        }
        animation.sequence.check_frame_limit(tiling.levels(), tiling.tiles.len())?;

        let timeline = Timeline::animated(tiling, order, style, animation);
        let fills = style.colouring().fills(tiling, None);
        let mut view = View::new(Cow::Borrowed(tiling), timeline, fills, style)?;
        if animation.sequence == Sequence::Levels {
            view.interim_fill = style.colouring().fill_for_new_level(tiling);
        }
        let views =
            if animation.sequence == Sequence::Zoom { view.into_zoom(style) } else { vec![view] };
        Self::from_sequence(views, style, animation)
    }

    /// Draws a frame for each snapshot. Their boards must be of one size and share their table of
    /// labels.
    ///
    /// A label keeps one colour throughout. If its tile ends up where `colour_model` has one, that
    /// is the colour which it has there.
    pub(crate) fn from_snapshots(
        snapshots: Vec<Snapshot>,
        colour_model: &Tiling,
        style: &Style,
        animation: &Animation,
    ) -> Result<Self> {
        if snapshots.len() > limits::FRAMES {
            return Err(Limit::Frames(snapshots.len()).into());
        }
        let tilings: Vec<&Tiling> = snapshots.iter().map(|snapshot| &snapshot.tiling).collect();
        let fills = style.colouring().fills_by_label(&tilings, colour_model);
        Self::from_sequence(snapshot_views(snapshots, fills, style)?, style, animation)
    }

    /// Draws the reference tiling for each hole of a board. The holes go in reading order, starting
    /// at that of `first` and wrapping around. Only the boards that will be shown are solved.
    ///
    /// # Errors
    /// If `first` is not itself a reference tiling, since the sequence would then not show it.
    fn for_each_hole(first: &Tiling, style: &Style, animation: &Animation) -> Result<Self> {
        let Some((problem, dialect)) = find_reference(first) else {
            let cause = "`holes` shows the reference's tilings, and this board is not one of them";
            let refusal = Diagnostic::new(cause)
                .or("give only the board's n")
                .or_set(Setting::Sequence, "use another sequence, such as `tiles`");
            return Err(Error::Unsupported(refusal));
        };
        let numbers = hole_frames_to_make(problem, style, animation)?;
        let side = problem.side();
        let mut snapshots = Vec::new();
        for number in &numbers {
            let index = problem.hole().row * side + problem.hole().col + number;
            let hole = Cell::new(index / side % side, index % side);
            snapshots.push(Snapshot {
                tiling: Problem::new(problem.n(), hole)?.solve(dialect),
                caption: tiling_for_hole(first, hole, style.axes),
                marks: Marks::default(),
            });
        }
        let tilings: Vec<&Tiling> = snapshots.iter().map(|snapshot| &snapshot.tiling).collect();
        let fills = style.colouring().fills_for_holes(first, &tilings);
        let views = snapshot_views(snapshots, fills, style)?;
        let frames = list_frames(&views);
        Self::from_kept_frames(views, frames, &numbers, style, animation)
    }

    /// Checks what can be told from a problem's size alone, so that a large board need not be
    /// solved only for its figure to be refused.
    ///
    /// # Errors
    /// If the crop is off the board, or the figure would pass a [`Limit`].
    pub fn check_limits(
        problem: Problem,
        style: &Style,
        animation: Option<&Animation>,
        format: Format,
    ) -> Result<()> {
        let window = style.window(problem.root().region())?;
        if let Some(animation) = animation {
            if animation.sequence == Sequence::Holes {
                hole_frames_to_make(problem, style, animation)?;
            } else {
                let tiles = problem.side().pow(2) / 3;
                animation.sequence.check_frame_limit(problem.n() as usize, tiles)?;
            }
        }
        // Other errors are left to the real layout. If the size is too small, for example, only
        // that can say which size would do, since it knows the figure's text.
        let content = PageContent { panels: vec![Panel::new(&window)], ..PageContent::default() };
        if let Err(error @ Error::Limit(_)) = PageLayout::new(&content, style, 1) {
            return Err(error);
        }
        format.check_side(window.longer_side())
    }
}

/// Returns a view of one frame for each snapshot. `fills` has the colours of the tiles of each.
fn snapshot_views<'a>(
    snapshots: Vec<Snapshot>,
    fills: Vec<Vec<Rgb>>,
    style: &Style,
) -> Result<Vec<View<'a>>> {
    let mut views = Vec::new();
    for (snapshot, fills) in snapshots.into_iter().zip(fills) {
        let mut timeline = Timeline::still(&snapshot.tiling, style);
        timeline.captions = vec![snapshot.caption];
        let pale = tiles_clear_of(&snapshot.tiling, &snapshot.marks.hatched);
        let mut view = View::new(Cow::Owned(snapshot.tiling), timeline, fills, style)?;
        view.point_at(snapshot.marks);
        view.marked_faults = MarkedFaults::Nothing;
        if let Some(pale) = pale {
            view.pale = pale;
        }
        views.push(view);
    }
    Ok(views)
}

/// Returns for each tile whether it has none of the `wrong` cells, or `None` if there are none.
/// Such tiles are drawn pale, so that the eye goes to the wrong cells.
fn tiles_clear_of(tiling: &Tiling, wrong: &[Cell]) -> Option<Vec<bool>> {
    if wrong.is_empty() {
        return None;
    }
    let mut is_clear = vec![true; tiling.tiles.len()];
    for tile in wrong.iter().filter_map(|&cell| tiling.owner(cell)) {
        is_clear[tile] = false;
    }
    Some(is_clear)
}

/// Returns the numbers of the frames of [`Sequence::Holes`] that the caller asks for and that there
/// is time to play.
///
/// # Errors
/// If they are too many.
fn hole_frames_to_make(
    problem: Problem,
    style: &Style,
    animation: &Animation,
) -> Result<Vec<usize>> {
    /// Each frame keeps a board of its own. Boards with so many cells in all take about a gigabyte.
    const MAX_CELLS: usize = 1 << 26;

    let cell_count = problem.side().pow(2);
    check_caption_count(&animation.own_captions, cell_count)?;
    let numbers = if animation.only.is_empty() && style.headings.len() <= 1 {
        animation.playback(cell_count)?.steps_to_play(cell_count)?
    } else {
        // The caller has listed the frames, or a heading for each, so they are made as listed.
        let listed = animation.kept_frames(cell_count)?;
        animation.playback(listed.len())?.steps_to_play(listed.len())?;
        listed
    };
    let most_frames = MAX_CELLS / cell_count;
    if numbers.len() > most_frames {
        let frames = numbers.len();
        let cause = format!(
            "that makes {frames} frames, and the limit for `holes` on this board is {most_frames}"
        );
        let refusal = Diagnostic::new(cause)
            .or_set(Setting::Only, "ask for fewer frames")
            .or_set(Setting::Duration, "give a shorter duration")
            .or("use a smaller board");
        return Err(Error::Unsupported(refusal));
    }
    Ok(numbers)
}

/// Returns the problem and the dialect whose reference solution is this tiling, label for label.
fn find_reference(tiling: &Tiling) -> Option<(Problem, Dialect)> {
    let problem = tiling.problem()?;
    for dialect in [Dialect::Assignment, Dialect::Textbook] {
        let reference = problem.solve(dialect);
        let mut cells = tiling.grid.region().cells();
        if cells.all(|cell| tiling.label_at(cell) == reference.label_at(cell)) {
            return Some((problem, dialect));
        }
    }
    None
}
