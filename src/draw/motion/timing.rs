//! Decides how many frames an animation has and how long each shows, from either a delay for each
//! step or a time for the whole loop.

use std::time::Duration;

use crate::draw::scene::FrameTiming;

/// A GIF counts time in hundredths of a second.
const GIF_UNIT: Duration = Duration::from_millis(10);
/// Browsers slow down a GIF's frame that is shorter than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(20);
/// With fewer frames between two steps, a movement looks like a jump.
const FEWEST_TRANSITION_FRAMES: u32 = 3;
/// The last step stays longer by this much, so that the result is seen before the loop restarts.
const FINAL_HOLD: Duration = Duration::from_secs(2);

/// Returns a frame of `delay` for each step. The last one is held for longer.
pub(super) fn without_motion(step_count: usize, delay: Duration) -> Vec<FrameTiming> {
    let mut frames: Vec<FrameTiming> =
        (0..step_count).map(|step| FrameTiming::keyframe(step, delay)).collect();
    if let Some(last) = frames.last_mut() {
        last.time = delay.saturating_add(delay.max(FINAL_HOLD));
    }
    frames
}

/// Returns a keyframe of about `delay` for each step, with the frames of a transition before it.
/// `transition_seconds` has the ideal length of the transition that leads to each step.
pub(super) fn with_motion(transition_seconds: &[f32], delay: Duration) -> Vec<FrameTiming> {
    // Someone who asks for quick steps wants quick transitions too.
    let longest_transition = delay.saturating_mul(3) / 2;
    let keyframes = without_motion(transition_seconds.len(), delay);
    let mut frames = Vec::new();
    for (keyframe, &seconds) in keyframes.into_iter().zip(transition_seconds) {
        if keyframe.step > 0 {
            let time = Duration::from_secs_f32(seconds).min(longest_transition);
            push_transition(&mut frames, keyframe.step, ticks(time).max(FEWEST_TRANSITION_FRAMES));
        }
        let time = FrameTiming::TICK * ticks(keyframe.time).max(1);
        frames.push(FrameTiming::keyframe(keyframe.step, time));
    }
    frames
}

/// The time of a whole loop, which is to be shared among its steps.
#[derive(Clone, Copy)]
pub(super) struct TimeBudget {
    pub total: Duration,
    pub has_motion: bool,
}

impl TimeBudget {
    /// Returns as many of the steps as there is time for, spread evenly from the first to the last.
    pub fn steps_that_fit(self, step_count: usize) -> Vec<usize> {
        let room = self.time_to_share().div_duration_f64(self.shortest_step()) as usize;
        let kept_count = room.min(step_count);
        (0..kept_count).map(|index| index * (step_count - 1) / (kept_count - 1).max(1)).collect()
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
    let frame = FrameTiming { step, time: FrameTiming::TICK, is_keyframe: false };
    frames.extend(std::iter::repeat_n(frame, count as usize));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn transitions_come_between_keyframes_and_the_last_is_held() {
        let frames = with_motion(&[0.2, 0.2], Duration::from_millis(400));
        let times: Vec<u128> = frames.iter().map(|frame| frame.time.as_millis()).collect();
        assert_eq!(times, [400, 40, 40, 40, 40, 40, 2400]);
    }

    #[test]
    fn a_budget_is_spent_exactly_and_keeps_the_first_and_last_steps() {
        for has_motion in [false, true] {
            for milliseconds in [480, 1234, 60_000] {
                let budget = TimeBudget { total: Duration::from_millis(milliseconds), has_motion };
                let steps = budget.steps_that_fit(86);
                assert_eq!(steps.first(), Some(&0));
                assert_eq!(steps.last(), Some(&85));

                let frames = budget.share_among(&vec![0.64; steps.len()]);
                assert_eq!(frames.iter().map(|frame| frame.time).sum::<Duration>(), budget.total);
                assert!(frames.iter().all(|frame| frame.time >= SHORTEST_FRAME));
            }
        }
    }
}
