//! GIF. A frame holds only the pixels that changed, so it needs only their colours.

mod file;
mod quantise;
mod screen;

pub(super) use file::write;
