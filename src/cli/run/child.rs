//! Running a child process that may crash, hang, flood its output or ignore its input, and saying
//! in words how it ended.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use plot_tiles::{Crash, Diagnosis, FindingKind};
use process_wrap::std::CommandWrap;

use super::confine::Rules;
use super::usage;
use crate::interrupt;

pub const MEBIBYTE: usize = 1 << 20;
pub const GIBIBYTE: u64 = 1 << 30;

/// The size of one read from a pipe, which is all that a pipe holds on Linux.
const CHUNK_BYTES: usize = 1 << 16;
/// How many chunks may wait for us. A child that prints faster than we read is held up.
const QUEUED_CHUNKS: usize = 16;
/// How long we wait for output before we look at the clock and the child again.
const OUTPUT_WAIT: Duration = Duration::from_millis(5);
/// The same once the child has closed its pipes, when its exit is usually moments away.
const EXIT_WAIT: Duration = Duration::from_micros(200);
/// How long the pipes are read after the child's exit. A process that it started, and that escaped
/// being killed, could hold them open for ever.
const DRAIN_TIME: Duration = Duration::from_secs(1);
/// How often a child's memory and writing are measured. Most runs end before the first time, and a
/// runaway one gains only some tens of megabytes in between.
const MEASURING_INTERVAL: Duration = Duration::from_millis(25);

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
    is_confined: bool,
}

/// Runs a command to its end or to a limit, with `input` on its standard input. With `rules`, it is
/// confined.
///
/// Nothing that it started outlives the call. The exception is a process that leaves its process
/// group, on a Unix other than Linux.
pub fn run(
    command: Command,
    input: &str,
    limits: Limits,
    rules: Option<&Rules>,
) -> io::Result<Finished> {
    // The folder is resolved first, because the program may delete it.
    let folder = command.get_current_dir().unwrap_or(Path::new(".")).canonicalize();
    let mut process = Process::spawn(command, input, limits, rules)?;
    let termination = process.wait()?;

    let stderr = String::from_utf8_lossy(process.stderr.make_contiguous());
    let mut stderr = anstream::adapter::strip_str(&stderr).to_string();
    if let Ok(folder) = folder {
        stderr = make_paths_relative(&stderr, &folder);
    }
    let stdout = std::mem::take(&mut process.stdout);
    Ok(Finished { termination, stdout, stderr, is_confined: rules.is_some() })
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

/// Bytes that a child has printed.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running child. It is killed, with its descendants, when this is dropped or we are interrupted.
struct Process {
    /// Its key in [`interrupt::leftovers`], which owns the handle.
    id: u32,
    limits: Limits,
    started: Instant,
    chunks: Receiver<Chunk>,
    stdout: Vec<u8>,
    stderr: VecDeque<u8>,
    /// How many bytes have come through both pipes, including those that were not kept.
    printed: u64,
}

impl Process {
    fn spawn(
        mut command: Command,
        input: &str,
        limits: Limits,
        rules: Option<&Rules>,
    ) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // A group or a job lets us kill the child together with all that it starts.
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);

        // The lock is held until the child is listed, so that Ctrl-C can't miss it.
        let mut leftovers = interrupt::leftovers();
        let mut child = match rules {
            Some(rules) => rules.apply(|| command.spawn())?,
            None => command.spawn()?,
        };
        let id = child.id();
        let mut stdin = child.stdin().take().expect("standard input is piped");
        let stdout = child.stdout().take().expect("standard output is piped");
        let stderr = child.stderr().take().expect("standard error is piped");
        leftovers.children.insert(id, child);
        drop(leftovers);

        // Each pipe has a thread, as any of them may block. The write fails if the program never
        // reads its input, which is no error of ours.
        let input = input.to_owned();
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let (sender, chunks) = mpsc::sync_channel(QUEUED_CHUNKS);
        forward(stdout, Chunk::Stdout, sender.clone());
        forward(stderr, Chunk::Stderr, sender);

        let started = Instant::now();
        Ok(Self {
            id,
            limits,
            started,
            chunks,
            stdout: Vec::new(),
            stderr: VecDeque::new(),
            printed: 0,
        })
    }

    /// Collects the child's output until it exits or passes a limit.
    fn wait(&mut self) -> io::Result<Termination> {
        let mut last_measured = self.started;
        loop {
            let are_pipes_open = self.receive_chunk();
            if self.stdout.len() > self.limits.output {
                return Ok(Termination::OutputLimit(self.limits.output));
            }
            if let Some(status) = self.try_wait()? {
                return Ok(self.drain_pipes(status));
            }
            if self.started.elapsed() > self.limits.time {
                return Ok(Termination::TimeLimit(self.limits.time));
            }
            if last_measured.elapsed() > MEASURING_INTERVAL {
                if let Some(termination) = self.check_usage() {
                    return Ok(termination);
                }
                last_measured = Instant::now();
            }
            if !are_pipes_open {
                thread::sleep(EXIT_WAIT);
            }
        }
    }

    /// Returns the limit on memory or on files, if the child has passed it.
    fn check_usage(&self) -> Option<Termination> {
        let usage = usage::measure(self.id);
        if usage.memory > self.limits.memory {
            Some(Termination::MemoryLimit(self.limits.memory))
        } else if usage.written.saturating_sub(self.printed) > self.limits.files {
            Some(Termination::FileLimit(self.limits.files))
        } else {
            None
        }
    }

    /// Collects the output that is still on its way after the child has exited with `status`.
    fn drain_pipes(&mut self, status: ExitStatus) -> Termination {
        let exited = Instant::now();
        while exited.elapsed() <= DRAIN_TIME && self.receive_chunk() {
            if self.stdout.len() > self.limits.output {
                return Termination::OutputLimit(self.limits.output);
            }
        }
        Termination::Exited(status)
    }

    /// Waits briefly for one chunk of output and keeps it. Returns whether more may come.
    fn receive_chunk(&mut self) -> bool {
        match self.chunks.recv_timeout(OUTPUT_WAIT) {
            Ok(Chunk::Stdout(bytes)) => {
                self.printed += bytes.len() as u64;
                self.stdout.extend(bytes);
            }
            Ok(Chunk::Stderr(bytes)) => {
                self.printed += bytes.len() as u64;
                self.stderr.extend(bytes);
                let excess = self.stderr.len().saturating_sub(self.limits.errors);
                self.stderr.drain(..excess);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return false,
        }
        true
    }

    /// Returns the child's status if it has exited. Whatever it left running is then killed, since
    /// that would keep the pipes open.
    fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        let mut leftovers = interrupt::leftovers();
        let Some(group) = leftovers.children.get_mut(&self.id) else {
            return Ok(None);
        };
        // The group's own `try_wait` would report nothing until all of the group has ended.
        let status = group.inner_mut().try_wait()?;
        if status.is_some() {
            leftovers.kill(self.id);
        }
        Ok(status)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        interrupt::leftovers().kill(self.id);
    }
}

