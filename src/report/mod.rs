//! Tells people and other programs what was diagnosed: in the terminal, as JSON, CSV and HTML, and
//! in pictures.
//!
//! A [`Grader`] makes an [`Entry`] of each output. A [`Batch`] of those is a class's files or one
//! program's runs, and a [`Gradebook`] is a class's programs. Each has a method for each format.

// What is said about one output is decided in `diagnose::summary`. The files here only set it.

mod batch;
mod case;
mod csv;
mod entry;
mod figures;
mod gradebook;
mod gradescope;
mod hole_map;
mod html;
mod json;
mod terminal;
mod text;
mod thumbnails;

pub use batch::{Batch, Explanation, Preamble, most_telling, with_common_causes};
pub use case::{Case, Rubric, Visibility, round_points};
pub use entry::{Entry, Grader, Run, Subject};
pub use gradebook::{Gradebook, Person, Review, Student};
pub use text::printable;

pub use crate::diagnose::problem_name;

/// Whether a file that starts with these bytes is a page or a CSV that was written here.
pub fn is_report(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.contains(&format!("<title>{}", html::TITLE))
        || csv::OPENINGS.iter().any(|opening| start.contains(opening))
}
