//! A module for each subcommand, with its flags in `Args` and its work in `run`.

pub mod check;
pub mod debug;
pub mod draw;
pub mod frames;
pub mod solve;
pub mod sweep;
