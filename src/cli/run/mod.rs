//! Running a student's program on cases, for `sweep`, `grade` and `debug`.

pub mod cases;
pub mod child;
mod copy;
mod ending;
pub mod holes;
mod program;
mod python;
mod shell;
mod sweep;
mod template;
mod user;
pub mod watch;

pub use copy::WorkingCopy;
pub use program::{Program, RunArgs};
pub use python::PythonArgs;
pub use sweep::{JobsArgs, Sweep, run_of};
pub use user::User;
