//! What a front end tells of a check: the outcome, its words, its JSON and its figure's style.

mod json;
mod outcome;
mod wording;

pub use outcome::{Mistake, Outcome};
