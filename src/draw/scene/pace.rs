//! The timing of an animation.

use std::time::Duration;

/// When a frame shows, and what part it has in its animation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameTiming {
    /// The step that it shows or leads to, counted from 0.
    pub step: usize,
    /// How long it shows.
    pub time: Duration,
    /// Whether it shows its step as a still does, rather than on the way there.
    pub is_keyframe: bool,
}

impl FrameTiming {
    /// The time of a frame between two steps. With motion, every frame lasts a multiple of it.
    pub const TICK: Duration = Duration::from_millis(40);

    pub(crate) fn rest(step: usize, time: Duration) -> Self {
        Self { step, time, is_keyframe: true }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Timing {
    /// One for each frame.
    pub frames: Vec<FrameTiming>,
    /// How long a step rests in the player, which always shows the captions.
    pub player_delay: Duration,
}

impl Timing {
    pub fn still() -> Self {
        let time = Duration::from_secs(1);
        Self { frames: vec![FrameTiming::rest(0, time)], player_delay: time }
    }
}
