//! The shortest frames that browsers play. They slow shorter ones down to 100 ms.

use std::time::Duration;

use crate::draw::scene::FrameTiming;
use crate::error::{Diagnostic, Setting};

pub(super) struct ShortestDelay {
    pub format: &'static str,
    pub milliseconds: u64,
}

impl ShortestDelay {
    /// How many milliseconds a frame gets.
    pub fn of(&self, beat: FrameTiming) -> u128 {
        beat.time.as_millis().max(self.milliseconds.into())
    }

    /// Says so if any of the frames had to be lengthened.
    pub fn warning(&self, beats: &[FrameTiming]) -> Option<Diagnostic> {
        let Self { format, milliseconds } = *self;
        beats.iter().any(|beat| beat.time < Duration::from_millis(milliseconds)).then(|| {
            Diagnostic::new(format!(
                "{format}'s frames take at least {milliseconds} ms, so the delay was raised to that"
            ))
            .or_set(Setting::Duration, "give the whole animation's time, which merges steps")
        })
    }
}
