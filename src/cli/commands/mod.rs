//! A module for each subcommand, with its flags and a `run`.

pub mod check;
pub mod draw;
pub mod frames;
pub mod solve;
pub mod sweep;

/// How a command ended, if not with an error.
pub enum Status {
    Passed,
    /// Something was less than `--require`d.
    Failed,
}
