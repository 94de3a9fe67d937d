//! A child process while it runs: feeding it, collecting what it prints, and stopping it at a limit.

use std::collections::VecDeque;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::child::{Limits, Termination};
use crate::interrupt;
use std::fs;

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

/// A child's own ends of the pipes that are its standard streams.
pub struct Streams {
    pub stdin: PipeReader,
    pub stdout: PipeWriter,
    pub stderr: PipeWriter,
}

impl Streams {
    /// Makes these the streams of a command.
    pub fn attach_to(self, command: &mut Command) {
        command.stdin(self.stdin).stdout(self.stdout).stderr(self.stderr);
    }
}

/// Starts a command in a process group or a job of its own, so that it can be killed together with
/// all that it starts.
pub fn spawn_group(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // Into a pipe on Windows, Python would write the ANSI code page, and crash on `print("─")`.
    command.env("PYTHONIOENCODING", "utf-8");
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// Bytes that a child has printed.
enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// A running child. It is killed, with its descendants, when this is dropped or we are interrupted.
pub struct Process {
    /// Its key in [`interrupt::leftovers`], which owns the handle.
    id: u32,
    limits: Limits,
    started: Instant,
    chunks: Receiver<Chunk>,
    /// A copy of the child's standard input, in which stays what the child does not read.
    unread_input: PipeReader,
    input_length: usize,
    pub stdout: Vec<u8>,
    pub stderr: VecDeque<u8>,
    /// How many bytes have come through both pipes, including those that were not kept.
    printed: u64,
}

impl Process {
    /// Makes the pipes, has `start` create the child on them, and sends it the `input`.
    pub fn start(
        start: impl FnOnce(Streams) -> io::Result<Box<dyn ChildWrapper>>,
        input: &str,
        limits: Limits,
    ) -> io::Result<Self> {
        // The lock is held until the child is listed, so that Ctrl-C can't miss it. It also keeps
        // other children from inheriting the pipes on macOS, which makes a pipe in two steps.
        let mut leftovers = interrupt::leftovers();
        let (unread_input, mut stdin) = io::pipe()?;
        let (stdout, child_stdout) = io::pipe()?;
        let (stderr, child_stderr) = io::pipe()?;
        let child = start(Streams {
            stdin: unread_input.try_clone()?,
            stdout: child_stdout,
            stderr: child_stderr,
        })?;
        let id = child.id();
        leftovers.children.insert(id, child);
        drop(leftovers);

        // Each pipe has a thread, as any of them may block. The write fails if the program never
        // reads its input, which is no error of ours.
        let input_length = input.len();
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
            unread_input,
            input_length,
            stdout: Vec::new(),
            stderr: VecDeque::new(),
            printed: 0,
        })
    }

    /// Collects the child's output until it exits or passes a limit.
    pub fn wait(&mut self) -> io::Result<Termination> {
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

    /// Kills the child if it still runs, and returns whether it left all of its input unread.
    pub fn has_ignored_input(&mut self) -> bool {
        interrupt::leftovers().kill(self.id);
        let mut unread = (&mut self.unread_input).take(self.input_length as u64);
        let unread_length = io::copy(&mut unread, &mut io::sink()).unwrap_or(0);
        unread_length > 0 && unread_length == self.input_length as u64
    }

    /// Returns the limit on memory or on files, if the child has passed it.
    fn check_usage(&self) -> Option<Termination> {
        let usage = measure_usage(self.id);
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

/// What a process and its descendants use, in bytes.
#[derive(Default)]
struct ResourceUsage {
    /// Their own data, in RAM or swapped out. Code and mapped files don't count.
    pub memory: u64,
    /// All that they have written so far, to pipes as well as to files.
    pub written: u64,
}

/// Measures one of our children, together with the processes that it has started.
///
/// We measure, and don't set the system's `ulimit`s, for two reasons. Those count memory that is
/// only reserved, of which Java and NumPy take gigabytes at their start. And a program that hits
/// one just crashes, so we could not say which limit it was.
///
/// The numbers come from Linux's `/proc`. On other systems they are 0.
fn measure_usage(child: u32) -> ResourceUsage {
    let mut usage = ResourceUsage::default();
    let mut unvisited = adopted_from(child);
    unvisited.push(child);
    while let Some(id) = unvisited.pop() {
        let status = read_proc(&format!("{id}/status"));
        for field in ["RssAnon:", "RssShmem:", "VmSwap:"] {
            let kibibytes = number_after(field, &status);
            usage.memory += kibibytes * 1024;
        }
        // This count includes the children that the process has waited for.
        usage.written += number_after("wchar:", &read_proc(&format!("{id}/io")));
        unvisited.extend(children(id));
    }
    usage
}

/// Returns the processes in a child's group whose parents have ended, which makes them ours.
fn adopted_from(child: u32) -> Vec<u32> {
    let mut adopted = children_of_thread(std::process::id(), &std::process::id().to_string());
    adopted.retain(|&id| {
        let group = number_after("NSpgid:", &read_proc(&format!("{id}/status")));
        id != child && group == u64::from(child)
    });
    adopted
}

fn children(process: u32) -> Vec<u32> {
    let mut children = Vec::new();
    for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
        children.extend(children_of_thread(process, &thread.file_name().to_string_lossy()));
    }
    children
}

fn children_of_thread(process: u32, thread: &str) -> Vec<u32> {
    let ids = read_proc(&format!("{process}/task/{thread}/children"));
    ids.split_whitespace().filter_map(|id| id.parse().ok()).collect()
}

/// Reads a file of `/proc`. That of a process which has just ended is missing, and reads as empty.
fn read_proc(path: &str) -> String {
    let bytes = fs::read(format!("/proc/{path}")).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into()
}

/// Returns the number on the line that starts with `field`, as in `VmSwap:  12 kB`, or else 0.
fn number_after(field: &str, text: &str) -> u64 {
    let value = text.lines().find_map(|line| line.strip_prefix(field));
    value.and_then(|value| value.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_is_found_by_the_start_of_its_line() {
        let status = "Name:\tRssAnon: 7\nRssAnon:\t    1204 kB\n";
        assert_eq!(number_after("RssAnon:", status), 1204);
        assert_eq!(number_after("VmSwap:", status), 0);
    }
}
