//! Why an output is not the reference's.

mod across;
mod first_wrong;
mod hint;
mod holes;
mod kind;
mod model;
mod numbering;
mod pattern;
mod report;
mod setup;
mod size;
mod slips;
mod wording;
mod wrong_step;

pub use across::{Diagnosis, Evidence};
pub use hint::{Hint, RecursiveCall};
pub use kind::HintKind;
pub use report::Report;
pub(crate) use wrong_step::WrongStep;

use crate::board::{Dialect, FaultKind, Label, Problem, Tiling};

/// The hints for a board, the likeliest cause first.
fn find(tiling: &Tiling, asked: Option<Problem>, dialect: Dialect) -> Vec<Hint> {
    if tiling.has_fault(FaultKind::RaggedRow) || tiling.grid.any_shape {
        return Vec::new();
    }
    let of_setup =
        setup::aliased_rows(tiling).map_or_else(|| size::hints(tiling, asked), |hint| vec![hint]);
    if !of_setup.is_empty() {
        return of_setup;
    }
    let mut hints = Vec::from_iter(setup::misplaced_hole(tiling, asked));
    if tiling.is_sound_but_for(&[FaultKind::WrongHole]) {
        // A wrong test for the quadrant may tile the board well, and leave another cell blank.
        if hints.is_empty()
            && !tiling.faults().is_empty()
            && tiling.grid.names.number(Label::HOLE) == Some(0)
        {
            hints = slips::hints(tiling, asked);
            hints.retain(|hint| hint.kind == HintKind::QuadrantTest);
            hints = Hint::alternatives(hints);
        }
        hints.extend(numbering::hints(tiling, dialect));
        return hints;
    }
    hints.extend(slips::hints(tiling, asked));
    if !hints.iter().any(|hint| hint.kind.is_cause()) {
        return setup::unmarked_hole(tiling, asked).map_or(hints, |hint| vec![hint]);
    }
    hints
}

/// What leads the hints of a board that comes without its text and its problem.
pub(crate) fn first_hint(tiling: &Tiling) -> Option<Hint> {
    find(tiling, None, Dialect::default()).into_iter().next()
}
