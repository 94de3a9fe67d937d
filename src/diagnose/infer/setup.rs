//! Finds mistakes outside the recursion: in how a program made its board, placed its hole, or looped
//! to print it. Each leaves a plain trace, so none needs the search.

use crate::board::{Call, Cell, FaultKind, Label, Problem, Tiling};
use crate::diagnose::finding::{Finding, FindingKind, rank_alternatives};

/// Returns every mistake of these kinds that fits the board.
///
/// Several may. A 9×9 board for n = 3 may have a side of `n * n`, or be right and printed with a row
/// and a column too many.
pub(super) fn find_mistakes(tiling: &Tiling, asked: Option<Problem>) -> Vec<Finding> {
    let mut findings = Vec::new();
    findings.extend(find_aliased_rows(tiling));
    findings.extend(find_print_bounds(tiling, asked));
    if let Some(asked) = asked {
        findings.extend(find_wrong_side(tiling, asked));
        findings.extend(find_misplaced_hole(tiling, asked));
    }
    rank_alternatives(&mut findings);
    findings
}

/// Finds the trace of `[[0] * n] * n` in Python, after which each write goes to every row.
fn find_aliased_rows(tiling: &Tiling) -> Option<Finding> {
    let grid = &tiling.grid;
    let side = grid.proper_side()?;
    let first_row = grid.row(0);
    let was_written = first_row.iter().any(|&label| label != first_row[0]);
    if !was_written || (1..side).any(|row| grid.row(row) != first_row) {
        return None;
    }
    let finding = Finding::inferred(FindingKind::RowsAliased, "all rows are one list");
    Some(finding.with_advice("`[[0] * n] * n` makes them so. Make a new list for each row"))
}

/// Finds a formula other than 2^n that gives the board's side.
fn find_wrong_side(tiling: &Tiling, asked: Problem) -> Option<Finding> {
    let n = asked.n() as usize;
    let due = asked.side();
    let found = tiling.rows();
    // Without the hole that was asked for, the board may just be the answer to another question.
    let has_asked_hole = tiling.grid.get(asked.hole()).is_some_and(|label| !label.is_tile());
    if found != tiling.cols() || found == due || !has_asked_hole {
        return None;
    }
    let advice =
        format!("For n = {n} it is {found}, but should be 2 to the power of n, {due}: `1 << n`");
    if found == n {
        let finding = Finding::inferred(FindingKind::SideIsN, "n itself is taken for the side");
        return Some(finding.with_advice(advice));
    }

    let formulas =
        [(2 ^ n, "`2 ^ n`, where ^ is exclusive or"), (2 * n, "`2 * n`"), (n * n, "`n * n`")];
    let fitting: Vec<&str> =
        formulas.into_iter().filter(|&(side, _)| side == found).map(|(_, text)| text).collect();
    // For n = 4, `2 * n` gives 8. But an 8×8 board with its hole is more likely that of n = 3.
    if fitting.is_empty() || tiling.problem().is_some() {
        return None;
    }
    let mistake = format!("the side is computed as {}", fitting.join(", or "));
    Some(Finding::inferred(FindingKind::SideMiscomputed, mistake).with_advice(advice))
}

/// Finds the reference's tiles on a board with a row or a column more or less at an edge.
fn find_print_bounds(tiling: &Tiling, asked: Option<Problem>) -> Option<Finding> {
    let rows = tiling.rows();
    let cols = tiling.cols();
    let side = match asked {
        Some(asked) => asked.side(),
        None => (rows.max(2) - 1).next_power_of_two(),
    };
    // Unless it was asked for, a 2×2 tiling is found in almost any small board by chance.
    let is_too_small = side < 4 && asked.is_none();
    if is_too_small || rows.abs_diff(side).max(cols.abs_diff(side)) != 1 {
        return None;
    }

    // If it is the first row that is extra or lost, the tiling is shifted by one.
    let shifts = |length: usize| [0, length as isize - side as isize];
    let (down, right) = shifts(rows)
        .into_iter()
        .flat_map(|down| shifts(cols).map(|right| (down, right)))
        .find(|&(down, right)| shows_shifted_tiling(tiling, asked, side, down, right))?;

    let mut errors = Vec::new();
    for (axis, length, shift) in [("row", rows, down), ("column", cols, right)] {
        if length != side {
            let end = if shift == 0 { "last" } else { "first" };
            let state = if length > side { "extra" } else { "missing" };
            errors.push(format!("the {end} {axis} is {state}"));
        }
    }
    let statement = format!("the tiles are right, but {}", errors.join(" and "));
    Some(Finding::observed(FindingKind::PrintBounds, statement).with_advice(format!(
        "The board's indices, and the loops that print it, should run from 0 to {}",
        side - 1
    )))
}

