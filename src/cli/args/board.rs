//! The flags that name a board and say how to read it.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use plot_tiles::{Cell, Dialect, Problem, ReadOptions};

use super::{cell, one_of, range};

#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// A program's output, or the assignment's input to solve [default: standard input]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub problem: ProblemArgs,
    #[command(flatten)]
    pub reading: ReadingArgs,
}

#[derive(Args)]
pub struct ProblemArgs {
    /// The board's side is 2^N, for N from 1 to 12
    #[arg(short, requires = "hole", allow_negative_numbers = true, value_parser = parse_order)]
    pub n: Option<u32>,
    /// The missing cell's row and column, from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "n", allow_hyphen_values = true)]
    #[arg(value_parser = cell)]
    pub hole: Option<Cell>,
}

impl ProblemArgs {
    pub fn get(&self) -> Result<Option<Problem>> {
        Ok(self.n.zip(self.hole).map(|(n, hole)| Problem::new(n, hole)).transpose()?)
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
    #[arg(long, value_name = "A-B", value_parser = lines, conflicts_with = "board")]
    lines: Option<RangeInclusive<usize>>,
    /// Allow any size and any number of holes
    #[arg(long)]
    any_shape: bool,
    /// The label of cells that are not part of the board. Implies --any-shape
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    outside_mark: Option<String>,
}

const DIALECTS: [(&str, Dialect); 2] =
    [("assignment", Dialect::Assignment), ("textbook", Dialect::Textbook)];

impl ReadingArgs {
    /// For the output of a program that was `asked` a problem, if that is known.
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

    /// The flags that give these values.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let dialect = DIALECTS[1..].iter().find(|(_, dialect)| *dialect == self.dialect);
        let values = [
            ("--dialect", dialect.map(|(name, _)| name.to_string())),
            ("--hole-mark", self.hole_mark.clone()),
            ("--empty-mark", self.empty_mark.clone()),
            ("--board", self.board.map(|board| board.to_string())),
            (
                "--lines",
                self.lines.as_ref().map(|lines| format!("{}-{}", lines.start(), lines.end())),
            ),
            ("--outside-mark", self.outside_mark.clone()),
        ];
        let pairs = values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?]));
        pairs.flatten().chain(self.any_shape.then(|| "--any-shape".into()))
    }
}

pub fn parse_order(text: &str) -> Result<u32, String> {
    let n = text.parse().map_err(|_| "n is a whole number from 1 to 12, and the side is 2^n")?;
    Problem::new(n, Cell::new(0, 0)).map(|_| n).map_err(|error| error.to_string())
}

fn lines(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let lines = range(text).filter(|lines| *lines.start() > 0);
    lines.ok_or("give the first and the last line, counted from 1, such as 3-10")
}
