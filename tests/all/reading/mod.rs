//! Finding a board in a text, and its faults.

mod certainty;
mod crashes;
mod encodings;
mod faults;
mod habits;
mod lists;
mod marks;
mod printings;
mod shapes;
mod steps;
