//! The sentences that a figure says of its steps.
//!
//! They must be true of any board, right or wrong. So a caption speaks of the recursion only where
//! the board has the recursion's tiles, and otherwise just counts the tiles that appear.
//!
//! Indices count from 0, but on a bare board a reader counts from 1. So a sentence gives the indices
//! of a cell or a block only if the board `has_axes`.

use crate::board::{Call, Cell, Fault, Label, Tiling, count_noun};
use crate::error::capitalised;

/// Follows the caption of the first centre tile whose cells are marked.
pub(super) const DISCS: &str = " The dots are their pretend holes.";

/// What the cell that a call treats as its hole really is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum HoleKind {
    /// The board's own hole.
    Real,
    /// A cell that an earlier tile covers.
    Pretend,
}

/// Describes the first frame, which has neither tiles nor a hole.
pub(super) fn empty_board(tiling: &Tiling) -> String {
    let outside = tiling.grid.cells_with(Label::OUTSIDE).count();
    if outside == 0 {
        format!("An empty {}×{} board.", tiling.rows(), tiling.cols())
    } else {
        format!("An empty board of {} cells.", tiling.grid.labels.len() - outside)
    }
}

/// Describes the second frame, in which the hole appears.
pub(super) fn hole(tiling: &Tiling, has_axes: bool) -> String {
    if let Some(Cell { row, col }) = tiling.hole() {
        if has_axes {
            format!("One cell is missing: the hole in row {row}, column {col}.")
        } else {
            "One cell is missing: the hole.".into()
        }
    } else if !tiling.grid.any_shape {
        "The board should have exactly one hole, but does not.".into()
    } else if tiling.holes().is_empty() {
        "No cell is missing.".into()
    } else {
        format!("{} cells are missing.", tiling.holes().len())
    }
}

/// Describes the step of the proof that splits a call's block into quadrants.
pub(super) fn split(tiling: &Tiling, call: Call, parent: Option<Call>, has_axes: bool) -> String {
    let block = match parent {
        Some(parent) => block_name_within(tiling, call, parent, has_axes),
        None => "the board".into(),
    };
    if is_wholly_on_board(tiling, call) {
        format!("Split {block} into four {0}×{0} quadrants.", call.side / 2)
    } else {
        format!("Split {block} as if it were {0}×{0}.", call.side)
    }
}

/// Describes the step of the proof that fills a call's block with `count` tiles at once. The
/// block's hole is mentioned if its kind is given.
pub(super) fn fill(
    tiling: &Tiling,
    call: Call,
    parent: Option<Call>,
    count: usize,
    hole_kind: Option<HoleKind>,
    has_axes: bool,
) -> String {
    let block = match parent {
        None => "the rest of the board".into(),
        Some(parent) if is_whole_board(tiling, parent) => {
            format!("the {} quadrant", parent.quadrant_of(call.corner).name())
        }
        Some(parent) => block_name_within(tiling, call, parent, has_axes),
    };
    if count == 0 {
        return format!("No tile lies within {block}.");
    }
    if !follows_recursion(tiling, call) {
        return format!("Place {} within {block}.", count_noun(count, "tile"));
    }
    let how = if count == 1 { "with one tile" } else { "recursively" };
    let taken_cell = match hole_kind {
        Some(HoleKind::Real) => "the hole",
        Some(HoleKind::Pretend) => "a covered cell",
        None => return format!("Fill {block} {how}."),
    };
    format!("{} has {taken_cell}: fill it {how}.", capitalised(&block))
}

/// Describes the step of the proof that places a centre tile. `count` tiles cross the dividers of
/// the call's block, which on a correct board is that tile alone.
pub(super) fn centre_tile(
    tiling: &Tiling,
    call: Call,
    parent: Option<Call>,
    count: usize,
    has_axes: bool,
) -> String {
    let of_block = match parent {
        Some(_) => format!(" of the {}", block_name(tiling, call, has_axes)),
        None => String::new(),
    };
    if count == 0 {
        format!("The centre tile{of_block} is missing.")
    } else if !tiling.has_tile_of(call) {
        let tiles = count_noun(count, "tile");
        format!("In place of the centre tile, the dividers{of_block} cut {tiles}.")
    } else if count == 1 {
        format!("One centre tile takes a cell from each other quadrant{of_block}.")
    } else {
        format!("The dividers{of_block} cut the centre tile and {} more.", count - 1)
    }
}

