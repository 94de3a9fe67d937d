//! A module for each subcommand, with its flags and a `run`.

pub mod check;
pub mod debug;
pub mod draw;
pub mod frames;
pub mod solve;
pub mod sweep;
