//! Finding a board in whatever a program printed.
//!
//! The bytes become [`text`]. Cheap proposers ([`propose`]) offer readings of it, one cost model
//! ([`score`]) weighs each against "no board", and one place chooses ([`choose`]). The winner is
//! built into a grid ([`build`]) with its hole and uncovered cells ([`marks`]), unless the text is
//! something else by name ([`refuse`]).

mod bits;
mod build;
mod candidate;
mod choose;
mod crash;
mod faults;
mod input;
mod marks;
mod notation;
mod options;
mod places;
mod problem;
mod propose;
mod reading;
mod refuse;
mod score;
mod signs;
mod source;
mod split;
mod text;

pub(crate) use build::from_labels;
pub use crash::Crash;
pub(crate) use faults::build_tiling;
pub use input::{Input, Output, read};
pub use options::ReadOptions;
pub(crate) use places::Places;
pub use source::Excerpt;
pub(crate) use source::Source;
pub use text::decode;
