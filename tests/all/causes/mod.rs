//! Naming the bug behind a board.

mod hints;
