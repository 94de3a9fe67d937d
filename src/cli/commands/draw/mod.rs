//! `plot-tiles draw`

mod boards;

use std::io::{self, IsTerminal};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::{Figure, Style, Tiling};

use crate::args::{RARE, TeachingArgs, levels, refuse_detached_values};
use crate::output::Outputs;
use crate::target::StillArgs;
use crate::{console, target};
use boards::BoardsArgs;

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
    #[arg(default_missing_value = "1", value_parser = levels)]
    dividers: Option<usize>,
    /// Only the tiles of the first K recursion levels. 0 is the bare board
    #[arg(long, value_name = "K", value_parser = levels)]
    levels: Option<usize>,
    /// Only these tiles in full colour, such as 0,6-10
    #[arg(long, value_name = "LABELS", value_delimiter = ',', help_heading = RARE)]
    highlight: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    refuse_detached_values()?;
    let boards = args.boards.get(args.levels == Some(0))?;
    let outputs = Outputs::new(boards.sources()?);
    let targets = args.output.targets(&outputs)?;
    let mut style = args.figure.style();
    style.dividers = args.dividers.unwrap_or(0);
    style.levels = args.levels;
    style.highlight = args.highlight.iter().map(|label| label.trim().into()).collect();
    let tilings = boards.tilings(|problem| {
        targets.iter().try_for_each(|to| Figure::check_limits(problem, &style, None, to.format()))
    })?;

    if targets.is_empty() {
        let mut terminal = console::terminal();
        terminal.width = width();
        if terminal.width.is_none() {
            announce(&tilings, &style);
        }
        let warnings = console::print(|out| terminal.show_all(&tilings, &style, out))?;
        warnings.iter().for_each(console::warning);
    } else {
        target::write(&Figure::panels(&tilings, &style)?, &targets, &outputs)?;
    }
    outputs.commit()
}

/// Text that no width cuts off may be far larger than a picture.
fn announce(tilings: &[Tiling], style: &Style) {
    const CELL_BYTES: u64 = 34;
    let cropped = style.crop.map(|[a, b]| (a.row.abs_diff(b.row), a.col.abs_diff(b.col)));
    let cells = |tiling: &Tiling| {
        let (rows, cols) = (tiling.rows(), tiling.cols());
        cropped.map_or(rows * cols, |(down, right)| rows.min(down) * cols.min(right)) as u64
    };
    let bytes = CELL_BYTES * tilings.iter().map(cells).sum::<u64>();
    console::announce_if_large(
        "the board is drawn as text",
        Duration::ZERO,
        bytes,
        "draw to a file, or a crop",
    );
}

/// A pipe has no width unless `COLUMNS` gives it one.
fn width() -> Option<usize> {
    let measured = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    let told = || std::env::var("COLUMNS").ok()?.parse().ok();
    measured.or_else(told).or(io::stdout().is_terminal().then_some(80))
}