/// Describes the step of the proof after the last quadrant of a call's block.
pub(super) fn block_done(tiling: &Tiling, call: Call, parent: Call, has_axes: bool) -> String {
    let block = block_name_within(tiling, call, parent, has_axes);
    if follows_recursion(tiling, call) {
        format!("That completes {block}.")
    } else {
        format!("No other tile lies within {block}.")
    }
}

/// Describes a call that places `count` tiles, which is one unless the board departs from the
/// recursion.
pub(super) fn call(
    tiling: &Tiling,
    call: Call,
    count: usize,
    hole_kind: Option<HoleKind>,
    has_axes: bool,
) -> String {
    let is_usual = count == 1 && tiling.has_tile_of(call) && is_wholly_on_board(tiling, call);
    let hole = match hole_kind {
        Some(HoleKind::Real) if is_usual => "real",
        Some(HoleKind::Pretend) if is_usual => "pretend",
        _ => {
            let tiles = count_noun(count, "tile");
            let place = if call.side == 2 { "within" } else { "across the quadrants of" };
            return format!("Place {tiles} {place} the {}.", block_name(tiling, call, has_axes));
        }
    };
    let label = tiling.grid.names.brief(tiling.grid[call.tile()[0]]);
    format!("{call}\nThe hole is {hole}. Place tile {label}.")
}

/// Describes a recursion level. `tile_counts` has the number of tiles of each level so far, and
/// ends with this one's.
pub(super) fn level(tiling: &Tiling, tile_counts: &[usize]) -> String {
    let level = tile_counts.len();
    let tiles = count_noun(tile_counts[level - 1], "tile");
    let mut caption = format!("Level {level}: {tiles}");
    if tiling.grid.proper_side().is_some() {
        caption += &format!(" {}", place_of_level(tiling, level));
    }
    caption += ".";
    if level > 1 {
        caption += &format!(" {} so far.", written_sum(tile_counts));
    }
    caption
}

/// Says where the tiles of a level are, as in "at the centres of the 4×4 blocks".
fn place_of_level(tiling: &Tiling, level: usize) -> String {
    let side = tiling.grid.padded_side() >> (level - 1);
    if side == 2 && level > 1 {
        return "in the 2×2 blocks".into();
    }
    // The 2×2 square around a centre tile starts one cell before the middle of its block.
    let is_before_middle = |index: usize| (index + 1) % side == side / 2;
    let mut tiles = tiling.tiles.iter().filter(|tile| usize::from(tile.level) == level);
    let are_central = tiles.all(|tile| {
        tile.is_l() && is_before_middle(tile.corner().row) && is_before_middle(tile.corner().col)
    });
    match (level, are_central) {
        (1, true) => "at the centre of the board".into(),
        (1, false) => "across the middle lines of the board".into(),
        (_, true) => format!("at the centres of the {side}×{side} blocks"),
        (_, false) => format!("across the middle lines of the {side}×{side} blocks"),
    }
}

/// Writes out a sum, as in "1 + 4 + 16 = 21". A long one keeps its first three terms and its last.
fn written_sum(numbers: &[usize]) -> String {
    const MOST_TERMS: usize = 5;

    let total: usize = numbers.iter().sum();
    let mut terms: Vec<String> = numbers.iter().map(usize::to_string).collect();
    if terms.len() > MOST_TERMS {
        terms.splice(3..numbers.len() - 1, ["…".into()]);
    }
    // Spaces that don't break keep the sum on one line.
    format!("{}\u{A0}=\u{A0}{total}", terms.join("\u{A0}+\u{A0}"))
}

/// Describes a frame that places one or more tiles. Each is given as the pieces that are left of
/// it, which are just the tile itself on a correct board.
pub(super) fn placements(tiling: &Tiling, placements: &[&[usize]]) -> String {
    let label = |pieces: &[usize]| tiling.grid.names.brief(tiling.label(pieces[0]));
    let first = label(placements[0]);
    if let [_, .., last] = placements {
        return format!("Place tiles {first} to {}.", label(last));
    }
    let cells: usize = placements[0].iter().map(|&piece| tiling.tiles[piece].size()).sum();
    if cells < 3 {
        format!("Place tile {first}. Only this much of it is left in the output.")
    } else {
        format!("Place tile {first}.")
    }
}

