//! The formats, and the places that a figure can go to.

use std::path::{Path, PathBuf};

use plot_tiles::Format;

/// Formats by their extensions.
pub const FORMATS: [(&str, Format); 6] = [
    ("png", Format::Png),
    ("svg", Format::Svg),
    ("pdf", Format::Pdf),
    ("gif", Format::Gif),
    ("apng", Format::Apng),
    ("html", Format::Html),
];

pub fn extension(path: &Path) -> Option<String> {
    path.extension().map(|extension| extension.to_string_lossy().to_lowercase())
}

pub enum Target {
    Standard(Format),
    File(PathBuf, Format),
    /// A numbered file for each frame, with its extension and format.
    Folder(PathBuf, (&'static str, Format)),
}

impl Target {
    pub fn format(&self) -> Format {
        let (Self::Standard(format) | Self::File(_, format) | Self::Folder(_, (_, format))) = self;
        *format
    }
}
