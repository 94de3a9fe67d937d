//! A user's program, written against version 0.1.0 and using nothing else of this project.
//!
//! If a change makes it fail, that change breaks users: mend the change, not this program.

mod command;
mod library;

/// The reference for n = 2 with the hole in row 1, column 2.
const BOARD: &str = "01 01 02 02\n01 00 -1 02\n03 00 00 04\n03 03 04 04\n";
/// The same, with two cells swapped.
const BROKEN: &str = "01 01 02 02\n01 00 -1 02\n03 00 00 04\n04 03 04 03\n";
