//! Hints from where the tiles are: the blocks in which the recursion went wrong, and how.

use super::{Hint, HintKind};
use crate::board::{Call, Cell, FaultKind, Label, Quadrant, Shape, Tiling};

pub(super) fn recursion(tiling: &Tiling, root: Call) -> Vec<Hint> {
    use FaultKind::{InPieces, NotAnL, Uncovered, WrongCellCount};
    if ![WrongCellCount, NotAnL, InPieces, Uncovered]
        .iter()
        .any(|kind| tiling.fault_counts().contains_key(kind))
    {
        return Vec::new();
    }
    let causes = [offset_forgotten, base_case_overwrites, base_case_missing];
    let cause = causes.into_iter().find_map(|cause| cause(tiling, root));
    cause.into_iter().chain(wrong_blocks(tiling, root)).collect()
}

/// Of the 4×4 blocks, only the one at the top left has had its centre covered.
fn offset_forgotten(tiling: &Tiling, root: Call) -> Option<Hint> {
    let first = std::iter::successors(root.children().next(), |call| call.children().next())
        .find(|call| call.side == 4)?;
    // The centre cells whose labels don't come from their own 2×2 blocks.
    let covered = |call: Call| {
        let is_covered = |&quadrant: &Quadrant| {
            let label = tiling.grid[call.centre(quadrant)];
            let beside = call
                .child(quadrant)
                .region()
                .cells()
                .filter(|&cell| tiling.grid[cell] == label)
                .count();
            label.is_tile() && beside == 1
        };
        Quadrant::ALL.into_iter().filter(is_covered).count()
    };
    let only_there = root.all(&mut |call| call.side != 4 || (covered(call) > 1) == (call == first));
    // Calls that never happened leave no centre tile either, but then no other tile.
    let last = root.child(Quadrant::BottomRight).region();
    let went_on = last.cells().filter(|&cell| tiling.owner(cell).is_some()).count() > 3;
    (only_there && went_on).then(|| {
        HintKind::OffsetForgotten.because(format!(
            "only the 4×4 block at {} has a centre tile. The others seem to have put theirs there \
             too: add the block's top row and left column when placing the centre tile",
            first.region()
        ))
    })
}

/// Every call ran, yet the last one's tile is in the first 2×2 block and the last block is empty.
pub(super) fn all_at_top_left(tiling: &Tiling) -> Option<Hint> {
    let (grid, side) = (&tiling.grid, tiling.grid.proper_side().filter(|&side| side > 2)?);
    let block = |start: usize| Quadrant::ALL.map(|to| grid[to.towards(Cell::new(start, start), 1)]);
    let (first, last) = (block(0), block(side - 2));
    let highest = first
        .into_iter()
        .filter(|label| label.is_tile())
        .max_by_key(|&label| grid.names.number(label))?;
    let is_last_tile = (0..=1)
        .any(|start| grid.names.number(highest) == Some((side * side / 3 - 1 + start) as i64));
    let is_beyond = |cell: Cell| cell.row.max(cell.col) > side / 2;
    let stays_there = || tiling.tiles.iter().all(|tile| !is_beyond(tile.first()));
    (is_last_tile && last.iter().all(|label| !label.is_tile()) && stays_there()).then(|| {
        HintKind::OffsetForgotten.because(format!(
            "all tiles lie at the top left, even the last one, `{}`: add the block's top row and \
             left column when placing a tile",
            grid.names.brief(highest)
        ))
    })
}

fn base_case_missing(tiling: &Tiling, root: Call) -> Option<Hint> {
    let mut is_as_if_skipped = |call: Call| match call.side {
        2 => call.tile().iter().all(|&cell| tiling.grid[cell] == Label::EMPTY),
        _ => tiling.has_tile_of(call),
    };
    (root.side > 2 && root.all(&mut is_as_if_skipped)).then(|| {
        HintKind::BaseCaseMissing.because(
            "every centre tile is right, but no 2×2 block has its tile: the recursion stops a \
             level early, or its base case places nothing",
        )
    })
}

/// Many 2×2 blocks are filled with one label.
fn base_case_overwrites(tiling: &Tiling, root: Call) -> Option<Hint> {
    let is_block = |first: Cell| first.row.is_multiple_of(2) && first.col.is_multiple_of(2);
    let squares = tiling
        .tiles
        .iter()
        .filter(|tile| tile.shape == Shape::Square && is_block(tile.first()))
        .count();
    let blocks = root.side * root.side / 4;
    (squares > 1 && 2 * squares >= blocks).then(|| {
        HintKind::BaseCaseOverwrites.because(format!(
            "{squares} of the {blocks} 2×2 blocks hold one label in all four cells: the base case \
             should leave the cell that is already taken, and the caller must place its tile \
             there"
        ))
    })
}

fn wrong_blocks(tiling: &Tiling, root: Call) -> Option<Hint> {
    const NAMED: usize = 3;
    let mut blocks = Vec::new();
    // A board that owes nothing to this recursion says nothing about its calls.
    if !collect_wrong(tiling, root, &mut blocks).has_tiles {
        return None;
    }
    let name = |call: &Call| format!("the {0}×{0} block at {1}", call.side, call.region());
    let mut names: Vec<String> = blocks.iter().take(NAMED).map(name).collect();
    names.extend((blocks.len() > NAMED).then(|| format!("and {} more", blocks.len() - NAMED)));
    let subject = match blocks.len() {
        0 => return None,
        1 => "call that went wrong is",
        _ => "calls that went wrong are",
    };
    Some(HintKind::WrongBlock.because(format!("the smallest {subject} for {}", names.join("; "))))
}

/// What a call and those below it have done.
#[derive(Default)]
struct Work {
    has_tiles: bool,
    is_wrong: bool,
}

/// Collects the smallest blocks that are wrong. A block stands for its quadrants if it has no
/// tile at all, or if it is 4×4 and fails in its centre and in several corners.
fn collect_wrong(tiling: &Tiling, call: Call, blocks: &mut Vec<Call>) -> Work {
    let placed = tiling.has_tile_of(call);
    let is_faulty = |cell: Cell| tiling.is_marked(cell) || tiling.grid[cell] == Label::EMPTY;
    let own_fault = !placed && call.tile().into_iter().any(is_faulty);
    let before = blocks.len();
    let (mut has_tiles, mut wrong_children) = (placed, 0);
    for child in call.children() {
        let work = collect_wrong(tiling, child, blocks);
        has_tiles |= work.has_tiles;
        wrong_children += usize::from(work.is_wrong);
    }
    let untouched = || call.children().all(|child| tiling.grid[child.tile()[0]] == Label::EMPTY);
    let stands_for_all =
        own_fault && (call.side == 4 && wrong_children > 1 || !has_tiles && untouched());
    if stands_for_all || own_fault && wrong_children == 0 || wrong_children == 4 && call.side == 4 {
        blocks.truncate(before);
        blocks.push(call);
    }
    Work { has_tiles, is_wrong: own_fault || wrong_children > 0 }
}
