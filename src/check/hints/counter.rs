//! Hints about a tile counter that moves too seldom, too often or at the wrong time.

use std::collections::HashSet;

use super::{Hint, HintKind};
use crate::board::{Call, Cell, FaultKind, Label, Tiling};

pub(super) fn hint(tiling: &Tiling, root: Call) -> Option<Hint> {
    // Four tiles that all get the number after the centre's look like uncovered cells.
    let fill = tiling.grid.names.number(Label::EMPTY);
    let may_be_tiles =
        root.side == 4 && fill.and_then(|fill| fill.checked_sub(1)) == number(tiling, root);
    let is_unfinished = tiling.fault_counts().contains_key(&FaultKind::Uncovered) && !may_be_tiles;
    if tiling.faults().is_empty() || is_unfinished {
        return None;
    }
    per_cell(tiling, root).or_else(|| {
        let causes = [read_late, stuck, reset];
        causes.into_iter().filter(|_| root.side > 2).find_map(|cause| cause(tiling, root))
    })
}

/// The numbers in the cells where a call's tile belongs.
fn numbers(tiling: &Tiling, call: Call) -> [Option<i64>; 3] {
    call.tile().map(|cell| tiling.grid.names.number(tiling.grid[cell]))
}

/// The number that at least two of those cells hold.
fn number(tiling: &Tiling, call: Call) -> Option<i64> {
    let [a, b, c] = numbers(tiling, call);
    if a == b || a == c { a } else { b.filter(|_| b == c) }
}

fn per_cell(tiling: &Tiling, root: Call) -> Option<Hint> {
    let mut counts_up = |call: Call| {
        let mut numbers = numbers(tiling, call);
        numbers.sort();
        let [Some(a), Some(b), Some(c)] = numbers else { return false };
        // A centre tile's cells may be placed between the recursive calls.
        a < b && b < c && (call.side > 2 || a.abs_diff(c) <= 4)
    };
    (tiling.tiles.len() + 1 >= tiling.grid.labels.len() && root.all(&mut counts_up)).then(|| {
        HintKind::CounterPerCell.because(
            "each cell has a number of its own: move the counter once for each tile, not for each \
             cell",
        )
    })
}

/// The 2×2 blocks of each 4×4 share a number, while all larger blocks have their own.
fn stuck(tiling: &Tiling, root: Call) -> Option<Hint> {
    let mut seen = HashSet::new();
    let mut is_as_if_stuck = |call: Call| {
        let mut leaves = call.children().map(|leaf| number(tiling, leaf));
        let first = leaves.next().flatten();
        let shares = call.side != 4 || first.is_some() && leaves.all(|leaf| leaf == first);
        call.side == 2 || shares && number(tiling, call).is_some_and(|own| seen.insert(own))
    };
    (root.side > 4 && root.all(&mut is_as_if_stuck)).then(|| {
        HintKind::CounterStuck.because(
            "the four 2×2 blocks of each 4×4 block share one number: the base case does not move \
             the counter",
        )
    })
}

/// Each centre tile has the number of the last tile in its block, or each of its cells has the
/// number that the counter had reached on the way to its quadrant.
fn read_late(tiling: &Tiling, root: Call) -> Option<Hint> {
    let mut has_distinct_leaves = |call: Call| {
        let leaves = || call.children().flat_map(|leaf| number(tiling, leaf));
        call.side != 4 || leaves().collect::<HashSet<_>>().len() == 4
    };
    let mut has_last_number = |call: Call| {
        call.side == 2
            || number(tiling, call) == call.children().flat_map(|child| number(tiling, child)).max()
    };
    let mut rises = |call: Call| {
        let [a, b, c] = numbers(tiling, call);
        if call.side == 2 { a == b && b == c } else { a.is_some() && a < b && b < c }
    };
    // A base case that fills all four cells leaves rising numbers too.
    let blends_in =
        |cell: Cell| tiling.grid[cell] == tiling.grid[Cell::new(cell.row ^ 1, cell.col ^ 1)];
    let evidence = if !root.all(&mut has_distinct_leaves) {
        return None;
    } else if root.all(&mut has_last_number) {
        "each centre tile has the same number as the last tile in its block"
    } else if root.all(&mut rises) && !root.tile().into_iter().all(blends_in) {
        "the three cells of each centre tile have rising numbers"
    } else {
        return None;
    };
    Some(HintKind::CounterReadLate.because(format!(
        "{evidence}: the counter is read after recursive calls have moved it. Save its value in a \
         local variable first"
    )))
}

/// Numbers grow from each call to those that it makes, yet the quadrants use the same ones.
fn reset(tiling: &Tiling, root: Call) -> Option<Hint> {
    let (mut seen, mut tiles, mut rises) = (HashSet::new(), 0, false);
    let grows = root.all(&mut |call| {
        let Some(own) = number(tiling, call) else { return false };
        seen.insert(own);
        tiles += 1;
        // A counter that is set back for each quadrant owes nothing to the board's centre tile.
        (call == root && root.side > 4)
            || call.children().all(|child| {
                rises |= number(tiling, child) > Some(own);
                number(tiling, child) >= Some(own)
            })
    });
    let ranges = root.children().map(|quadrant| {
        let mut last = None;
        quadrant.visit(&mut |call| last = last.max(number(tiling, call)));
        (number(tiling, quadrant), last)
    });
    let ranges: Vec<_> = if grows && rises { ranges.collect() } else { return None };
    let overlap = ranges.windows(2).all(|pair| pair[1].0 <= pair[0].1 && pair[0].0 <= pair[1].1);
    (overlap && 4 * seen.len() <= 3 * tiles).then(|| {
        HintKind::CounterReset.because(format!(
            "the numbers start again in each quadrant, so {tiles} tiles get only {}: the counter \
             is reset or passed by value. All calls must share one counter",
            seen.len()
        ))
    })
}
