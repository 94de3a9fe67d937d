//! The `plot-tiles` command. It deals with what the library leaves out: arguments, files, the
//! terminal, child processes and exit codes.

mod args;
mod commands;
mod console;
mod describe;
mod flags;
mod grade;
mod input;
mod interrupt;
mod output;
mod parse;
mod results;
mod run;
mod table;
mod target;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use commands::{check, debug, draw, frames, solve, sweep};
use results::Status;

/// Draw, animate and debug L-tromino tilings of a 2^n × 2^n board that lacks one cell
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
#[command(max_term_width = 100, after_help = EXAMPLES)]
#[command(subcommand_help_heading = "Commands (draw if none is given)")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    draw: draw::Args,
}

// `defer` builds only the flags of the subcommand that is run, which saves a tenth of the time
// that a small figure takes.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Draw one figure, or show the board in the terminal
    Draw(draw::Args),
    /// Draw the steps of a tiling, as numbered files or one animation
    Frames(frames::Args),
    /// Print the reference tiling
    Solve(solve::Args),
    /// Watch a Python program, and show the line to edit
    Debug(debug::Args),
    /// Say what is wrong with a program's output, and where
    Check(check::Args),
    /// Run a program on every hole, and show where it fails
    Sweep(sweep::Args),
    /// Score a folder of students' programs
    Grade(grade::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:\n  plot-tiles completions bash > plot-tiles.bash")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

const EXAMPLES: &str = "\
Examples:
  plot-tiles -n 3 --hole 1,2 -o tiling.png
  plot-tiles frames -n 3 --hole 1,2 -o images/
  plot-tiles check examples/broken.txt -o faults.png
  plot-tiles sweep --max-n 2 -- python3 examples/student.py";

/// The exit code when an output or a program did not pass.
const EXIT_FAILED: u8 = 1;
/// The exit code when the command could not do its job. clap uses it too.
const EXIT_ERROR: u8 = 2;

fn main() -> ExitCode {
    // Windows shells leave `*.txt` for the program to expand, which `wild` does.
    let matches = parse::matches_or_exit(Cli::command, wild::args_os().collect());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    interrupt::install();

    console::start_progress();
    let result = run(cli.command.unwrap_or(Command::Draw(cli.draw)));
    console::end_progress();

    match result {
        Ok(Status::Passed) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::from(EXIT_FAILED),
        Err(error) => {
            if error.is::<input::NothingToRead>() {
                print_short_help(matches.subcommand_name());
            } else {
                console::error(&flags::diagnostic(&error));
            }
            ExitCode::from(EXIT_ERROR)
        }
    }
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Debug(args) => return debug::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Sweep(args) => return sweep::run(&args),
        Command::Grade(args) => return grade::run(&args),
        // These judge nothing, so they pass unless there is an error.
        Command::Draw(args) => draw::run(&args)?,
        Command::Frames(args) => frames::run(&args)?,
        Command::Solve(args) => solve::run(&args)?,
        Command::Completions { shell } => print_completions(shell)?,
    }
    Ok(Status::Passed)
}

fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // The generator panics if its writer fails, so it gets one that can't.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "plot-tiles", &mut script);
    console::print(|out| Ok(out.write_all(&script)?))
}

/// Prints what `-h` would for a subcommand, or for the whole command.
fn print_short_help(subcommand: Option<&str>) {
    let top_level = parse::with_short_help(Cli::command());
    let subcommand = subcommand.and_then(|name| top_level.find_subcommand(name).cloned());
    // The command is failing already, so a failure to print changes nothing.
    let _ = subcommand.unwrap_or(top_level).print_help();
}
