//! Running a student's program on cases, for `sweep`, `grade` and `debug`.

pub mod cases;
pub mod child;
#[cfg(target_os = "linux")]
mod confine;
mod copy;
pub mod holes;
mod program;
mod sweep;
mod usage;
pub mod watch;

pub use confine::Confinement;
pub use copy::{User, WorkingCopy, all_working_copies};
pub use program::{Program, PythonArgs, RunArgs};
pub use sweep::{JobsArgs, Sweep, describe_run};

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
