//! What figures are made of, and all that the back ends know.
//!
//! A scene keeps no list of items. Its layers make them on demand for an area and some frames, so
//! a band of a huge board or one step of an animation costs only what it shows.

mod cue;
mod geometry;
mod item;
mod life;
mod notched;
mod pace;
mod pen;
mod picture;
mod warp;

pub use pace::FrameTiming;

pub(crate) use cue::{Entrance, MotionInfo, Name};
pub(crate) use geometry::{Point, Rect};
pub(crate) use item::{Item, Rgb, Symbol, SymbolSet};
pub(crate) use life::FrameRange;
pub(crate) use notched::NotchedRect;
pub(crate) use pace::Timing;
pub(crate) use pen::{Layer, Painter, keep_frames};
pub(crate) use picture::{POINTS_PER_INCH, Scene};
pub(crate) use warp::AxisTransform;
