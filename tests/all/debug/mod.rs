//! `debug`, on one correct program with one slip at a time. `tests/programs` measures it on many.

mod boards;
mod command;
mod containers;
mod endings;
mod forged;
mod idle;
mod launching;
mod origins;
mod program;
mod quotes;
mod replays;
mod writes;
