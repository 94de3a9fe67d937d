//! What can be said of a broken board without knowing a program that prints it: the patterns that a
//! few mistakes leave in any program, and the first tile that is not in its place.

use super::model::{Divergence, PrintedBoard};
use super::numbers;
use super::wording::{CORNERS, list_three};
use crate::board::{Call, Cell, Label, Tiling};
use crate::diagnose::finding::{Finding, FindingKind};
use crate::diagnose::judge::{self, Attempt, Certainty, WrongStep};

/// Finds a cause that leaves the same trace in every program, whatever other slips that has.
pub(super) fn find_plain_cause(printed: &PrintedBoard) -> Option<Finding> {
    let cells = printed.side.pow(2);
    // A recursion that goes on into single cells has as many numbers, but it writes over tile 1.
    if 2 * printed.distinct_numbers() > cells && printed.count(1) > 0 {
        let finding =
            Finding::inferred(FindingKind::CounterPerCell, "the counter moves for each cell");
        return Some(finding.with_advice("Move it once for each tile"));
    }

    // All base cases together cover three cells in four, so a stuck counter can't put a number on
    // more. The first base case comes after one centre tile on each level.
    let first_base_case = printed.side.ilog2() as i32 + 1;
    let is_flooded =
        (1..=first_base_case).any(|number| 4 * printed.count(number) as usize > 3 * cells);
    if is_flooded && printed.side > 4 && printed.distinct_labels > 1 {
        let mistake = "the base case fills the whole board";
        let finding = Finding::inferred(FindingKind::BaseCaseOverwrites, mistake);
        return Some(finding.with_advice("It should loop over its own 2×2 block"));
    }
    None
}

/// Finds a board on which each 2×2 block has one label. Many slips print that, so the finding says
/// what is seen and where to look.
pub(super) fn find_filled_squares(printed: &PrintedBoard) -> Option<Finding> {
    let root = Call::root(printed.side, printed.hole);
    let is_filled = |block: Call| {
        let label = printed.at(block.tile()[0]);
        block.region().cells().all(|cell| cell == root.hole || printed.at(cell) == label)
    };
    let has_label_per_square = 4 * printed.distinct_labels == printed.side.pow(2);
    if printed.side == 2
        || !has_label_per_square
        || !root.all(&mut |call| call.side > 2 || is_filled(call))
    {
        return None;
    }
    let statement = "each 2×2 block has one label on all its cells, even on the one that a larger \
                     block's tile should have";
    Some(Finding::observed(FindingKind::BaseCaseOverwrites, statement).with_advice(
        "Look at the base case, at the hole that each call is given, and at the test for which \
         quadrant holds it",
    ))
}

/// Finds a block that is untouched although every tile was numbered, so that its call must have
/// written elsewhere.
pub(super) fn find_stray_call(tiling: &Tiling, printed: &PrintedBoard) -> Option<Finding> {
    let root = Call::root(printed.side, printed.hole);
    let tile_count = printed.side.pow(2) as i32 / 3;
    // The last number is that count if tiles are numbered from 1, and one less if from 0.
    let is_all_numbered = (printed.count(tile_count) > 0 || printed.count(tile_count - 1) > 0)
        && printed.count(tile_count + 1) == 0;
    // With under a quarter of its tiles in place, the program may not be this recursion at all.
    let mut in_place = 0;
    root.visit(&mut |call| in_place += i32::from(tiling.has_tile_of(call)));
    if !is_all_numbered || 4 * in_place < tile_count {
        return None;
    }
    let bare = root.find(|call| is_bare(tiling, call))?.region();
    let finding =
        Finding::inferred(FindingKind::ChildOrigin, "a recursive call gets the wrong corner");
    Some(
        finding.with_advice(format!("Every tile is numbered, but none lands on {bare}. {CORNERS}")),
    )
}

/// Whether too little of the board is wrong for a slip in the recursion.
///
/// From 16×16 up, the code for blocks without the real hole runs dozens of times, so a slip in it
/// spoils more than two tiles. A board with only that many was more likely damaged in copying.
pub(super) fn is_too_little_wrong(tiling: &Tiling, printed: &PrintedBoard) -> bool {
    if printed.side < 16 {
        return false;
    }
    let root = Call::root(printed.side, printed.hole);
    let mut spoiled = 0;
    let is_minor = root.all(&mut |call| {
        if surviving_cells(tiling, root, call).count() == 3 {
            return true;
        }
        spoiled += 1;
        spoiled <= 2 && call.hole != root.hole
    });
    is_minor && spoiled > 0
}

