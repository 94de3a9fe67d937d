//! Decides how many frames an animation has and how long each shows, either step by step or from
//! a time for the whole loop.

use std::time::Duration;

use super::Playback;
use crate::draw::scene::FrameTiming;

/// A GIF counts time in hundredths of a second.
const GIF_UNIT: Duration = Duration::from_millis(10);
/// Browsers slow down a GIF's frame that is shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// A GIF can't show a frame for more than 655 seconds.
pub(super) const LONGEST_FRAME: Duration = Duration::from_secs(600);
/// With fewer frames between two steps, a movement looks like a jump.
const FEWEST_TRANSITION_FRAMES: u32 = 3;
/// The last step stays longer by this much, so that the result is seen before the loop restarts.
const FINAL_HOLD: Duration = Duration::from_secs(2);

/// Returns a keyframe for each of the `captions`, and with motion the frames of a transition before
/// it. `transition_seconds` has the ideal length of the transition that leads to each step.
pub(super) fn step_by_step(
    playback: Playback,
    captions: &[String],
    transition_seconds: &[f32],
) -> Vec<FrameTiming> {
    let mut frames = Vec::new();
    for (step, caption) in captions.iter().enumerate() {
        let mut transition_ticks = 0;
        if playback.has_motion && step > 0 {
            let ideal = Duration::from_secs_f32(transition_seconds[step]);
            transition_ticks =
                ticks(ideal.min(playback.longest_transition)).max(FEWEST_TRANSITION_FRAMES);
            push_transition(&mut frames, step, transition_ticks);
        }

        let mut keyframe = FrameTiming::keyframe(step, playback.rest);
        if playback.waits_for_reader {
            let time = time_left_to_read(caption, FrameTiming::TICK * transition_ticks);
            keyframe.reading_time = Some(time);
            if playback.draws_captions {
                keyframe.time = keyframe.time.max(time);
            }
        }
        if step + 1 == captions.len() {
            keyframe.time = keyframe.time.saturating_add(playback.rest.max(FINAL_HOLD));
        }
        if playback.has_motion {
            keyframe.time = FrameTiming::TICK * ticks(keyframe.time.min(LONGEST_FRAME)).max(1);
        }
        frames.push(keyframe);
    }
    frames
}

/// Returns how much longer a caption takes to read after the `transition` during which it appears.
fn time_left_to_read(caption: &str, transition: Duration) -> Duration {
    /// Subtitles for adults go at up to twenty characters a second.
    const CHARACTER_TIME: Duration = Duration::from_millis(50);
    /// It takes so long for a new caption to fade in, or else for the eye to find it.
    const NOTICE_TIME: Duration = Duration::from_millis(300);
    /// However short the caption is, the picture has to be seen too.
    const SHORTEST_REST: Duration = Duration::from_millis(600);

    let reading = NOTICE_TIME + CHARACTER_TIME * caption.chars().count() as u32;
    reading.saturating_sub(transition).max(SHORTEST_REST)
}

/// Returns the fewest frames that so many steps can have with motion.
pub(super) fn fewest_frames_in_motion(step_count: usize) -> usize {
    step_count + step_count.saturating_sub(1) * FEWEST_TRANSITION_FRAMES as usize
}

/// Returns `kept_count` of the steps, spread evenly from the first to the last.
pub(super) fn spread_evenly(kept_count: usize, step_count: usize) -> Vec<usize> {
    // The product can pass 32 bits, which is all that a browser's `usize` has.
    let step = |index| index as u64 * (step_count as u64 - 1) / (kept_count as u64 - 1).max(1);
    (0..kept_count).map(|index| step(index) as usize).collect()
}

/// The time of a whole loop, which is to be shared among its steps.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    pub total: Duration,
    pub has_motion: bool,
}

impl TimeBudget {
    /// Returns how many steps there is time for.
    pub fn room_for_steps(self) -> usize {
        self.time_to_share().div_duration_f64(self.shortest_step()) as usize
    }

    /// Returns the shortest total that can be played.
    pub fn shortest_total(self) -> Duration {
        // The first step, the last step and the final hold must all fit.
        let for_steps = 3 * self.shortest_step();
        // Rounding to a GIF's unit must not change the total by more than a twentieth.
        let for_rounding = 10 * GIF_UNIT;
        for_steps.max(for_rounding)
    }

