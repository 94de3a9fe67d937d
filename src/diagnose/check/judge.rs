//! From a grid as it was read to its tiles, its faults and its verdict.

use super::difference;
use super::verdict::{self, Verdict};
use crate::board::{Dialect, Problem, Tiling};
use crate::error::Diagnostic;
use crate::read::{Output, Places, Source, build_tiling};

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
    /// The verdict and the faults of [`Self::check`], without the search for their cause.
    pub fn judge(self, asked: Option<Problem>, dialect: Dialect) -> Judgement {
        let Self { grid, source, places, earlier, notes, crash } = self;
        let tiling = build_tiling(grid, &places, asked);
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
