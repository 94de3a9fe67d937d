//! The timing of an animation.

use std::time::Duration;

/// How long frames show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pace {
    pub delay: Duration,
}

impl Pace {
    /// The last frame is held, so that the result is seen before the loop starts again.
    pub(super) fn milliseconds(self, is_last: bool) -> u16 {
        let hold = if is_last { self.delay.max(Duration::from_secs(2)) } else { Duration::ZERO };
        self.delay.saturating_add(hold).as_millis().try_into().unwrap_or(u16::MAX)
    }
}
