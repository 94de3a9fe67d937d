//! Every weight that the reader uses, each with the example that it exists for.
//!
//! A weight is in bits, as the [reader's overview](super) explains: a positive one speaks for a
//! reading, and a negative one against it. Each is a rough estimate and was not fitted to data. In
//! the examples, ` / ` stands for a line end.
//!
//! After a change, run the test `broken_boards_fail_and_correct_ones_pass`, which counts misreads
//! over thousands of generated outputs. `SEED=7` picks other outputs, and `--nocapture` prints
//! them.

/// The score of "there is no board at all". A program is meant to print one, so even
/// `1 2 / 3 4` (−7) is judged as a broken board and not turned away.
pub(super) const NO_BOARD: f32 = -16.0;

/// Readings that are closer than this, a factor of 8, are about as likely. A correct 4×4 board
/// followed by `-1 7 / 7 7` may end with either.
pub(super) const TIE: f32 = 3.0;

/// What a matrix's labels say.
pub(super) mod labels {
    /// For each three equal labels that form an L, as in `7 7 / 7 2`.
    pub const L_TILE: f32 = 5.0;
    /// For each cell that joins an equal neighbour, so that a board left at `0 0 0 0 / 0 0 0 0` is
    /// found although it has no tile.
    pub const JOINED_CELL: f32 = 0.5;
    /// For one lone cell with a hole's usual mark, as in `0 0 / 0 -1`.
    pub const HOLE_MARK: f32 = 3.0;
    /// For such a mark when a blank is to be the hole as well: in `1 1 / X`, the row is just short.
    pub const SECOND_HOLE: f32 = -3.0;
    /// For a lone `0`, which textbooks print for the hole, as in `1 1 / 0 1`.
    pub const LONE_ZERO: f32 = 1.0;
    /// For each junk number in a narrow matrix, as in `1 1 32767 / 1 0 4198400`. No trace has such
    /// numbers, but a loop that runs beyond its array prints them.
    pub const JUNK: f32 = 2.0;
    /// For each time that a label recurs apart from its first cells, as `0` and `2` do in the trace
    /// `0 2 2 / 2 0 2`.
    pub const RECURRING_LABEL: f32 = -2.0;
    /// The least that the weights above add up to. A broken program that labels its cells `1` and
    /// `2` like a chessboard has still printed a board.
    pub const FLOOR: f32 = -3.0;
    /// For each word on one cell alone, since `Enter the / board size` is a sentence.
    pub const LONE_WORD: f32 = -3.0;
}

/// What a matrix's size and shape say.
pub(super) mod shape {
    /// For 2×2, since any four numbers may happen to be two on each of two lines: `3 8 / 1 2`.
    pub const SIDE_2: f32 = -7.0;
    /// For 4×4, which may still be four lines of a trace such as `0 0 4 1`.
    pub const SIDE_4: f32 = -2.0;
    /// For each further doubling of the side: eight lines of eight numbers are hardly anything
    /// else.
    pub const DOUBLING: f32 = 8.0;
    /// For a shape that no board has, such as the 3×2 of `1 0 / -1 0 / 0 0` with its echoed hole.
    pub const NOT_A_SQUARE: f32 = -5.0;
    /// For a width that is more than one off the asked side, such as a 4×4 self-test for n = 3.
    pub const OTHER_SIZE: f32 = -3.0;
    /// For each cell of the rows beyond a square and one more row, with two cells added to each
    /// row. A loop may print a row too many, but 21 lines such as `0 0 4` are a trace.
    pub const SURPLUS_CELL: f32 = -1.0;
    /// The least that surplus cells add up to, so that 16 rows of 8 well-tiled cells stay a board.
    pub const SURPLUS_FLOOR: f32 = -18.0;
    /// For the look of a table or a trace, such as n, side and tiles in `1 2 1 / 2 4 5 / 3 8 21`.
    pub const TABLE: f32 = -12.0;
}

