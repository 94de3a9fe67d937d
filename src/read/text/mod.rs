//! From bytes to the text that a person would see. Lines keep their numbers throughout.

mod clean;
mod decode;
mod rejoin;
mod slices;

pub(super) use clean::{BREAK, clean};
pub use decode::decode;
pub(super) use rejoin::rejoin;
pub(super) use slices::*;
