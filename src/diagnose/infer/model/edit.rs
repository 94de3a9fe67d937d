//! The ways in which a part of the algorithm is written wrongly.

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Edit {
    // To a row or a column, such as `top + half`.
    /// `top + half + 1`. Also to a size.
    Plus(i32),
    /// So many halves more: `top + size`.
    Halves(i32),
    /// `half`.
    NoOffset,
    /// `(top + size) / 2`.
    HalfOffset,
    /// `left` for `top`, or the hole's column for its row.
    OtherVariable,
    /// The whole expression of the other axis.
    OtherAxis,
    /// The other axis's step from the centre, as in `board[row + j][col + j]`.
    OtherStep,
    /// The expression of the quadrant across the middle.
    OtherHalf,
    /// The block's hole, its quadrant's centre cell or corner, or the block's corner, in place of
    /// what belongs there.
    RealHole,
    CentreCell,
    OwnCorner,
    ParentCorner,

    // To a hole that is counted from its block's corner.
    /// It is passed on without subtracting `half`.
    Unreduced,
    /// Its row and column are swapped.
    Transposed,

    // To a test, such as `row >= top + half && col < left + half`.
    /// `col >= top + half`.
    OtherCoordinate,
    /// `col >= left + half`, in place of the row's comparison.
    OtherTest,
    /// `top < row`, in a test for lying inside the quadrant.
    AfterStart,
    /// `row < top + half`.
    Inverted,
    /// `||` for `&&`.
    Either,

    // To `size / 2`.
    /// `size / 4`.
    Halved,
    /// It is kept in a field or a global, which the recursive calls change.
    Shared,

    // To a statement.
    Omitted,
    /// The taken cell is covered too.
    AllFour,
    /// A search takes the first tile's number for that of an empty cell.
    BlindToZero,

    // To the counter.
    /// `++count` without the `++`, where `Omitted` is `count++` without it.
    LastAgain,
    /// It moves only when the call returns.
    AfterCalls,
    /// It is set to the first number again.
    Restarted,
    /// A call gets a copy of it.
    ByValue,
    /// The calls get the tile's number plus this, plus one more for each call.
    ByValuePlus(i32),
    /// A cell gets the counter itself plus this, for the number that was saved.
    Current(i32),
}
