//! What a front end tells of a check: the outcome, its words and its JSON.

mod json;
mod outcome;
mod trouble;
mod wording;

pub use outcome::{Mistake, Outcome};
pub use trouble::Trouble;
