//! When each part of a board appears, and what is said of each step.

mod calls;
mod captions;
mod levels;
mod pretend;
mod proof;
mod replay;
mod sequence;
mod spot;
mod timeline;

pub(super) use captions::fault as fault_sentence;
pub(super) use spot::Spot;
pub(super) use timeline::{Divider, Focus, Timeline, level_of};
