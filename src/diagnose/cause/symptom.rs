//! What can be said of a broken board without knowing a program that prints it.

use super::hint::Hint;
use super::kind::HintKind;
use super::numeral;
use super::wrong_step::{Certainty, WrongStep};
use crate::board::{Call, Cell, Label, Tiling};
use crate::diagnose::infer::model::{Divergence, PrintedBoard};
use crate::diagnose::infer::wording::{CORNERS, list_three};

/// The first tile that the board does not show whole: by its numbers, which raised the `doubt`, or
/// else in the reference's order.
pub(super) fn first_wrong(
    tiling: &Tiling,
    printed: &PrintedBoard,
    divergence: Option<Divergence>,
) -> Option<WrongStep> {
    let root = Call::root(printed.side, printed.hole);
    // A board that owes nothing to this recursion says nothing about its calls.
    if root.side > 2 && root.all(&mut |call| !tiling.has_tile_of(call)) {
        return None;
    }
    let is_split = |call| is_split(tiling, root, call);
    if let Some(Divergence { call, number, latest }) =
        divergence.filter(|divergence| is_split(divergence.call))
    {
        let mut landed: Vec<Cell> = printed.cells_with(number).take(9).collect();
        // If the block has nothing at all, the number may have gone on to the next call's tile.
        let owner = landed.first().and_then(|&cell| tiling.owner(cell));
        let is_passed_on = is_bare(tiling, call) && owner.is_some_and(|it| tiling.tiles[it].is_l());
        landed.retain(|_| !is_passed_on && Some(number) != printed.filler);
        let certainty =
            if latest > number { Certainty::AtOrBefore(latest.into()) } else { Certainty::Certain };
        return Some(WrongStep {
            call,
            number: Some(number.into()),
            landed,
            earlier: None,
            certainty,
        });
    }
    let is_spoiled = |call: Call| {
        !tiling.has_tile_of(call) && call.tile().into_iter().any(|cell| tiling.is_at_fault(cell))
    };
    let call = first_call(root, is_split).or_else(|| first_call(root, is_spoiled))?;
    let certainty = Certainty::Unordered;
    Some(WrongStep { call, number: None, landed: Vec::new(), earlier: None, certainty })
}

/// The first in the reference's order that passes a test.
pub(super) fn first_call(root: Call, test: impl Fn(Call) -> bool) -> Option<Call> {
    let mut first = None;
    root.all(&mut |call| {
        first = Some(call).filter(|&call| test(call));
        first.is_none()
    });
    first
}

/// What the board has in the place of a tile.
pub(super) fn hint(tiling: &Tiling, step: WrongStep) -> Hint {
    let (grid, call) = (&tiling.grid, step.call);
    let name = |cell: Cell| format!("`{}`", grid.names.brief(grid[cell]));
    let (cells, first) = (call.tile(), grid[call.tile()[0]]);
    let is_other =
        |&cell: &Cell| step.number.is_none() || numeral::number(grid, grid[cell]) != step.number;
    let others: Vec<Cell> = cells.into_iter().filter(is_other).collect();
    let outcome = match others[..] {
        [cell] if grid[cell] == Label::EMPTY => format!("({cell}) is not covered"),
        [cell] => format!("({cell}) holds {}", name(cell)),
        [one, two] => format!("({one}) holds {} and ({two}) holds {}", name(one), name(two)),
        _ if cells.iter().any(|&cell| grid[cell] != first) => {
            format!("they hold {}", list_three(cells.map(name)))
        }
        _ if first == Label::EMPTY => "they are not covered".into(),
        [cell, ..] if step.number.is_some() => format!("they all hold {}", name(cell)),
        _ => format!("their label {} is on more cells", name(cells[0])),
    };
    let tile =
        step.number.map_or("a tile".into(), |it| format!("tile `{}`", numeral::spelling(grid, it)));
    let cells = list_three(cells.map(|cell| format!("({cell})")));
    let when = match step.certainty {
        Certainty::AtOrBefore(latest) => {
            format!("The run goes wrong at or before tile `{}`. ", numeral::spelling(grid, latest))
        }
        _ => String::new(),
    };
    Hint::observed(HintKind::WrongBlock, format!("{tile} belongs on {cells}, but {outcome}"))
        .advising(format!(
            "{when}Print the arguments of the call for the {side}×{side} block at {}: its hole \
             should be ({})",
            call.region(),
            call.hole,
            side = call.side,
        ))
        .at(Some(step))
}

