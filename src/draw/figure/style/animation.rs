//! What a caller can choose about a sequence of frames.

use std::time::Duration;

use crate::draw::motion::Playback;
use crate::error::{Diagnostic, Error, Limit, Result, Setting};
use crate::limits;

/// How a sequence of frames unfolds.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Animation {
    /// What the steps are.
    pub sequence: Sequence,
    /// Writes under each frame what its step does.
    pub captions: bool,
    /// Leaves out the red dividers.
    pub no_dividers: bool,
    /// How long a frame shows. By default, the more frames there are, the shorter.
    pub delay: Option<Duration>,
    /// Draws the recursion tree and the stack beside the board.
    pub tree: bool,
    /// Keeps only these frames, counted from 0. Empty keeps all.
    pub only: Vec<usize>,
    /// Makes one still, with a panel for each frame.
    pub sheet: bool,
    /// Puts eased frames between the steps. `delay` is then how long a step rests.
    pub motion: bool,
    /// The time of one whole loop, in place of `delay`. Steps that it leaves too little time for
    /// are merged.
    pub duration: Option<Duration>,
}

/// The steps of an [`Animation`]. All but `Holes` start with the empty board and then the hole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sequence {
    /// The induction: split, the hole's quadrant, the centre tile, the other quadrants.
    Proof {
        /// How many recursion levels are opened up in the same way.
        depth: usize,
    },
    /// One recursion level at a time.
    Levels,
    /// The tiles in the order of their numbers.
    Tiles {
        /// How many tiles each frame adds.
        per_frame: usize,
    },
    /// The program as it runs: a frame for each call that places a tile, in the reference's order.
    Calls,
    /// The finished reference tiling for each hole in reading order, round from the board's own.
    Holes,
}

impl Default for Sequence {
    fn default() -> Self {
        Self::Proof { depth: 1 }
    }
}

impl Sequence {
    /// Refuses more frames than the limit, for a board of so many recursion levels and tiles.
    pub(in crate::draw::figure) fn within_limit(self, levels: usize, tiles: usize) -> Result<()> {
        let opening = if self == Self::Holes { 0 } else { 2 };
        let frames = opening
            + match self {
                Self::Proof { depth } => {
                    (0..depth.min(levels.saturating_sub(1))).fold(1, |steps, _| 3 + 4 * steps)
                }
                Self::Levels => levels + 1,
                Self::Calls => tiles + 1,
                Self::Holes => 3 * tiles + 1,
                Self::Tiles { per_frame } => tiles.div_ceil(per_frame.max(1)),
            };
        if frames > limits::FRAMES { Err(Limit::Frames(frames).into()) } else { Ok(()) }
    }
}

impl Animation {
    /// Which of so many frames are kept, in their order.
    pub(in crate::draw::figure) fn kept(&self, found: usize) -> Result<Vec<usize>> {
        if let Some(&asked) = self.only.iter().find(|&&frame| frame >= found) {
            return Err(Error::NoSuchFrame { asked, found });
        }
        let mut is_kept = vec![self.only.is_empty(); found];
        self.only.iter().for_each(|&frame| is_kept[frame] = true);
        Ok((0..found).filter(|&frame| is_kept[frame]).collect())
    }

    /// The timing of so many steps.
    pub(in crate::draw::figure) fn direction(&self, steps: usize) -> Result<Playback> {
        let refuse = |cause: &str, setting, action: &str| {
            Err(Error::Unsupported(Diagnostic::new(cause).or_set(setting, action)))
        };
        let is_still = self.sheet || steps == 1;
        match self.duration {
            _ if self.motion && is_still => {
                refuse("a sheet or a single frame has no motion", Setting::Motion, "leave it out")
            }
            Some(_) if is_still => refuse(
                "a sheet or a single frame has no duration",
                Setting::Duration,
                "leave it out",
            ),
            Some(_) if self.delay.is_some() => refuse(
                "a duration decides how long each frame shows",
                Setting::Delay,
                "give no delay",
            ),
            duration => Ok(Playback {
                delay: self.delay_for(steps, self.captions),
                // The player always shows the captions, so it leaves time to read them.
                player_delay: self.delay_for(steps, true),
                duration,
                has_motion: self.motion,
            }),
        }
    }

    /// How long each of so many frames shows. By default, a long sequence hurries.
    fn delay_for(&self, frames: usize, has_captions: bool) -> Duration {
        let (whole, shortest, longest) = match self.sequence {
            Sequence::Tiles { .. } => (8_000, 40, 500),
            Sequence::Holes => (25_000, 100, 1000),
            _ if has_captions || self.tree => (80_000, 1500, 2000),
            _ => (40_000, 100, 1000),
        };
        // A GIF counts in hundredths of a second.
        let milliseconds = (whole / frames as u64 / 10 * 10).clamp(shortest, longest);
        self.delay.unwrap_or(Duration::from_millis(milliseconds))
    }
}
