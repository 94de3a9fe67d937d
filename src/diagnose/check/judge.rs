//! From a grid as it was read to its tiles, its faults and its verdict.

use std::collections::HashSet;

use super::verdict::{self, Verdict};
use super::{difference, faults};
use crate::board::{Call, Cell, Dialect, Grid, Label, Problem, Tiling};
use crate::error::{Diagnostic, Result};
use crate::read::{Output, Places, ReadOptions, Source, from_labels};

/// What can be seen of an output, with nothing inferred.
#[derive(Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// What the output is.
    pub verdict: Verdict,
    /// The board as printed, with its faults.
    pub tiling: Tiling,
    /// What the program was asked, if that is known.
    pub(crate) asked: Option<Problem>,
    pub(crate) dialect: Dialect,
    /// Where a text with the reference's numbers first differs from it.
    pub(crate) difference: Option<String>,
    pub(crate) notes: Vec<Diagnostic>,
    /// The note about a traceback beside the board.
    pub(crate) crash: Option<Diagnostic>,
    pub(crate) source: Source,
    pub(crate) places: Places,
    /// The boards that were printed before this one.
    pub(super) earlier: Vec<Places>,
}

impl Judgement {
    /// The problem that the board is a correct tiling of, if another one was asked.
    pub fn other_problem(&self) -> Option<Problem> {
        self.tiling.solved().filter(|&own| self.asked.is_some_and(|asked| asked != own))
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

    /// The verdict and the faults of [`Self::check`], without the search for their cause.
    pub fn judge(self, asked: Option<Problem>, dialect: Dialect) -> Judgement {
        let Self { grid, source, places, earlier, notes, crash } = self;
        let tiling = judge(grid, &places, asked);
        let mut verdict = verdict::of(&tiling, dialect);
        // A list has no numbers of its own to match the reference's.
        if !places.listed().is_empty() {
            verdict = verdict.max(Verdict::Renumbered);
        }
        let mut difference = None;
        if verdict == Verdict::Reformatted {
            difference = difference::first_difference(source.original(), &tiling.grid, dialect);
            verdict = if difference.is_none() { Verdict::Exact } else { verdict };
        }
        Judgement {
            verdict,
            tiling,
            asked,
            dialect,
            difference,
            notes,
            crash,
            source,
            places,
            earlier,
        }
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
        && is_unmarked_hole(&grid, places, hole)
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
fn is_unmarked_hole(grid: &Grid, places: &Places, hole: Cell) -> bool {
    let label = grid[hole];
    let is_alone = || hole.around().into_iter().all(|beside| grid.get(beside) != Some(label));
    let has_codes = || {
        6 * HashSet::<u32>::from_iter(grid.labels.iter().map(|label| label.0)).len()
            < grid.labels.len()
    };
    !grid.labels.contains(&Label::HOLE)
        && grid.cells_with(label).nth(1).is_some()
        && (label == Label::EMPTY || places.listed().is_empty() && is_alone() && has_codes())
}
