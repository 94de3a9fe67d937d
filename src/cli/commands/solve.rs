//! `plot-tiles solve`

use std::time::Duration;

use anyhow::{Context, Result};
use plot_tiles::Input;

use crate::args::BoardArgs;
use crate::console;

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
    let problem = match args.board.input()? {
        Input::Problem(problem) => Some(problem),
        Input::Output(output) => output.into_tiling().problem(),
    };
    let problem = problem.context(
        "the board that was read is not 2^n × 2^n with one hole: give -n and --hole instead",
    )?;
    if args.trace {
        const LINE_BYTES: u64 = 115;
        let calls = problem.side().pow(2) as u64 / 3;
        console::announce_if_large(
            &format!("the trace has {calls} lines"),
            Duration::ZERO,
            calls * LINE_BYTES,
            "give a smaller -n",
        );
    }
    console::stage("solving");
    let dialect = args.board.reading.dialect;
    console::print(|out| match args.trace {
        true => problem.write_trace(dialect, out),
        false => problem.write_solution(dialect, out),
    })
}
