//! A likely cause of what is wrong with an output.

use super::model::Program;
use super::{HintKind, WrongStep};
use crate::board::{Call, Cell, Tiling};
use crate::error::capitalised;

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
    pub(crate) step: Option<WrongStep>,
    /// The programs that print the board, for other runs to choose among.
    pub(super) fits: Vec<Program>,
}

impl Hint {
    pub(crate) fn key(&self, tiling: &Tiling) -> Option<String> {
        Some(self.step.as_ref()?.key(tiling, self.kind))
    }

    /// The message as a sentence in a picture, where nothing is quoted.
    pub(crate) fn sentence(&self) -> String {
        format!("{}.", capitalised(&self.message)).replace('`', "")
    }

    /// Words each hint after the first as an alternative to it.
    pub(super) fn alternatives(hints: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut hints = Vec::from_iter(hints);
        for (place, hint) in hints.iter_mut().enumerate() {
            let or = if place == 0 { "" } else { "or " };
            hint.message = format!("{or}{}", hint.message.trim_start_matches("or "));
        }
        hints
    }

    pub(super) fn at(self, step: Option<WrongStep>) -> Self {
        Self { call: step.as_ref().map(|step| step.call.into()), step, ..self }
    }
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

impl HintKind {
    pub(super) fn because(self, message: impl Into<String>) -> Hint {
        Hint { kind: self, message: message.into(), call: None, step: None, fits: Vec::new() }
    }
}
