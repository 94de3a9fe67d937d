//! PNG and APNG. The `png` crate writes the chunks. Its own encoder would use one core, so the
//! pixels are drawn and compressed here, in bands, and the picture is never whole in memory.

mod file;
mod storage;

pub(super) use file::{write_animation, write_still};
