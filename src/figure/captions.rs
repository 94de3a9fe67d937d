//! What a figure says of its steps and its faults. The words hold for any board, right or wrong.

use crate::board::{Call, Cell, Tiling};

/// The empty board, and then the hole.
pub(super) fn opening(tiling: &Tiling) -> [String; 2] {
    let hole = match tiling.hole() {
        Some(Cell { row, col }) => {
            format!("One cell is missing: the hole in row {row}, column {col}.")
        }
        None => "The board should have exactly one hole, but does not.".into(),
    };
    [format!("An empty {}×{} board.", tiling.rows(), tiling.cols()), hole]
}

pub(super) fn split(call: Call, parent: Option<Call>) -> String {
    let subject = parent.map_or("the board".into(), |parent| block(call, parent));
    format!("Split {subject} into four {0}×{0} quadrants.", call.side / 2)
}

/// A block gets `count` tiles in one step.
pub(super) fn fill(tiling: &Tiling, call: Call, parent: Option<Call>, count: usize) -> String {
    let how = if call.side == 2 { "with one tile" } else { "recursively" };
    let Some(parent) = parent else { return format!("Fill the rest of the board {how}.") };
    let the = if parent.side == tiling.grid.padded_side() { "the" } else { "the framed block’s" };
    let quadrant = format!("{the} {} quadrant", parent.quadrant_of(call.corner).name());
    let taken = if tiling.hole() == Some(call.hole) { "the hole" } else { "a covered cell" };
    match count {
        0 => format!("No tile lies within {quadrant}."),
        _ if parent.hole == call.hole => format!("T{} has {taken}: fill it {how}.", &quadrant[1..]),
        _ => format!("Fill {quadrant} {how}."),
    }
}

/// `count` tiles cross the middle of a block.
pub(super) fn centre(tiling: &Tiling, call: Call, count: usize) -> String {
    match count {
        0 => "The centre tile is missing.".into(),
        1 if tiling.has_tile_of(call) => {
            "One centre tile takes a cell from each other quadrant.".into()
        }
        _ => format!("In place of the centre tile, the dividers cut {}.", tiles(count)),
    }
}

pub(super) fn completion(call: Call, parent: Call) -> String {
    format!("That completes {}.", block(call, parent))
}

fn block(call: Call, parent: Call) -> String {
    format!("the {} {1}×{1} block", parent.quadrant_of(call.corner).name(), call.side)
}

pub(super) fn level(tiling: &Tiling, level: usize, count: usize) -> String {
    let side = tiling.grid.padded_side() >> (level - 1);
    let is_central =
        |Cell { row, col }| [row, col].map(|index| (index + 1) % side) == [side / 2; 2];
    let mut placed = tiling.tiles.iter().filter(|tile| usize::from(tile.level) == level);
    let place = match (level, placed.all(|tile| is_central(tile.corner()))) {
        _ if side == 2 && level > 1 => "in the 2×2 blocks".into(),
        (1, true) => "at the centre of the board".into(),
        (1, false) => "across the middle lines of the board".into(),
        (_, true) => format!("at the centres of the {side}×{side} blocks"),
        (_, false) => format!("across the middle lines of the {side}×{side} blocks"),
    };
    format!("Level {level}: {} {place}.", tiles(count))
}

pub(super) fn ending(tiling: &Tiling) -> String {
    let subject = if tiling.faults().is_empty() {
        "The finished tiling"
    } else {
        "The board as it was printed"
    };
    format!("{subject}, with {}.", tiles(tiling.tiles.len()))
}

/// A line for each of the first faults, so that the picture can be sent on its own.
pub(super) fn faults(tiling: &Tiling) -> Option<String> {
    const LISTED: usize = 4;
    let numbered = (1..).zip(tiling.faults()).take(LISTED);
    let mut lines: Vec<String> =
        numbered.map(|(number, fault)| format!("Fault {number}: {}.", fault.message)).collect();
    let more = tiling.fault_counts().values().sum::<usize>() - lines.len();
    lines.extend((more > 0).then(|| format!("And {more} more.")));
    (!lines.is_empty()).then(|| lines.join("\n").replace('`', ""))
}

pub(super) fn tiles(count: usize) -> String {
    format!("{count} tile{}", if count == 1 { "" } else { "s" })
}
