//! Running a program that may crash, hang, flood its output or ignore its input.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::path::{MAIN_SEPARATOR, Path};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::CommandWrap;

use crate::interrupt;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// The most bytes of standard output.
    pub output: usize,
    /// How many bytes of the end of standard error are kept.
    pub errors: usize,
}

impl Limits {
    pub const fn of(time: Duration) -> Self {
        Self { time, output: 16 << 20, errors: 1 << 16 }
    }
}

pub struct Finished {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    /// Its end, without colour codes.
    pub stderr: String,
}

/// How a run ended, or at which limit it was stopped.
#[derive(Clone, Copy)]
pub enum Ending {
    Exit(ExitStatus),
    Timeout(Duration),
    Flood(usize),
}

enum Chunk {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

/// Runs a program to its end or to a limit. Nothing that it started outlives the call, but for what
/// leaves its process group on a Unix other than Linux.
pub fn run(command: Command, input: &str, limits: Limits) -> io::Result<Finished> {
    let folder = command.get_current_dir().unwrap_or(Path::new(".")).canonicalize().ok();
    let (sender, receiver) = mpsc::sync_channel(16);
    let (started, process) = (Instant::now(), Process::spawn(command, input, sender)?);

    let (mut stdout, mut stderr) = (Vec::new(), VecDeque::new());
    let mut exit: Option<(ExitStatus, Instant)> = None;
    let ending = loop {
        match (receiver.recv_timeout(Duration::from_millis(5)), exit) {
            (Ok(Chunk::Stdout(bytes)), _) => stdout.extend(bytes),
            (Ok(Chunk::Stderr(bytes)), _) => {
                stderr.extend(bytes);
                stderr.drain(..stderr.len().saturating_sub(limits.errors));
            }
            (Err(RecvTimeoutError::Disconnected), Some((status, _))) => break Ending::Exit(status),
            (Err(RecvTimeoutError::Disconnected), None) => {
                thread::sleep(Duration::from_micros(200))
            }
            (Err(RecvTimeoutError::Timeout), _) => {}
        }
        match exit {
            _ if stdout.len() > limits.output => break Ending::Flood(limits.output),
            // Something that escaped still holds the pipes.
            Some((status, when)) if when.elapsed() > Duration::from_secs(1) => {
                break Ending::Exit(status);
            }
            Some(_) => {}
            None => match process.try_wait()? {
                Some(status) => exit = Some((status, Instant::now())),
                None if started.elapsed() > limits.time => break Ending::Timeout(limits.time),
                None => {}
            },
        }
    };
    Ok(Finished { ending, stdout, stderr: plain(stderr.make_contiguous(), folder.as_deref()) })
}

/// Without colour codes, and with paths from the working `folder`, which may be a temporary one.
fn plain(stderr: &[u8], folder: Option<&Path>) -> String {
    let text = anstream::adapter::strip_str(&String::from_utf8_lossy(stderr)).to_string();
    let Some(folder) = folder
        .filter(|it| it.parent().is_some())
        .map(|it| format!("{}{MAIN_SEPARATOR}", it.display()))
    else {
        return text;
    };
    text.replace(&format!("{folder}.{MAIN_SEPARATOR}"), "").replace(&folder, "")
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
struct Process(u32);

impl Process {
    fn spawn(mut command: Command, input: &str, sender: SyncSender<Chunk>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut leftovers = interrupt::leftovers();
        let mut child = command.spawn()?;
        let (id, input) = (child.id(), input.to_owned());
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        leftovers.children.insert(id, child);
        drop(leftovers);

        // The write fails if the program never reads, which is its own business.
        thread::spawn(move || pipes.0.map(|mut stdin| stdin.write_all(input.as_bytes())));
        forward(pipes.1, Chunk::Stdout, sender.clone());
        forward(pipes.2, Chunk::Stderr, sender);
        Ok(Self(id))
    }

    /// Once the program has ended, what it left running is killed, since that keeps the pipes open.
    fn try_wait(&self) -> io::Result<Option<ExitStatus>> {
        let mut leftovers = interrupt::leftovers();
        // The group's own `try_wait` would go on until all of the group has ended.
        let leader = leftovers.children.get_mut(&self.0).map(|child| child.inner_mut());
        let status = leader.map_or(Ok(None), |leader| leader.try_wait())?;
        Ok(status.inspect(|_| leftovers.kill(self.0)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        interrupt::leftovers().kill(self.0);
    }
}
