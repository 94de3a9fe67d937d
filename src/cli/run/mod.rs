//! Running a student's program on cases, for `sweep`, `grade` and `debug`.

pub mod cases;
pub mod child;
mod copy;
pub mod holes;
mod program;
mod sweep;
pub mod watch;

pub use copy::{User, WorkingCopy};
pub use program::{Program, PythonArgs, RunArgs};
pub use sweep::{JobsArgs, Sweep, run_of};
