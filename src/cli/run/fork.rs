//! Forking a Python program's runs from a Python that has already started.
//!
//! A run on a small board takes a millisecond, but Python takes ten times that to start, and NumPy
//! a hundred times that to import. A *fork server*, which is `fork_server.py`, pays for both once.
//! It makes one run at a time, so there are as many servers as jobs.
//!
//! Its standard input is a socket, over which all numbers are four bytes, big-endian:
//!
//! 1. The server sends 0 once it is ready.
//! 2. We send the run's arguments, and with them the three pipes that are to be its streams.
//! 3. The server forks, and sends the child's id. From here on, that is a child like any other.
//! 4. The server sends the child's status when it has ended, and waits at step 2 again.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, IoSlice, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::signal::{SIGKILL, killpg};
use nix::sys::socket::{ControlMessage, MsgFlags, recv, sendmsg};
use nix::unistd::Pid;
use process_wrap::std::ChildWrapper;

use super::child::{self, Finished, Limits, Termination};
use super::process::{self, Streams};
use super::program::Request;
use super::python;
use crate::interrupt;

const SERVER_SOURCE: &str = include_str!("fork_server.py");
/// The most bytes of arguments that are sent. The server takes them in a single read.
const MAX_MESSAGE_BYTES: usize = 4096;
/// How long a server that is ready may take to answer. Ctrl-C waits for that answer.
const ANSWER_TIME: Duration = Duration::from_secs(2);

/// The fork servers of one Python program.
pub struct ForkServers {
    python: OsString,
    file: OsString,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    idle_servers: Vec<Server>,
    /// Whether a server has failed, as it does for a program with a syntax error.
    has_failed: bool,
    /// For each request that has come, whether its latest run was a fork.
    was_forked: HashMap<Request, bool>,
}

impl ForkServers {
    /// Prepares to fork runs of `python file`. No server starts before a run needs it.
    pub fn new(python: OsString, file: OsString) -> Self {
        Self { python, file, state: Mutex::default() }
    }

    /// Makes a run as a fork, or returns `None` if it must be a plain one.
    ///
    /// A run is only ever repeated to confirm it, so the same request is never forked twice.
    pub fn run(&self, request: &Request, limits: Limits) -> Option<Finished> {
        let mut state = self.state();
        let is_repeat = state.was_forked.insert(request.clone(), false).is_some();
        if is_repeat || state.has_failed {
            return None;
        }
        let idle_server = state.idle_servers.pop();
        drop(state);

        let result = self.run_on(idle_server, request, limits);
        let mut state = self.state();
        state.has_failed |= result.is_err();
        state.was_forked.insert(request.clone(), result.is_ok());
        result.ok()
    }

    /// Returns whether the latest run with this request was a fork.
    pub fn was_forked(&self, request: &Request) -> bool {
        self.state().was_forked.get(request) == Some(&true)
    }

    /// Makes a run on an idle server, or else on a new one.
    fn run_on(
        &self,
        idle_server: Option<Server>,
        request: &Request,
        limits: Limits,
    ) -> io::Result<Finished> {
        let server = match idle_server {
            Some(server) => server,
            None => self.start_server()?,
        };
        let start = |streams| server.fork(&request.arguments, streams);
        let finished = child::run_with(start, Path::new("."), &request.input, limits)?;
        // The status of a child that was killed may still be on its way, and would be taken for the
        // next child's id.
        if matches!(finished.termination, Termination::Exited(_)) {
            self.state().idle_servers.push(server);
        }
        Ok(finished)
    }

    /// Starts a server, and waits until it is ready.
    fn start_server(&self) -> io::Result<Server> {
        // The lock is held until the server is listed, so that Ctrl-C can't miss it.
        let mut leftovers = interrupt::leftovers();
        let (socket, server_socket) = UnixStream::pair()?;
        let mut command = Command::new(&self.python);
        command.args(["-c", SERVER_SOURCE]).arg(&self.file);
        // The children inherit `sys.stdout`, which must have been set up for a pipe.
        command.stdin(OwnedFd::from(server_socket)).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = process::spawn_group(command)?;
        let server = Server { id: child.id(), socket };
        leftovers.children.insert(server.id, child);
        drop(leftovers);

        server.socket.set_read_timeout(Some(python::START_TIME))?;
        receive_number(&server.socket)?;
        server.socket.set_read_timeout(Some(ANSWER_TIME))?;
        Ok(server)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A running fork server. It is killed when this is dropped or we are interrupted.
struct Server {
    /// Its key in [`interrupt::leftovers`], which owns the handle.
    id: u32,
    socket: UnixStream,
}

impl Server {
    /// Has the server fork a run with these arguments and streams.
    fn fork(&self, arguments: &[String], streams: Streams) -> io::Result<Box<dyn ChildWrapper>> {
        // Pipes can't be sent with an empty message, so it starts with a word of its own.
        let mut message = String::from("run");
        for argument in arguments {
            message.push('\0');
            message.push_str(argument);
        }
        if message.len() > MAX_MESSAGE_BYTES {
            return Err(io::ErrorKind::ArgumentListTooLong.into());
        }
        let pipes =
            [streams.stdin.as_raw_fd(), streams.stdout.as_raw_fd(), streams.stderr.as_raw_fd()];
        let socket = self.socket.try_clone()?;
        sendmsg::<()>(
            socket.as_raw_fd(),
            &[IoSlice::new(message.as_bytes())],
            &[ControlMessage::ScmRights(&pipes)],
            MsgFlags::empty(),
            None,
        )?;
        let id = Pid::from_raw(receive_number(&socket)?);
        Ok(Box::new(ForkedChild { id, socket, status: None }))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        interrupt::leftovers().kill(self.id);
    }
}

fn receive_number(mut socket: &UnixStream) -> io::Result<i32> {
    let mut bytes = [0; 4];
    socket.read_exact(&mut bytes)?;
    Ok(i32::from_be_bytes(bytes))
}

/// A server's child, which leads a process group. Only its parent can wait for it, so its status
/// comes over the server's socket.
#[derive(Debug)]
struct ForkedChild {
    id: Pid,
    socket: UnixStream,
    status: Option<ExitStatus>,
}

impl ChildWrapper for ForkedChild {
    fn inner(&self) -> &dyn ChildWrapper {
        self
    }

    fn inner_mut(&mut self) -> &mut dyn ChildWrapper {
        self
    }

    fn into_inner(self: Box<Self>) -> Box<dyn ChildWrapper> {
        self
    }

    fn id(&self) -> u32 {
        self.id.as_raw().unsigned_abs()
    }

    fn start_kill(&mut self) -> io::Result<()> {
        Ok(killpg(self.id, SIGKILL)?)
    }

    fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        let without_waiting = MsgFlags::MSG_PEEK | MsgFlags::MSG_DONTWAIT;
        if self.status.is_none()
            && recv(self.socket.as_raw_fd(), &mut [0], without_waiting) == Err(Errno::EAGAIN)
        {
            return Ok(None);
        }
        self.wait().map(Some)
    }

    fn wait(&mut self) -> io::Result<ExitStatus> {
        if let Some(status) = self.status {
            return Ok(status);
        }
        let status = ExitStatus::from_raw(receive_number(&self.socket)?);
        self.status = Some(status);
        Ok(status)
    }
}
