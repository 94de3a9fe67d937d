//! The flags that several commands share.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use plot_tiles::{Cell, Dialect, Palette, Problem, ReadOptions, Scale, Style, Verdict};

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
    #[arg(short, requires = "hole", allow_negative_numbers = true, value_parser = order)]
    n: Option<u32>,
    /// The missing cell's row and column, from 0 at the top left
    #[arg(long, value_name = "R,C", requires = "n", allow_hyphen_values = true)]
    #[arg(value_parser = cell)]
    hole: Option<Cell>,
}

impl ProblemArgs {
    pub fn get(&self) -> Result<Option<Problem>> {
        Ok(self.n.zip(self.hole).map(|(n, hole)| Problem::new(n, hole)).transpose()?)
    }
}

#[derive(Args)]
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
}

const DIALECTS: [(&str, Dialect); 2] =
    [("assignment", Dialect::Assignment), ("textbook", Dialect::Textbook)];

impl ReadingArgs {
    pub fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.hole_mark = self.hole_mark.clone();
        options.empty_mark = self.empty_mark.clone();
        options.board = self.board;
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
        ];
        values.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct CanvasArgs {
    /// The side of a cell in pixels [default: large enough to print]
    #[arg(long, value_name = "PX", value_parser = value_parser!(u32).range(1..))]
    cell: Option<u32>,
    /// The picture's width in pixels. It is at most as high
    #[arg(long, value_name = "PX", conflicts_with = "cell")]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// The white space around the picture in pixels
    #[arg(long, value_name = "PX")]
    margin: Option<u32>,
    /// A heading
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
}

impl CanvasArgs {
    pub fn style(&self) -> Style {
        let mut style = Style::default();
        style.scale = self.cell.map(Scale::Cell).or(self.size.map(Scale::Size)).unwrap_or_default();
        style.margin = self.margin;
        style.title = self.title.clone().filter(|title| !title.trim().is_empty());
        style
    }
}

#[derive(Args)]
#[command(next_help_heading = "Figure")]
pub struct FigureArgs {
    #[command(flatten)]
    canvas: CanvasArgs,
    /// Write each cell's label on it
    #[arg(long)]
    labels: bool,
    /// Write row and column indices
    #[arg(long)]
    axes: bool,
    /// How tiles are filled
    #[arg(long, value_name = "NAME", default_value = "distinct", value_parser = one_of(PALETTES))]
    palette: Palette,
    /// Draw only the cells between two corners, both included
    #[arg(long, value_name = "R0,C0:R1,C1", value_parser = corners)]
    crop: Option<[Cell; 2]>,
    /// Don't mark faults
    #[arg(long)]
    no_marks: bool,
}

const PALETTES: [(&str, Palette); 5] = [
    ("distinct", Palette::Distinct),
    ("level", Palette::Level),
    ("orientation", Palette::Orientation),
    ("grey", Palette::Grey),
    ("outline", Palette::Outline),
];

impl FigureArgs {
    pub fn style(&self) -> Style {
        let mut style = self.canvas.style();
        style.labels = self.labels;
        style.axes = self.axes;
        style.palette = self.palette;
        style.crop = self.crop;
        style.no_marks = self.no_marks;
        style
    }
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct ResultArgs {
    /// The worst verdict that passes
    #[arg(long, value_name = "VERDICT", default_value = "valid")]
    #[arg(value_parser = one_of(REQUIRED.map(|verdict| (verdict.name(), verdict))))]
    pub require: Verdict,
    /// Print a line of JSON for each result
    #[arg(long)]
    pub json: bool,
    /// Write a report: .html to read, or .csv for the grade book. May be repeated
    #[arg(long, value_name = "FILE")]
    pub report: Vec<PathBuf>,
}

const REQUIRED: [Verdict; 6] = [
    Verdict::Exact,
    Verdict::Reformatted,
    Verdict::Renumbered,
    Verdict::Valid,
    Verdict::SharedLabels,
    Verdict::Invalid,
];

/// Parses one of some names, which the help and completions then list.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        choices
            .iter()
            .find(|(name, _)| *name == given)
            .map(|(_, value)| *value)
            .ok_or("unknown name")
    })
}

pub fn order(text: &str) -> Result<u32, String> {
    let n = text.parse().map_err(|_| "n is a whole number from 1 to 12, and the side is 2^n")?;
    Problem::new(n, Cell::new(0, 0)).map(|_| n).map_err(|error| error.to_string())
}

/// A number of recursion levels.
pub fn levels(text: &str) -> Result<usize, &'static str> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        text.parse().map_err(|_| "give a number of levels, or `all`")
    }
}

fn cell(text: &str) -> Result<Cell, &'static str> {
    let indices = text
        .split_once(',')
        .and_then(|(row, col)| row.trim().parse().ok().zip(col.trim().parse().ok()));
    indices
        .map(|(row, col)| Cell::new(row, col))
        .ok_or("give a row and a column, counted from 0, such as 1,2")
}

fn corners(text: &str) -> Result<[Cell; 2], &'static str> {
    let corners =
        text.split_once(':').and_then(|(first, last)| Some([cell(first).ok()?, cell(last).ok()?]));
    corners.ok_or("give the first and the last cell, such as 0,4:3,7")
}
