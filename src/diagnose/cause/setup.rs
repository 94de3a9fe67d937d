//! Hints about how a program set up its board: its rows and its hole.

use super::hint::Hint;
use super::kind::HintKind;
use crate::board::{Call, Cell, FaultKind, Label, Problem, Tiling};

/// `[[0] * n] * n` in Python: each write goes to every row.
pub(super) fn aliased_rows(tiling: &Tiling) -> Option<Hint> {
    let grid = &tiling.grid;
    let (side, first) = (grid.proper_side()?, grid.row(0));
    let is_written = first.iter().any(|&label| label != first[0]);
    (is_written && (1..side).all(|row| grid.row(row) == first)).then(|| {
        Hint::inferred(HintKind::RowsAliased, "all rows are one list")
            .advising("`[[0] * n] * n` makes them so. Make a new list for each row")
    })
}

pub(super) fn misplaced_hole(tiling: &Tiling, asked: Option<Problem>) -> Option<Hint> {
    // On 2×2, every other cell would have an explanation.
    let asked = asked.filter(|asked| asked.n() > 1)?;
    let found = tiling.problem().filter(|own| own.n() == asked.n() && *own != asked)?.hole();
    // On a broken board, a lone number may be a tile's last cell or an uncovered one.
    let is_broken = !tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    if is_broken && tiling.grid.names.number(Label::HOLE) >= Some(0) {
        return None;
    }
    let (hole, last) = (asked.hole(), asked.side() - 1);
    let (kind, mistake) = match found {
        _ if found == Cell::new(hole.col, hole.row) => {
            (HintKind::HoleTransposed, "the hole's row and column are swapped")
        }
        _ if found == hole.offset(-1, -1) || found == hole.offset(1, 1) => {
            (HintKind::HoleFromOne, "rows and columns are counted from 1")
        }
        _ if found == Cell::new(last - hole.row, hole.col) => {
            (HintKind::HoleFromBottom, "rows are counted from the bottom")
        }
        _ => return None,
    };
    Some(Hint::inferred(kind, mistake).advising(format!(
        "The hole is at {found} instead of {hole}. The input gives the row and then the column, \
         from 0 at the top left"
    )))
}

/// The board is the reference's tiles but for one cell, which has 0 or the first tile's label.
pub(super) fn unmarked_hole(tiling: &Tiling, asked: Option<Problem>) -> Option<Hint> {
    let (grid, side) = (&tiling.grid, tiling.grid.proper_side()?);
    let [absence, extra] = tiling.faults() else { return None };
    // On 2×2, any cell would do.
    if absence.kind != FaultKind::NoHole || extra.cells.len() > 4 || side == 2 {
        return None;
    }
    let fits = |&&hole: &&Cell| {
        let mut is_whole =
            |call: Call| call.tile().iter().all(|&cell| grid[cell] == grid[call.tile()[0]]);
        asked.is_none_or(|asked| asked.hole() == hole) && Call::root(side, hole).all(&mut is_whole)
    };
    let hole = *extra.cells.iter().find(fits)?;
    // Any other tile's number was written over the mark.
    let is_first = grid[hole] == grid[Call::root(side, hole).tile()[0]];
    (is_first || grid.names.number(grid[hole]) == Some(0)).then(|| {
        Hint::inferred(HintKind::HoleUnmarked, "the hole has no mark of its own").advising(format!(
            "The tiles are right for a hole at {hole}, but that cell holds `{}`. Give it a value \
             that no tile has, such as -1",
            grid.names.brief(grid[hole])
        ))
    })
}
