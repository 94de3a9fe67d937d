//! Where a figure goes, and in which format.

mod choose;
mod folder;
mod kinds;
mod write;

pub use choose::{StillArgs, of_frames, of_sheet};
pub use kinds::{FORMATS, Target, extension};
pub use write::write;
