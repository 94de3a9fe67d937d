//! What a caller can choose about a sequence of frames, and the timing that follows from it.

use std::time::Duration;

use crate::draw::motion::Playback;
use crate::error::{Diagnostic, Error, Limit, Result, Setting};
use crate::limits;

/// The frames before the first step of a sequence: the empty board, and then the hole.
pub(super) const OPENING_FRAMES: usize = 2;
/// Motion has shown what a step changes by the time that it rests, so the rest can be short.
const REST_IN_MOTION: Duration = Duration::from_millis(400);

/// How a sequence of frames unfolds.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Animation {
    /// What the steps are.
    pub sequence: Sequence,
    /// Writes under each frame what its step does.
    pub captions: bool,
    /// The caller's own caption for each step, counted before [`Self::only`] keeps some. One that
    /// is empty or missing leaves ours.
    pub own_captions: Vec<String>,
    /// Leaves out the red dividers.
    pub no_dividers: bool,
    /// How long a frame shows. By default that is as long as its caption takes to read. Without
    /// one it is short, and the more frames there are, the shorter.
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

/// The steps of an [`Animation`]. Most start with the empty board and then the hole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sequence {
    /// The induction: split, the hole's quadrant, the centre tile, the other quadrants.
    Proof {
        /// How many recursion levels are opened up in the same way.
        depth: usize,
    },
    /// The induction, with the view moving into a quadrant until that looks as the whole board
    /// did, down to the base case and back out. It starts with the finished tiling.
    Zoom,
    /// One recursion level at a time, in full colour among the pale tiles of the earlier ones.
    Levels,
    /// The tiles in the order of their numbers.
    Tiles {
        /// How many tiles each frame adds.
        per_frame: usize,
    },
    /// The program as it runs: a frame for each call that places a tile, in the reference's order.
    Calls,
    /// The finished reference tiling for each hole. The holes go in reading order, starting at the
    /// board's own and wrapping around.
    Holes,
}

impl Default for Sequence {
    fn default() -> Self {
        Self::Proof { depth: 1 }
    }
}

impl Sequence {
    /// Checks that the sequence stays within the limit on frames, for a board of so many recursion
    /// levels and tiles.
    pub(super) fn check_frame_limit(self, levels: usize, tiles: usize) -> Result<()> {
        let frames = self.count_frames(levels, tiles);
        if frames > limits::FRAMES {
            return Err(Limit::Frames(frames).into());
        }
        Ok(())
    }

    /// Returns how many frames the sequence has for a correct tiling, without making them.
    fn count_frames(self, levels: usize, tiles: usize) -> usize {
        match self {
            Self::Proof { depth } => {
                // A block that is not opened up is filled in one frame. One that is has a frame
                // each for its split, its centre tile and its end, and those of four quadrants.
                let mut block_frames = 1;
                for _ in 0..depth.min(levels.saturating_sub(1)) {
                    block_frames = 3 + 4 * block_frames;
                }
                OPENING_FRAMES + block_frames
            }
            // Each level but the last has a frame each for its split, its centre tile, the way in,
            // the way out and its other quadrants. The others are the base case and the conclusion.
            Self::Zoom if levels > 1 => OPENING_FRAMES + 5 * (levels - 1) + 2,
            Self::Zoom => OPENING_FRAMES + 1,
            // These two end with a frame of the finished tiling.
            Self::Levels => OPENING_FRAMES + levels + 1,
            Self::Calls => OPENING_FRAMES + tiles + 1,
            Self::Tiles { per_frame } => OPENING_FRAMES + tiles.div_ceil(per_frame.max(1)),
            // Each cell is the hole once.
            Self::Holes => 3 * tiles + 1,
        }
    }
}

/// The default speed of a sequence, in milliseconds. A long sequence hurries, within bounds.
struct DefaultSpeed {
    /// The time that the whole sequence aims for.
    total: u64,
    shortest_frame: u64,
    longest_frame: u64,
}

impl Animation {
    /// Returns the numbers of the frames that are kept out of `frame_count`, in rising order.
    pub(super) fn kept_frames(&self, frame_count: usize) -> Result<Vec<usize>> {
        if self.only.is_empty() {
            return Ok((0..frame_count).collect());
        }
        if let Some(&asked) = self.only.iter().find(|&&frame| frame >= frame_count) {
            return Err(Error::NoSuchFrame { asked, found: frame_count });
        }
        let mut kept = self.only.clone();
        kept.sort_unstable();
        kept.dedup();
        Ok(kept)
    }

