//! The command: arguments, files, the terminal, processes and exit codes. The rest is the
//! library's.

mod args;
mod commands;
mod console;
mod flags;
mod grade;
mod help;
mod input;
mod interrupt;
mod output;
mod results;
mod run;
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

// Only the flags of the command that is run are built, which saves a tenth of a small figure's time.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Draw one figure, or show the board in the terminal
    Draw(draw::Args),
    /// Draw the steps of a tiling, as numbered files or one animation
    Frames(frames::Args),
    /// Print the reference tiling
    Solve(solve::Args),
    /// Watch a Python program, and show the line that goes wrong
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

fn main() -> ExitCode {
    // Windows shells leave `*.txt` for the program to expand.
    let matches = help::parse(Cli::command, wild::args_os().collect());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    help::warn_of_idle_flags(&matches);
    interrupt::install();
    console::start_progress();
    let result = run(cli.command.unwrap_or(Command::Draw(cli.draw)));
    console::end_progress();
    match result {
        Ok(Status::Passed) => return ExitCode::SUCCESS,
        Ok(Status::Failed) => return ExitCode::from(1),
        Err(error) if error.is::<input::NothingToRead>() => {
            let command = help::brief(Cli::command());
            let name = matches.subcommand_name();
            let subcommand = name.and_then(|name| command.find_subcommand(name).cloned());
            let _ = subcommand.unwrap_or(command).print_help();
        }
        Err(error) => console::error(&flags::diagnostic(&error)),
    }
    ExitCode::from(2)
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Debug(args) => return debug::run(&args),
        Command::Check(args) => return check::run(&args),
        Command::Sweep(args) => return sweep::run(&args),
        Command::Grade(args) => return grade::run(&args),
        Command::Draw(args) => draw::run(&args)?,
        Command::Frames(args) => frames::run(&args)?,
        Command::Solve(args) => solve::run(&args)?,
        Command::Completions { shell } => {
            // The generator panics if its writer fails, so it gets one that can't.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "plot-tiles", &mut script);
            console::print(|out| Ok(out.write_all(&script)?))?;
        }
    }
    Ok(Status::Passed)
}
