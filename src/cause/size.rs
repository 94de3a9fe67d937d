//! Hints for a board of the wrong size.

use super::{Hint, HintKind};
use crate::board::{Call, Cell, Label, Problem, Tiling};

/// A 9×9 board for n = 3 may have both: with a side of n * n, the recursion tiles just 8×8.
pub(super) fn hints(tiling: &Tiling, asked: Option<Problem>) -> Vec<Hint> {
    let side = asked.and_then(|asked| side(tiling, asked));
    Hint::alternatives(print_bounds(tiling, asked).into_iter().chain(side))
}

fn side(tiling: &Tiling, asked: Problem) -> Option<Hint> {
    let (n, side, found) = (asked.n() as usize, asked.side(), tiling.rows());
    if found != tiling.cols() || found == side {
        return None;
    }
    if found == n {
        return Some(HintKind::SideIsN.because(format!(
            "the side is n = {n} itself, but should be 2^n = {side}. If the program asks for the \
             side, give it that in place of n"
        )));
    }
    let formulas = [
        (2 ^ n, "2 ^ n, where ^ is exclusive or and no power"),
        (2 * n, "2 * n"),
        (n * n, "n * n"),
        (2 * side, "2 << n"),
        (side / 2, "2 to the power of n - 1"),
    ];
    let fitting: Vec<_> =
        formulas.iter().filter(|(side, _)| *side == found).map(|(_, name)| *name).collect();
    // A board of half or twice the side may just be the answer to another question.
    let is_telling = formulas[..3].iter().any(|(side, _)| *side == found);
    is_telling.then(|| {
        HintKind::SideMiscomputed.because(format!(
            "for n = {n} the side is {found}, which is {}. It should be 2 to the power of n, \
             {side}: write 1 << n",
            fitting.join(", or ")
        ))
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
    Some(HintKind::PrintBounds.because(format!(
        "the tiles are right, but {}. The loops that print should run from 0 to {}",
        errors.collect::<Vec<_>>().join(" and "),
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
