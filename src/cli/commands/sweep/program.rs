//! Running the student's program on one problem.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::Result;
use plot_tiles::{Outcome, Problem, Verdict};

use super::template::{self, Template};
use crate::child::{self, Ending};

const DEFAULT_TIMEOUT: &str = "5";

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct ProgramArgs {
    /// The program and its arguments, run directly, without a shell
    #[arg(required = true, value_name = "PROGRAM")]
    pub words: Vec<OsString>,
    /// The program's input. It may also have {side}, {up} for the row from the bottom, and {row1},
    /// {col1} and {up1} counted from 1
    #[arg(long, value_name = "TEMPLATE", default_value = template::DEFAULT)]
    #[arg(value_parser = Template::parse)]
    pub input: Template,
    /// More arguments for the program, split at spaces and filled in as --input is
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true, value_parser = Template::parse)]
    pub args: Option<Template>,
    /// How long one run may take
    #[arg(long, value_name = "SECS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    pub timeout: Duration,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("give a number of seconds above 0, such as 2.5")
}

impl ProgramArgs {
    pub fn arguments(&self, problem: Problem) -> Vec<String> {
        let filled = self.args.as_ref().map(|args| args.fill(problem)).unwrap_or_default();
        filled.split(' ').filter(|word| !word.is_empty()).map(Into::into).collect()
    }

    /// What the program printed, or the outcome if it did not end well.
    ///
    /// # Errors
    /// If it can't be started.
    pub fn run(&self, problem: Problem) -> Result<Result<Vec<u8>, Outcome>> {
        // Room for the board many times over, and for a trace.
        let output_limit = ((16 << 20) + 16 * problem.side().pow(2)).min(256 << 20);
        let added = self.arguments(problem).into_iter().map(OsString::from);
        let words = Vec::from_iter(self.words.iter().cloned().chain(added));
        let run = child::run(&words, &self.input.fill(problem), self.timeout, output_limit)?;
        let stopped = |after: String| {
            let error = format!("the program was stopped after {after}. Is there an endless loop?");
            Outcome::without_board(Verdict::Timeout, error)
        };
        let mut outcome = match run.ending {
            // The reader would say "the input is empty", which sounds like the program's input.
            Ending::Exit(status) if status.success() && run.stdout.trim_ascii().is_empty() => {
                let error = "no board found: the program printed nothing on standard output";
                Outcome::without_board(Verdict::Unreadable, error)
            }
            Ending::Exit(status) if status.success() => return Ok(Ok(run.stdout)),
            Ending::Exit(status) => {
                Outcome::without_board(Verdict::Crashed, format!("the program ended with {status}"))
            }
            Ending::Timeout => stopped(format!("{:?}, its time limit", self.timeout)),
            Ending::Flood => stopped(format!("{} MiB of output", output_limit >> 20)),
        };
        outcome.notes = run.last_errors;
        Ok(Err(outcome))
    }

    /// The program as it would be typed.
    pub fn command(&self) -> String {
        line(self.words.iter().map(|word| word.to_string_lossy().into_owned()))
    }

    /// A command that runs it on this problem again. It is one call of `plot-tiles`, because shells
    /// share no way to feed a program: PowerShell has neither `printf` nor `<`.
    pub fn rerun(&self, problem: Problem, flags: impl Iterator<Item = String>) -> String {
        // With `=`, since an old PowerShell drops an empty argument.
        let own = [
            (self.input.0 != template::DEFAULT).then(|| format!("--input={}", self.input.0)),
            self.args.as_ref().map(|args| format!("--args={}", args.0)),
            (Ok(self.timeout) != seconds(DEFAULT_TIMEOUT))
                .then(|| format!("--timeout={}", self.timeout.as_secs_f64())),
        ];
        let own = own.into_iter().flatten().map(|flag| flag.replace('\n', r"\n"));
        let case =
            ["-n".into(), problem.n().to_string(), "--hole".into(), problem.hole().to_string()];
        let flags = line(case.into_iter().chain(own).chain(flags));
        format!("plot-tiles sweep {flags} -- {}", self.command())
    }
}

fn line(words: impl Iterator<Item = String>) -> String {
    Vec::from_iter(words.map(quote)).join(" ")
}

/// Quotes a word so that a POSIX shell and PowerShell both take it as it is.
fn quote(word: String) -> String {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "_-./=".contains(c);
    // PowerShell splits `-Da.b` at the dot, and takes curly quotes for straight ones.
    let is_split = word.starts_with('-') && word.contains('.');
    let has_quote = word.contains(['\'', '‘', '’']);
    if !word.is_empty() && word.chars().all(is_plain) && !is_split {
        word
    } else if !has_quote {
        format!("'{word}'")
    } else if !word.contains(['"', '$', '`', '\\', '!', '“', '”']) {
        format!("\"{word}\"")
    } else {
        // No spelling suits both, so it is for the shell of this system.
        format!("'{}'", word.replace('\'', if cfg!(windows) { "''" } else { r"'\''" }))
    }
}
