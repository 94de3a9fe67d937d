//! Says what to change in a correct tiling so that it becomes the reference's text.

use super::finding::{Finding, FindingKind};
use super::infer::{self, NumberingOrder, list_cells};
use super::verdict::{TextDifference, Verdict};
use crate::board::{Call, Dialect, Label, Quadrant, Tiling};

/// Returns each way in which a correct tiling departs from the reference, the most basic first.
pub(super) fn find(
    tiling: &Tiling,
    verdict: Verdict,
    difference: Option<TextDifference>,
    is_list: bool,
    dialect: Dialect,
) -> Vec<Finding> {
    if verdict == Verdict::Exact {
        return Vec::new();
    }
    if let Some(difference) = difference {
        let finding = Finding::observed(FindingKind::FirstDifference, difference.describe());
        return vec![finding.with_advice(layout_advice(dialect))];
    }
    let Some(problem) = tiling.problem() else {
        // A board of any shape has no reference.
        return Vec::new();
    };

    let mut findings = Vec::new();
    let missing_call = problem.root().find(|call| !tiling.has_tile_of(call));
    findings.extend(missing_call.map(describe_other_tiling));
    if is_list {
        let finding = Finding::observed(FindingKind::TileList, "the output is a list of tiles");
        findings.push(finding.with_advice(layout_advice(dialect)));
        return findings;
    }
    if let Some(finding) = describe_labels(tiling, verdict, dialect) {
        findings.push(finding);
    } else {
        if missing_call.is_none() {
            findings.extend(describe_order(infer::numbering_order(tiling, problem.hole())));
        }
        findings.extend(describe_number_range(tiling, dialect));
    }
    findings.extend(describe_hole_mark(tiling, dialect));
    findings
}

fn layout_advice(dialect: Dialect) -> String {
    let row = match dialect {
        Dialect::Assignment => "two digits or more for each cell and a space between",
        Dialect::Textbook => "a tab after each cell",
    };
    format!("Print only the board: a line for each row, with {row}")
}

fn describe_other_tiling(missing: Call) -> Finding {
    let cells = list_cells(missing.tile());
    let statement = format!("the reference has a tile on {cells}, and this tiling has not");
    Finding::observed(FindingKind::OtherTiling, statement).with_advice(
        "Place one tile at the centre of each block, with a cell in each quadrant but the hole's, \
         and then tile the four quadrants in the same way",
    )
}

/// Describes labels that are not a number for each tile.
fn describe_labels(tiling: &Tiling, verdict: Verdict, dialect: Dialect) -> Option<Finding> {
    let names = &tiling.grid.names;
    let mut labels = (0..tiling.tiles.len()).map(|tile| tiling.label(tile));
    let advice = format!("Give each tile the next number, from {}", dialect.first_tile());
    if verdict != Verdict::SharedLabels {
        let word = labels.find(|&label| names.number(label).is_none())?;
        let statement = format!("a tile's label is `{}`, which is no number", names.brief(word));
        return Some(Finding::observed(FindingKind::TileLabels, statement).with_advice(advice));
    }

    let mut finding =
        Finding::observed(FindingKind::TileLabels, "some tiles share a label").with_advice(advice);
    // Cells that a missing call left at 0 look just like tiles with that label.
    let zeros = labels.filter(|&label| names.number(label) == Some(0)).count();
    if zeros > 1 && zeros < tiling.tiles.len() {
        finding = finding
            .with_advice("If the board starts as zeros, those with 0 may never have been placed");
    }
    Some(finding)
}

/// Describes how the order in which the tiles are numbered differs from the reference's.
fn describe_order(order: Option<NumberingOrder>) -> Vec<Finding> {
    const ADVICE: &str = "Number the centre tile first, and then tile the quadrants in the order \
        top-left, top-right, bottom-left, bottom-right";
    let observed = |kind, statement: &str| Finding::observed(kind, statement).with_advice(ADVICE);
    let Some(order) = order else {
        let statement = "the tiles are numbered in another order than the recursion's";
        return vec![observed(FindingKind::TileOrder, statement)];
    };

    let mut findings = Vec::new();
    if order.calls_before_tile == 1 {
        let statement = "the hole's quadrant is numbered before the centre tile, as in the proof";
        findings.push(observed(FindingKind::HoleQuadrantFirst, statement));
    } else if order.hole_first {
        let statement = "the hole's quadrant is numbered first";
        findings.push(observed(FindingKind::HoleQuadrantFirst, statement));
    } else if order.quadrants != Quadrant::ALL {
        let names = order.quadrants.map(Quadrant::name).join(", ");
        let statement = format!("the quadrants are numbered in the order {names}");
        findings.push(observed(FindingKind::QuadrantOrder, &statement));
    }
    if order.calls_before_tile == 4 {
        let statement = "each centre tile is numbered after its quadrants";
        let finding = Finding::observed(FindingKind::CentreLast, statement);
        findings.push(finding.with_advice("Number it before the recursive calls"));
    }
    findings
}

/// Describes numbers that start elsewhere than the reference's, or that have gaps.
fn describe_number_range(tiling: &Tiling, dialect: Dialect) -> Vec<Finding> {
    let count = tiling.tiles.len();
    let numbers = (0..count).filter_map(|tile| tiling.grid.names.number(tiling.label(tile)));
    let first = numbers.clone().min().unwrap_or(0);
    let last = numbers.max().unwrap_or(0);

    let mut findings = Vec::new();
    if first != i64::from(dialect.first_tile()) {
        let kind = if first == 1 { FindingKind::NumberedFromOne } else { FindingKind::FirstNumber };
        let finding = Finding::observed(kind, format!("the tiles are numbered from {first}"));
        findings.push(finding.with_advice(format!("Start at {}", dialect.first_tile())));
    }
    if last.abs_diff(first) >= count as u64 {
        let statement = format!("{count} tiles have numbers from {first} to {last}, with gaps");
        findings.push(Finding::observed(FindingKind::NumberingGaps, statement).with_advice(
            "Move the counter only when a tile is placed, and not in calls for a single cell",
        ));
    }
    findings
}

fn describe_hole_mark(tiling: &Tiling, dialect: Dialect) -> Option<Finding> {
    let names = &tiling.grid.names;
    if names.number(Label::HOLE) == Some(dialect.hole()) {
        return None;
    }
    let mark = names.brief(Label::HOLE);
    let mark = if mark.trim().is_empty() { "a blank".into() } else { format!("`{mark}`") };
    let finding =
        Finding::observed(FindingKind::HoleMark, format!("the hole is printed as {mark}"));
    Some(finding.with_advice(format!("Print `{}`", dialect.hole())))
}
