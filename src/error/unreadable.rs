//! The reasons for which a text has no board.

/// Why no board was found in an input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Unreadable {
    /// There is nothing but white space.
    #[error("the input is empty. Did the program print anything?")]
    Empty,
    /// It is not text. The field says what it is.
    #[error("this is {0}, not text. Give the text that the program prints")]
    NotText(&'static str),
    /// It is the assignment's input, where a program's output is needed.
    #[error(
        "this is the assignment's input (n, then the hole), not a program's output. Run the \
         program on it first"
    )]
    ProblemOnly,
    /// The program left an error report.
    #[error(
        "the program crashed: line {line} has a traceback or error report that ends with \
         `{message}`. Fix that first"
    )]
    #[non_exhaustive]
    Traceback {
        /// Where it starts, from 1.
        line: usize,
        /// Its last line.
        message: String,
    },
    /// The tiles are listed one by one.
    #[error(
        "line {line} starts a list of tiles or coordinates, not a grid. Print a row of the board \
         on each line, with a label for each cell"
    )]
    #[non_exhaustive]
    TileList {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Numbers have no separators.
    #[error(
        "the digits on line {line} run together, so cells can't be told apart. Print a space \
         between the numbers"
    )]
    #[non_exhaustive]
    RunTogether {
        /// Where it starts, from 1.
        line: usize,
    },
    /// The tiles are drawn as walls.
    #[error(
        "line {line} starts a drawing of walls with no labels. Print each tile's number in its \
         cells"
    )]
    #[non_exhaustive]
    Walls {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Only terminal colours tell the tiles apart.
    #[error("the cells have terminal colours but no labels. Print each tile's number in its cells")]
    ColoursOnly,
    /// Rows are left out.
    #[error(
        "line {line} has `...` in place of cells, as NumPy and pandas shorten large tables. Print \
         the rows one by one"
    )]
    #[non_exhaustive]
    Elided {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Objects were printed by their addresses.
    #[error(
        "line {line} has an object's address in place of its cells. Print them in a loop, or \
         with Java's Arrays.toString"
    )]
    #[non_exhaustive]
    Address {
        /// Where it starts, from 1.
        line: usize,
    },
    /// There is a single label.
    #[error("the output is a single cell. A board's side is 2^n, so the smallest is 2×2")]
    OneCell,
    /// Nothing looks like a grid.
    #[error(
        "no lines form a grid of labels. Print a row of the board on each line, with spaces \
         between the cells"
    )]
    NoGrid,
}
