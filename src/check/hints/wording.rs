//! A slip in words that fit any language and any variable names.

use super::HintKind;
use super::model::{Axis, Edit, Part, Slip};
use super::scope::{case, example, expressions, place};

/// What happens and what to look for. It says no more than holds for the slips that are `alike`:
/// of the same kind, and fitting the board as well.
pub(super) fn sentence(slip: &Slip, alike: &[&Slip]) -> String {
    let shared = alike.iter().fold(slip.branches, |shared, other| shared & other.branches);
    let is_one_edit = alike.iter().all(|other| (other.edit, other.axis) == (slip.edit, slip.axis));
    let text = match in_general(slip, (shared != 0).then(|| place(slip))) {
        Some(text) if shared == 0 || !is_one_edit => text,
        _ => in_detail(slip),
    };
    let is_one_case =
        alike.iter().all(|other| case(other).is_none_or(|other| Some(other) == case(slip)));
    case(slip)
        .filter(|_| shared != 0 && is_one_case)
        .map_or(text.clone(), |case| format!("when {case}, {text}"))
}

/// For a slip whose expression the board does not tell. The `place` is `None` if it does not tell
/// the quadrant either.
fn in_general(slip: &Slip, place: Option<Option<String>>) -> Option<String> {
    let call = place.as_ref().map_or("a recursive call".into(), |place| call(place.as_deref()));
    Some(match slip.kind() {
        HintKind::ChildHole => format!(
            "{call} gets the wrong hole{}. The quadrant with the hole should get that hole \
             unchanged, and each other one the cell that the centre tile covers in it",
            if slip.edit == Edit::RealHole && slip.axis.is_none() { ", most likely the real one" } else { "" }
        ),
        HintKind::ChildOrigin => format!(
            "{call} gets the wrong corner. The bottom half starts at top + half, the right half \
             at left + half, and the others where their parent does"
        ),
        HintKind::QuadrantTest if slip.part == Part::Test => "a test for the hole's quadrant is wrong. The bottom half has row >= top + half, and the right half column >= left + half: look for > in place of >=, a missing top or left, or rows for columns".into(),
        HintKind::CentreCell => format!(
            "a tile's cell{} is misplaced or left out. The centre cells have the rows top + half \
             - 1 and top + half, and the columns left + half - 1 and left + half",
            place.flatten().map_or(String::new(), |place| format!(" for {place}"))
        ),
        _ => return None,
    })
}

fn call(place: Option<&str>) -> String {
    place.map_or("each recursive call".into(), |place| format!("the call for {place}"))
}

fn in_detail(slip: &Slip) -> String {
    let place = place(slip);
    let call = call(place.as_deref());
    let cell = place.as_ref().map_or("each cell".into(), |place| format!("the cell for {place}"));
    let (wrong, right) = expressions(slip);
    let what = slip.axis.map_or("row and column", Axis::name);
    match (slip.part, slip.edit) {
(Part::FirstHole, Edit::OtherAxis) => "the first call gets the hole's row and column swapped, though the hole is marked in the right place".into(),
        (Part::FirstHole, _) => format!("the first call gets {wrong} as its hole. The input counts from 0, so pass it on as it is"),
        (Part::FirstSize, _) => "the first call gets a size that is too small. It should get the board's whole side, 2^n".into(),
        (Part::Half, Edit::Shared) => "half the size is kept in a field or a global, so a recursive call changes it for its caller. Make it a local variable".into(),
        (Part::Half, edit) => format!("half a block's size is computed as {}; it should be size / 2", size(edit)),
        (Part::Size, edit) => format!("{call} gets the size {}; it should get size / 2", size(edit)),
        (Part::Call, _) if slip.branches == u16::MAX => "no recursive call is made, so only the board's centre gets a tile".into(),
        (Part::Call, _) => format!("{call} is never made. All four quadrants need one, wherever the hole is"),
        (Part::Origin, _) => {
            let edge = slip.axis.map_or("corner".into(), |axis| format!("{} {}", axis.edge(), axis.name()));
            match slip.axis.filter(|axis| wrong == axis.edge()) {
                Some(_) => format!("{call} gets its parent's {edge}; it should get {right}"),
                None => format!("{call} gets {wrong} as its {edge}; it should get {right}{}", example(slip)),
            }
        }
        (Part::Hole, Edit::RealHole) if slip.axis.is_none() => format!(
            "{call} gets the real hole. A quadrant without the hole should get the cell that the centre tile covers in it"
        ),
        (Part::Hole, Edit::CentreCell) if slip.axis.is_none() => format!(
            "{call} gets a centre cell as its hole. The quadrant with the hole should get that hole, unchanged"
        ),
        (Part::Hole, Edit::Unreduced) => format!("{call} gets the hole's {what} as counted in the parent block. Subtract half if the hole is in the second half"),
(Part::Hole, Edit::Transposed) => format!("{call} gets the hole's row and column mixed up"),
(Part::Hole, _) => format!("{call} gets {wrong} as its hole's {what}; it should get {right}{}", example(slip)),
        (Part::Middle, _) => format!("a block's middle {what} is computed as {wrong}; it should be {right}"),
        (Part::Scan | Part::Test, _) => test(slip, place.as_deref(), &wrong, &right),
        (Part::Base | Part::BaseCell, Edit::Omitted) if place.is_none() => "no 2×2 block gets its tile: the recursion stops a level early, or its base case places nothing".into(),
        (Part::Base, edit) => base(edit).into(),
        (Part::Cell, Edit::AllFour) => "the centre tile covers all four centre cells. It should leave out the quadrant that has the hole".into(),
        (Part::Centre | Part::Cell | Part::BaseCell, edit) => {
            let tile = if slip.part == Part::BaseCell { "the base case's tile" } else { "the centre tile" };
            match edit {
                Edit::Omitted => format!("{cell} of {tile} is never written"),
                Edit::NoOffset if place.is_none() => format!(
                    "{tile} is placed without its block's offset, as if every block began at {what} 0. Add the block's {}",
                    slip.axis.map_or("top and left", Axis::edge)
                ),
                _ => format!("in {tile}, {cell} has the {what} {wrong}; it should have {right}{}", example(slip)),
            }
        }
        (Part::Count | Part::BaseCount | Part::Number | Part::Counter, _) => counter(slip, &call, &cell),
    }
}

