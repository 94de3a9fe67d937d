//! A likely cause of what is wrong with an output.

use super::kind::HintKind;
use super::wrong_step::WrongStep;
use crate::board::{Call, Cell, Tiling};
use crate::error::capitalised;

/// Something that was seen of an output, or a cause that its board bears out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What sort of cause it is.
    pub kind: HintKind,
    /// How it is known.
    pub basis: Basis,
    /// The finding, and what to change in the program.
    pub message: String,
    /// The first call in which it shows, if it is about one call.
    pub call: Option<RecursiveCall>,
    pub(crate) step: Option<WrongStep>,
    /// The part of the message that can stand alone.
    finding: String,
}

/// How a [`Hint`] is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Basis {
    /// It was seen, in the output or in a recording of the run.
    Observed,
    /// A program with this mistake prints this board. The student's may have another.
    Inferred,
    /// It is inferred, and would explain the board in place of the hint before it.
    Alternative,
}

impl Basis {
    /// The name in JSON: `observed`, `inferred` or `alternative`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Observed => "observed",
            Self::Inferred => "inferred",
            Self::Alternative => "alternative",
        }
    }
}

impl Hint {
    pub(super) fn observed(kind: HintKind, finding: impl Into<String>) -> Self {
        let finding = finding.into();
        Self {
            kind,
            basis: Basis::Observed,
            message: finding.clone(),
            call: None,
            step: None,
            finding,
        }
    }

    /// `mistake` is a clause, such as "the counter moves for each cell".
    pub(crate) fn inferred(kind: HintKind, mistake: impl AsRef<str>) -> Self {
        let finding = format!("this is what happens when {}", mistake.as_ref());
        Self { basis: Basis::Inferred, ..Self::observed(kind, finding) }
    }

    /// Adds a sentence on what to change.
    pub(crate) fn advising(self, advice: impl AsRef<str>) -> Self {
        Self { message: format!("{}. {}", self.message, advice.as_ref()), ..self }
    }

    pub(super) fn drop_advice(&mut self) {
        self.message.clone_from(&self.finding);
    }

    pub(super) fn at(self, step: Option<WrongStep>) -> Self {
        Self { call: step.as_ref().map(|step| step.call.into()), step, ..self }
    }

    /// Makes each inferred hint after the first an alternative to it.
    pub(super) fn alternatives(hints: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut hints = Vec::from_iter(hints);
        let inferred = hints.iter_mut().filter(|hint| hint.basis != Basis::Observed);
        for (place, hint) in inferred.enumerate() {
            hint.basis = if place == 0 { Basis::Inferred } else { Basis::Alternative };
        }
        hints
    }

    pub(crate) fn key(&self, tiling: &Tiling) -> Option<String> {
        Some(self.step.as_ref()?.key(tiling))
    }

    /// The finding alone, as one short sentence for a picture or a heading.
    pub fn sentence(&self) -> String {
        format!("{}.", capitalised(&self.finding)).replace('`', "")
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
