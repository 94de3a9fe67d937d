//! How long each frame shows.

use std::time::Duration;

use crate::draw::scene::FrameTiming;

/// A GIF counts in hundredths of a second, and browsers slow a single one down.
const UNIT: Duration = Duration::from_millis(10);
const SHORTEST_STEP: Duration = Duration::from_millis(20);
/// A movement needs so many frames to be seen as one.
const FEWEST_BETWEEN: u32 = 3;
/// The last step is held, so that the result is seen before the loop starts again.
const HOLD: Duration = Duration::from_secs(2);

/// A frame for each step.
pub(super) fn steady(steps: usize, delay: Duration) -> Vec<FrameTiming> {
    let mut beats = Vec::from_iter((0..steps).map(|step| FrameTiming::rest(step, delay)));
    beats.last_mut().into_iter().for_each(|last| last.time = delay.saturating_add(delay.max(HOLD)));
    beats
}

/// Each step rests for `delay`, after a glide of so many seconds, or less if the steps are quick.
pub(super) fn gliding(glides: &[f32], delay: Duration) -> Vec<FrameTiming> {
    let whole_ticks = |time| FrameTiming::TICK * ticks(time).max(1);
    let mut beats = Vec::new();
    for (rest, &glide) in steady(glides.len(), delay).into_iter().zip(glides) {
        let glide = Duration::from_secs_f32(glide).min(delay.saturating_mul(3) / 2);
        push_glide(&mut beats, rest.step, ticks(glide).max(FEWEST_BETWEEN));
        beats.push(FrameTiming { time: whole_ticks(rest.time), ..rest });
    }
    beats
}

/// The time of a whole loop, shared among its steps.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub total: Duration,
    pub has_motion: bool,
}

impl Budget {
    /// Of so many steps, as many as there is time for. They are spread evenly, from the first
    /// to the last.
    pub fn kept(self, steps: usize) -> Vec<usize> {
        let room = (self.total - self.hold()).div_duration_f64(self.shortest_step()) as usize;
        let count = room.min(steps);
        (0..count).map(|index| index * (steps - 1) / (count - 1).max(1)).collect()
    }

    /// The least total that has room for the first step and the last, and that a GIF's hundredths
    /// of a second come within a twentieth of.
    pub fn shortest_total(self) -> Duration {
        (3 * self.shortest_step()).max(10 * UNIT)
    }

    fn shortest_step(self) -> Duration {
        if self.has_motion { FrameTiming::TICK * (FEWEST_BETWEEN + 1) } else { SHORTEST_STEP }
    }

    /// `glides` has the seconds that the way to each kept step would best take.
    pub fn beats(self, glides: &[f32]) -> Vec<FrameTiming> {
        let (unit, steps) =
            (if self.has_motion { FrameTiming::TICK } else { UNIT }, glides.len() as u64);
        let units = (self.total - self.hold()).div_duration_f64(unit) as u64;
        let (mut beats, mut spent) = (Vec::new(), Duration::ZERO);
        for (step, &glide) in (0..steps).zip(glides) {
            // Rounding the ends of the steps, not their lengths, keeps errors from adding up.
            let share = (units * (step + 1) / steps - units * step / steps) as u32;
            let mut between = 0;
            if self.has_motion && step > 0 {
                let best = ticks(Duration::from_secs_f32(glide));
                between = best.min(share * 2 / 3).max(FEWEST_BETWEEN);
                push_glide(&mut beats, step as usize, between);
            }
            spent += unit * between;
            let time = if step + 1 < steps { unit * (share - between) } else { self.total - spent };
            beats.push(FrameTiming::rest(step as usize, time));
            spent += time;
        }
        beats
    }

    fn hold(self) -> Duration {
        HOLD.min(self.total / 5)
    }
}

fn ticks(time: Duration) -> u32 {
    time.div_duration_f64(FrameTiming::TICK).round() as u32
}

/// Nothing leads to the first step.
fn push_glide(beats: &mut Vec<FrameTiming>, step: usize, frames: u32) {
    let beat = FrameTiming { step, time: FrameTiming::TICK, is_keyframe: false };
    beats.extend((0..frames).filter(|_| step > 0).map(|_| beat));
}
