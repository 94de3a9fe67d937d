//! Naming the bug behind a board.

mod hints;
mod programs;
mod slips;
