//! Judging a program's output: what it is, what is wrong with it, and why that might be.

mod faults;
mod hints;
mod shapes;
mod verdict;

use std::collections::HashSet;

pub use hints::{Diagnosis, Evidence, Hint, HintKind, RecursiveCall};
pub(crate) use hints::{WrongStep, first_hint};
pub use verdict::Verdict;

use crate::board::{Call, Cell, Dialect, Fault, Grid, Label, Problem, Tiling};
use crate::error::Result;
use crate::read::{Excerpt, Output, Places, ReadOptions, Source, from_labels};

/// What [`Output::check`] found.
#[derive(Debug)]
#[non_exhaustive]
pub struct Report {
    /// What the output is.
    pub verdict: Verdict,
    /// The board as printed, with its faults.
    pub tiling: Tiling,
    /// The board that should have been tiled, if that is known.
    pub expected: Option<Problem>,
    /// Likely causes, each given only if the board bears it out.
    pub hints: Vec<Hint>,
    /// What the reader guessed or skipped.
    pub notes: Vec<String>,
    source: Source,
    places: Places,
    /// The note about a traceback beside the board.
    pub(crate) crash: Option<String>,
}

impl Report {
    /// The input's own lines around a fault, if the fault has cells.
    pub fn excerpt(&self, fault: &Fault) -> Option<Excerpt> {
        self.source.excerpt(&self.places, fault)
    }
}

impl Output {
    /// Cuts the board into tiles and finds its faults, which is all that a figure needs.
    pub fn into_tiling(self) -> Tiling {
        // The text goes first: on a large board it is most of the memory.
        let Self { grid, source, places, .. } = self;
        drop(source);
        judge(grid, &places, None)
    }

    /// Compares the board with the reference tiling of the problem that the program was `asked`,
    /// or else of the board's own size and hole.
    ///
    /// ```
    /// use plot_tiles::{Dialect, FaultKind, ReadOptions, Verdict, read};
    ///
    /// let output = read("-1 00\n00 01\n".as_bytes(), &ReadOptions::default())?.into_output()?;
    /// let report = output.check(None, Dialect::Assignment);
    /// assert_eq!(report.verdict, Verdict::Invalid);
    /// assert_eq!(report.tiling.faults()[0].kind, FaultKind::WrongCellCount);
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    pub fn check(self, asked: Option<Problem>, dialect: Dialect) -> Report {
        let Self { grid, source, places, notes, crash } = self;
        let tiling = judge(grid, &places, asked);
        let expected = asked.or(tiling.problem());
        let mut verdict = verdict::of(&tiling, dialect);
        // A list has no numbers of its own to match the reference's.
        if !places.listed().is_empty() {
            verdict = verdict.max(Verdict::Renumbered);
        }
        let mut hints = Vec::new();
        if verdict == Verdict::Reformatted {
            hints.extend(hints::first_difference(source.original(), &tiling.grid, dialect));
            if hints.is_empty() {
                verdict = Verdict::Exact;
            }
        } else {
            hints = hints::find(&tiling, asked, dialect);
        }
        Report { verdict, tiling, expected, hints, notes, source, places, crash }
    }
}

impl Tiling {
    /// The tiling that some rows of labels show, with its faults. The hole and uncovered cells are
    /// told by their labels, as in a program's output.
    ///
    /// ```
    /// use plot_tiles::{Cell, ReadOptions, Tiling};
    ///
    /// let tiling = Tiling::from_grid([[7, -1], [7, 7]], &ReadOptions::default())?;
    /// assert_eq!(tiling.hole(), Some(Cell::new(0, 1)));
    /// assert_eq!(tiling.tiles(), [[Cell::new(0, 0), Cell::new(1, 0), Cell::new(1, 1)]]);
    /// assert_eq!(tiling.label_at(Cell::new(1, 0)).as_deref(), Some("7"));
    /// # Ok::<(), plot_tiles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are no cells, or too many along a side.
    pub fn from_grid<Row: IntoIterator<Item: ToString>>(
        rows: impl IntoIterator<Item = Row>,
        options: &ReadOptions,
    ) -> Result<Self> {
        let spell = |row: Row| row.into_iter().map(|label| label.to_string()).collect();
        let (grid, places) = from_labels(&Vec::from_iter(rows.into_iter().map(spell)), options)?;
        Ok(judge(grid, &places, options.asked))
    }
}

fn judge(mut grid: Grid, places: &Places, asked: Option<Problem>) -> Tiling {
    if let Some(hole) = grid.asked_hole(asked)
        && is_unmarked_hole(&grid, hole)
    {
        grid.names.hole = grid.names.spell(grid[hole]).into();
        grid[hole] = Label::HOLE;
    }
    let hole = grid.cells_with(Label::HOLE).next();
    let reference = grid.proper_side().zip(hole).map(|(side, hole)| Call::root(side, hole));
    let mut tiling = Tiling::new(grid, reference);
    tiling.findings = faults::find(&tiling, places, asked);
    tiling
}

/// A program may leave its hole like any uncovered cell, or give it one of its few colour codes.
/// Only the problem tells then that it is the hole.
fn is_unmarked_hole(grid: &Grid, hole: Cell) -> bool {
    let label = grid[hole];
    let is_alone = || hole.around().into_iter().all(|beside| grid.get(beside) != Some(label));
    let has_codes = || {
        6 * HashSet::<u32>::from_iter(grid.labels.iter().map(|label| label.0)).len()
            < grid.labels.len()
    };
    !grid.labels.contains(&Label::HOLE)
        && grid.cells_with(label).nth(1).is_some()
        && (label == Label::EMPTY || is_alone() && has_codes())
}
