//! When each part of a board appears, and what is said of each step.

mod calls;
mod captions;
mod levels;
mod pretend;
mod proof;
mod replay;
mod sequence;
mod timeline;

pub(crate) use captions::fault as fault_sentence;
pub(crate) use replay::{LastStep, TileOrder, tiles_by_label};
pub(crate) use timeline::Marks;
pub(super) use timeline::{Divider, Timeline, level_of};
