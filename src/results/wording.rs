//! Verdicts, faults and outcomes in plain words.

use super::Outcome;
use crate::board::{FaultKind, so_many};
use crate::check::Verdict;

impl Verdict {
    /// What the verdict says of an output, such as "a correct tiling, but not the reference".
    pub fn meaning(self) -> &'static str {
        self.words().1
    }

    /// A heading for all outputs with this verdict.
    pub fn heading(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Exact => ("Exactly right", "the reference's text"),
            Self::Reformatted => {
                ("Printed differently", "the reference's numbers, printed differently")
            }
            Self::Renumbered => {
                ("Labelled differently", "the reference's tiles, labelled differently")
            }
            Self::Valid => ("A correct tiling", "a correct tiling, but not the reference"),
            Self::SharedLabels => {
                ("Tiles share a label", "correct tiles, some of which share a label")
            }
            Self::Invalid => ("Not a tiling", "not a tiling of this board"),
            Self::Unreadable => ("No board was found", "no board was found"),
            Self::Crashed => ("The program crashed", "the program ended with an error"),
            Self::Timeout => ("The program did not finish", "the program had to be stopped"),
        }
    }
}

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
            0 => self.verdict.meaning().into(),
            count => so_many(count, "fault"),
        }
    }
}
