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

    /// Says so if frames are to show for less than the `least` milliseconds of a `format`.
    pub(super) fn warning(self, format: &str, least: u16) -> Option<String> {
        (self.milliseconds(false) < least).then(|| {
            format!("{format}'s frames take at least {least} ms, so the delay was raised to that")
        })
    }
}
