//! The reports to read: self-contained pages, with their entries grouped by mistake.

mod batch;
mod gradebook;
mod map;
pub(super) mod markup;
mod page;

pub(super) use page::TITLE;
