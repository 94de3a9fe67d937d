//! Finding a board in a text, and its faults.

mod faults;
mod habits;
mod printings;