    /// Returns frames whose times add up to the total exactly, with an equal share for each step.
    /// `transition_seconds` has the ideal length of the transition that leads to each step.
    pub fn share_among(self, transition_seconds: &[f32]) -> Vec<FrameTiming> {
        let unit = if self.has_motion { FrameTiming::TICK } else { GIF_UNIT };
        let total_units = self.time_to_share().div_duration_f64(unit) as u64;
        let step_count = transition_seconds.len();
        // Rounding the starts of the steps, and not their lengths, keeps errors from adding up.
        let start_in_units = |step: usize| total_units * step as u64 / step_count as u64;

        let mut frames = Vec::new();
        let mut spent = Duration::ZERO;
        for (step, &seconds) in transition_seconds.iter().enumerate() {
            let step_units = (start_in_units(step + 1) - start_in_units(step)) as u32;
            let mut transition_units = 0;
            if self.has_motion && step > 0 {
                // A third of the step's time is kept for its keyframe, if it can be spared.
                let ideal = ticks(Duration::from_secs_f32(seconds));
                transition_units = ideal.min(step_units * 2 / 3).max(FEWEST_TRANSITION_FRAMES);
                push_transition(&mut frames, step, transition_units);
                spent += unit * transition_units;
            }
            // The last step gets all that is left, which includes the final hold.
            let is_last = step + 1 == step_count;
            let time =
                if is_last { self.total - spent } else { unit * (step_units - transition_units) };
            frames.push(FrameTiming::keyframe(step, time));
            spent += time;
        }
        frames
    }

    fn shortest_step(self) -> Duration {
        if self.has_motion {
            FrameTiming::TICK * (FEWEST_TRANSITION_FRAMES + 1)
        } else {
            SHORTEST_FRAME
        }
    }

    /// Returns the total without the final hold, which takes at most a fifth of it.
    fn time_to_share(self) -> Duration {
        self.total - FINAL_HOLD.min(self.total / 5)
    }
}

/// Returns the nearest whole number of [`FrameTiming::TICK`]s.
fn ticks(time: Duration) -> u32 {
    time.div_duration_f64(FrameTiming::TICK).round() as u32
}

/// Adds `count` frames of the transition that leads to `step`.
fn push_transition(frames: &mut Vec<FrameTiming>, step: usize, count: u32) {
    let frame =
        FrameTiming { is_keyframe: false, ..FrameTiming::keyframe(step, FrameTiming::TICK) };
    frames.extend(std::iter::repeat_n(frame, count as usize));
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAYBACK: Playback = Playback {
        rest: Duration::from_millis(400),
        player_delay: Duration::from_millis(400),
        longest_transition: Duration::from_secs(2),
        waits_for_reader: true,
        draws_captions: false,
        duration: None,
        has_motion: true,
    };

    fn milliseconds(frames: &[FrameTiming]) -> Vec<u128> {
        frames.iter().map(|frame| frame.time.as_millis()).collect()
    }

    #[test]
    fn transitions_come_between_keyframes_and_the_last_is_held() {
        let frames = step_by_step(PLAYBACK, &["a".repeat(50), "b".repeat(50)], &[0.2, 0.2]);
        assert_eq!(milliseconds(&frames), [400, 40, 40, 40, 40, 40, 2400]);
    }

    #[test]
    fn a_drawn_caption_stays_until_it_is_read_and_the_transition_counts_towards_that() {
        let playback = Playback { draws_captions: true, ..PLAYBACK };
        let captions = ["a".repeat(50), "b".repeat(50), "c".into(), "d".into()];
        let mut frames = step_by_step(playback, &captions, &[0.0, 0.8, 0.8, 0.8]);
        frames.retain(|frame| frame.is_keyframe);
        assert_eq!(milliseconds(&frames), [2800, 2000, 600, 2600]);
    }

    #[test]
    fn a_budget_is_spent_exactly_and_keeps_the_first_and_last_steps() {
        for has_motion in [false, true] {
            for milliseconds in [480, 1234, 60_000] {
                let budget = TimeBudget { total: Duration::from_millis(milliseconds), has_motion };
                let steps = spread_evenly(budget.room_for_steps().min(86), 86);
                assert_eq!(steps.first(), Some(&0));
                assert_eq!(steps.last(), Some(&85));

                let frames = budget.share_among(&vec![0.64; steps.len()]);
                assert_eq!(frames.iter().map(|frame| frame.time).sum::<Duration>(), budget.total);
                assert!(frames.iter().all(|frame| frame.time >= SHORTEST_FRAME));
            }
        }
    }
}
