//! What a figure says of its steps. The words hold for any board, right or wrong.

use super::timeline::HoleKind;
use crate::board::{Call, Cell, Fault, Label, Tiling, count_noun};

/// The empty board, and then the hole.
pub(super) fn opening(tiling: &Tiling) -> [String; 2] {
    let board = match tiling.grid.cells_with(Label::OUTSIDE).count() {
        0 => format!("An empty {}×{} board.", tiling.rows(), tiling.cols()),
        outside => format!("An empty board of {} cells.", tiling.grid.labels.len() - outside),
    };
    let hole = match (tiling.hole(), tiling.holes().len()) {
        (Some(Cell { row, col }), _) => {
            format!("One cell is missing: the hole in row {row}, column {col}.")
        }
        _ if !tiling.grid.any_shape => {
            "The board should have exactly one hole, but does not.".into()
        }
        (_, 0) => "No cell is missing.".into(),
        (_, holes) => format!("{holes} cells are missing."),
    };
    [board, hole]
}

pub(super) fn split(tiling: &Tiling, call: Call, parent: Option<Call>) -> String {
    let subject = parent.map_or("the board".into(), |parent| block(tiling, call, parent));
    match is_whole(tiling, call) {
        true => format!("Split {subject} into four {0}×{0} quadrants.", call.side / 2),
        false => format!("Split {subject} as if it were {0}×{0}.", call.side),
    }
}

/// A block gets `count` tiles in one step.
pub(super) fn fill(
    tiling: &Tiling,
    call: Call,
    parent: Option<Call>,
    count: usize,
    hole_kind: Option<HoleKind>,
) -> String {
    let how = match count {
        1 => "with one tile",
        _ => "recursively",
    };
    let subject = match parent {
        None => "the rest of the board".into(),
        Some(parent) if parent.side == tiling.grid.padded_side() && is_whole(tiling, parent) => {
            format!("the {} quadrant", parent.quadrant_of(call.corner).name())
        }
        Some(parent) => block(tiling, call, parent),
    };
    let is_recursive = || call.all(&mut |call| tiling.has_tile_of(call));
    let has = |what| format!("T{} has {what}: fill it {how}.", &subject[1..]);
    match (count, hole_kind) {
        (0, _) => format!("No tile lies within {subject}."),
        _ if !is_recursive() => format!("Place {} within {subject}.", count_noun(count, "tile")),
        (_, Some(HoleKind::Real)) => has("the hole"),
        (_, Some(HoleKind::Pretend)) => has("a covered cell"),
        (_, None) => format!("Fill {subject} {how}."),
    }
}

/// `count` tiles cross the middle of a block.
pub(super) fn centre(tiling: &Tiling, call: Call, parent: Option<Call>, count: usize) -> String {
    let of = parent.map_or(String::new(), |_| format!(" of {}", block_name(tiling, call, "")));
    match count {
        0 => format!("The centre tile{of} is missing."),
        1 if tiling.has_tile_of(call) => {
            format!("One centre tile takes a cell from each other quadrant{of}.")
        }
        _ if tiling.has_tile_of(call) => {
            format!("The dividers{of} cut the centre tile and {} more.", count - 1)
        }
        _ => {
            format!(
                "In place of the centre tile, the dividers{of} cut {}.",
                count_noun(count, "tile")
            )
        }
    }
}

pub(super) fn completion(tiling: &Tiling, call: Call, parent: Call) -> String {
    let block = block(tiling, call, parent);
    match call.all(&mut |call| tiling.has_tile_of(call)) {
        true => format!("That completes {block}."),
        false => format!("No other tile lies within {block}."),
    }
}

/// A call places `count` tiles, which is one unless the board departs from the recursion.
pub(super) fn call(
    tiling: &Tiling,
    call: Call,
    count: usize,
    hole_kind: Option<HoleKind>,
) -> String {
    let label = tiling.grid.get(call.tile()[0]).map(|label| tiling.grid.names.brief(label));
    let is_usual = count == 1 && tiling.has_tile_of(call) && is_whole(tiling, call);
    let (Some(label), Some(hole_kind)) = (label.filter(|_| is_usual), hole_kind) else {
        let (tiles, block) = (count_noun(count, "tile"), block_name(tiling, call, ""));
        return format!(
            "Place {tiles} {} {block}.",
            if call.side == 2 { "within" } else { "across the quadrants of" }
        );
    };
    let hole = if hole_kind == HoleKind::Real { "real" } else { "pretend" };
    format!("{call}\nThe hole is {hole}. Place tile {label}.")
}

/// The last of the levels that have so many tiles each.
pub(super) fn level(tiling: &Tiling, counts: &[usize]) -> String {
    let (level, count) = (counts.len(), counts[counts.len() - 1]);
    let side = tiling.grid.padded_side() >> (level - 1);
    let is_central =
        |Cell { row, col }| [row, col].map(|index| (index + 1) % side) == [side / 2; 2];
    let mut placed = tiling.tiles.iter().filter(|tile| usize::from(tile.level) == level);
    let place = match (level, placed.all(|tile| tile.is_l() && is_central(tile.corner()))) {
        _ if tiling.grid.proper_side().is_none() => String::new(),
        _ if side == 2 && level > 1 => " in the 2×2 blocks".into(),
        (1, true) => " at the centre of the board".into(),
        (1, false) => " across the middle lines of the board".into(),
        (_, true) => format!(" at the centres of the {side}×{side} blocks"),
        (_, false) => format!(" across the middle lines of the {side}×{side} blocks"),
    };
    let mut terms: Vec<String> = counts.iter().map(usize::to_string).collect();
    if level > 5 {
        terms.splice(3..level - 1, ["…".into()]);
    }
    // Spaces that don't break keep the sum on one line.
    let sum = format!(
        " {}\u{A0}=\u{A0}{} so far.",
        terms.join("\u{A0}+\u{A0}"),
        counts.iter().sum::<usize>()
    );
    format!(
        "Level {level}: {}{place}.{}",
        count_noun(count, "tile"),
        if level > 1 { &sum } else { "" }
    )
}

pub(super) fn ending(tiling: &Tiling) -> String {
    let subject = if tiling.faults().is_empty() {
        "The finished tiling"
    } else {
        "The board as it was printed"
    };
    format!("{subject}, with {}.", count_noun(tiling.tiles.len(), "tile"))
}

/// With the number that its badge has.
pub(crate) fn fault(index: usize, fault: &Fault) -> String {
    format!("Fault {}: {}.", index + 1, fault.message).replace('`', "")
}

/// `the top-left 4×4 block at 0,8`
fn block(tiling: &Tiling, call: Call, parent: Call) -> String {
    block_name(tiling, call, &format!("{} ", parent.quadrant_of(call.corner).name()))
}

/// Names a block by its size, as far as it is on the board, and its first cell.
fn block_name(tiling: &Tiling, call: Call, adjective: &str) -> String {
    let part = call.region().intersect(&tiling.grid.region());
    format!("the {adjective}{}×{} block at {}", part.rows.len(), part.cols.len(), call.corner)
}

fn is_whole(tiling: &Tiling, call: Call) -> bool {
    call.region().intersect(&tiling.grid.region()) == call.region()
}
