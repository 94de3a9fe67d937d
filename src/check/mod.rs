//! Judging a program's output: what it is, what is wrong with it, and why that might be.

mod faults;
mod hints;
mod shapes;
mod verdict;

pub use hints::*;
pub use verdict::Verdict;

use crate::board::{Call, Dialect, Fault, Grid, Label, Problem, Tiling};
use crate::read::{Excerpt, Output, Source, SourceRow};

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
}

impl Report {
    /// The input's own lines around a fault, if the fault has cells.
    pub fn excerpt(&self, fault: &Fault) -> Option<Excerpt> {
        self.source.excerpt(&fault.cells)
    }
}

impl Output {
    /// Cuts the board into tiles and finds its faults, which is all that a figure needs.
    pub fn into_tiling(self) -> Tiling {
        // The text goes first: on a large board it is most of the memory.
        let Self { grid, source, .. } = self;
        judge(grid, &source.into_rows(), None)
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
        let Self { grid, source, notes } = self;
        let tiling = judge(grid, &source.rows, asked);
        let expected = asked.or(tiling.problem());
        let mut verdict = verdict::of(&tiling, dialect);
        let mut hints = Vec::new();
        if verdict == Verdict::Reformatted {
            hints.extend(hints::first_difference(source.original(), &tiling.grid, dialect));
            if hints.is_empty() {
                verdict = Verdict::Exact;
            }
        } else {
            let is_ragged = source.rows.iter().any(|row| row.cells != tiling.cols());
            hints = hints::find(&tiling, asked, dialect, is_ragged);
        }
        Report { verdict, tiling, expected, hints, notes, source }
    }
}

fn judge(mut grid: Grid, rows: &[SourceRow], asked: Option<Problem>) -> Tiling {
    // A program may leave its hole like any uncovered cell. Only the problem tells them apart.
    if let Some(asked) = asked.filter(|asked| grid.fits(asked))
        && grid[asked.hole()] == Label::EMPTY
        && !grid.labels.contains(&Label::HOLE)
        && grid.cells_with(Label::EMPTY).nth(1).is_some()
    {
        grid[asked.hole()] = Label::HOLE;
        grid.names.hole = grid.names.empty.clone();
    }
    let hole = grid.cells_with(Label::HOLE).next();
    let reference = grid.proper_side().zip(hole).map(|(side, hole)| Call::root(side, hole));
    let mut tiling = Tiling::new(grid, reference);
    tiling.findings = faults::find(&tiling, rows, asked);
    tiling
}
