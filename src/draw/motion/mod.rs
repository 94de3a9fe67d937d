//! Turns a scene that has a frame for each step into an animation, with or without motion.
//!
//! [`timing`] decides how long each frame shows. With motion, a step's frame becomes a *keyframe*,
//! and frames are added between the keyframes:
//!
//! 1. [`transition`] compares two steps, to find what leaves, what moves and what enters.
//! 2. [`effects`] says how an item that enters or leaves looks at a moment of a transition.
//! 3. [`camera`] does the same for a transition in which the view moves into a block or out of it.
//! 4. [`tween`] wraps the scene's layers, so that they draw the added frames too.
//!
//! None of this knows about tiles. Each item says how it enters in its `MotionInfo`.

mod camera;
mod effects;
mod timing;
mod transition;
mod tween;

use std::time::Duration;

pub use crate::draw::scene::FrameTiming;

pub(crate) use camera::Camera;

use crate::draw::scene::{Scene, Timing, keep_frames};
use crate::error::{Diagnostic, Error, Limit, Result, Setting};
use crate::limits;
use timing::{LONGEST_FRAME, TimeBudget};
use transition::Transition;

/// How the caller wants an animation to play.
#[derive(Clone, Copy)]
pub(crate) struct Playback {
    /// How long a step stays if it has no caption to be read.
    pub rest: Duration,
    /// The same in the HTML player.
    pub player_delay: Duration,
    /// A transition that would take longer is hurried.
    pub longest_transition: Duration,
    /// Whether a step that shows its caption stays until that has been read.
    pub waits_for_reader: bool,
    /// Whether the captions are in the picture. The player shows them in any case.
    pub draws_captions: bool,
    /// The time of one whole loop. It overrules all the other times.
    pub duration: Option<Duration>,
    pub has_motion: bool,
}

impl Playback {
    /// Returns the steps out of `step_count` that there is time for, in rising order. This needs no
    /// scene, so the other steps need never be made.
    ///
    /// # Errors
    /// If the duration can't be played, or the number of steps alone makes too many frames.
    pub fn steps_to_play(self, step_count: usize) -> Result<Vec<usize>> {
        let mut kept_count = step_count;
        if let Some(budget) = self.budget() {
            check_budget(budget, step_count)?;
            kept_count = step_count.min(budget.room_for_steps());
        }
        if kept_count > limits::FRAMES {
            return Err(Limit::Frames(kept_count).into());
        }
        let fewest_frames = timing::fewest_frames_in_motion(kept_count);
        if self.has_motion && fewest_frames > limits::FRAMES {
            return Err(too_many_frames(&format!("at least {fewest_frames}")));
        }
        Ok(timing::spread_evenly(kept_count, step_count))
    }

    fn budget(self) -> Option<TimeBudget> {
        Some(TimeBudget { total: self.duration?, has_motion: self.has_motion })
    }
}

/// Times a scene that has a frame for each step. The scene that is returned lacks the steps that
/// there is no time for. With motion, it has frames between the remaining steps.
pub(crate) fn animate(
    mut scene: Scene,
    mut camera: Camera,
    playback: Playback,
) -> Result<(Scene, Timing)> {
    let step_count = scene.frames();
    let kept_steps = playback.steps_to_play(step_count)?;
    if kept_steps.len() < step_count {
        keep_steps(&mut scene, &kept_steps);
        camera.shots = kept_steps.iter().map(|&step| camera.shots[step]).collect();
    }

    let mut transitions = Vec::new();
    let mut transition_seconds = vec![0.0; kept_steps.len()];
    if playback.has_motion {
        transitions = Transition::plan_all(&scene, &camera);
        transition_seconds = transitions.iter().map(|plan| plan.phases.seconds).collect();
    }
    let mut frames = match playback.budget() {
        Some(budget) => budget.share_among(&transition_seconds),
        None => timing::step_by_step(playback, &scene.captions, &transition_seconds),
    };
    if frames.len() > limits::FRAMES {
        return Err(too_many_frames(&frames.len().to_string()));
    }
    let player_delay = match playback.duration {
        Some(total) => player_delay_to_fill(total, frames.len(), kept_steps.len()),
        None => playback.player_delay,
    };
    if playback.has_motion {
        tween::add_frames(&mut scene, transitions, &frames);
    }
    // So far the steps were counted among those kept. The caller knows them by their old numbers.
    for frame in &mut frames {
        frame.step = kept_steps[frame.step];
    }
    Ok((scene, Timing { frames, player_delay }))
}

/// Drops every frame of the scene that is not among `steps`.
fn keep_steps(scene: &mut Scene, steps: &[usize]) {
    let layers = std::mem::take(&mut scene.layers);
    scene.layers = layers.into_iter().map(|layer| keep_frames(layer, steps.to_vec(), 0)).collect();
    scene.captions = steps.iter().map(|&step| scene.captions[step].clone()).collect();
}

/// Returns how long each step must stay in the HTML player for all of them to take `total`.
fn player_delay_to_fill(total: Duration, frame_count: usize, step_count: usize) -> Duration {
    let time_in_motion = FrameTiming::TICK * (frame_count - step_count) as u32;
    // The player stops on its last step, so that one takes no time.
    let timed_steps = (step_count as u32 - 1).max(1);
    (total - time_in_motion) / timed_steps
}

/// Refuses a loop that is too short or too long for viewers to play.
fn check_budget(budget: TimeBudget, steps: usize) -> Result<()> {
    let shortest = budget.shortest_total();
    let longest = LONGEST_FRAME * steps as u32;
    if (shortest..=longest).contains(&budget.total) {
        return Ok(());
    }
    let cause = format!("viewers can't play {steps} steps in {} s", budget.total.as_secs_f64());
    let action =
        format!("give a duration from {} to {} s", shortest.as_secs_f64(), longest.as_secs_f64());
    Err(Error::Unsupported(Diagnostic::new(cause).or_set(Setting::Duration, action)))
}

fn too_many_frames(frames: &str) -> Error {
    let limit = limits::FRAMES;
    let cause = format!("with motion that makes {frames} frames, and the limit is {limit}");
    Error::Unsupported(
        Diagnostic::new(cause)
            .or_set(Setting::Duration, "give a duration of a few minutes at most")
            .or_set(Setting::Motion, "leave out the motion"),
    )
}