/// What it costs to make some text a grid.
pub(super) mod edits {
    /// For any split but the usual one, so that `1 1 / 1 #` keeps its `#` as a cell.
    pub const UNUSUAL_SPLIT: f32 = -1.0;
    /// For taking each digit as a cell, since `11 / 10` is more likely two numbers.
    pub const DIGITS_AS_CELLS: f32 = -6.0;
    /// For cutting one line into rows, since any line such as `0 0 0 4` folds into 2×2.
    pub const FOLD: f32 = -4.0;
    /// For taking a blank as the hole, as in `1 1 / 1`. It costs less than a ragged row.
    pub const BLANK_HOLE: f32 = -2.0;
    /// For dropping a first column that counts. In `0 1 1 / 1 1 2` it may do so by chance.
    pub const DROPPED_INDICES: f32 = -5.0;
    /// For each index after the first, since `0, 1, 2, 3` down a column is no chance.
    pub const FURTHER_INDEX: f32 = 2.0;
    /// For indices that punctuation or a heading sets apart, as in `0: 1 1 / 1: 1 X`.
    pub const INDICES_APART: f32 = 14.0;
    /// For each row of another length, as the prompt's number is in `3 / 1 1 / 1 0`.
    pub const RAGGED_ROW: f32 = -3.0;
    /// What that is less if it is the text's last row and short: `1 1 2 2 / 1 5` was cut off.
    pub const CUT_OFF: f32 = 2.0;
    /// For leaving out an equally long row right above. A trace such as `0 0 4 1` is often there.
    pub const CROWDED_ABOVE: f32 = -6.0;
    /// For leaving one out right below, where `7 3 9 1` is more likely from a loop that ran too
    /// far.
    pub const CROWDED_BELOW: f32 = -14.0;
    /// For text between all rows, as in `1 1 / row done / 1 0`.
    pub const TEXT_BETWEEN_ALL_ROWS: f32 = -4.0;
    /// For each gap that is wider than the others, like a blank line between two boards or between
    /// a board's upper and lower quadrants.
    pub const WIDER_GAP: f32 = -4.0;
    /// What that is more if the gap has text, as in `0 0 / After: / 1 1`.
    pub const TEXT_IN_GAP: f32 = -4.0;
    /// For a name before every row, as in `Row 0: 1 1 / Row 1: 1 0`. Traces have those too.
    pub const NAMED_ROWS: f32 = -2.0;
    /// For other words before each row but the first, as in `4 4 / Hole: 1 0 / 7 7`. Before the
    /// first they are a prompt, and cost nothing.
    pub const WORDS_BEFORE_ROW: f32 = -8.0;
    /// For words after each row but the last, as in `2 2 is the size / 1 0`.
    pub const WORDS_AFTER_ROW: f32 = -12.0;
}

/// What the asked problem and the board before make likelier.
pub(super) mod prior {
    /// For having the size that was asked for, or that of the board before. For n = 1, that makes
    /// even `1 2 / 3 4` a convincing board.
    pub const EXPECTED_SIZE: f32 = 5.0;
    /// What that is more for each doubling of the side: a trace is 2×2 by chance, but not 16×16.
    pub const DOUBLING: f32 = 3.0;
    /// For following a board that is printed alike, so that a broken result after a correct
    /// self-test is the answer.
    pub const AFTER_A_BOARD: f32 = 4.0;
    /// The score up to which a prior lifts a part of a board, such as two rows of an expected 4×4.
    /// It clears a tie, so the part is the answer. With more, two halves would beat their whole.
    pub const JUST_A_BOARD: f32 = super::TIE + 1.0;
}

