//! Why an output is not the reference's.

mod across;
mod counter;
mod hint;
mod kind;
mod numbering;
mod placement;
mod setup;
mod text;

pub use across::{Diagnosis, Evidence};
pub use hint::{Hint, RecursiveCall};
pub use kind::HintKind;
pub(super) use text::first_difference;

use crate::board::{Dialect, Problem, Tiling};

pub(super) fn find(
    tiling: &Tiling,
    asked: Option<Problem>,
    dialect: Dialect,
    is_ragged: bool,
) -> Vec<Hint> {
    let mut hints = Vec::from_iter(setup::hint(tiling, asked));
    if !is_ragged && !hints.iter().any(|hint| hint.kind == HintKind::HoleUnmarked) {
        hints.extend(recursion_hints(tiling, asked, dialect));
    }
    hints
}

fn recursion_hints(tiling: &Tiling, asked: Option<Problem>, dialect: Dialect) -> Vec<Hint> {
    if let Some(hint) = placement::all_at_top_left(tiling) {
        return vec![hint];
    }
    // A program that has put the hole elsewhere has still recursed around that one.
    let own = tiling.problem().or(asked).filter(|own| tiling.grid.fits(own));
    let Some(root) = own.map(|own| own.root()) else { return Vec::new() };
    let mut hints = Vec::from_iter(counter::hint(tiling, root));
    // A wrong counter breaks up or merges the tiles of calls that are otherwise right.
    if hints.is_empty() || hints[0].kind == HintKind::CounterReset && root.side > 4 {
        hints.extend(placement::recursion(tiling, root));
    }
    hints.extend(numbering::hints(tiling, root, dialect));
    hints
}
