//! Running the student's program on one problem.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow};
use plot_tiles::Problem;

use super::child::{self, Finished, Limits};
use super::copy::WorkingCopy;
use super::shell::line;
use super::template::{self, Template};
use crate::args::parse_seconds;

const DEFAULT_TIMEOUT: &str = "5";

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// The program's input, with any of these in braces: n, side, row, col, up (the row from the
    /// bottom), and from 1 row1, col1, up1 [default: the handout's]
    #[arg(long, value_name = "TEMPLATE", default_value = template::DEFAULT, hide_default_value = true)]
    #[arg(value_parser = Template::parse)]
    pub input: Template,
    /// More arguments for the program, split at spaces and filled in as --input is
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true, value_parser = Template::parse)]
    pub args: Option<Template>,
    /// How long one run may take
    #[arg(long, value_name = "SECS", default_value = DEFAULT_TIMEOUT, value_parser = parse_seconds)]
    pub timeout: Duration,
}

impl RunArgs {
    /// Whether the program is asked as the handout says.
    pub fn are_default(&self) -> bool {
        self.input.0 == template::DEFAULT && self.args.is_none()
    }

    pub fn arguments(&self, problem: Problem) -> Vec<String> {
        let filled = self.args.as_ref().map(|args| args.fill(problem)).unwrap_or_default();
        filled.split(' ').filter(|word| !word.is_empty()).map(Into::into).collect()
    }
}

/// A program, and where and how it is run.
#[derive(Clone)]
pub struct Program<'a> {
    /// It is started directly, without a shell.
    pub words: Vec<OsString>,
    /// The submission of which each run gets a fresh copy, and the folder of it to start in.
    /// Without one, it runs in our own folder.
    pub home: Option<(&'a WorkingCopy, &'a Path)>,
    pub args: &'a RunArgs,
}

impl Program<'_> {
    /// Fails only if it can't be started.
    pub fn run(&self, problem: Problem) -> Result<Finished> {
        self.run_within(problem, self.limits(problem))
    }

    pub fn run_within(&self, problem: Problem, limits: Limits) -> Result<Finished> {
        let copy = self.home.map(|(original, _)| original.duplicate()).transpose()?;
        let mut command = match copy.as_ref().zip(self.home) {
            Some((copy, (_, folder))) => copy.command(&self.words, folder)?,
            None => {
                let mut command = Command::new(&self.words[0]);
                command.args(&self.words[1..]);
                command
            }
        };
        command.args(self.args.arguments(problem));
        child::run(command, &self.args.input.fill(problem), limits).map_err(|error| {
            anyhow!(
                "can't start {}: {error}. Name a program, and its interpreter first if it needs \
                 one, as in `-- python3 student.py`",
                self.words[0].display()
            )
        })
    }

    pub fn limits(&self, problem: Problem) -> Limits {
        // Room for the board many times over, and for a trace.
        let output = ((16 << 20) + 16 * problem.side().pow(2)).min(256 << 20);
        Limits { output, ..Limits::of(self.args.timeout) }
    }

    /// The program as it would be typed.
    pub fn command(&self) -> String {
        line(self.words.iter().map(|word| word.to_string_lossy().into_owned()))
    }

    /// A command that runs it on this problem again. It is one call of `plot-tiles`, because shells
    /// share no way to feed a program: PowerShell has neither `printf` nor `<`.
    pub fn rerun(&self, problem: Problem, flags: impl Iterator<Item = String>) -> String {
        let args = self.args;
        // With `=`, since an old PowerShell drops an empty argument.
        let own = [
            (args.input.0 != template::DEFAULT).then(|| format!("--input={}", args.input.0)),
            args.args.as_ref().map(|args| format!("--args={}", args.0)),
            (Ok(args.timeout) != parse_seconds(DEFAULT_TIMEOUT))
                .then(|| format!("--timeout={}", args.timeout.as_secs_f64())),
        ];
        let own = own.into_iter().flatten().map(|flag| flag.replace('\n', r"\n"));
        let case =
            ["-n".into(), problem.n().to_string(), "--hole".into(), problem.hole().to_string()];
        let flags = line(case.into_iter().chain(own).chain(flags));
        format!("plot-tiles sweep {flags} -- {}", self.command())
    }
}
