//! What to change in a correct tiling so that it is the reference's text.

use super::hint::Hint;
use super::kind::HintKind::{self, *};
use super::symptom::first_call;
use crate::board::{Call, Dialect, Label, Quadrant, Tiling};
use crate::diagnose::check::{Judgement, Verdict};
use crate::diagnose::infer::model::{Effort, PrintedBoard, Search};
use crate::diagnose::infer::wording::list_three;

const ORDER: &str = "Number the centre tile first, and then tile the quadrants in the order \
    top-left, top-right, bottom-left, bottom-right";

pub(super) fn hints(judgement: &Judgement) -> Vec<Hint> {
    let Judgement { verdict, tiling, dialect, difference, places, .. } = judgement;
    let layout = match dialect {
        Dialect::Assignment => {
            "Print only the board: a line for each row, with two digits or more for each cell and a space between"
        }
        Dialect::Textbook => {
            "Print only the board: a line for each row, with a tab after each cell"
        }
    };
    if *verdict <= Verdict::Reformatted {
        let hint = |text| Hint::observed(FirstDifference, text).advising(layout);
        return difference.iter().map(hint).collect();
    }
    // A board of any shape has no reference.
    let Some(root) = tiling.problem().map(|problem| problem.root()) else { return Vec::new() };
    let other = first_call(root, |call| !tiling.has_tile_of(call)).map(other_tiling);
    let mut hints = Vec::from_iter(other);
    if !places.listed().is_empty() {
        hints.push(Hint::observed(TileList, "the output is a list of tiles").advising(layout));
        return hints;
    }
    let names = &tiling.grid.names;
    let labels = || (0..tiling.tiles.len()).map(|tile| tiling.label(tile));
    let own_numbers = format!("Give each tile the next number, from {}", dialect.first_tile());
    if *verdict == Verdict::SharedLabels {
        let hint = Hint::observed(TileLabels, "some tiles share a label").advising(own_numbers);
        // A board that starts as zeros looks the same where a call is missing.
        let zeros = labels().filter(|&label| names.number(label) == Some(0)).count();
        hints.push(match zeros > 1 && zeros < tiling.tiles.len() {
            true => hint
                .advising("If the board starts as zeros, those with 0 may never have been placed"),
            false => hint,
        });
    } else if let Some(word) = labels().find(|&label| names.number(label).is_none()) {
        let finding = format!("a tile's label is `{}`, which is no number", names.brief(word));
        hints.push(Hint::observed(TileLabels, finding).advising(own_numbers));
    } else {
        if hints.is_empty() {
            hints = order(&PrintedBoard::new(&tiling.grid, root.hole).without_gaps());
        }
        hints.extend(range(tiling, *dialect));
    }
    hints.extend(hole_mark(tiling, *dialect));
    hints
}

fn other_tiling(call: Call) -> Hint {
    let cells = list_three(call.tile().map(|cell| format!("({cell})")));
    Hint::observed(
        OtherTiling,
        format!("the reference has a tile on {cells}, and this tiling has not"),
    )
    .advising(
        "Place one tile at the centre of each block, with a cell in each quadrant but the \
             hole's, and then tile the four quadrants in the same way",
    )
}

/// How the likeliest correct program that prints the board differs from the reference's order.
fn order(printed: &PrintedBoard) -> Vec<Hint> {
    let seen = |kind: HintKind, finding: &str| Hint::observed(kind, finding).advising(ORDER);
    let Some(&program) = Search::new(printed).run(Effort::NoSlip).fits.first() else {
        return vec![seen(
            TileOrder,
            "the tiles are numbered in another order than the recursion's",
        )];
    };
    let (plan, order) = (program.plan(), program.order());
    let mut hints = Vec::new();
    if plan.calls_before_tile == 1 {
        let finding = "the hole's quadrant is numbered before the centre tile, as in the proof";
        hints.push(seen(HoleQuadrantFirst, finding));
    } else if plan.hole_first {
        hints.push(seen(HoleQuadrantFirst, "the hole's quadrant is numbered first"));
    } else if order != Quadrant::ALL {
        let order = order.map(Quadrant::name).join(", ");
        hints
            .push(seen(QuadrantOrder, &format!("the quadrants are numbered in the order {order}")));
    }
    if plan.calls_before_tile == 4 {
        let hint = Hint::observed(CentreLast, "each centre tile is numbered after its quadrants");
        hints.push(hint.advising("Number it before the recursive calls"));
    }
    hints
}

/// Where the numbers start, and whether they have gaps.
fn range(tiling: &Tiling, dialect: Dialect) -> Vec<Hint> {
    let count = tiling.tiles.len();
    let numbers = || (0..count).filter_map(|tile| tiling.grid.names.number(tiling.label(tile)));
    let (first, last) = (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0));
    let mut hints = Vec::new();
    if first != i64::from(dialect.first_tile()) {
        let kind = if first == 1 { NumberedFromOne } else { FirstNumber };
        let hint = Hint::observed(kind, format!("the tiles are numbered from {first}"));
        hints.push(hint.advising(format!("Start at {}", dialect.first_tile())));
    }
    if last.abs_diff(first) >= count as u64 {
        let finding = format!("{count} tiles have numbers from {first} to {last}, with gaps");
        hints.push(Hint::observed(NumberingGaps, finding).advising(
            "Move the counter only when a tile is placed, and not in calls for a single cell",
        ));
    }
    hints
}

fn hole_mark(tiling: &Tiling, dialect: Dialect) -> Option<Hint> {
    let names = &tiling.grid.names;
    let mark = names.brief(Label::HOLE);
    let mark = if mark.trim().is_empty() { "a blank".into() } else { format!("`{mark}`") };
    (names.number(Label::HOLE) != Some(dialect.hole())).then(|| {
        Hint::observed(HoleMark, format!("the hole is printed as {mark}"))
            .advising(format!("Print `{}`", dialect.hole()))
    })
}
