//! Running a child process that may crash, hang, flood its output or ignore its input, and saying
//! in words how it ended.

use std::ffi::OsStr;
use std::io;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use plot_tiles::{Crash, Diagnosis, FindingKind, Problem};
use process_wrap::std::ChildWrapper;

use super::confine::Rules;
use super::process::{self, Process, Streams};

pub const MEBIBYTE: usize = 1 << 20;
pub const GIBIBYTE: u64 = 1 << 30;

/// How Python, C, Java and Node say that the system refused them something.
const DENIAL_PHRASES: [&str; 5] = [
    "Permission denied",
    "PermissionError",
    "Operation not permitted",
    "AccessDeniedException",
    "EACCES",
];

/// How much of standard error is shown with a failure.
const SHOWN_ERROR_LINES: usize = 8;
const SHOWN_LINE_LENGTH: usize = 240;

/// What a child may use before it is stopped.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The most bytes of standard output.
    pub output: usize,
    /// How many bytes of the end of standard error are kept. Printing more there is no failure.
    pub errors: usize,
    /// The most bytes of memory, for the child and all that it starts.
    pub memory: u64,
    /// The most bytes written to anything but standard output and standard error.
    pub files: u64,
}

impl Limits {
    /// Returns the usual limits, with this much time.
    pub const fn with_time(time: Duration) -> Self {
        Self { time, output: 16 * MEBIBYTE, errors: 1 << 16, memory: GIBIBYTE, files: GIBIBYTE / 4 }
    }
}

/// How a child ended: by itself, or at one of its [`Limits`].
#[derive(Clone, Copy)]
pub enum Termination {
    Exited(ExitStatus),
    TimeLimit(Duration),
    OutputLimit(usize),
    MemoryLimit(u64),
    FileLimit(u64),
}

/// A child that has ended, with what it printed.
pub struct Finished {
    pub termination: Termination,
    pub stdout: Vec<u8>,
    /// The end of standard error, without colour codes.
    pub stderr: String,
    /// Whether it was given some standard input, and read none of it.
    pub has_ignored_input: bool,
    is_confined: bool,
}

/// Runs a command to its end or to a limit, with `input` on its standard input. With `rules`, it is
/// confined.
///
/// Nothing that it started outlives the call. The exception is a process that leaves its process
/// group, on a Unix other than Linux.
pub fn run(
    mut command: Command,
    input: &str,
    limits: Limits,
    rules: Option<&Rules>,
) -> io::Result<Finished> {
    let folder = command.get_current_dir().unwrap_or(Path::new(".")).to_owned();
    let start = |streams: Streams| {
        streams.attach_to(&mut command);
        match rules {
            Some(rules) => rules.apply(|| process::spawn_group(command)),
            None => process::spawn_group(command),
        }
    };
    let finished = run_with(start, &folder, input, limits)?;
    Ok(Finished { is_confined: rules.is_some(), ..finished })
}

/// Does what [`run`] does, for the child that `start` creates in a `folder`.
pub fn run_with(
    start: impl FnOnce(Streams) -> io::Result<Box<dyn ChildWrapper>>,
    folder: &Path,
    input: &str,
    limits: Limits,
) -> io::Result<Finished> {
    // The folder is resolved first, because the program may delete it.
    let folder = folder.canonicalize();
    let mut process = Process::start(start, input, limits)?;
    let termination = process.wait()?;
    let has_ignored_input = process.has_ignored_input();

    let stderr = String::from_utf8_lossy(process.stderr.make_contiguous());
    let mut stderr = anstream::adapter::strip_str(&stderr).to_string();
    if let Ok(folder) = folder {
        stderr = make_paths_relative(&stderr, &folder);
    }
    let stdout = std::mem::take(&mut process.stdout);
    Ok(Finished { termination, stdout, stderr, has_ignored_input, is_confined: false })
}

/// Removes `folder` from the start of the paths in a text. A traceback then names `main.py`, and
/// not a temporary folder that differs from run to run.
fn make_paths_relative(text: &str, folder: &Path) -> String {
    let is_root = folder.parent().is_none();
    if is_root {
        return text.into();
    }
    let prefix = format!("{}{MAIN_SEPARATOR}", folder.display());
    let prefix_with_dot = format!("{prefix}.{MAIN_SEPARATOR}");
    text.replace(&prefix_with_dot, "").replace(&prefix, "")
}

