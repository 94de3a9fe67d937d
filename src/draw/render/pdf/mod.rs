//! Vector PDF with a page for each frame. A pixel is a point, unless the scene has a size in print.

mod content;
mod file;
mod pages;
mod stretch;

pub(super) use pages::write;
pub(super) use stretch::file_bytes;