/// Whether the board shows the reference's tiles for this `side`, moved `down` and `right`, as far as
/// they are on it.
fn shows_shifted_tiling(
    tiling: &Tiling,
    asked: Option<Problem>,
    side: usize,
    down: isize,
    right: isize,
) -> bool {
    let labels = |call: Call| {
        call.tile().into_iter().filter_map(|cell| tiling.grid.get(cell.offset(down, right)))
    };
    // A tile must differ from those of its quadrants, or a board of one label would pass.
    let mut shows_tile = |call: Call| {
        let Some(own) = labels(call).next() else {
            return true;
        };
        labels(call).all(|label| label == own)
            && call.children().all(|child| labels(child).next() != Some(own))
    };
    let printed_hole = tiling.holes().first().map(|hole| hole.offset(-down, -right));
    [asked.map(|asked| asked.hole()), printed_hole]
        .into_iter()
        .flatten()
        .filter(|hole| hole.row.max(hole.col) < side)
        .any(|hole| Call::root(side, hole).all(&mut shows_tile))
}

/// Finds a way of counting in which the board's hole is the one that was asked for.
fn find_misplaced_hole(tiling: &Tiling, asked: Problem) -> Option<Finding> {
    let own = tiling.problem()?;
    // On 2×2, every other cell would have an explanation.
    if asked.n() == 1 || own.n() != asked.n() || own == asked {
        return None;
    }
    // On a broken board, a lone number may be no hole but a tile's last cell, or an uncovered one.
    let is_broken = !tiling.is_sound_but_for(&[FaultKind::WrongHole, FaultKind::LabelReused]);
    if is_broken && tiling.grid.names.number(Label::HOLE).is_some_and(|mark| mark >= 0) {
        return None;
    }

    let found = own.hole();
    let due = asked.hole();
    let finding = if found == Cell::new(due.col, due.row) {
        Finding::inferred(FindingKind::HoleTransposed, "the hole's row and column are swapped")
    } else if found == due.offset(-1, -1) || found == due.offset(1, 1) {
        Finding::inferred(FindingKind::HoleFromOne, "rows and columns are counted from 1")
    } else if found == Cell::new(asked.side() - 1 - due.row, due.col) {
        Finding::inferred(FindingKind::HoleFromBottom, "rows are counted from the bottom")
    } else {
        return None;
    };
    Some(finding.with_advice(format!(
        "The hole is at {found} instead of {due}. The input gives the row and then the column, \
         from 0 at the top left"
    )))
}

/// Finds a board that has the reference's tiles, and 0 or the first tile's label on its hole.
pub(super) fn find_unmarked_hole(tiling: &Tiling, asked: Option<Problem>) -> Option<Finding> {
    let grid = &tiling.grid;
    let side = grid.proper_side()?;
    // Such a board has just two faults: it has no hole, and one label is on a cell too many.
    let [no_hole, extra_cell] = tiling.faults() else {
        return None;
    };
    // On 2×2, any cell could be the hole.
    if no_hole.kind != FaultKind::NoHole || extra_cell.cells.len() > 4 || side == 2 {
        return None;
    }
    let mut is_whole =
        |call: Call| call.tile().iter().all(|&cell| grid[cell] == grid[call.tile()[0]]);
    let hole = extra_cell.cells.iter().copied().find(|&hole| {
        asked.is_none_or(|asked| asked.hole() == hole) && Call::root(side, hole).all(&mut is_whole)
    })?;

    // Any other number on the hole is that of a tile which was written over the mark.
    let first_tile_label = grid[Call::root(side, hole).tile()[0]];
    if grid[hole] != first_tile_label && grid.names.number(grid[hole]) != Some(0) {
        return None;
    }
    let finding = Finding::inferred(FindingKind::HoleUnmarked, "the hole has no mark of its own");
    Some(finding.with_advice(format!(
        "The tiles are right for a hole at {hole}, but that cell holds `{}`. Give it a value that \
         no tile has, such as -1",
        grid.names.brief(grid[hole])
    )))
}
