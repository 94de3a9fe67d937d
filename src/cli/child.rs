//! Running a program that may crash, hang, flood its output or ignore its input.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::interrupt;

/// How much of the end of standard error is kept.
const ERROR_BYTES: usize = 2000;
const ERROR_LINES: usize = 8;

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// The last lines of standard error.
    pub last_errors: Vec<String>,
}

pub enum Ending {
    Exit(ExitStatus),
    Timeout,
    /// It passed the limit on output.
    Flood,
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// Runs a program to its end or to a limit. On Unix, nothing that it started outlives the call.
pub fn run(
    program: &[OsString],
    input: &str,
    timeout: Duration,
    output_limit: usize,
) -> Result<Finished> {
    let mut process = Process::spawn(program).map_err(|error| {
        anyhow!(
            "can't start {}: {error}. Name a program, and its interpreter first if it needs one, \
             as in `-- python3 student.py`",
            program[0].display()
        )
    })?;
    let (started, Process(child)) = (Instant::now(), &mut process);
    let (sender, receiver) = mpsc::sync_channel(16);
    let (stdin, input) = (child.stdin.take(), input.to_owned());
    // The write fails if the program never reads, which is its own business.
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
    forward(child.stdout.take(), Chunk::Stdout, sender.clone());
    forward(child.stderr.take(), Chunk::Stderr, sender);

    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let mut exit: Option<(ExitStatus, Instant)> = None;
    let ending = loop {
        match (receiver.recv_timeout(Duration::from_millis(5)), exit) {
            (Ok(Chunk::Stdout(bytes)), _) => stdout.extend(bytes),
            (Ok(Chunk::Stderr(bytes)), _) => {
                stderr.extend(bytes);
                stderr.drain(..stderr.len().saturating_sub(ERROR_BYTES));
            }
            (Err(RecvTimeoutError::Disconnected), Some((status, _))) => break Ending::Exit(status),
            (Err(RecvTimeoutError::Disconnected), None) => {
                thread::sleep(Duration::from_micros(200))
            }
            (Err(RecvTimeoutError::Timeout), _) => {}
        }
        match exit {
            _ if stdout.len() > output_limit => break Ending::Flood,
            // Something that left the process group still holds the pipes.
            Some((status, when)) if when.elapsed() > Duration::from_secs(1) => {
                break Ending::Exit(status);
            }
            Some(_) => {}
            None => match child.try_wait()? {
                Some(status) => {
                    // What it left running would keep the pipes open.
                    #[cfg(unix)]
                    interrupt::kill_tree(child.id());
                    exit = Some((status, Instant::now()));
                }
                None if started.elapsed() > timeout => break Ending::Timeout,
                None => {}
            },
        }
    };

    let stderr = anstream::adapter::strip_str(&String::from_utf8_lossy(&stderr)).to_string();
    let mut last_errors: Vec<String> = stderr
        .trim_end()
        .lines()
        .rev()
        .take(ERROR_LINES)
        .map(|line| line.replace('\t', "    "))
        .collect();
    last_errors.reverse();
    Ok(Finished { ending, stdout, last_errors })
}

/// Sends what comes through a pipe, until it closes or nobody listens.
fn forward(
    pipe: Option<impl Read + Send + 'static>,
    wrap: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) {
    let Some(mut pipe) = pipe else { return };
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = pipe.read(&mut buffer)
            && sender.send(wrap(buffer[..length].to_vec())).is_ok()
        {}
    });
}

/// A child that is killed, with its descendants, when dropped or interrupted.
struct Process(Child);

impl Process {
    fn spawn(program: &[OsString]) -> io::Result<Self> {
        let mut command = Command::new(&program[0]);
        command
            .args(&program[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut leftovers = interrupt::leftovers();
        let child = command.spawn()?;
        leftovers.processes.push(child.id());
        Ok(Self(child))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !matches!(self.0.try_wait(), Ok(Some(_))) {
            interrupt::kill_tree(self.0.id());
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
        interrupt::leftovers().processes.retain(|&id| id != self.0.id());
    }
}
