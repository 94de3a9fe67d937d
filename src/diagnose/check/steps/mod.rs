//! The order in which a program wrote its board, where its output shows that for certain.

mod boards;
mod order;
mod step;
mod trace;

pub use step::Step;
