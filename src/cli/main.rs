//! The command: arguments, files, the terminal, processes and exit codes. The rest is the
//! library's.

mod args;
mod child;
mod commands;
mod console;
mod flags;
mod input;
mod interrupt;
mod notice;
mod output;
mod parallel;
mod results;
mod target;

use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use commands::{check, draw, frames, solve, sweep};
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
    /// Say what is wrong with a program's output, and where
    Check(check::Args),
    /// Run a program on every hole, and show where it fails
    Sweep(sweep::Args),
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
    let cli = Cli::try_parse_from(wild::args_os());
    let cli = cli.unwrap_or_else(|error| with_owners(error).exit());
    let name = std::env::args_os().nth(1);
    interrupt::install();
    console::start_progress();
    let result = run(cli.command.unwrap_or(Command::Draw(cli.draw)));
    console::end_progress();
    match result {
        Ok(Status::Passed) => return ExitCode::SUCCESS,
        Ok(Status::Failed) => return ExitCode::from(1),
        Err(error) if error.is::<input::NothingToRead>() => {
            let mut command = Cli::command();
            command.build();
            let subcommand = name.and_then(|name| command.find_subcommand(name).cloned());
            let _ = subcommand.unwrap_or(command).print_help();
        }
        Err(error) => console::error(&flags::diagnostic(&error)),
    }
    ExitCode::from(2)
}

/// For a flag that only other commands have, names them in place of clap's guesses.
fn with_owners(mut error: clap::Error) -> clap::Error {
    let flag = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let is_flag = |arg: &clap::Arg| arg.get_long().is_some_and(|long| flag == format!("--{long}"));
    let mut cli = Cli::command();
    cli.build();
    let owners = cli.get_subcommands().filter(|command| command.get_arguments().any(is_flag));
    let owners: Vec<String> = owners.map(|owner| format!("`plot-tiles {owner}`")).collect();
    if error.kind() == ErrorKind::UnknownArgument && !owners.is_empty() {
        let tip = format!("{flag} belongs to {}", owners.join(", "));
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Check(args) => return check::run(&args),
        Command::Sweep(args) => return sweep::run(&args),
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
