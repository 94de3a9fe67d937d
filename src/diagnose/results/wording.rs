//! Faults and outcomes in plain words.

use super::Outcome;
use crate::board::{FaultKind, so_many};

impl FaultKind {
    /// A heading for all faults of this kind.
    pub(super) fn heading(self) -> &'static str {
        match self {
            Self::WrongSize => "The board has the wrong size",
            Self::RaggedRow => "A row is too short or too long",
            Self::NoHole => "The board has no hole",
            Self::SeveralHoles => "The board has several holes",
            Self::WrongHole => "The hole is in the wrong place",
            Self::WrongCellCount => "A tile has too few or too many cells",
            Self::NotAnL => "A tile is not an L",
            Self::InPieces => "A tile is in pieces",
            Self::Uncovered => "Cells are left uncovered",
            Self::LabelReused => "Tiles share a label",
            Self::Overlap => "Tiles overlap",
            Self::OffBoard => "A tile is off the board",
        }
    }
}

impl Outcome {
    /// How many faults there are, or without any, what the verdict means.
    pub fn summary(&self) -> String {
        match self.fault_count() {
            _ if self.answers.is_some() => "a correct tiling of another problem".into(),
            0 => self.verdict.meaning().into(),
            count => so_many(count, "fault"),
        }
    }
}
