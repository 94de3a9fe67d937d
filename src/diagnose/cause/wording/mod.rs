//! Causes in words that fit any language and any variable names.

mod phrases;
mod scope;
mod slip;

pub(super) use phrases::{CORNERS, list};
pub(super) use slip::hint;
