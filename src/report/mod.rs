//! Telling what became of many outputs: a class's files, one program's runs, or a class's programs.
//!
//! A [`Grader`] makes an [`Entry`] of each output. A [`Batch`] of those, or a [`Gradebook`] of
//! students, is then written for the terminal, as JSON, as CSV or as a page.

mod batch;
mod case;
mod csv;
mod entry;
mod feedback;
mod figures;
mod findings;
mod gradebook;
mod grader;
mod gradescope;
mod hole_map;
mod html;
mod json;
mod pictures;
mod runs;
mod terminal;
mod text;
mod totals;
mod watched;

pub use batch::{Batch, Lead, Summary};
pub use case::{Case, Rubric, Visibility};
pub use entry::{Entry, Run, Subject};
pub use feedback::Feedback;
pub use gradebook::{Gradebook, Person, Student};
pub use grader::Grader;
pub use runs::most_telling;
pub use text::printable;
pub use watched::{Watched, WatchedRun};

pub use crate::diagnose::headline::problem_name;

/// Whether a file that starts with these bytes is a page or a CSV that was written here.
pub fn is_report(start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    start.contains(&format!("<title>{}", html::TITLE))
        || csv::OPENINGS.iter().any(|opening| start.contains(opening))
}
