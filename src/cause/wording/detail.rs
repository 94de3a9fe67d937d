//! A slip in words, down to the expression that is wrong.

use super::scope::{call, cell, example, expressions, place};
use crate::cause::model::{Axis, Branch, Edit, Part, Slip};

pub(super) fn sentence(slip: &Slip) -> String {
    match slip.part {
        Part::FirstHole | Part::FirstSize => first_call(slip),
        Part::Half | Part::Middle => variable(slip),
        Part::Call | Part::Origin | Part::Size => recursive_call(slip),
        Part::Hole => passed_hole(slip),
        Part::Scan => scan(slip),
        Part::Test => test(slip),
        Part::Base | Part::BaseCell if slip.edit == Edit::Omitted && place(slip).is_none() => {
            base_case(slip.edit).into()
        }
        Part::Base => base_case(slip.edit).into(),
        Part::Centre | Part::Cell => tile_cell(slip, "the centre tile"),
        Part::BaseCell => tile_cell(slip, "the base case's tile"),
        Part::Increment | Part::BaseIncrement | Part::ReadCounter | Part::PassCounter => {
            counter(slip)
        }
    }
}

/// Those that the slip is on.
fn axes(slip: &Slip) -> &'static str {
    slip.axis.map_or("row and column", Axis::name)
}

fn first_call(slip: &Slip) -> String {
    match (slip.part, slip.edit) {
        (Part::FirstSize, _) => String::from(
            "the first call gets a size that is too small. It should get the board's whole side, \
             2^n",
        ),
        (_, Edit::OtherAxis) => String::from(
            "the first call gets the hole's row and column swapped, though the hole is marked in \
             the right place",
        ),
        _ => format!(
            "the first call gets {} as its hole. The input counts from 0, so pass it on as it is",
            expressions(slip).0
        ),
    }
}

fn variable(slip: &Slip) -> String {
    let (wrong, right) = expressions(slip);
    match (slip.part, slip.edit) {
        (Part::Half, Edit::Shared) => String::from(
            "half the size is kept in a field or a global, so a recursive call changes it for its \
             caller. Make it a local variable",
        ),
        (Part::Half, edit) => {
            format!("half a block's size is computed as {}; it should be size / 2", size(edit))
        }
        _ => {
            format!("a block's middle {} is computed as {wrong}; it should be {right}", axes(slip))
        }
    }
}

fn recursive_call(slip: &Slip) -> String {
    let (call, (wrong, right)) = (call(slip), expressions(slip));
    let edge = slip.axis.map_or("corner".into(), |axis| format!("{} {}", axis.edge(), axis.name()));
    match slip.part {
        Part::Size => format!("{call} gets the size {}; it should get size / 2", size(slip.edit)),
        Part::Call if slip.branches == Branch::EVERY => {
            "no recursive call is made, so only the board's centre gets a tile".into()
        }
        Part::Call => {
            format!("{call} is never made. All four quadrants need one, wherever the hole is")
        }
        _ if slip.axis.is_some_and(|axis| wrong == axis.edge()) => {
            format!("{call} gets its parent's {edge}; it should get {right}")
        }
        _ => format!("{call} gets {wrong} as its {edge}; it should get {right}{}", example(slip)),
    }
}

fn size(edit: Edit) -> &'static str {
    match edit {
        Edit::Halved => "size / 4",
        Edit::Unhalved => "of its parent",
        Edit::Two => "2",
        Edit::Plus(1) => "size / 2 + 1",
        _ => "size / 2 - 1",
    }
}

fn passed_hole(slip: &Slip) -> String {
    let (call, axes, (wrong, right)) = (call(slip), axes(slip), expressions(slip));
    match (slip.edit, slip.axis) {
        (Edit::RealHole, None) => format!(
            "{call} gets the real hole. A quadrant without the hole should get the cell that the \
             centre tile covers in it"
        ),
        (Edit::CentreCell, None) => format!(
            "{call} gets a centre cell as its hole. The quadrant with the hole should get that \
             hole, unchanged"
        ),
        (Edit::Unreduced, _) => format!(
            "{call} gets the hole's {axes} as counted in the parent block. Subtract half if the \
             hole is in the second half"
        ),
        (Edit::Transposed, _) => format!("{call} gets the hole's row and column mixed up"),
        _ => format!(
            "{call} gets {wrong} as its hole's {axes}; it should get {right}{}",
            example(slip)
        ),
    }
}

