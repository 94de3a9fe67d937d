//! The flags that several commands share: those that name a board, say how to read it, and say
//! what passes. The flags for a figure's look are in `figure`, the parsers in `values`, and
//! `style_file` reads flags from a file.
//!
//! A doc comment on a field is that flag's help. The structs have plain comments, since a doc
//! comment would become the first line of a command's help.

mod figure;
pub mod style_file;
mod values;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plot_tiles::Feedback;
use plot_tiles::{Cell, Dialect, Problem, ReadOptions, Verdict};

pub use figure::{CanvasArgs, FigureArgs, RARE, TeachingArgs};
pub use values::{one_of, parse_cell, parse_levels, parse_order, parse_range, parse_seconds};

use values::{name_in, parse_lines};

const DIALECTS: [(&str, Dialect); 2] =
    [("assignment", Dialect::Assignment), ("textbook", Dialect::Textbook)];

const FEEDBACK_LEVELS: [(&str, Feedback); 3] =
    [("verdict", Feedback::Verdict), ("place", Feedback::Place), ("cause", Feedback::Cause)];

/// The verdicts that `--require` takes, from the best to the worst.
const REQUIRABLE: [Verdict; 6] = [
    Verdict::Exact,
    Verdict::Reformatted,
    Verdict::Renumbered,
    Verdict::Valid,
    Verdict::SharedLabels,
    Verdict::Invalid,
];

// One board, from a file or from -n and --hole. Its methods are in `input`.
#[derive(Args, Clone)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A program's output, or the assignment's input to solve [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(Args, Clone)]
pub struct ProblemArgs {
    /// The board's side is 2^N, for N from 1 to 12
    #[arg(short, requires = "hole", allow_negative_numbers = true, value_parser = parse_order)]
    pub n: Option<u32>,
    /// The missing cell's row and column, from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "n", allow_hyphen_values = true)]
    #[arg(value_parser = parse_cell)]
    pub hole: Option<Cell>,
}

impl ProblemArgs {
    /// Returns the problem if both flags were given, or an error if the hole is off the board.
    pub fn get(&self) -> Result<Option<Problem>> {
        match self.n.zip(self.hole) {
            Some((n, hole)) => Ok(Some(Problem::new(n, hole)?)),
            None => Ok(None),
        }
    }
}

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading")]
pub struct ReadingArgs {
    /// How the reference is numbered and printed. What is read is detected
    #[arg(long, value_name = "NAME", default_value = "assignment", value_parser = one_of(DIALECTS))]
    pub dialect: Dialect,
    /// The label of the hole [default: detected]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    hole_mark: Option<String>,
    /// The label of cells not yet covered [default: detected]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    empty_mark: Option<String>,
    /// Which of several boards to read, from 1 [default: the last]
    #[arg(long, value_name = "K")]
    board: Option<usize>,
    /// The board is exactly these lines of the input, from 1 [default: detected]
    #[arg(long, value_name = "A-B", value_parser = parse_lines, conflicts_with = "board")]
    lines: Option<RangeInclusive<usize>>,
    /// Allow any size and any number of holes
    #[arg(long)]
    any_shape: bool,
    /// The label of cells that are not part of the board. Implies --any-shape
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    outside_mark: Option<String>,
}

impl ReadingArgs {
    /// Returns the options for reading the output of a program, which was `asked` a problem if
    /// that is known.
    pub fn options(&self, asked: Option<Problem>) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.asked = asked;
        options.hole_mark = self.hole_mark.clone();
        options.empty_mark = self.empty_mark.clone();
        options.board = self.board;
        options.lines = self.lines.clone();
        options.any_shape = self.any_shape;
        options.outside_mark = self.outside_mark.clone();
        options
    }

    /// Returns the words that give these values on a command line, for a command that repeats a
    /// run. Defaults are left out.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let mut words = Vec::new();
        if self.dialect != Dialect::Assignment {
            words.extend(["--dialect".into(), name_in(&DIALECTS, self.dialect).into()]);
        }
        if let Some(mark) = &self.hole_mark {
            words.extend(["--hole-mark".into(), mark.clone()]);
        }
        if let Some(mark) = &self.empty_mark {
            words.extend(["--empty-mark".into(), mark.clone()]);
        }
        if let Some(board) = self.board {
            words.extend(["--board".into(), board.to_string()]);
        }
        if let Some(lines) = &self.lines {
            words.extend(["--lines".into(), format!("{}-{}", lines.start(), lines.end())]);
        }
        if let Some(mark) = &self.outside_mark {
            words.extend(["--outside-mark".into(), mark.clone()]);
        }
        if self.any_shape {
            words.push("--any-shape".into());
        }
        words.into_iter()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct GradingArgs {
    /// The worst verdict that passes
    #[arg(long, value_name = "VERDICT", default_value = "valid")]
    #[arg(value_parser = one_of(REQUIRABLE.map(|verdict| (verdict.name(), verdict))))]
    pub require: Verdict,
    /// How much a result tells: pass or fail, also where, also why
    #[arg(long, value_name = "LEVEL", default_value = "cause")]
    #[arg(value_parser = one_of(FEEDBACK_LEVELS))]
    pub feedback: Feedback,
}

impl GradingArgs {
    /// Returns the words that give these values on a command line, for a command that repeats a
    /// run. Defaults are left out.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let mut words = Vec::new();
        if self.require != Verdict::Valid {
            words.extend(["--require", self.require.name()]);
        }
        if self.feedback != Feedback::Cause {
            words.extend(["--feedback", name_in(&FEEDBACK_LEVELS, self.feedback)]);
        }
        words.into_iter().map(String::from)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ReportArgs {
    /// Print a line of JSON for each result
    #[arg(long)]
    pub json: bool,
    /// An .html report to read, or a .csv for the grade book. May be repeated
    #[arg(long, value_name = "FILE")]
    pub report: Vec<PathBuf>,
    /// Start the CSV report with a byte-order mark, so that Excel reads accented names
    #[arg(long)]
    pub excel: bool,
}