/// Describes the last frame, which shows the whole board.
pub(super) fn ending(tiling: &Tiling) -> String {
    let tiles = count_noun(tiling.tiles.len(), "tile");
    if tiling.faults().is_empty() {
        format!("The finished tiling, with {tiles}.")
    } else {
        format!("The board as it was printed, with {tiles}.")
    }
}

/// Describes the frame for one `hole` in the sequence that has a tiling for each.
pub(crate) fn tiling_for_hole(tiling: &Tiling, hole: Cell, has_axes: bool) -> String {
    let tiles = count_noun(tiling.tiles.len(), "tile");
    if has_axes {
        return format!("The hole in row {}, column {}, and {tiles}.", hole.row, hole.col);
    }
    let number = hole.row * tiling.cols() + hole.col + 1;
    format!("The hole on cell {number} of {}, and {tiles}.", tiling.grid.labels.len())
}

/// Describes the fault at this index of a board's faults, under the number that its badge has.
pub(crate) fn fault_sentence(index: usize, fault: &Fault) -> String {
    // Messages quote with backticks, which suit a terminal but not a picture.
    format!("Fault {}: {}.", index + 1, fault.message).replace('`', "")
}

/// Names a call's block by its size on the board and its first cell, as in "4×4 block at 0,8".
fn block_name(tiling: &Tiling, call: Call, has_axes: bool) -> String {
    let on_board = call.region().intersect(&tiling.grid.region());
    let name = format!("{}×{} block", on_board.rows.len(), on_board.cols.len());
    if has_axes { format!("{name} at {}", call.corner) } else { name }
}

/// Names a call's block as a quadrant of its parent's, as in "the top-left 4×4 block at 0,8".
fn block_name_within(tiling: &Tiling, call: Call, parent: Call, has_axes: bool) -> String {
    format!("the {} {}", parent.quadrant_of(call.corner).name(), block_name(tiling, call, has_axes))
}

/// Returns whether the board has the tiles of this call and of all calls below it.
fn follows_recursion(tiling: &Tiling, call: Call) -> bool {
    call.all(&mut |call| tiling.has_tile_of(call))
}

fn is_wholly_on_board(tiling: &Tiling, call: Call) -> bool {
    call.region().intersect(&tiling.grid.region()) == call.region()
}

fn is_whole_board(tiling: &Tiling, call: Call) -> bool {
    call.region() == tiling.grid.region()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Dialect, Problem};

    #[test]
    fn a_long_sum_leaves_out_its_middle() {
        let sum = |numbers: &[usize]| written_sum(numbers).replace('\u{A0}', " ");
        assert_eq!(sum(&[1, 4, 16, 64, 256]), "1 + 4 + 16 + 64 + 256 = 341");
        assert_eq!(sum(&[1, 4, 16, 64, 256, 1024]), "1 + 4 + 16 + … + 1024 = 1365");
    }

    #[test]
    fn indices_are_given_only_beside_axes() {
        let problem = Problem::new(3, Cell::new(1, 2)).unwrap();
        let tiling = problem.solve(Dialect::Assignment);
        assert_eq!(hole(&tiling, true), "One cell is missing: the hole in row 1, column 2.");
        assert_eq!(hole(&tiling, false), "One cell is missing: the hole.");

        let root = problem.root();
        let last = root.children().last().unwrap();
        assert_eq!(
            block_name_within(&tiling, last, root, true),
            "the bottom-right 4×4 block at 4,4"
        );
        assert_eq!(block_name_within(&tiling, last, root, false), "the bottom-right 4×4 block");
        assert_eq!(
            tiling_for_hole(&tiling, problem.hole(), false),
            "The hole on cell 11 of 64, and 21 tiles."
        );
    }

    #[test]
    fn each_level_says_where_its_tiles_are() {
        let tiling = Problem::new(3, Cell::new(5, 2)).unwrap().solve(Dialect::Assignment);
        assert_eq!(level(&tiling, &[1]), "Level 1: 1 tile at the centre of the board.");
        assert_eq!(place_of_level(&tiling, 2), "at the centres of the 4×4 blocks");
        assert_eq!(place_of_level(&tiling, 3), "in the 2×2 blocks");
    }
}
