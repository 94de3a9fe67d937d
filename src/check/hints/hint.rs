//! A likely cause of what is wrong with an output.

/// A likely cause, given only if the board bears it out.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// What sort of cause it is.
    pub kind: HintKind,
    /// The evidence, and what to look for in the program.
    pub message: String,
}

/// The sorts of [`Hint`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HintKind {
    /// The board's side is n, not 2^n.
    SideIsN,
    /// The tiles are right, but the hole has a tile's label.
    HoleUnmarked,
    /// The hole's row and column are swapped.
    HoleTransposed,
    /// The hole's indices were counted from 1.
    HoleFromOne,
    /// The hole's row was counted from the bottom.
    HoleFromBottom,
    /// Centre tiles were placed without their block's offset.
    OffsetForgotten,
    /// The base case covers the cell that is already taken.
    BaseCaseOverwrites,
    /// No 2×2 block was tiled.
    BaseCaseMissing,
    /// The smallest recursive calls that went wrong.
    WrongBlock,
    /// Each call counts on from its own copy of the counter.
    CounterReset,
    /// The counter was read after the recursive calls had moved it.
    CounterReadLate,
    /// The base case does not move the counter.
    CounterStuck,
    /// The counter moves for each cell.
    CounterPerCell,
    /// The quadrants were visited in another order.
    QuadrantOrder,
    /// The hole's quadrant was visited first.
    HoleQuadrantFirst,
    /// A centre tile was numbered after its quadrants.
    CentreLast,
    /// The first tile is 1, not 0.
    NumberedFromOne,
    /// The first tile has yet another number than the reference's.
    FirstNumber,
    /// Some numbers are skipped.
    NumberingGaps,
    /// The hole has another label than the reference's.
    HoleMark,
    /// Where the text first differs from the reference's.
    FirstDifference,
}

impl HintKind {
    /// The name in JSON and reports, such as `hole-transposed`.
    pub fn name(self) -> &'static str {
        match self {
            Self::SideIsN => "side-is-n",
            Self::HoleUnmarked => "hole-unmarked",
            Self::HoleTransposed => "hole-transposed",
            Self::HoleFromOne => "hole-from-one",
            Self::HoleFromBottom => "hole-from-bottom",
            Self::OffsetForgotten => "offset-forgotten",
            Self::BaseCaseOverwrites => "base-case-overwrites",
            Self::BaseCaseMissing => "base-case-missing",
            Self::WrongBlock => "wrong-block",
            Self::CounterReset => "counter-reset",
            Self::CounterReadLate => "counter-read-late",
            Self::CounterStuck => "counter-stuck",
            Self::CounterPerCell => "counter-per-cell",
            Self::QuadrantOrder => "quadrant-order",
            Self::HoleQuadrantFirst => "hole-quadrant-first",
            Self::CentreLast => "centre-last",
            Self::NumberedFromOne => "numbered-from-one",
            Self::FirstNumber => "first-number",
            Self::NumberingGaps => "numbering-gaps",
            Self::HoleMark => "hole-mark",
            Self::FirstDifference => "first-difference",
        }
    }

    pub(super) fn because(self, message: impl Into<String>) -> Hint {
        Hint { kind: self, message: message.into() }
    }
}