fn test(slip: &Slip, place: Option<&str>, wrong: &str, right: &str) -> String {
    let test = format!(
        "the test for {}",
        place.map_or("the hole's quadrant".into(), |place| format!("a hole in {place}"))
    );
    let what = slip.axis.map_or("row and column", Axis::name);
    match (slip.part, slip.edit) {
        (_, Edit::BlindToZero) => "the first tile is 0, which is also what an empty cell holds, so its cells are taken for free. Fill the board with another value".into(),
        (_, Edit::BlindToHole) => "the hole looks like an empty cell while the board is tiled. Mark it before the first call".into(),
        (Part::Scan, Edit::NoOffset | Edit::OtherVariable) => format!("the search for a block's taken cell looks at the wrong {what}. It should look at top + i, left + j"),
        (Part::Scan, _) => format!("the search for a block's taken cell stops short of a {}. Check the bounds of its loops", slip.axis.map_or("row and a column", Axis::name)),
        (_, Edit::Plus(1)) => format!("{test} counts the {what} {right} to the first half, where it starts the second. Look for > in place of >=, or <= in place of <"),
        (_, Edit::Plus(-1)) => format!("{test} counts the {what} {wrong} to the second half, where it ends the first. Look for < in place of <=, or >= in place of >"),
(_, Edit::AfterStart) => format!("{test} leaves out a quadrant's first {what}. Look for < in place of <=, or > in place of >="),
(_, Edit::OtherCoordinate | Edit::OtherTest) => format!("{test} mixes up the hole's row and column. Compare its row with top + half, and its column with left + half"),
        (_, Edit::Inverted) => format!("{test} compares the {what} the wrong way round"),
        (_, Edit::Omitted) => format!("{test} does not look at the {what}"),
        (_, Edit::Either) => format!("{test} passes if the row or the column fits. It should ask for both"),
        _ => format!("{test} splits the block at the {what} {wrong}; the second half starts at {right}"),
    }
}

fn base(edit: Edit) -> &'static str {
    match edit {
        Edit::AtFour => "the recursion stops at 4×4 blocks. It should go on down to 2×2",
        Edit::DiagonalOnly => {
            "the base case covers only the cell opposite the taken one. It should leave out a cell only if both its row and its column are the hole's"
        }
        Edit::WholeBoard => {
            "the base case fills the empty cells of the whole board. It should loop over its own 2×2 block"
        }
        Edit::NoOffset => {
            "the base case covers the cell that is taken, because it compares the hole with 0 or 1 and not with top + i, left + j"
        }
        Edit::OtherAxis => {
            "the base case mixes up the hole's row and column, so it covers the cell that is taken"
        }
        _ => {
            "the base case covers all four cells of its 2×2 block. It should leave the one that is taken"
        }
    }
}

fn counter(slip: &Slip, call: &str, cell: &str) -> String {
    match (slip.part, slip.edit) {
        (_, Edit::PerCell(_)) => "the counter moves for each cell. Move it once for each tile".into(),
        (_, Edit::AfterCalls) => "the counter moves only after the recursive calls, so they use the same number again. Move it as soon as a tile has its number".into(),
        (_, Edit::Restarted) => "the counter is set back during the recursion. Set it once, before the first call".into(),
        (Part::BaseCount, _) => "the base case does not move the counter, so its tile shares a number with another".into(),
        (Part::Count, _) => "the counter does not move when a centre tile is placed, so it shares a number with another".into(),
        (Part::Number, _) => format!("{cell} of the centre tile reads the counter after it has moved on. Save the tile's number in a local variable first"),
        _ => format!("{call} counts on in its own copy of the counter, so numbers are used again. All calls must share one counter, or return it"),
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
