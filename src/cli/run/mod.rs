//! Running a student's program on cases, for `sweep`, `grade` and `debug`.
//!
//! | File | Job |
//! |---|---|
//! | `cases`, `holes` | Say what a program is tried on: a file of cases, or every hole. |
//! | `sweep` | Runs one program on many cases, and judges what it prints. |
//! | `program`, `python` | Say how a program is started, and which Python starts it. |
//! | `child`, `process` | Run one process within its limits, and say how it ended. |
//! | `copy`, `confine` | Keep a submission in a temporary copy, and away from everything else. |
//! | `fork` | Makes `debug`'s runs quick, by forking a Python that has already started. |
//! | `mismatch`, `forms` | Find out whether a program takes its problem in another form. |
//! | `watch` | Runs a Python program under the watcher. |

pub mod cases;
pub mod child;
#[cfg(target_os = "linux")]
mod confine;
mod copy;
#[cfg(unix)]
mod fork;
mod forms;
pub mod holes;
pub mod mismatch;
mod process;
mod program;
mod python;
mod sweep;
pub mod watch;

pub use child::{Obstacle, ObstacleKind};
pub use confine::Confinement;
pub use copy::{User, WorkingCopy, all_working_copies};
pub use fork::ForkServers;
pub use program::{Program, RunArgs};
pub use python::PythonArgs;
pub use sweep::{JobsArgs, Outcome, Sweep, describe_run};

const CANT_CONFINE: &str = "this system can't confine programs, so they run with all your rights. \
                            Confining needs Linux with Landlock. To hide this note, give \
                            --unconfined";

/// Only Linux can confine a program. Elsewhere these types have no values.
#[cfg(not(target_os = "linux"))]
mod confine {
    use std::io;
    use std::path::{Path, PathBuf};

    pub enum Confinement {}
    pub enum Rules {}

    impl Confinement {
        pub fn new(_private: &[PathBuf], _tools: &[PathBuf]) -> Option<Self> {
            crate::console::note(super::CANT_CONFINE);
            None
        }

        pub fn rules(&self, _readable: &[&Path], _writable: &[&Path]) -> anyhow::Result<Rules> {
            match *self {}
        }
    }

    impl Rules {
        pub fn apply<T>(&self, _spawn: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
            match *self {}
        }
    }
}

/// Only Unix can fork. Elsewhere every run is plain.
#[cfg(not(unix))]
mod fork {
    use std::ffi::OsString;

    use super::child::{Finished, Limits};
    use super::program::Request;

    pub struct ForkServers;

    impl ForkServers {
        pub fn new(_python: OsString, _file: OsString) -> Self {
            Self
        }

        pub fn run(&self, _request: &Request, _limits: Limits) -> Option<Finished> {
            None
        }

        pub fn was_forked(&self, _request: &Request) -> bool {
            false
        }
    }
}
