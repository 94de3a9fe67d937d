//! A likely cause of what is wrong with an output.

use super::HintKind;
use crate::board::{Call, Cell};
use crate::check::Report;

/// A likely cause, given only if the board bears it out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What sort of cause it is.
    pub kind: HintKind,
    /// The evidence, and what to look for in the program.
    pub message: String,
    /// The first call in which it shows, if it is about one call.
    pub call: Option<RecursiveCall>,
}

/// One call of the recursion, with the arguments that it should have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecursiveCall {
    /// Its block's first row.
    pub top: usize,
    /// Its block's first column.
    pub left: usize,
    /// Its block's side.
    pub size: usize,
    /// The block's cell that is taken: the board's hole, or a cell of a caller's tile.
    pub hole: Cell,
}

impl From<Call> for RecursiveCall {
    fn from(Call { corner, side, hole }: Call) -> Self {
        Self { top: corner.row, left: corner.col, size: side, hole }
    }
}

impl Report {
    /// The likeliest cause, if a hint names one.
    pub fn cause(&self) -> Option<&Hint> {
        self.hints.first().filter(|hint| hint.kind.is_cause())
    }
}

impl HintKind {
    pub(super) fn because(self, message: impl Into<String>) -> Hint {
        Hint { kind: self, message: message.into(), call: None }
    }
}
