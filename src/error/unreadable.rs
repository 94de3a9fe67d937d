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
    /// It is an RTF document, as TextEdit and WordPad save by default.
    #[error("this is an RTF document, not plain text. Save it again as plain text")]
    RichText,
    /// It is the program, not what the program prints.
    #[error("this is a program's source code (from line {line}). Run it, and give its output")]
    #[non_exhaustive]
    SourceCode {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Two readings are about as likely, and only one of them passes.
    #[error(
        "two readings are about as likely: lines {}-{} are a correct board, and lines {}-{} a \
         wrong one. Print the board alone, or give its range of lines",
        passing[0], passing[1], failing[0], failing[1]
    )]
    #[non_exhaustive]
    Ambiguous {
        /// The first and last line of the one that passes, from 1.
        passing: [usize; 2],
        /// Those of the other.
        failing: [usize; 2],
    },
    /// The lines asked for are not in the input.
    #[error("the range of lines {first}-{last} is not within the input's lines, 1-{found}")]
    #[non_exhaustive]
    NoSuchLines {
        /// The first line asked for.
        first: usize,
        /// The last.
        last: usize,
        /// How many there are.
        found: usize,
    },
    /// Numbers are listed, but not as tiles are.
    #[error(
        "line {line} starts a list of numbers that is neither a grid nor a list of tiles. Print \
         a row of the board on each line, or each tile's three cells"
    )]
    #[non_exhaustive]
    TileList {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Each cell comes with its row and column.
    #[error(
        "from line {line} on, each cell has its row and column before it. Print a row of the \
         board on each line, with only the labels"
    )]
    #[non_exhaustive]
    CellByCell {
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
    /// The tiles are drawn as walls or corner glyphs.
    #[error(
        "line {line} starts a drawing of walls or corners with no labels. Print each tile's \
         number in its cells"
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

impl Unreadable {
    pub(super) fn diagnostic(&self) -> super::Diagnostic {
        super::Diagnostic::new(self.to_string())
    }
}
