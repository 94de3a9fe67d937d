//! A student's program: how it is started, how it is told its problem, and how a user would type
//! that run again.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;

use anyhow::Result;
use plot_tiles::{Cell, Problem};

use super::child::{self, Finished, GIBIBYTE, Limits, MEBIBYTE, Termination};
use super::copy::WorkingCopy;
use super::fork::ForkServers;
use crate::args::parse_seconds;

/// The input that the handout describes.
const DEFAULT_INPUT: &str = "{n}\n{row} {col}\n";
const DEFAULT_TIMEOUT: &str = "5";
const DEFAULT_MEMORY: &str = "1G";

/// The output allowed for each cell of the board, on top of the usual limit. It leaves room for a
/// wide label, or for a trace of the writes.
const OUTPUT_PER_CELL: usize = 16;
/// The most output that the reader accepts.
const MAX_OUTPUT: usize = 256 * MEBIBYTE;

#[derive(clap::Args, Clone)]
#[command(next_help_heading = "Running")]
pub struct RunArgs {
    /// The program's input, with any of these in braces: n, side, row, col, up (the row from the
    /// bottom), and from 1 row1, col1, up1 [default: the handout's]
    #[arg(long, value_name = "TEMPLATE", default_value = DEFAULT_INPUT, hide_default_value = true)]
    #[arg(value_parser = Template::parse)]
    pub input: Template,
    /// More arguments for the program, split at spaces and filled in as --input is
    #[arg(long, value_name = "TEMPLATE", allow_hyphen_values = true)]
    #[arg(value_parser = Template::parse)]
    pub args: Option<Template>,
    /// How long one run may take
    #[arg(long, value_name = "SECS", default_value = DEFAULT_TIMEOUT, value_parser = parse_seconds)]
    pub timeout: Duration,
    /// How much memory one run may use, such as 500M or 2G. Only Linux enforces it
    #[arg(long, value_name = "SIZE", default_value = DEFAULT_MEMORY, value_parser = parse_memory)]
    pub memory: u64,
}

/// How a program is told one problem.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Request {
    pub arguments: Vec<String>,
    pub input: String,
}

impl RunArgs {
    /// Returns whether the program is told its problem as the handout says.
    pub fn are_default(&self) -> bool {
        self.input.0 == DEFAULT_INPUT && self.args.is_none()
    }

    /// Returns the arguments that `--args` adds for a problem.
    pub fn arguments(&self, problem: Problem) -> Vec<String> {
        let Some(template) = &self.args else {
            return Vec::new();
        };
        template.fill(problem).split(' ').filter(|word| !word.is_empty()).map(Into::into).collect()
    }

    /// Returns all that a program is given for a problem.
    pub fn request(&self, problem: Problem) -> Request {
        Request { arguments: self.arguments(problem), input: self.input.fill(problem) }
    }

    /// Returns the flags that give these values, leaving out the defaults. Each is joined to its
    /// value by `=`, since an old PowerShell drops an empty argument.
    fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.input.0 != DEFAULT_INPUT {
            flags.push(format!("--input={}", self.input.on_one_line()));
        }
        if let Some(template) = &self.args {
            flags.push(format!("--args={}", template.on_one_line()));
        }
        if Ok(self.timeout) != parse_seconds(DEFAULT_TIMEOUT) {
            flags.push(format!("--timeout={}", self.timeout.as_secs_f64()));
        }
        if Ok(self.memory) != parse_memory(DEFAULT_MEMORY) {
            flags.push(format!("--memory={}M", self.memory / MEBIBYTE as u64));
        }
        flags
    }
}

/// Parses a size such as `500M`, `1.5G` or `2GiB` into bytes, rounded to whole mebibytes.
fn parse_memory(text: &str) -> Result<u64, &'static str> {
    const ADVICE: &str = "give a size of at least 1M with its unit, such as 500M or 2G";
    let unit_start = text.find(char::is_alphabetic).ok_or(ADVICE)?;
    let (number, unit) = text.split_at(unit_start);
    let number: f64 = number.trim().parse().map_err(|_| ADVICE)?;
    let mebibytes = match unit.to_lowercase().as_str() {
        "m" | "mb" | "mib" => number,
        "g" | "gb" | "gib" => number * (GIBIBYTE / MEBIBYTE as u64) as f64,
        _ => return Err(ADVICE),
    };
    if mebibytes < 1.0 {
        return Err(ADVICE);
    }
    Ok((mebibytes.round() as u64).saturating_mul(MEBIBYTE as u64))
}

