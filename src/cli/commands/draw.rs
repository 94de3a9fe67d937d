//! `plot-tiles draw`: one figure of one or more boards, in a file or in the terminal.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use plot_tiles::{Cell, Figure, Problem, Style, Tiling};

use crate::args::{
    BoardArgs, ProblemArgs, ReadingArgs, TeachingArgs, parse_cell, parse_levels, parse_order,
};
use crate::describe::DescriptionFile;
use crate::flags::spell;
use crate::output::Outputs;
use crate::target::{self, StillArgs, Target};
use crate::{console, input, parse};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plot-tiles draw -n 3 --hole 1,2 -o tiling.png -o tiling.svg
  plot-tiles draw -n 3 --hole 1,2 --explode --levels 1 --dimensions=powers -o idea.pdf
  plot-tiles draw examples/sample3.in --dividers=2 --palette level -o levels.pdf
  plot-tiles draw examples/sample1.in examples/sample2.in --labels --size 12cm -o both.pdf
  plot-tiles draw examples/broken.txt --axes")]
pub struct Args {
    #[command(flatten)]
    boards: BoardsArgs,
    #[command(flatten)]
    output: StillArgs,
    #[command(flatten)]
    figure: TeachingArgs,
    /// Red quadrant dividers, DEPTH levels deep or `all` [default: 1]
    #[arg(long, value_name = "DEPTH", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "1", value_parser = parse_levels)]
    dividers: Option<usize>,
    /// Only the tiles of the first K recursion levels. 0 is the bare board
    #[arg(long, value_name = "K", value_parser = parse_levels)]
    levels: Option<usize>,
}

// Like `BoardArgs`, but for several boards, or for one without a hole.
#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
struct BoardsArgs {
    /// Programs' outputs, or the assignment's inputs to solve [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The board's side is 2^N, for N from 1 to 12
    #[arg(short, allow_negative_numbers = true, value_parser = parse_order)]
    n: Option<u32>,
    /// The missing cell's row and column, from 0 at the top left. Repeat it for more boards
    #[arg(long, value_name = "R,C", requires = "n", allow_hyphen_values = true)]
    #[arg(value_parser = parse_cell)]
    hole: Vec<Cell>,
    /// The four ways that a tile can turn, in place of a board
    #[arg(long, conflicts_with_all = ["files", "n", "hole"])]
    four_ls: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

pub fn run(args: &Args) -> Result<()> {
    parse::refuse_detached_values()?;
    let empty_order = args.order_of_empty_board()?;
    let is_built_in = empty_order.is_some() || args.boards.four_ls;
    let boards = if is_built_in { Vec::new() } else { args.boards.split()? };
    let mut sources = args.figure.inputs();
    for board in &boards {
        sources.extend(board.source()?);
    }
    let outputs = Outputs::new(sources);
    let targets = args.output.targets(&outputs)?;
    let descriptions = DescriptionFile::claim(args.figure.describe.as_deref(), &targets, &outputs)?;
    let style = args.style();

    let tilings = match empty_order {
        Some(n) => {
            // The limits depend on the size alone, so any hole will do.
            check_limits(Problem::new(n, Cell::new(0, 0))?, &style, &targets)?;
            vec![Tiling::empty(n)?]
        }
        None if args.boards.four_ls => vec![Tiling::four_ls()],
        None => read_tilings(&boards, &style, &targets)?,
    };
    if targets.is_empty() {
        show_in_terminal(&tilings, &style)?;
    } else {
        let figure = Figure::panels(&tilings, &style)?;
        target::write(&figure, &targets, &outputs)?;
        if let Some(descriptions) = descriptions {
            descriptions.write(&figure, &targets, &outputs)?;
        }
    }
    outputs.commit()
}

impl Args {
    /// Returns n if the flags ask for a board with no tiles and no hole, as `-n 3 --levels 0` does.
    fn order_of_empty_board(&self) -> Result<Option<u32>> {
        let boards = &self.boards;
        if boards.n.is_none() || !boards.hole.is_empty() {
            return Ok(None);
        }
        ensure!(
            self.levels == Some(0) && boards.files.is_empty(),
            "{} needs {}. Only the empty board, with {} and no file, has none",
            spell("-n"),
            spell("--hole R,C"),
            spell("--levels 0")
        );
        Ok(boards.n)
    }

