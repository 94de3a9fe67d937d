//! Time in a scene: the frames in which an item shows, and how long each frame lasts.

use std::ops::Range;
use std::time::Duration;

/// The frames from `from` up to but not including `to`. Unlike a [`Range`], it is `Copy`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FrameRange {
    pub from: usize,
    pub to: usize,
}

impl FrameRange {
    pub const ALWAYS: Self = Self::since(0);

    /// Returns the range that starts at `from` and never ends.
    pub const fn since(from: usize) -> Self {
        Self { from, to: usize::MAX }
    }

    /// Returns the range that holds just `frame`.
    pub fn only(frame: usize) -> Self {
        Self { from: frame, to: frame + 1 }
    }

    pub fn from_range(frames: &Range<usize>) -> Self {
        Self { from: frames.start, to: frames.end }
    }

    /// Returns the frames that are in both ranges. If there are none, `to` may lie before `from`.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self { from: self.from.max(other.from), to: self.to.min(other.to) }
    }

    /// Returns whether the ranges have a frame in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.from.max(other.from) < self.to.min(other.to)
    }
}

/// How long a frame of an animation shows, and which step it belongs to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTiming {
    /// The step that the frame shows or leads to, counted from 0.
    pub step: usize,
    /// How long the frame shows.
    pub time: Duration,
    /// Whether the frame shows its step as a still does. The other frames are part of the motion
    /// that leads to the step.
    pub is_keyframe: bool,
    /// How long a player that shows the step's caption should stay on this keyframe for it to be
    /// read. It is `None` where all steps are to take the same time.
    pub reading_time: Option<Duration>,
}

impl FrameTiming {
    /// The time of a frame between two steps. With motion, every frame lasts a multiple of it.
    pub const TICK: Duration = Duration::from_millis(40);

    pub(crate) fn keyframe(step: usize, time: Duration) -> Self {
        Self { step, time, is_keyframe: true, reading_time: None }
    }
}

/// The timing of a whole animation.
#[derive(Debug, Clone)]
pub(crate) struct Timing {
    pub frames: Vec<FrameTiming>,
    /// How long a step stays in the HTML player, unless it has a reading time.
    pub player_delay: Duration,
}

impl Timing {
    /// Returns the timing of a picture with one frame.
    pub fn still() -> Self {
        let time = Duration::from_secs(1);
        Self { frames: vec![FrameTiming::keyframe(0, time)], player_delay: time }
    }
}