    /// Returns how a sequence of so many steps is played.
    ///
    /// # Errors
    /// If the choices about time contradict each other.
    pub(super) fn playback(&self, steps: usize) -> Result<Playback> {
        let refuse = |cause: &str, setting, action: &str| {
            Err(Error::Unsupported(Diagnostic::new(cause).or_set(setting, action)))
        };
        let is_still = self.sheet || steps == 1;
        if is_still && self.motion {
            let cause = "a sheet or a single frame has no motion";
            return refuse(cause, Setting::Motion, "leave it out");
        }
        if is_still && self.duration.is_some() {
            let cause = "a sheet or a single frame has no duration";
            return refuse(cause, Setting::Duration, "leave it out");
        }
        if self.duration.is_some() && self.delay.is_some() {
            let cause = "a duration decides how long each frame shows";
            return refuse(cause, Setting::Delay, "give no delay");
        }

        let delay = self.frame_delay(steps, self.tree);
        let mut rest = delay;
        if self.motion && self.delay.is_none() && !self.tree {
            rest = rest.min(REST_IN_MOTION);
        }
        // Our captions for these two only count their many steps.
        let is_counting = matches!(self.sequence, Sequence::Tiles { .. } | Sequence::Holes)
            && self.own_captions.is_empty();
        Ok(Playback {
            rest,
            player_delay: self.frame_delay(steps, true),
            // Someone who asks for quick steps wants quick transitions too.
            longest_transition: self
                .frame_delay(steps, self.captions || self.tree)
                .saturating_mul(3)
                / 2,
            waits_for_reader: self.delay.is_none() && !is_counting,
            draws_captions: self.captions,
            duration: self.duration,
            has_motion: self.motion,
        })
    }

    /// Returns how long each of so many frames shows if they all take the same time.
    fn frame_delay(&self, frames: usize, has_text: bool) -> Duration {
        if let Some(delay) = self.delay {
            return delay;
        }
        let speed = self.default_speed(has_text);
        let share = speed.total / frames as u64;
        // A GIF counts in hundredths of a second.
        let rounded = share / 10 * 10;
        Duration::from_millis(rounded.clamp(speed.shortest_frame, speed.longest_frame))
    }

    fn default_speed(&self, has_text: bool) -> DefaultSpeed {
        if matches!(self.sequence, Sequence::Tiles { .. }) {
            DefaultSpeed { total: 8_000, shortest_frame: 40, longest_frame: 500 }
        } else if self.sequence == Sequence::Holes {
            DefaultSpeed { total: 25_000, shortest_frame: 100, longest_frame: 1000 }
        } else if has_text {
            // Each frame has something to read.
            DefaultSpeed { total: 80_000, shortest_frame: 1500, longest_frame: 2000 }
        } else {
            DefaultSpeed { total: 40_000, shortest_frame: 100, longest_frame: 1000 }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Cell, Dialect, Problem};
    use crate::draw::figure::{Figure, Style};

    #[test]
    fn frames_are_counted_as_they_are_made() {
        let sequences = [
            Sequence::Proof { depth: 0 },
            Sequence::Proof { depth: 1 },
            Sequence::Proof { depth: 9 },
            Sequence::Zoom,
            Sequence::Levels,
            Sequence::Tiles { per_frame: 4 },
            Sequence::Calls,
            Sequence::Holes,
        ];
        for n in 1..=3 {
            let tiling = Problem::new(n, Cell::new(1, 0)).unwrap().solve(Dialect::Assignment);
            for sequence in sequences {
                let animation = Animation { sequence, ..Animation::default() };
                let figure = Figure::animated(&tiling, &Style::default(), &animation).unwrap();
                let counted = sequence.count_frames(tiling.levels(), tiling.tiles.len());
                assert_eq!(counted, figure.frames(), "{sequence:?} with n = {n}");
            }
        }
    }

    #[test]
    fn kept_frames_come_once_each_and_in_order() {
        let animation = Animation { only: vec![8, 1, 4, 4], ..Animation::default() };
        assert_eq!(animation.kept_frames(9).unwrap(), [1, 4, 8]);
        assert!(matches!(animation.kept_frames(8), Err(Error::NoSuchFrame { asked: 8, found: 8 })));
    }

    #[test]
    fn a_long_sequence_hurries_within_bounds() {
        let animation = Animation::default();
        let delays = [9, 300, 5000].map(|frames| animation.frame_delay(frames, false).as_millis());
        assert_eq!(delays, [1000, 130, 100]);
    }
}
