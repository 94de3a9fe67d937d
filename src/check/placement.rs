//! Hints from where things are: the hole, and the blocks in which the recursion went wrong.

use super::hint::{Hint, HintKind};
use crate::board::{Call, Cell, FaultKind, Label, Problem, Quadrant, Shape, Tiling};

pub(super) fn hole(tiling: &Tiling, asked: Problem) -> Option<Hint> {
    let found = tiling.problem().filter(|own| own.n() == asked.n() && *own != asked)?.hole();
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

pub(super) fn recursion(tiling: &Tiling, root: Call) -> Vec<Hint> {
    use FaultKind::{InPieces, NotAnL, Uncovered, WrongCellCount};
    if ![WrongCellCount, NotAnL, InPieces, Uncovered]
        .iter()
        .any(|kind| tiling.fault_counts().contains_key(kind))
    {
        return Vec::new();
    }
    let cause = offset_forgotten(tiling, root).or_else(|| base_case_overwrites(tiling, root));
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
