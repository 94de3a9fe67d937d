//! Where no slip is known to print a board: the first call that went wrong.

use super::model::Printed;
use super::{Hint, HintKind, WrongStep};
use crate::board::{Call, Cell, Label, Tiling};

/// `contradicted` is the call, with its tile's number, up to which a correct program agrees with
/// the board's numbers.
pub(super) fn hint(
    tiling: &Tiling,
    printed: &Printed,
    contradicted: Option<(Call, i32)>,
) -> Option<Hint> {
    let (grid, root) = (&tiling.grid, Call::root(printed.side, printed.hole));
    let is_faulty = |cell: Cell| tiling.is_at_fault(cell) || !grid[cell].is_tile();
    let is_wrong = |call: Call| !tiling.has_tile_of(call) && call.tile().into_iter().any(is_faulty);
    // A board that owes nothing to this recursion says nothing about its calls.
    if root.side > 2 && root.all(&mut |call| !tiling.has_tile_of(call)) {
        return None;
    }
    let step = match contradicted.filter(|&(call, number)| is_wrong(call) && number > 0) {
        Some((call, number)) => {
            let landed: Vec<Cell> = printed.cells_with(number).take(9).collect();
            // If the block has nothing at all, the number went on to the next call's tile.
            let is_bare = |cell| cell == call.hole || grid[cell] == Label::EMPTY;
            let owner = landed.first().and_then(|&cell| tiling.owner(cell));
            let is_skipped = call.region().cells().all(is_bare)
                && owner.is_some_and(|tile| tiling.tiles[tile].is_l());
            WrongStep {
                call,
                number: Some(number.into()),
                landed: if is_skipped { Vec::new() } else { landed },
                earlier: None,
            }
        }
        None => {
            let mut first = None;
            root.all(&mut |call| {
                first = Some(call).filter(|&call| is_wrong(call));
                first.is_none()
            });
            WrongStep { call: first?, number: None, landed: Vec::new(), earlier: None }
        }
    };
    Some(HintKind::WrongBlock.because(sentence(tiling, &step)).at(Some(step)))
}

fn sentence(tiling: &Tiling, WrongStep { call, landed, .. }: &WrongStep) -> String {
    let grid = &tiling.grid;
    let name = |cell: Cell| format!("`{}`", grid.names.brief(grid[cell]));
    let outcome = match landed[..] {
        [] if call.tile().iter().all(|&cell| grid[cell] == Label::EMPTY) => {
            "those cells are not covered".into()
        }
        [] => format!("those cells hold {}", list(call.tile().map(name))),
        [first, ..] if landed.len() > 8 => format!("{} is on many cells", name(first)),
        [first, ..] => {
            format!("{} is on {}", name(first), list(landed.iter().map(Cell::to_string)))
        }
    };
    format!(
        "the first call that went wrong is for the {side}×{side} block at {}. With {} taken, its \
         tile belongs on {}, but {outcome}. Print that call's arguments",
        call.region(),
        call.hole,
        list(call.tile().map(|cell| cell.to_string())),
        side = call.side,
    )
}

/// "1,2; 1,3 and 2,2": the items may have commas of their own.
fn list(items: impl IntoIterator<Item = String>) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join("; ")),
        _ => items.concat(),
    }
}
