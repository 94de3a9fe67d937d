//! What a caller can ask of an animation's timing, and the scene that does it.

use std::time::Duration;

use super::glide::Glide;
use super::timing::{self, Budget};
use super::tween::tween;
use crate::draw::scene::{FrameTiming, Scene, Timing, keep_frames};
use crate::error::{Diagnostic, Error, Result, Setting};
use crate::limits;

/// A frame of a GIF can show only a little longer.
const LONGEST_FRAME: Duration = Duration::from_secs(600);

#[derive(Clone, Copy)]
pub(crate) struct Playback {
    /// How long a step rests, in a file that loops and in the player.
    pub delay: Duration,
    pub player_delay: Duration,
    /// The time of one whole loop, which overrules those.
    pub duration: Option<Duration>,
    pub has_motion: bool,
}

/// Takes a scene with a frame for each step. The result lacks the steps that there is no time for,
/// and with motion it has frames between the others.
pub(crate) fn animate(mut scene: Scene, direction: Playback) -> Result<(Scene, Timing)> {
    let Playback { delay, mut player_delay, duration, has_motion } = direction;
    let steps = scene.frames();
    let budget = duration.map(|total| budget(total, steps, has_motion)).transpose()?;
    let kept = budget.map_or_else(|| Vec::from_iter(0..steps), |budget| budget.kept(steps));
    if kept.len() < steps {
        scene.layers =
            scene.layers.into_iter().map(|layer| keep_frames(layer, kept.clone(), 0)).collect();
        scene.captions = kept.iter().map(|&step| scene.captions[step].clone()).collect();
    }

    let glides = has_motion.then(|| Glide::plan(&scene));
    let mut lengths = vec![0.0; kept.len()];
    for (length, glide) in lengths.iter_mut().zip(glides.iter().flatten()) {
        *length = glide.acts.length;
    }
    let mut beats = match budget {
        Some(budget) => budget.beats(&lengths),
        None if has_motion => timing::gliding(&lengths, delay.min(LONGEST_FRAME)),
        None => timing::steady(kept.len(), delay),
    };
    if beats.len() > limits::FRAMES {
        return Err(too_many_frames(beats.len()));
    }
    if let Some(total) = duration {
        // The player stops on its last step, so that one takes no time.
        let gliding = FrameTiming::TICK * (beats.len() - kept.len()) as u32;
        player_delay = (total - gliding) / (kept.len() as u32 - 1).max(1);
    }
    if let Some(glides) = glides {
        tween(&mut scene, glides, &beats);
    }
    beats.iter_mut().for_each(|beat| beat.step = kept[beat.step]);
    Ok((scene, Timing { frames: beats, player_delay }))
}

fn budget(total: Duration, steps: usize, has_motion: bool) -> Result<Budget> {
    let budget = Budget { total, has_motion };
    let (shortest, longest) = (budget.shortest_total(), LONGEST_FRAME * steps as u32);
    if (shortest..=longest).contains(&total) {
        return Ok(budget);
    }
    let [total, shortest, longest] = [total, shortest, longest].map(|time| time.as_secs_f64());
    Err(Error::Unsupported(
        Diagnostic::new(format!("viewers can't play {steps} steps in {total} s"))
            .or_set(Setting::Duration, format!("give a duration from {shortest} to {longest} s")),
    ))
}

fn too_many_frames(frames: usize) -> Error {
    let limit = limits::FRAMES;
    Error::Unsupported(
        Diagnostic::new(format!(
            "with motion that makes {frames} frames, and the limit is {limit}"
        ))
        .or_set(Setting::Duration, "give a duration of a few minutes at most")
        .or_set(Setting::Motion, "leave out the motion"),
    )
}
