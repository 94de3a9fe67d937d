//! What a caller can tell the reader.

/// Overrules what [`read`](crate::read()) would guess.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The label of the hole.
    pub hole_mark: Option<String>,
    /// The label of cells that no tile covers yet.
    pub empty_mark: Option<String>,
    /// Which of several boards to take, counted from 1. By default, the last.
    pub board: Option<usize>,
}
