//! When an item shows.

use std::ops::Range;

/// The frames in which an item shows: `from` up to but not including `to`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameRange {
    pub from: usize,
    pub to: usize,
}

impl FrameRange {
    pub const ALWAYS: Self = Self::since(0);

    pub const fn since(from: usize) -> Self {
        Self { from, to: usize::MAX }
    }

    pub fn only(frame: usize) -> Self {
        Self { from: frame, to: frame + 1 }
    }

    pub fn from_range(frames: &Range<usize>) -> Self {
        Self { from: frames.start, to: frames.end }
    }

    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.from.max(other.from) < self.to.min(other.to)
    }
}
