//! Hints for a board that has the reference's tiles under other numbers.

use super::model::{Effort, Printed, Search};
use super::{Hint, HintKind};
use crate::board::{Call, Dialect, Label, Quadrant, Tiling};

pub(super) fn hints(tiling: &Tiling, dialect: Dialect) -> Vec<Hint> {
    let names = &tiling.grid.names;
    let is_numbered = |call: Call| names.number(tiling.grid[call.tile()[0]]).is_some();
    let has_all = |root: &Call| root.all(&mut |call| tiling.has_tile_of(call) && is_numbered(call));
    let Some(root) = tiling.problem().map(|problem| problem.root()).filter(has_all) else {
        return Vec::new();
    };
    let mut hints = order(&Printed::new(&tiling.grid, root.hole).without_gaps());

    let numbers = || (0..tiling.tiles.len()).filter_map(|tile| names.number(tiling.label(tile)));
    let (first, last) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    if first != i64::from(dialect.first_tile()) {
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

/// How the likeliest correct program that prints the board differs from the reference's order.
fn order(printed: &Printed) -> Vec<Hint> {
    const REFERENCE: &str = "The reference goes top-left, top-right, bottom-left, bottom-right";
    let fits = Search::new(printed).run(Effort::NoSlip);
    let Some(program) = fits.first() else { return Vec::new() };
    let (plan, order) = (program.plan(), program.order());
    let mut hints = Vec::new();
    if plan.calls_before_tile == 1 {
        hints.push(HintKind::HoleQuadrantFirst.because(format!(
            "the quadrant with the hole is tiled first and the centre tile after it, as in the \
             proof. {REFERENCE}, and numbers the centre tile before them all"
        )));
    } else if plan.hole_first {
        hints.push(HintKind::HoleQuadrantFirst.because(format!(
            "the quadrant with the hole is tiled first. {REFERENCE}, wherever the hole is"
        )));
    } else if order != Quadrant::ALL {
        hints.push(HintKind::QuadrantOrder.because(format!(
            "the quadrants are visited in the order {}. {REFERENCE}",
            order.map(Quadrant::name).join(", ")
        )));
    }
    if plan.calls_before_tile == 4 {
        hints.push(HintKind::CentreLast.because(
            "each centre tile is numbered after its quadrants. The reference numbers it before \
             the recursive calls",
        ));
    }
    hints
}
