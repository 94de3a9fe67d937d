//! The sorts of hint, and what they are called.

/// The sorts of [`Hint`](crate::Hint).
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HintKind {
    /// The board's side is n, not 2^n.
    SideIsN,
    /// The hole has 0 or the first tile's label.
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
    /// The base case leaves some or all of its cells uncovered.
    BaseCaseMissing,
    /// The first call that went wrong, where no cause is known.
    WrongBlock,
    /// The counter starts again, or each call has its own copy.
    CounterReset,
    /// The counter was read after the recursive calls had moved it.
    CounterReadLate,
    /// The counter does not move when a tile is placed.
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
    /// The test for which quadrant holds the hole is wrong.
    QuadrantTest,
    /// A recursive call gets the wrong top row or left column.
    ChildOrigin,
    /// A recursive call gets the wrong hole.
    ChildHole,
    /// A recursive call gets the wrong size.
    ChildSize,
    /// A quadrant is never recursed into.
    CallMissing,
    /// A cell of the centre tile is written in the wrong place.
    CentreCell,
    /// All rows are one list.
    RowsAliased,
    /// The side is `2 ^ n` as XOR, `2 * n` or `n * n`.
    SideMiscomputed,
    /// The tiling is right, but a row or column too many or too few is printed.
    PrintBounds,
    /// The tiling is correct, but not the recursion's.
    OtherTiling,
    /// The tiles are numbered in an order that no recursion has.
    TileOrder,
    /// The labels are no numbers, or tiles share them.
    TileLabels,
    /// The tiles are listed, and no board is printed.
    TileList,
    /// The first wrong write, in an output that shows each step.
    WrongWrite,
}

impl HintKind {
    /// The name in JSON and reports, such as `hole-transposed`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// A few plain words to head it or to group by, such as "The counter does not move".
    pub fn heading(self) -> &'static str {
        self.words().1
    }

    /// Whether it names what to change in the program. The others say only where the board or
    /// the text first goes wrong.
    pub fn is_cause(self) -> bool {
        !matches!(self, Self::WrongBlock | Self::WrongWrite | Self::FirstDifference)
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SideIsN => ("side-is-n", "The side is n, not 2^n"),
            Self::HoleUnmarked => ("hole-unmarked", "The hole is not marked"),
            Self::HoleTransposed => ("hole-transposed", "Row and column are swapped"),
            Self::HoleFromOne => ("hole-from-one", "The hole is counted from 1"),
            Self::HoleFromBottom => ("hole-from-bottom", "Rows count from the bottom"),
            Self::OffsetForgotten => ("offset-forgotten", "A tile lacks its block's offset"),
            Self::BaseCaseOverwrites => ("base-case-overwrites", "The base case overwrites a cell"),
            Self::BaseCaseMissing => ("base-case-missing", "The base case leaves cells out"),
            Self::WrongBlock => ("wrong-block", "A call goes wrong"),
            Self::CounterReset => ("counter-reset", "The counter starts again"),
            Self::CounterReadLate => ("counter-read-late", "The counter is read too late"),
            Self::CounterStuck => ("counter-stuck", "The counter does not move"),
            Self::CounterPerCell => ("counter-per-cell", "The counter moves for each cell"),
            Self::QuadrantOrder => ("quadrant-order", "The calls are in another order"),
            Self::HoleQuadrantFirst => ("hole-quadrant-first", "The hole's quadrant is first"),
            Self::CentreLast => ("centre-last", "The centre tile is numbered last"),
            Self::NumberedFromOne => ("numbered-from-one", "Tiles are numbered from 1"),
            Self::FirstNumber => ("first-number", "Tiles start at another number"),
            Self::NumberingGaps => ("numbering-gaps", "Tile numbers have gaps"),
            Self::HoleMark => ("hole-mark", "The hole has another mark"),
            Self::FirstDifference => ("first-difference", "The text differs"),
            Self::QuadrantTest => ("quadrant-test", "The quadrant test is wrong"),
            Self::ChildOrigin => ("child-origin", "A call gets the wrong corner"),
            Self::ChildHole => ("child-hole", "A call gets the wrong hole"),
            Self::ChildSize => ("child-size", "A call gets the wrong size"),
            Self::CallMissing => ("call-missing", "A recursive call is missing"),
            Self::CentreCell => ("centre-cell", "A tile cell is misplaced"),
            Self::RowsAliased => ("rows-aliased", "All rows are one list"),
            Self::SideMiscomputed => ("side-miscomputed", "The side is not 2^n"),
            Self::PrintBounds => ("print-bounds", "The print loop is off by one"),
            Self::OtherTiling => ("other-tiling", "The tiles are not the recursion's"),
            Self::TileOrder => ("tile-order", "Tiles are numbered in another order"),
            Self::TileLabels => ("tile-labels", "Tiles have no numbers of their own"),
            Self::TileList => ("tile-list", "Tiles are listed"),
            Self::WrongWrite => ("wrong-write", "A tile is written wrongly"),
        }
    }
}
