//! Infers from a wrong board which mistake in the program printed it.
//!
//! This serves programs that can't be watched: those in other languages, and any output that is
//! pasted into the web page. [`find_causes`] is the way in. A false cause is worse than none, so a
//! cause is named only if the board bears it out, and is worded as a possibility.
//!
//! | File | Job |
//! |---|---|
//! | `setup` | Finds mistakes outside the recursion: the board's size, its rows and its hole. |
//! | `slips` | Runs the search, and decides which of its results may be named. |
//! | `model` | Is that search: a model of the students' algorithm, with one slip at a time. |
//! | `wording` | Puts a slip into words. |
//! | `symptoms` | Says what can be said where no slip is found. |
//! | `across` | Narrows the causes down with a program's other runs. |
//! | `holes`, `numbers` | Tell which hole a broken board has, and which numbers its labels are. |

mod across;
mod holes;
mod model;
pub(crate) mod numbers;
mod setup;
mod slips;
mod symptoms;
mod wording;

pub(crate) use across::{CommonCauses, RunResult, failure_pattern};

pub(super) use across::{MAX_COMPARED_SIDE, MAX_SUSPECTS};
pub(super) use holes::likely_holes;
pub(super) use model::ModelProgram;
pub(super) use slips::SearchCache;
pub(super) use symptoms::{describe_step, list_cells};

use super::finding::Finding;
use crate::board::{Cell, FaultKind, Problem, Quadrant, Tiling};
use model::{Effort, PrintedBoard, Search};

/// What was inferred from one board.
#[derive(Default)]
pub(super) struct Causes {
    /// The likeliest causes or, where none can be named, the first call that goes wrong.
    pub findings: Vec<Finding>,
    /// The model programs that print the board, the likeliest first.
    pub suspects: Vec<ModelProgram>,
}

/// Looks for the cause of a board that has faults.
pub(super) fn find_causes(tiling: &Tiling, asked: Option<Problem>, cache: &SearchCache) -> Causes {
    if tiling.is_sound_but_for(&[FaultKind::LabelReused]) {
        // The board was set up rightly and its tiles are right, so only the counter can be wrong.
        return slips::search(tiling, asked, cache);
    }
    if tiling.has_fault(FaultKind::RaggedRow) || tiling.grid.any_shape {
        return Causes::default();
    }
    let findings = setup::find_mistakes(tiling, asked);
    // Neither a right answer to another question nor a board of the wrong size tells anything about
    // the recursion.
    if !findings.is_empty() || tiling.solved().is_some() || tiling.has_fault(FaultKind::WrongSize) {
        return Causes { findings, suspects: Vec::new() };
    }

    let mut causes = slips::search(tiling, asked, cache);
    if causes.suspects.is_empty()
        && let Some(finding) = setup::find_unmarked_hole(tiling, asked)
    {
        causes.findings = vec![finding];
    }
    causes
}

/// The order in which a correct recursion numbers its tiles.
pub(super) struct NumberingOrder {
    pub quadrants: [Quadrant; 4],
    /// Whether the hole's quadrant goes before the others, wherever it is.
    pub hole_first: bool,
    /// How many recursive calls come before a block's centre tile.
    pub calls_before_tile: usize,
}

/// Returns the order of the likeliest correct recursion that numbers the reference's tiles as this
/// board does, or `None` if none does.
pub(super) fn numbering_order(tiling: &Tiling, hole: Cell) -> Option<NumberingOrder> {
    let printed = PrintedBoard::without_gaps(&tiling.grid, hole);
    let program = *Search::new(&printed).run(Effort::NoSlip).fits.first()?;
    Some(NumberingOrder {
        quadrants: program.order(),
        hole_first: program.plan().hole_first,
        calls_before_tile: program.plan().calls_before_tile,
    })
}
