//! Hints for a board of the wrong size.

use super::hint::Hint;
use super::kind::HintKind;
use crate::board::{Call, Cell, Label, Problem, Tiling};

/// A 9×9 board for n = 3 may have both: with a side of n * n, the recursion tiles just 8×8.
pub(super) fn hints(tiling: &Tiling, asked: Option<Problem>) -> Vec<Hint> {
    let side = asked.and_then(|asked| side(tiling, asked));
    print_bounds(tiling, asked).into_iter().chain(side).collect()
}

fn side(tiling: &Tiling, asked: Problem) -> Option<Hint> {
    let (n, side, found) = (asked.n() as usize, asked.side(), tiling.rows());
    // Without the hole that was asked for, it may just be the answer to another question.
    let has_hole = tiling.grid.get(asked.hole()).is_some_and(|label| !label.is_tile());
    if found != tiling.cols() || found == side || !has_hole {
        return None;
    }
    let advice =
        format!("For n = {n} it is {found}, but should be 2 to the power of n, {side}: `1 << n`");
    if found == n {
        return Some(
            Hint::inferred(HintKind::SideIsN, "n itself is taken for the side").advising(advice),
        );
    }
    let formulas =
        [(2 ^ n, "`2 ^ n`, where ^ is exclusive or"), (2 * n, "`2 * n`"), (n * n, "`n * n`")];
    let fitting = formulas.into_iter().filter(|(side, _)| *side == found);
    let names = fitting.map(|(_, name)| name).collect::<Vec<_>>().join(", or ");
    // A correct tiling of half the side, as 2 * 4 gives, is more likely that of another n.
    (!names.is_empty() && tiling.problem().is_none()).then(|| {
        Hint::inferred(HintKind::SideMiscomputed, format!("the side is computed as {names}"))
            .advising(advice)
    })
}

/// The reference's tiles are there, but for a row or a column more or less at an edge.
fn print_bounds(tiling: &Tiling, asked: Option<Problem>) -> Option<Hint> {
    let (grid, rows, cols) = (&tiling.grid, tiling.rows(), tiling.cols());
    let side = asked.map_or((rows.max(2) - 1).next_power_of_two(), |asked| asked.side());
    if side < 4 && asked.is_none() || rows.abs_diff(side).max(cols.abs_diff(side)) != 1 {
        return None;
    }
    // How far the printed board is shifted: by one if it is the first row that is extra or lost.
    let shifts = |length: usize| [0, length as isize - side as isize];
    let fits = |&(down, right): &(isize, isize)| {
        let printed = tiling.holes().first().map(|hole| hole.offset(-down, -right));
        let holes = asked.map(|asked| asked.hole()).into_iter().chain(printed);
        let mut holes = holes.filter(|hole| hole.row.max(hole.col) < side);
        holes.any(|hole| {
            shows_tiling(Call::root(side, hole), |cell| grid.get(cell.offset(down, right)))
        })
    };
    let (down, right) = shifts(rows)
        .into_iter()
        .flat_map(|down| shifts(cols).map(|right| (down, right)))
        .find(fits)?;
    let axes = [("row", rows, down), ("column", cols, right)];
    let errors =
        axes.into_iter().filter(|(_, length, _)| *length != side).map(|(name, length, shift)| {
            let end = if shift == 0 { "last" } else { "first" };
            if length > side {
                format!("the {end} {name} is extra")
            } else {
                format!("the {end} {name} is missing")
            }
        });
    let errors = errors.collect::<Vec<_>>().join(" and ");
    let hint = Hint::observed(HintKind::PrintBounds, format!("the tiles are right, but {errors}"));
    Some(hint.advising(format!(
        "The board's indices, and the loops that print it, should run from 0 to {}",
        side - 1
    )))
}

/// Whether what is printed of each tile has one label, which is not that of its caller's tile.
fn shows_tiling(root: Call, label: impl Fn(Cell) -> Option<Label>) -> bool {
    let labels = |call: Call| call.tile().into_iter().filter_map(&label);
    root.all(&mut |call| {
        let own = labels(call).next();
        labels(call).all(|label| Some(label) == own)
            && call
                .children()
                .all(|child| labels(child).next().is_none_or(|label| Some(label) != own))
    })
}
