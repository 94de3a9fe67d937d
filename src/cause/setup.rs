//! Hints about how a program set up its board: its rows and its hole.

use super::{Hint, HintKind};
use crate::board::{Call, Cell, FaultKind, Label, Problem, Tiling};

/// `[[0] * n] * n` in Python: each write goes to every row.
pub(super) fn aliased_rows(tiling: &Tiling) -> Option<Hint> {
    let grid = &tiling.grid;
    let (side, first) = (grid.proper_side()?, grid.row(0));
    let is_written = first.iter().any(|&label| label != first[0]);
    (is_written && (1..side).all(|row| grid.row(row) == first)).then(|| {
        HintKind::RowsAliased.because(
            "all rows are the same, so they are one list under several names, as `[[0] * n] * n` \
             makes them. Make a new list for each row",
        )
    })
}

pub(super) fn misplaced_hole(tiling: &Tiling, asked: Option<Problem>) -> Option<Hint> {
    let asked = asked?;
    let found = tiling.problem().filter(|own| own.n() == asked.n() && *own != asked)?.hole();
    // On a broken board, a lone number may be a tile's last cell or an uncovered one.
    let is_broken = !tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    if is_broken && tiling.grid.names.number(Label::HOLE) >= Some(0) {
        return None;
    }
    let (hole, last) = (asked.hole(), asked.side() - 1);
    let causes = [
        (
            Cell::new(hole.col, hole.row),
            HintKind::HoleTransposed,
            "row and column are swapped. The input gives the row first",
        ),
        (
            hole.offset(-1, -1),
            HintKind::HoleFromOne,
            "the program counts from 1, but the input counts from 0",
        ),
        (
            hole.offset(1, 1),
            HintKind::HoleFromOne,
            "both indices are 1 too large, as if counted from 1. The input counts from 0",
        ),
        (
            Cell::new(last - hole.row, hole.col),
            HintKind::HoleFromBottom,
            "the program counts rows from the bottom, but row 0 is the first one printed",
        ),
    ];
    let (_, kind, cause) = causes.into_iter().find(|(place, ..)| *place == found)?;
    Some(kind.because(format!("the hole is at {found} instead of {hole}: {cause}")))
}

/// The board is the reference's tiles but for one cell, which has a tile's label.
pub(super) fn unmarked_hole(tiling: &Tiling, asked: Option<Problem>) -> Option<Hint> {
    let (grid, side) = (&tiling.grid, tiling.grid.proper_side()?);
    let [absence, extra] = tiling.faults() else { return None };
    // On 2×2, any cell would do.
    if absence.kind != FaultKind::NoHole || extra.cells.len() > 4 || side == 2 && asked.is_none() {
        return None;
    }
    let fits = |&&hole: &&Cell| {
        let mut is_whole =
            |call: Call| call.tile().iter().all(|&cell| grid[cell] == grid[call.tile()[0]]);
        asked.is_none_or(|asked| asked.hole() == hole) && Call::root(side, hole).all(&mut is_whole)
    };
    let hole = *extra.cells.iter().find(fits)?;
    Some(HintKind::HoleUnmarked.because(format!(
        "the shapes are right for a hole at {hole}, but that cell holds `{}`, as a tile or three \
         cells left uncovered do. Give the hole a mark of its own, such as -1, and don't write \
         over it",
        grid.names.brief(grid[hole])
    )))
}