    fn style(&self) -> Style {
        let mut style = self.figure.style();
        style.dividers = self.dividers.unwrap_or(0);
        style.levels = self.levels;
        // The four Ls are there to show that a tile is made of three squares.
        style.grid |= self.boards.four_ls;
        style
    }
}

impl BoardsArgs {
    /// Returns the flags of each board: one for each file or hole, or else one for standard input.
    fn split(&self) -> Result<Vec<BoardArgs>> {
        let dashes = self.files.iter().filter(|file| input::is_dash(file)).count();
        ensure!(dashes <= 1, "standard input can be read only once: give `-` once");
        let count = self.files.len().max(self.hole.len()).max(1);
        let boards = (0..count).map(|index| BoardArgs {
            file: self.files.get(index).cloned(),
            problem: ProblemArgs { n: self.n, hole: self.hole.get(index).copied() },
            reading: self.reading.clone(),
        });
        Ok(boards.collect())
    }
}

/// Reads or solves each board.
fn read_tilings(boards: &[BoardArgs], style: &Style, targets: &[Target]) -> Result<Vec<Tiling>> {
    let mut tilings = Vec::new();
    for board in boards {
        let input = board.read(None)?;
        let tiling = board.tiling(input, |problem| check_limits(problem, style, targets))?;
        if let Some(file) = &board.file
            && boards.len() > 1
            && !tiling.faults().is_empty()
        {
            console::note(&format!("the faults above are in {}", input::name(file)));
        }
        tilings.push(tiling);
    }
    Ok(tilings)
}

/// Refuses a problem whose figure would be too large for one of the targets.
fn check_limits(problem: Problem, style: &Style, targets: &[Target]) -> plot_tiles::Result<()> {
    for target in targets {
        Figure::check_limits(problem, style, None, target.format())?;
    }
    Ok(())
}

fn show_in_terminal(tilings: &[Tiling], style: &Style) -> Result<()> {
    let mut terminal = console::terminal();
    terminal.width = terminal_width();
    if terminal.width.is_none() {
        announce_if_large(tilings, style);
    }
    let warnings = console::print(|out| terminal.show_all(tilings, style, out))?;
    for warning in &warnings {
        console::warning(warning);
    }
    Ok(())
}

/// Returns standard output's width in columns. A pipe has none unless `COLUMNS` gives it one.
fn terminal_width() -> Option<usize> {
    /// For a terminal that doesn't tell its size.
    const USUAL_WIDTH: usize = 80;

    if let Some((width, _)) = terminal_size::terminal_size_of(io::stdout()) {
        return Some(width.0.into());
    }
    if let Some(width) = std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()) {
        return Some(width);
    }
    io::stdout().is_terminal().then_some(USUAL_WIDTH)
}

/// Text that no width cuts off may be far larger than a picture, so the user is told beforehand.
fn announce_if_large(tilings: &[Tiling], style: &Style) {
    /// About what a cell of a large board takes, with its borders.
    const BYTES_PER_CELL: u64 = 34;

    let mut cells = 0;
    for tiling in tilings {
        let mut rows = tiling.rows();
        let mut cols = tiling.cols();
        if let Some([first, last]) = style.crop {
            rows = rows.min(first.row.abs_diff(last.row));
            cols = cols.min(first.col.abs_diff(last.col));
        }
        cells += (rows * cols) as u64;
    }
    console::announce_if_large(
        "the board is drawn as text",
        Duration::ZERO,
        cells * BYTES_PER_CELL,
        "draw to a file, or a crop",
    );
}
