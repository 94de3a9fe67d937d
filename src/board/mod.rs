//! Boards, their tiles and the reference tiling. Nothing here knows colours or pixels.
//!
//! A [`Problem`] is a size and a hole. Solving it, or reading what a program printed, gives a
//! [`Grid`] of labels, which may be wrong in any way. A [`Tiling`] is such a grid cut into
//! [`Tile`]s, with a [`Fault`] for each thing that is wrong with it.

mod fault;
mod geometry;
mod grid;
mod reference;
mod tile;
mod tiling;

pub use fault::{Fault, FaultKind};
pub use geometry::Cell;
pub use reference::{Dialect, Problem};
pub use tiling::Tiling;

pub(crate) use fault::{Faults, count_noun};
pub(crate) use geometry::{Quadrant, Region};
pub(crate) use grid::{Grid, Label, Names, is_same_label, number};
pub(crate) use reference::Call;
pub(crate) use tile::{Shape, Tile};
