//! Naming the bug behind a board.

mod across;
mod hints;
mod pictures;
mod programs;
mod recorded;
mod slips;
