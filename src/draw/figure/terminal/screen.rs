//! What a terminal can show.

/// Where a board is shown as text. The default is a pipe: plain, and of any width.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Terminal {
    /// The most characters on a line.
    pub width: Option<usize>,
    /// Whether to send 24-bit colour codes.
    pub colour: bool,
    /// Makes those the nearest of the 256 indexed colours, for a terminal that has no more.
    pub only_256_colours: bool,
}
