//! The reasons for which a text has no board, each with what its author can do about it.

use super::diagnostic::{Diagnostic, Setting};

/// Why no board was found in an input.
#[derive(Debug, thiserror::Error)]
#[error("{}", self.diagnostic())]
#[non_exhaustive]
pub enum Unreadable {
    /// There is nothing but white space.
    Empty,
    /// It is not text. The field says what it is.
    NotText(&'static str),
    /// Bytes that are not UTF-8 stand where the board should be.
    #[non_exhaustive]
    Undecodable {
        /// The first line with such bytes, from 1.
        line: usize,
    },
    /// It is the assignment's input, where a program's output is needed.
    ProblemOnly,
    /// The program left an error report.
    #[non_exhaustive]
    Traceback {
        /// Where it starts, from 1.
        line: usize,
        /// What it reports.
        message: String,
    },
    /// It is an RTF document, as TextEdit and WordPad save by default.
    RichText,
    /// It is the program, not what the program prints.
    #[non_exhaustive]
    SourceCode {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Two readings are about as likely, and only one of them passes.
    #[non_exhaustive]
    Ambiguous {
        /// The first and last line of the one that passes, from 1.
        passing: [usize; 2],
        /// The first and last line of the one that fails.
        failing: [usize; 2],
    },
    /// A correct board was found, but only by leaving out text that could be part of the answer.
    #[non_exhaustive]
    SkippedCells {
        /// The line on which that text starts, from 1.
        line: usize,
        /// The first and last line of the correct board.
        board: [usize; 2],
    },
    /// The lines asked for are not in the input.
    #[non_exhaustive]
    NoSuchLines {
        /// The first line asked for.
        first: usize,
        /// The last line asked for.
        last: usize,
        /// How many there are.
        found: usize,
    },
    /// Numbers are listed, but not as tiles are.
    #[non_exhaustive]
    TileList {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Cells follow each other with no line ends, and nothing shows where their rows would end.
    #[non_exhaustive]
    NoRows {
        /// Where they start, from 1.
        line: usize,
        /// How many there are.
        cells: usize,
    },
    /// Each cell comes with its row and column.
    #[non_exhaustive]
    CellByCell {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Numbers have no separators.
    #[non_exhaustive]
    RunTogether {
        /// Where it starts, from 1.
        line: usize,
    },
    /// The tiles are drawn as walls or corner glyphs.
    #[non_exhaustive]
    Walls {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Only terminal colours tell the tiles apart.
    ColoursOnly,
    /// Rows are left out.
    #[non_exhaustive]
    Elided {
        /// Where it starts, from 1.
        line: usize,
    },
    /// Objects were printed by their addresses.
    #[non_exhaustive]
    Address {
        /// Where it starts, from 1.
        line: usize,
    },
    /// There is a single label.
    OneCell,
    /// Nothing looks like a grid.
    NoGrid,
}

impl Unreadable {
    /// Returns what the text is instead of a board, and how to get a board printed.
    pub fn diagnostic(&self) -> Diagnostic {
        const PRINT_ROWS: &str = "print a row of the board on each line";
        const PRINT_NUMBERS: &str = "print each tile's number in its cells";
        let on_line = |line: usize, cause: &str| Diagnostic::new(cause).at(line);
        match *self {
            Self::Empty => Diagnostic::new("the input is empty").or("make the program print"),
            Self::NotText(kind) => Diagnostic::new(format!("this is {kind}, not text"))
                .or("give the text that the program prints, saved as UTF-8"),
            Self::Undecodable { line } => {
                on_line(line, "some bytes here are not UTF-8").or("save the file as UTF-8")
            }
            Self::ProblemOnly => Diagnostic::new(
                "this is the assignment's input (n, then the hole), not a program's output",
            )
            .or("run the program on it first"),
            Self::Traceback { line, ref message } => {
                on_line(line, &format!("the program crashed with {message}")).or("fix that first")
            }
            Self::RichText => Diagnostic::new("this is an RTF document, not plain text")
                .or("save it again as plain text"),
            Self::SourceCode { line } => {
                on_line(line, "this is a program's source code").or("run it, and give its output")
            }
            Self::Ambiguous { passing, failing } => Diagnostic::new(format!(
                "two readings are about as likely: lines {}-{} are a correct board, and lines \
                 {}-{} a wrong one",
                passing[0], passing[1], failing[0], failing[1]
            ))
            .or("print the board alone")
            .or_set(Setting::Lines, "give its range of lines"),
            Self::SkippedCells { line, board: [first, last] } => {
                let board = if first == last {
                    format!("line {first}")
                } else {
                    format!("lines {first}-{last}")
                };
                let cause = format!(
                    "cells here could be part of the answer, and the board on {board} is correct \
                     only without them"
                );
                Diagnostic::new(cause)
                    .at(line)
                    .or("print the board alone")
                    .or_set(Setting::Lines, "give its range of lines")
            }
            Self::NoSuchLines { first, last, found } => Diagnostic::new(format!(
                "the range of lines {first}-{last} is not within the input's lines, 1-{found}"
            ))
            .or_set(Setting::Lines, "give a range within them"),
            Self::TileList { line } => on_line(
                line,
                "these numbers are neither a grid nor a list of tiles in a known form",
            )
            .or(PRINT_ROWS)
            .or("print each tile's three cells"),
            Self::NoRows { line, cells } => on_line(
                line,
                &format!("these {cells} cells are not in rows, and are no whole board"),
            )
            .or(PRINT_ROWS),
            Self::CellByCell { line } => {
                on_line(line, "from here on, each cell has its row and column before it")
                    .or(format!("{PRINT_ROWS}, with only the labels"))
            }
            Self::RunTogether { line } => {
                on_line(line, "the digits run together, so cells can't be told apart")
                    .or("print a space between the numbers")
            }
            Self::Walls { line } => {
                on_line(line, "this is a drawing of walls or corners with no labels")
                    .or(PRINT_NUMBERS)
            }
            Self::ColoursOnly => {
                Diagnostic::new("the cells have terminal colours but no labels").or(PRINT_NUMBERS)
            }
            Self::Elided { line } => on_line(
                line,
                "`...` stands in place of cells, as NumPy and pandas shorten large tables",
            )
            .or("print the rows one by one"),
            Self::Address { line } => {
                on_line(line, "an object's address stands in place of its cells")
                    .or("print them in a loop")
                    .or("use Java's Arrays.toString")
            }
            Self::OneCell => Diagnostic::new(
                "the output is a single cell, but a board's side is 2^n, so the smallest is 2×2",
            ),
            Self::NoGrid => Diagnostic::new("no lines form a grid of labels")
                .or(format!("{PRINT_ROWS}, with spaces between the cells")),
        }
    }
}