impl Finished {
    /// Returns whether the child ended by itself, with a status of 0.
    pub fn has_succeeded(&self) -> bool {
        matches!(self.termination, Termination::Exited(status) if status.success())
    }

    /// Returns whether the child crashed because it asked for more input than it was given.
    pub fn has_read_past_input(&self) -> bool {
        matches!(self.termination, Termination::Exited(status) if !status.success())
            && Crash::find(&self.stderr).is_some_and(|crash| crash.read_past_input)
    }

    /// Returns whether the child seems to have failed because it was confined.
    ///
    /// The kernel does not tell us what it denies, so this goes by the program's own error. A
    /// program that hides the error is missed.
    pub fn was_denied(&self) -> bool {
        let has_exited = matches!(self.termination, Termination::Exited(_));
        let has_answered = self.has_succeeded() && !self.stdout.trim_ascii().is_empty();
        if !self.is_confined || !has_exited || has_answered {
            return false;
        }
        // A library may warn that it can't save its cache, long before an unrelated crash.
        let error = match Crash::find(&self.stderr) {
            Some(crash) => crash.to_string(),
            None => self.stderr.clone(),
        };
        DENIAL_PHRASES.iter().any(|phrase| error.contains(phrase))
    }

    /// Returns what the program printed, or why that can't be its answer to what it was `asked`.
    pub fn into_output(self, asked: Option<Problem>) -> Result<Vec<u8>, Box<Diagnosis>> {
        match self.failure() {
            None => Ok(self.stdout),
            Some((kind, mut message)) => {
                if self.was_denied() {
                    message += ". It may write only in its own folder, and has no network";
                }
                let mut diagnosis = Diagnosis::without_board(kind, message, self.last_errors());
                if let Some(from_writes) = Diagnosis::from_writes(&self.stdout, asked) {
                    diagnosis.hints = from_writes.hints;
                }
                Err(diagnosis.into())
            }
        }
    }

    /// Returns the last lines of standard error, cut short enough to show. A program that ends
    /// without reading its input may have printed its usage instead, so then its output will do.
    pub fn last_errors(&self) -> Vec<String> {
        let has_exited = matches!(self.termination, Termination::Exited(_));
        let text = if self.stderr.trim().is_empty() && self.has_ignored_input && has_exited {
            String::from_utf8_lossy(&self.stdout)
        } else {
            self.stderr.as_str().into()
        };
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let first_shown = lines.len().saturating_sub(SHOWN_ERROR_LINES);
        lines[first_shown..]
            .iter()
            .map(|line| line.replace('\t', "    ").chars().take(SHOWN_LINE_LENGTH).collect())
            .collect()
    }

    /// Returns the kind of failure and a message, unless the program ended well with some output.
    fn failure(&self) -> Option<(FindingKind, String)> {
        match self.termination {
            Termination::Exited(status) if !status.success() => Some(self.describe_crash(status)),
            // The reader would say "the input is empty", which sounds like the program's input.
            Termination::Exited(_) if self.stdout.trim_ascii().is_empty() => {
                let message = "no board found: the program printed nothing on standard output";
                Some((FindingKind::NoOutput, message.into()))
            }
            Termination::Exited(_) => None,
            Termination::TimeLimit(time) => {
                Some((FindingKind::Hang, stopped_after(&format!("{time:?}, its time limit"))))
            }
            Termination::OutputLimit(bytes) => {
                let amount = format!("{} of output", size_in_words(bytes as u64));
                Some((FindingKind::Flood, stopped_after(&amount)))
            }
            Termination::MemoryLimit(bytes) => {
                let amount = format!("taking {}, its memory limit", size_in_words(bytes));
                Some((FindingKind::MemoryLimit, stopped_after(&amount)))
            }
            Termination::FileLimit(bytes) => {
                let amount = format!("writing {} to files", size_in_words(bytes));
                Some((FindingKind::FileLimit, stopped_after(&amount)))
            }
        }
    }

