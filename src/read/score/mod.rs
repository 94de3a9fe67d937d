//! The one cost model. A score is in bits: how much likelier a text is if this reading is a board
//! than if it is other text. Each weight is a rough estimate, tried by the printings in the tests.

mod layout;
mod list;
pub(super) mod marks;
mod prior;
mod tiles;

pub(super) use prior::with_prior;

use super::ReadOptions;
use super::reading::Reading;

/// A program is meant to print a board, so "no board at all" starts this far behind.
pub(super) const NO_BOARD: f32 = -16.0;
/// Readings closer than this are about as likely.
pub(super) const MARGIN: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Score {
    pub bits: f32,
    /// Whether it looks like a correct answer.
    pub passes: bool,
    /// Whether it has more than a hole and a filler.
    pub has_tiles: bool,
}

pub(super) fn of(reading: &Reading, options: &ReadOptions) -> Score {
    match reading {
        Reading::Block(block) => {
            let mut score = tiles::of(block, options);
            score.bits += layout::shape(block, options) - layout::edits(block);
            score
        }
        Reading::List(list) => list::of(list, options),
    }
}

/// The sum of the weights that apply.
fn cost<const N: usize>(terms: [(bool, f32); N]) -> f32 {
    terms.into_iter().filter(|&(applies, _)| applies).map(|(_, bits)| bits).sum()
}