/// Starts a thread that sends on what comes through a pipe, until it closes or nobody listens.
fn forward(
    mut pipe: impl Read + Send + 'static,
    make_chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(length @ 1..) = pipe.read(&mut buffer) {
            if sender.send(make_chunk(buffer[..length].to_vec())).is_err() {
                break;
            }
        }
    });
}

impl Finished {
    /// Returns whether the child ended by itself, with a status of 0.
    pub fn has_succeeded(&self) -> bool {
        matches!(self.termination, Termination::Exited(status) if status.success())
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

    /// Returns what the program printed, or why that can't be its answer.
    pub fn into_output(self) -> Result<Vec<u8>, Box<Diagnosis>> {
        match self.failure() {
            None => Ok(self.stdout),
            Some((kind, mut message)) => {
                if self.was_denied() {
                    message += ". It may write only in its own folder, and has no network";
                }
                Err(Diagnosis::without_board(kind, message, self.last_errors()).into())
            }
        }
    }

    /// Returns the last lines of standard error, cut short enough to show.
    pub fn last_errors(&self) -> Vec<String> {
        let lines: Vec<&str> = self.stderr.trim_end().lines().collect();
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
                Some((FindingKind::Hang, stopped_after(&amount)))
            }
            Termination::FileLimit(bytes) => {
                let amount = format!("writing {} to files", size_in_words(bytes));
                Some((FindingKind::Hang, stopped_after(&amount)))
            }
        }
    }

    /// Describes an exit with a failing status, by the exception on standard error if there is one.
    fn describe_crash(&self, status: ExitStatus) -> (FindingKind, String) {
        let Some(crash) = Crash::find(&self.stderr) else {
            let message = match self.last_errors().last() {
                Some(line) => format!("the program ended with {status}, after `{line}`"),
                None => format!("the program ended with {status}"),
            };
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
