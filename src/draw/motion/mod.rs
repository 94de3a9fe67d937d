//! From a scene with a frame for each step to one that plays in time, and perhaps moves.
//!
//! `timing` says how long each step has. A `glide` is the plan for getting from one step to the
//! next: it matches their items by `identity`. `acting` poses an item at a moment of a glide, and
//! `tween` makes layers of that, with a `lift` for a block that comes forward. None of it knows
//! tiles: items say how they enter in their cues.

mod acting;
mod direction;
mod easing;
mod glide;
mod identity;
mod lift;
mod timing;
mod tween;

pub use crate::draw::scene::FrameTiming;

pub(crate) use direction::{Playback, animate};