/// Finds the first step that went wrong, going by the final board alone.
///
/// The board's numbers tell the order of its tiles, as far as they follow some correct program. The
/// `divergence` is where they stop doing so. Without that, the reference's order is taken.
pub(super) fn find_wrong_step(
    tiling: &Tiling,
    printed: &PrintedBoard,
    divergence: Option<Divergence>,
) -> Option<WrongStep> {
    let root = Call::root(printed.side, printed.hole);
    // A board that has no tile of this recursion says nothing about its calls.
    if root.side > 2 && root.all(&mut |call| !tiling.has_tile_of(call)) {
        return None;
    }
    // The judge is shown what is left of each tile, as if the run had written just that.
    let as_left = |call: Call| Attempt::at_once(0, call, surviving_cells(tiling, root, call));
    let is_wrong = |attempt: Attempt| judge::first_wrong_time([attempt]).is_some();
    if let Some(divergence) = divergence
        && is_wrong(as_left(divergence.call))
    {
        return Some(numbered_step(tiling, printed, divergence));
    }

    // If every tile is whole, one of them may have its label on further cells.
    let has_spread = |call: Call| {
        !tiling.has_tile_of(call) && call.tile().into_iter().any(|cell| tiling.is_at_fault(cell))
    };
    let call = root.find(|call| is_wrong(as_left(call))).or_else(|| root.find(has_spread))?;
    Some(WrongStep { call: Some(call), certainty: Certainty::Unordered, ..WrongStep::default() })
}

/// Returns the step at which the board's numbers diverge, with the cells that have its number.
fn numbered_step(tiling: &Tiling, printed: &PrintedBoard, divergence: Divergence) -> WrongStep {
    /// A number on more cells than this has flooded the board, and a few of them show that.
    const MAX_LANDED: usize = 9;
    let Divergence { call, number, latest } = divergence;
    let mut landed: Vec<Cell> = printed.cells_with(number).take(MAX_LANDED).collect();
    // If the call wrote nothing at all, its number has gone to the next call's tile.
    let owner = landed.first().and_then(|&cell| tiling.owner(cell));
    let is_passed_on = is_bare(tiling, call) && owner.is_some_and(|tile| tiling.tiles[tile].is_l());
    if is_passed_on || printed.filler == Some(number) {
        landed.clear();
    }
    let certainty =
        if latest > number { Certainty::AtOrBefore(latest.into()) } else { Certainty::Certain };
    WrongStep {
        call: Some(call),
        number: Some(number.into()),
        landed,
        certainty,
        ..WrongStep::default()
    }
}

/// Words a wrong step as what the board has in the place of its tile. This claims no cause.
pub(crate) fn describe_step(tiling: &Tiling, step: WrongStep) -> Option<Finding> {
    let grid = &tiling.grid;
    let call = step.call?;
    let tile = match step.number {
        Some(number) => format!("tile `{}`", numbers::spell(grid, number)),
        None => "a tile".into(),
    };
    let cells = list_cells(call.tile());
    let instead = describe_cells(tiling, call.tile(), step.number);
    let mut finding = Finding::observed(
        FindingKind::WrongBlock,
        format!("{tile} belongs on {cells}, but {instead}"),
    );
    if let Certainty::AtOrBefore(latest) = step.certainty {
        let latest = numbers::spell(grid, latest);
        finding = finding.with_advice(format!("The run goes wrong at or before tile `{latest}`"));
    }
    let advice = format!(
        "Print the arguments of the call for the {side}×{side} block at {}: its hole should be ({})",
        call.region(),
        call.hole,
        side = call.side,
    );
    Some(finding.with_advice(advice).with_step(Some(step)))
}

/// Says what those of a tile's cells hold that don't have its `number`.
fn describe_cells(tiling: &Tiling, cells: [Cell; 3], number: Option<i64>) -> String {
    let grid = &tiling.grid;
    let quote = |cell: Cell| format!("`{}`", grid.names.brief(grid[cell]));
    let first_label = grid[cells[0]];
    let others: Vec<Cell> = cells
        .into_iter()
        .filter(|&cell| number.is_none() || !numbers::shows(grid, cell, number))
        .collect();
    match others[..] {
        [cell] if grid[cell] == Label::EMPTY => format!("({cell}) is not covered"),
        [cell] => format!("({cell}) holds {}", quote(cell)),
        [one, two] => format!("({one}) holds {} and ({two}) holds {}", quote(one), quote(two)),
        _ if cells.iter().any(|&cell| grid[cell] != first_label) => {
            format!("they hold {}", list_three(cells.map(quote)))
        }
        _ if first_label == Label::EMPTY => "they are not covered".into(),
        [cell, ..] if number.is_some() => format!("they all hold {}", quote(cell)),
        _ => format!("their label {} is on more cells", quote(cells[0])),
    }
}

/// Lists a tile's cells as "(0,1), (1,0) and (1,1)".
pub(crate) fn list_cells(cells: [Cell; 3]) -> String {
    list_three(cells.map(|cell| format!("({cell})")))
}

/// Returns the cells of a call's tile that are covered and have the label of its first cell.
fn surviving_cells(tiling: &Tiling, root: Call, call: Call) -> impl Iterator<Item = Cell> {
    let cells = call.tile();
    let label = tiling.grid[cells[0]];
    // On a board that began as zeros, tile 0 reads as uncovered whether it was written or not.
    let is_covered = label != Label::EMPTY || call == root;
    cells.into_iter().filter(move |&cell| is_covered && tiling.grid[cell] == label)
}

/// Whether nothing was written to a call's block.
fn is_bare(tiling: &Tiling, call: Call) -> bool {
    call.region().cells().all(|cell| cell == call.hole || tiling.grid[cell] == Label::EMPTY)
}