fn scan(slip: &Slip) -> String {
    const SEARCH: &str = "the search for a block's taken cell";
    match slip.edit {
        Edit::BlindToZero => String::from(
            "the first tile is 0, which is also what an empty cell holds, so its cells are taken \
             for free. Fill the board with another value",
        ),
        Edit::BlindToHole => String::from(
            "the hole looks like an empty cell while the board is tiled. Mark it before the first \
             call",
        ),
        Edit::NoOffset | Edit::OtherVariable => format!(
            "{SEARCH} looks at the wrong {}. It should look at top + i, left + j",
            axes(slip)
        ),
        _ => format!(
            "{SEARCH} stops short of a {}. Check the bounds of its loops",
            slip.axis.map_or("row and a column", Axis::name)
        ),
    }
}

fn test(slip: &Slip) -> String {
    let (axes, (wrong, right)) = (axes(slip), expressions(slip));
    let subject = place(slip).map_or("the hole's quadrant".into(), |it| format!("a hole in {it}"));
    let fault = match slip.edit {
        Edit::Plus(1) => format!(
            "counts the {axes} {right} to the first half, where it starts the second. Look for > \
             in place of >=, or <= in place of <"
        ),
        Edit::Plus(-1) => format!(
            "counts the {axes} {wrong} to the second half, where it ends the first. Look for < in \
             place of <=, or >= in place of >"
        ),
        Edit::AfterStart => format!(
            "leaves out a quadrant's first {axes}. Look for < in place of <=, or > in place of >="
        ),
        Edit::OtherCoordinate | Edit::OtherTest => String::from(
            "mixes up the hole's row and column. Compare its row with top + half, and its column \
             with left + half",
        ),
        Edit::Inverted => format!("compares the {axes} the wrong way round"),
        Edit::Omitted => format!("does not look at the {axes}"),
        Edit::Either => "passes if the row or the column fits. It should ask for both".into(),
        _ => format!("splits the block at the {axes} {wrong}; the second half starts at {right}"),
    };
    format!("the test for {subject} {fault}")
}

fn base_case(edit: Edit) -> &'static str {
    match edit {
        Edit::Omitted => {
            "no 2×2 block gets its tile: the recursion stops a level early, or its base case \
             places nothing"
        }
        Edit::AtFour => "the recursion stops at 4×4 blocks. It should go on down to 2×2",
        Edit::DiagonalOnly => {
            "the base case covers only the cell opposite the taken one. It should leave out a \
             cell only if both its row and its column are the hole's"
        }
        Edit::WholeBoard => {
            "the base case fills the empty cells of the whole board. It should loop over its own \
             2×2 block"
        }
        Edit::NoOffset => {
            "the base case covers the cell that is taken, because it compares the hole with 0 or \
             1 and not with top + i, left + j"
        }
        Edit::OtherAxis => {
            "the base case mixes up the hole's row and column, so it covers the cell that is taken"
        }
        _ => {
            "the base case covers all four cells of its 2×2 block. It should leave the one that \
             is taken"
        }
    }
}

fn tile_cell(slip: &Slip, tile: &str) -> String {
    let (cell, axes, (wrong, right)) = (cell(slip), axes(slip), expressions(slip));
    match slip.edit {
        Edit::AllFour => format!(
            "{tile} covers all four centre cells. It should leave out the quadrant that has the \
             hole"
        ),
        Edit::Omitted => format!("{cell} of {tile} is never written"),
        Edit::NoOffset if place(slip).is_none() => format!(
            "{tile} is placed without its block's offset, as if every block began at {axes} 0. \
             Add the block's {}",
            slip.axis.map_or("top and left", Axis::edge)
        ),
        _ => format!(
            "in {tile}, {cell} has the {axes} {wrong}; it should have {right}{}",
            example(slip)
        ),
    }
}

fn counter(slip: &Slip) -> String {
    match (slip.part, slip.edit) {
        (_, Edit::PerCell(_)) => {
            "the counter moves for each cell. Move it once for each tile".into()
        }
        (_, Edit::AfterCalls) => String::from(
            "the counter moves only after the recursive calls, so they use the same number again. \
             Move it as soon as a tile has its number",
        ),
        (_, Edit::Restarted) => String::from(
            "the counter is set back during the recursion. Set it once, before the first call",
        ),
        (Part::BaseIncrement, _) => String::from(
            "the base case does not move the counter, so its tile shares a number with another",
        ),
        (Part::Increment, _) => String::from(
            "the counter does not move when a centre tile is placed, so it shares a number with \
             another",
        ),
        (Part::ReadCounter, _) => format!(
            "{} of the centre tile reads the counter after it has moved on. Save the tile's \
             number in a local variable first",
            cell(slip)
        ),
        _ => format!(
            "{} counts on in its own copy of the counter, so numbers are used again. All calls \
             must share one counter, or return it",
            call(slip)
        ),
    }
}
