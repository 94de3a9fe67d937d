//! What can be wrong with a board, whatever program printed it. `read::faults` looks for these.

use std::collections::BTreeMap;

use super::Cell;
use crate::error::{Diagnostic, Remedy};

/// One thing that is wrong with a board.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What sort of thing is wrong.
    pub kind: FaultKind,
    /// A sentence for the student.
    pub message: String,
    /// The cells at fault in reading order, at most 1024 of them.
    pub cells: Vec<Cell>,
    /// The input line of the first cell, or of the board if there are no cells. Counted from 1.
    pub line: usize,
    /// The ways out other than mending the program, such as allowing any shape.
    pub remedies: Vec<Remedy>,
}

impl Fault {
    /// Returns its message, its line and its remedies, for a front end to word.
    pub fn diagnostic(&self) -> Diagnostic {
        let mut diagnostic = Diagnostic::new(&self.message).at(self.line);
        diagnostic.remedies.clone_from(&self.remedies);
        diagnostic
    }
}

/// The sorts of [`Fault`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// The board is not 2^n × 2^n, or not the size asked for.
    WrongSize,
    /// A row is shorter or longer than the others.
    RaggedRow,
    /// No cell is the hole.
    NoHole,
    /// More than one cell is marked as the hole.
    SeveralHoles,
    /// The hole is not where it was asked for.
    WrongHole,
    /// A label is on more or fewer than three cells.
    WrongCellCount,
    /// A tile is a straight bar or a square.
    NotAnL,
    /// A label's three cells don't all touch.
    InPieces,
    /// Cells have no tile.
    Uncovered,
    /// Several tiles have one label.
    LabelReused,
    /// A tile of a list covers cells that an earlier one has.
    Overlap,
    /// A tile of a list reaches off the board.
    OffBoard,
}

impl FaultKind {
    /// Returns the name in JSON and reports, such as `not-an-l`.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongSize => "wrong-size",
            Self::RaggedRow => "ragged-row",
            Self::NoHole => "no-hole",
            Self::SeveralHoles => "several-holes",
            Self::WrongHole => "wrong-hole",
            Self::WrongCellCount => "wrong-cell-count",
            Self::NotAnL => "not-an-l",
            Self::InPieces => "in-pieces",
            Self::Uncovered => "uncovered",
            Self::LabelReused => "label-reused",
            Self::Overlap => "overlap",
            Self::OffBoard => "off-board",
        }
    }
}

/// All the faults of a board. A large board may have millions, so only the first are described.
#[derive(Debug, Clone, Default)]
pub(crate) struct Faults {
    /// The faults that are described.
    pub first: Vec<Fault>,
    /// How many there are of each kind, described or not.
    pub counts: BTreeMap<FaultKind, usize>,
    /// For each cell, whether it is in a fault other than being uncovered. Empty if no cell is.
    pub at_fault: Vec<bool>,
}

/// Puts a count before a noun, as in "1 tile" or "3 tiles".
pub(crate) fn count_noun(count: usize, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}