    /// Describes an exit with a failing status, by the exception on standard error if there is one.
    fn describe_crash(&self, status: ExitStatus) -> (FindingKind, String) {
        let Some(crash) = Crash::find(&self.stderr) else {
            let mut message = match self.last_errors().last() {
                Some(line) => format!("the program ended with {status}, after `{line}`"),
                None => format!("the program ended with {status}"),
            };
            // A signal loses what is still in the program's buffer, which may be all its writes.
            if status.code().is_none() && !self.stdout.ends_with(b"\n") {
                message += ". In C or C++, call `fflush(stdout)` after each print, or a crash \
                            loses it";
            }
            return (FindingKind::Crash, message);
        };
        if crash.read_past_input {
            let message =
                format!("the program read past the end of its input, and ended with {crash}");
            (FindingKind::PastInput, message)
        } else if ["SyntaxError", "IndentationError", "TabError"].contains(&&*crash.exception) {
            (FindingKind::SyntaxError, format!("Python can't read the program: {crash}"))
        } else {
            (FindingKind::Crash, format!("the program crashed with {crash}"))
        }
    }
}

fn stopped_after(amount: &str) -> String {
    format!("the program was stopped after {amount}. Is there an endless loop?")
}

/// Returns a size such as "2 GiB", or else in whole mebibytes, such as "1536 MiB".
fn size_in_words(bytes: u64) -> String {
    if bytes.is_multiple_of(GIBIBYTE) {
        format!("{} GiB", bytes / GIBIBYTE)
    } else {
        format!("{} MiB", bytes / MEBIBYTE as u64)
    }
}

/// Returns the error for a program that the system could not start.
pub fn start_error(executable: &OsStr, error: io::Error) -> anyhow::Error {
    anyhow::anyhow!(
        "can't start {}: {error}. Name a program, and its interpreter first if it needs one, as \
         in `-- python3 student.py`",
        executable.display()
    )
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn paths_in_errors_lose_the_working_folder_unless_that_is_the_root() {
        let text = "/tmp/a/./main.py, /tmp/a/lib/grid.py, /tmp/ab/x.py";
        let relative = make_paths_relative(text, Path::new("/tmp/a"));
        assert_eq!(relative, "main.py, lib/grid.py, /tmp/ab/x.py");
        assert_eq!(make_paths_relative(text, Path::new("/")), text);
    }
}

/// What stopped a build or a run.
///
/// It is told by the program's own error. A program could fake one, but gains nothing by that: it
/// only makes a person look.
#[derive(Clone)]
pub struct Obstacle {
    pub kind: ObstacleKind,
    /// The error, as a message can quote it.
    pub error: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ObstacleKind {
    /// The confinement refused it a file or the network.
    Denied,
    /// Python could not import something, which is usually a package that is not installed.
    FailedImport,
    /// It asked our Python package for the answer.
    CalledSolve,
    /// The program that the command names is not in the submission.
    NotStarted,
    /// It printed its answer, and then waited for Enter, as it would at a keyboard.
    Paused,
    DiskFull,
}

/// Words in an error that tell of an obstacle.
const PHRASES: [(&str, ObstacleKind); 5] = [
    ("ModuleNotFoundError", ObstacleKind::FailedImport),
    ("ImportError", ObstacleKind::FailedImport),
    // This is raised by `stand_in.py`.
    ("solve() gives no answer", ObstacleKind::CalledSolve),
    // This is Java's.
    ("Could not find or load main class", ObstacleKind::NotStarted),
    ("No space left on device", ObstacleKind::DiskFull),
];

impl Obstacle {
    /// Returns what stopped a child, if its error tells of an obstacle.
    pub fn find(finished: &Finished) -> Option<Self> {
        let is_denied = finished.was_denied();
        if finished.has_succeeded() && !is_denied {
            return None;
        }
        // Only the error that ended it counts, and not an earlier warning.
        let errors = match Crash::find(&finished.stderr) {
            Some(crash) => vec![crash.to_string()],
            None => finished.last_errors().iter().map(|line| format!("`{line}`")).collect(),
        };
        if is_denied {
            return Some(Self { kind: ObstacleKind::Denied, error: errors.last()?.clone() });
        }
        errors.into_iter().find_map(|error| {
            let &(_, kind) = PHRASES.iter().find(|(phrase, _)| error.contains(phrase))?;
            Some(Self { kind, error })
        })
    }

    pub fn not_started(executable: &OsStr) -> Self {
        let error = format!("`{}` is missing, or is no program", executable.display());
        Self { kind: ObstacleKind::NotStarted, error }
    }
}
