//! `plot-tiles solve`: the reference tiling as text, or the calls that make it.

use std::time::Duration;

use anyhow::{Result, bail};
use plot_tiles::{Input, Problem};

use crate::args::BoardArgs;
use crate::console;
use crate::flags::spell;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  plot-tiles solve -n 3 --hole 1,2
  plot-tiles solve -n 3 --hole 5,6 --trace
  plot-tiles solve --dialect textbook < examples/sample2.in")]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,
    /// Instead of the board, print a line for each recursive call, indented by depth
    #[arg(long, help_heading = "Output")]
    trace: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let problem = match args.board.read(None)? {
        Input::Problem(problem) => Some(problem),
        // A printed board stands for the problem that it answers.
        Input::Output(output) => output.into_tiling().problem(),
    };
    let Some(problem) = problem else {
        bail!(
            "the board that was read is not 2^n × 2^n with one hole: give {} and {} instead",
            spell("-n"),
            spell("--hole")
        );
    };
    let dialect = args.board.reading.dialect;
    console::stage("solving");
    if args.trace {
        announce_if_large(problem);
        console::print(|out| problem.write_trace(dialect, out))
    } else {
        console::print(|out| problem.write_solution(dialect, out))
    }
}

fn announce_if_large(problem: Problem) {
    /// About the length of a line in the trace of a large board.
    const BYTES_PER_LINE: u64 = 115;

    // Each call has a line, and lays one tile of three cells.
    let lines = problem.side().pow(2) as u64 / 3;
    console::announce_if_large(
        &format!("the trace has {lines} lines"),
        Duration::ZERO,
        lines * BYTES_PER_LINE,
        &format!("give a smaller {}", spell("-n")),
    );
}