/// A cause whose trace is the same in every program, whatever other slips it has.
pub(super) fn plain_cause(printed: &PrintedBoard) -> Option<Hint> {
    let cells = printed.side.pow(2);
    // A recursion that goes on into single cells numbers them too, but writes over its first tiles.
    if 2 * printed.distinct_numbers() > cells && printed.count(1) > 0 {
        let hint = Hint::inferred(HintKind::CounterPerCell, "the counter moves for each cell");
        return Some(hint.advising("Move it once for each tile"));
    }
    // All base cases together cover three cells in four. The first has one of the first numbers.
    let floods = |number| 4 * printed.count(number) as usize > 3 * cells;
    let is_flooded = (1..=printed.side.ilog2() as i32 + 1).any(floods);
    (is_flooded && printed.side > 4 && printed.distinct_labels > 1).then(|| {
        Hint::inferred(HintKind::BaseCaseOverwrites, "the base case fills the whole board")
            .advising("It should loop over its own 2×2 block")
    })
}

/// Many slips fill each 2×2 block with one number, so this says what is seen and where to look.
pub(super) fn squares(printed: &PrintedBoard) -> Option<Hint> {
    let root = Call::root(printed.side, printed.hole);
    let is_square = |call: Call| {
        let mut cells = call.region().cells().filter(|&cell| cell != root.hole);
        cells.all(|cell| printed.at(cell) == printed.at(call.tile()[0]))
    };
    let has_one_each = 4 * printed.distinct_labels == printed.side.pow(2) && printed.side > 2;
    (has_one_each && root.all(&mut |call| call.side > 2 || is_square(call))).then(|| {
        let finding = "each 2×2 block has one label on all its cells, even on the one that a \
                       larger block's tile should have";
        Hint::observed(HintKind::BaseCaseOverwrites, finding).advising(
            "Look at the base case, at the hole that each call is given, and at the test for which \
             quadrant holds it",
        )
    })
}

/// Every tile was numbered and many are in their places, yet a block is untouched.
pub(super) fn stray_call(tiling: &Tiling, printed: &PrintedBoard) -> Option<Hint> {
    let (root, tiles) = (Call::root(printed.side, printed.hole), printed.side.pow(2) as i32 / 3);
    let mut in_place = 0;
    root.visit(&mut |call| in_place += i32::from(tiling.has_tile_of(call)));
    let is_counted = printed.count(tiles) > 0 || printed.count(tiles - 1) > 0;
    if !is_counted || printed.count(tiles + 1) > 0 || 4 * in_place < tiles {
        return None;
    }
    let bare = first_call(root, |call| is_bare(tiling, call))?.region();
    let hint = Hint::inferred(HintKind::ChildOrigin, "a recursive call gets the wrong corner");
    Some(hint.advising(format!("Every tile is numbered, but none lands on {bare}. {CORNERS}")))
}

/// Whether too little is wrong for a slip. From 16×16, the code for blocks without the real hole
/// runs dozens of times, so a slip there spoils more than a tile or two.
pub(super) fn is_stray_cell(tiling: &Tiling, printed: &PrintedBoard) -> bool {
    let (root, mut spoiled) = (Call::root(printed.side, printed.hole), 0);
    let mut is_minor = |call: Call| {
        let is_split = is_split(tiling, root, call);
        spoiled += usize::from(is_split);
        spoiled <= 2 && !(is_split && call.hole == root.hole)
    };
    root.side >= 16 && root.all(&mut is_minor) && spoiled > 0
}

/// Whether the cells of a call's tile differ, or are not covered.
fn is_split(tiling: &Tiling, root: Call, call: Call) -> bool {
    let [first, second, third] = call.tile().map(|cell| tiling.grid[cell]);
    // Tile 0 is on a board of zeros whether it was written or not.
    first != second || first != third || first == Label::EMPTY && call != root
}

fn is_bare(tiling: &Tiling, call: Call) -> bool {
    call.region().cells().all(|cell| cell == call.hole || tiling.grid[cell] == Label::EMPTY)
}
