//! What a caller can tell the reader.

use std::ops::RangeInclusive;

use crate::board::Problem;
use crate::limits;

/// Overrules what [`read`](crate::read()) would guess.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The label of the hole.
    pub hole_mark: Option<String>,
    /// The label of cells that no tile covers yet.
    pub empty_mark: Option<String>,
    /// Which of several boards to take, counted from 1. By default, the last.
    pub board: Option<usize>,
    /// The lines that are the board, counted from 1.
    pub lines: Option<RangeInclusive<usize>>,
    /// What the program was asked, which helps to tell the board from other text.
    pub asked: Option<Problem>,
    /// Allows any size and any number of holes.
    pub any_shape: bool,
    /// The label of cells that are not part of the board. It implies `any_shape`.
    pub outside_mark: Option<String>,
}

impl ReadOptions {
    pub(super) fn allows_any_shape(&self) -> bool {
        self.any_shape || self.outside_mark.is_some()
    }

    /// Of two guesses at a side and the one that was asked for, those that a board can have.
    pub(super) fn sides_to_try(&self, guesses: [usize; 2]) -> Vec<usize> {
        let mut sides = Vec::from(guesses);
        sides.extend(self.asked.map(|asked| asked.side()));
        sides.retain(|side| (2..=limits::SIDE).contains(side));
        sides.sort_unstable();
        sides.dedup();
        sides
    }
}