/// A program, with where and how it is run.
#[derive(Clone)]
pub struct Program<'a> {
    /// The executable and its arguments. It is started directly, without a shell.
    pub words: Vec<OsString>,
    /// The environment variables that it gets besides ours. A fork does not get them.
    pub variables: Vec<(String, &'a str)>,
    /// The submission of which each run gets a fresh copy, and the folder of it to start in.
    /// Without one, the program runs in our own folder.
    pub home: Option<(&'a WorkingCopy<'a>, &'a Path)>,
    pub args: &'a RunArgs,
    /// The Pythons from which [`Self::run`] forks most runs, in place of starting the program.
    pub forks: Option<&'a ForkServers>,
    /// Whether a run that crashes for lack of more input counts as one that ended well.
    pub may_read_past_input: bool,
}

impl<'a> Program<'a> {
    /// Creates a program that is started afresh for each run, in our own folder.
    pub fn new(words: Vec<OsString>, args: &'a RunArgs) -> Self {
        Self {
            words,
            variables: Vec::new(),
            home: None,
            args,
            forks: None,
            may_read_past_input: false,
        }
    }

    /// Runs the program on a problem. A crash or a hang is a result: this fails only if the program
    /// can't be started.
    pub fn run(&self, problem: Problem) -> Result<Finished> {
        let limits = self.limits(problem);
        // A fork may be right by luck, as when the order of a set of strings matters: all forks of
        // one Python share its hash seed. So the last hole of each size gets a plain run.
        let last = problem.side() - 1;
        if problem.hole() != Cell::new(last, last)
            && let Some(forks) = self.forks
            && let Some(finished) = forks.run(&self.args.request(problem), limits)
        {
            return Ok(self.excuse(finished));
        }
        self.run_within(problem, limits)
    }

    /// Returns whether the latest run on this problem was a fork, which no plain run has confirmed.
    pub fn was_forked(&self, problem: Problem) -> bool {
        self.forks.is_some_and(|forks| forks.was_forked(&self.args.request(problem)))
    }

    /// Runs the program as [`Self::run`] does, but with other limits, and never as a fork.
    pub fn run_within(&self, problem: Problem, limits: Limits) -> Result<Finished> {
        let Request { arguments, input } = self.args.request(problem);
        let mut words = self.words.clone();
        words.extend(arguments.into_iter().map(OsString::from));
        if let Some((submission, folder)) = self.home {
            return submission.run(&words, &self.variables, folder, &input, limits);
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.variables.clone());
        let finished = child::run(command, &input, limits, None)
            .map_err(|error| child::start_error(&words[0], error))?;
        Ok(self.excuse(finished))
    }

    /// Gives a run the status of success if it only did what the program may.
    fn excuse(&self, mut finished: Finished) -> Finished {
        if self.may_read_past_input && finished.has_read_past_input() {
            finished.termination = Termination::Exited(ExitStatus::default());
        }
        finished
    }

    /// Returns the limits of a run on this problem. A larger board may print more, and may write
    /// more to a scratch file.
    pub fn limits(&self, problem: Problem) -> Limits {
        let mut limits = Limits::with_time(self.args.timeout);
        let board_bytes = OUTPUT_PER_CELL * problem.side() * problem.side();
        limits.output = (limits.output + board_bytes).min(MAX_OUTPUT);
        limits.files += board_bytes as u64;
        limits.memory = self.args.memory;
        limits
    }

    /// Returns the program as it would be typed.
    pub fn command(&self) -> String {
        shell_line(self.words.iter().map(|word| word.to_string_lossy().into_owned()))
    }

    /// Returns a command that runs the program on this problem again. It is a call of `plot-tiles`,
    /// because shells share no way to feed a program: PowerShell has neither `printf` nor `<`.
    pub fn rerun(&self, problem: Problem, other_flags: impl IntoIterator<Item = String>) -> String {
        let mut flags =
            vec!["-n".into(), problem.n().to_string(), "--hole".into(), problem.hole().to_string()];
        flags.extend(self.args.flags());
        flags.extend(other_flags);
        format!("plot-tiles sweep {} -- {}", shell_line(flags), self.command())
    }
}

/// The text that tells a program its problem, as the user typed it, such as `{n} {row1} {col1}`.
#[derive(Clone)]
pub struct Template(pub String);

/// A name in braces that a template may hold.
struct Placeholder {
    name: &'static str,
    value: fn(Problem) -> usize,
}

const PLACEHOLDERS: [Placeholder; 8] = [
    Placeholder { name: "{n}", value: |problem| problem.n() as usize },
    Placeholder { name: "{side}", value: |problem| problem.side() },
    Placeholder { name: "{row}", value: |problem| problem.hole().row },
    Placeholder { name: "{col}", value: |problem| problem.hole().col },
    Placeholder { name: "{row1}", value: |problem| problem.hole().row + 1 },
    Placeholder { name: "{col1}", value: |problem| problem.hole().col + 1 },
    Placeholder { name: "{up}", value: |problem| problem.side() - 1 - problem.hole().row },
    Placeholder { name: "{up1}", value: |problem| problem.side() - problem.hole().row },
];

impl Template {
    /// Accepts a text unless it has an unknown word in braces. Other braces, such as those of
    /// `{"n": {n}}`, are plain text.
    fn parse(text: &str) -> Result<Self, String> {
        let known = PLACEHOLDERS.map(|placeholder| placeholder.name);
        for after_brace in text.split('{').skip(1) {
            let Some((word, _)) = after_brace.split_once('}') else { continue };
            let name = format!("{{{word}}}");
            if word.chars().all(char::is_alphanumeric) && !known.contains(&name.as_str()) {
                return Err(format!("{name} is not one of {}", known.join(", ")));
            }
        }
        Ok(Self(text.into()))
    }

    /// Returns the text with the problem's numbers in place of the placeholders.
    pub fn fill(&self, problem: Problem) -> String {
        let mut text = unescape(&self.0);
        for placeholder in PLACEHOLDERS {
            text = text.replace(placeholder.name, &(placeholder.value)(problem).to_string());
        }
        text
    }

    fn on_one_line(&self) -> String {
        self.0.replace('\n', r"\n")
    }
}

/// Replaces the escapes `\n`, `\t`, `\r` and `\\`, which shells pass on as they were typed.
fn unescape(text: &str) -> String {
    // Splitting at `\\` first keeps `\\n` from becoming a line break.
    let parts: Vec<String> = text
        .split(r"\\")
        .map(|part| part.replace(r"\n", "\n").replace(r"\t", "\t").replace(r"\r", "\r"))
        .collect();
    parts.join(r"\")
}

/// Joins words into a line that a user can paste into their shell.
fn shell_line(words: impl IntoIterator<Item = String>) -> String {
    let quoted: Vec<String> = words.into_iter().map(|word| shell_quote(&word)).collect();
    quoted.join(" ")
}

/// Quotes a word so that a POSIX shell and PowerShell both take it as it is.
fn shell_quote(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_ascii_alphanumeric() || "_-./=".contains(c));
    // PowerShell splits `-Da.b` at the dot.
    let is_dotted_flag = word.starts_with('-') && word.contains('.');
    if is_plain && !word.is_empty() && !is_dotted_flag {
        return word.into();
    }
    // PowerShell takes curly quotes for straight ones.
    if !word.contains(['\'', '‘', '’']) {
        return format!("'{word}'");
    }
    if !word.contains(['"', '“', '”', '$', '`', '\\', '!']) {
        return format!("\"{word}\"");
    }
    // No spelling suits both shells, so this one is for the shell of this system.
    let escaped_quote = if cfg!(windows) { "''" } else { r"'\''" };
    format!("'{}'", word.replace('\'', escaped_quote))
}

#[cfg(test)]
mod tests {
    use plot_tiles::Cell;

    use super::*;

    fn fill(template: &str) -> String {
        Template::parse(template).unwrap().fill(Problem::new(3, Cell::new(1, 4)).unwrap())
    }

    #[test]
    fn every_placeholder_is_filled_in() {
        assert_eq!(fill("{n} {side} {row} {col} {row1} {col1} {up} {up1}"), "3 8 1 4 2 5 6 7");
    }

    #[test]
    fn escapes_are_replaced_once() {
        assert_eq!(fill(r"{n}\n\\n\t"), "3\n\\n\t");
    }

    #[test]
    fn only_a_word_in_braces_must_be_a_placeholder() {
        assert_eq!(fill(r#"{"n": {n}}"#), r#"{"n": 3}"#);
        assert!(Template::parse("{n} {column}").is_err_and(|error| error.starts_with("{column}")));
    }

    #[test]
    fn a_size_of_memory_needs_its_unit() {
        assert_eq!(parse_memory("500M"), Ok(524_288_000));
        assert_eq!(parse_memory("1.5 GiB"), Ok(1_610_612_736));
        for text in ["", "512", "0G", "-1G", "G", "infG", "2T", "1e3M"] {
            assert!(parse_memory(text).is_err(), "{text}");
        }
    }

    #[test]
    fn words_are_quoted_only_as_far_as_they_need() {
        let words = ["a.py", "", "my file", "-Da.b", "it's"].map(String::from);
        assert_eq!(shell_line(words), r#"a.py '' 'my file' '-Da.b' "it's""#);
    }
}
