//! The reports to read in a browser. Each is one file that needs no other.

mod batch;
mod feedback;
mod gradebook;
pub(super) mod markup;
mod page;
mod replay;

pub(super) use page::TITLE;
