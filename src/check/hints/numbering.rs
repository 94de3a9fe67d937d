//! Hints for a board that has the reference's tiles under other numbers.

use super::{Hint, HintKind};
use crate::board::{Call, Dialect, FaultKind, Label, Quadrant, Tiling};

pub(super) fn hints(tiling: &Tiling, root: Call, dialect: Dialect) -> Vec<Hint> {
    let names = &tiling.grid.names;
    let number = |call: Call| names.number(tiling.grid[call.tile()[0]]);
    let is_sound = tiling.is_sound_but_for(&[FaultKind::WrongHole]);
    if !is_sound || !root.all(&mut |call| tiling.has_tile_of(call) && number(call).is_some()) {
        return Vec::new();
    }
    let every_split = |test: &dyn Fn(Call) -> bool| {
        root.side > 2 && root.all(&mut |call| call.side == 2 || test(call))
    };
    let order = |call: Call| {
        let mut order = Quadrant::ALL;
        order.sort_by_cached_key(|&quadrant| number(call.child(quadrant)));
        order
    };

    let mut hints = Vec::new();
    let centre_last =
        every_split(&|call| call.children().all(|child| number(child) < number(call)));
    let centre_first =
        every_split(&|call| call.children().all(|child| number(child) > number(call)));
    // On 4×4, any shuffle of the numbers is some order, unless the centre is where a recursion has
    // it.
    if (centre_first || centre_last || root.side > 4)
        && !every_split(&|call| order(call) == Quadrant::ALL)
    {
        let hole_then_rest = |call: Call| order(call)[1..] == call.hole_quadrant().others();
        let hole_first = every_split(&|call| order(call)[0] == call.hole_quadrant());
        if hole_first && (root.side > 4 || hole_then_rest(root)) {
            hints.push(HintKind::HoleQuadrantFirst.because(
                "the quadrant with the hole is tiled first. The reference always goes top-left, \
                 top-right, bottom-left, bottom-right, wherever the hole is",
            ));
        } else if every_split(&|call| order(call) == order(root)) {
            hints.push(HintKind::QuadrantOrder.because(format!(
                "the quadrants are visited in the order {}. The reference goes top-left, \
                 top-right, bottom-left, bottom-right",
                order(root).map(Quadrant::name).join(", ")
            )));
        }
    }
    if centre_last {
        hints.push(HintKind::CentreLast.because(
            "each centre tile is numbered after its quadrants. The reference numbers it before \
             the recursive calls",
        ));
    }

    let numbers = || (0..tiling.tiles.len()).filter_map(|tile| names.number(tiling.label(tile)));
    let (first, last) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    if first != dialect.first_tile().into() {
        let kind = if first == 1 { HintKind::NumberedFromOne } else { HintKind::FirstNumber };
        hints.push(kind.because(format!(
            "the tiles are numbered from {first}. The reference starts at {}",
            dialect.first_tile()
        )));
    }
    if last.abs_diff(first) >= tiling.tiles.len() as u64 {
        hints.push(HintKind::NumberingGaps.because(format!(
            "{} tiles have numbers from {first} to {last}, with gaps: the counter also moves when \
             no tile is placed, perhaps in calls for a single cell",
            tiling.tiles.len()
        )));
    }
    if names.number(Label::HOLE) != Some(dialect.hole()) {
        let mark = names.brief(Label::HOLE);
        let mark = if mark.trim().is_empty() { "a blank".into() } else { format!("`{mark}`") };
        hints.push(HintKind::HoleMark.because(format!(
            "the hole is printed as {mark}. The reference prints `{}`",
            dialect.hole()
        )));
    }
    hints
}