/// What a list's tiles say.
pub(super) mod list {
    /// For being a list at all, since one stray line such as `4 4 4 5 5 4` may be an L by chance.
    pub const START: f32 = -6.0;
    /// For each tile given by three cells, since few six numbers are an L as `0 0 0 1 1 0` is.
    pub const TILE_OF_CELLS: f32 = 5.0;
    /// For each tile given by a cell and a code, which nearly any `2 2 4` of a trace is.
    pub const CODED_TILE: f32 = 2.0;
    /// For each tile that is no L, such as `0 0 4 4 1 2`.
    pub const NOT_AN_L: f32 = -9.0;
    /// For each tile that leaves the board, as `4 4 4` does on 4×4.
    pub const OFF_BOARD: f32 = -4.0;
    /// For each tile with either fault or under a later tile, as the first of `2 2 4 / 2 2 1` is.
    pub const FAULTY_TILE: f32 = -1.5;
    /// For covering all but one cell with no fault, as the single tile `1 1 4` does on 2×2.
    pub const COMPLETE: f32 = 3.0;
    /// For having as many tiles as the board needs, most of them sound: 21 tiles are meant for 8×8,
    /// even if one has the index 9.
    pub const RIGHT_COUNT: f32 = 5.0;
    /// For lying on the asked board: for n = 3, five tiles are an unfinished 8×8.
    pub const ASKED_SIZE: f32 = 3.0;
}

/// How much likelier a label is the hole than a tile. The likeliest above 0 is the hole.
pub(super) mod hole {
    /// For a usual mark such as `-1` or `X`, or one of the few labels that are no number from 0 up.
    pub const MARK: f32 = 8.0;
    /// For `0`, which is the hole in `1 1 / 0 1`.
    pub const ZERO: f32 = 5.0;
    /// For being on one cell, as `9999` is in `1 1 / 1 9999`.
    pub const ONE_CELL: f32 = 2.0;
    /// For `-1` on one cell, so that it wins over a lone `X` on the same board.
    pub const MINUS_ONE: f32 = 0.5;
    /// For being on the cell that was asked for, and on no other. It settles `5 1 / 1 7` for 0,0.
    pub const AT_ASKED_CELL: f32 = 4.0;
    /// For being on two cells. Two `-1` are still holes, one of them stray, but two `7` are not.
    pub const TWO_CELLS: f32 = -4.0;
    /// What that is more for `0 0` side by side, which is what is left of tile 0.
    pub const TWO_ZEROS_TOGETHER: f32 = -2.0;
    /// For a mark on several cells where that can be so: three `-1` among numbers, because a call's
    /// hole was never covered, or any number of `X` on a board of any shape.
    pub const RECURRING_MARK: f32 = -7.0;
    /// For any other label on three cells or more, as `X` is a tile among letters.
    pub const MANY_CELLS: f32 = -20.0;
    /// For a lone mark or `0` beside a label that has only two cells. In `4 4 / 0 5`, the `0` may
    /// be the cell that tile 4 failed to cover.
    pub const MARK_COMPLETES_TILE: f32 = -4.0;
    /// The same for another number, such as the `9` of `4 4 / 9 5`, which has fewer bits to lose.
    pub const NUMBER_COMPLETES_TILE: f32 = -1.0;
    /// For a lone number that is not the only one: in `1 2 / 3 4`, none is the hole.
    pub const OTHER_LONE_LABELS: f32 = -3.0;
    /// For a lone number between others on a broken board, like `7` among 1 to 21. It is what is
    /// left of a tile, since a hole's number is at an end, as 0 and 9999 are.
    pub const MIDDLE_NUMBER: f32 = -3.0;
    /// For a number away from the asked hole, unless all else is tiles. A lone `0` on a broken
    /// board is then an uncovered cell, and not a hole in the wrong place.
    pub const AWAY_FROM_ASKED_CELL: f32 = -20.0;
}

/// How much likelier a label means "not yet covered" than it is a tile. The likeliest above 0 does.
pub(super) mod uncovered {
    /// For one of the few labels that are no number from 0 up, such as `-1` in a textbook's
    /// half-filled board, whose hole is `0`.
    pub const OUTLIER: f32 = 8.0;
    /// For a usual filler, such as `.` or `None` among letters.
    pub const FILLER: f32 = 6.0;
    /// For `0` when the other labels are enough for all tiles, as 1 to 5 are on 4×4.
    pub const SPARE_ZERO: f32 = 4.0;
    /// For `0` on many cells when other labels are on few, as after a program that stops early.
    pub const MANY_ZEROS: f32 = 4.0;
    /// For the only label on many cells, if no counter reaches it, as with a board filled with
    /// `99`.
    pub const ONLY_LARGE_LABEL: f32 = 2.0;
}
