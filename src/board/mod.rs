//! Boards, their tiles and the reference tiling. Nothing here knows colours or pixels.

mod cut;
mod dialect;
mod fault;
mod geometry;
mod grid;
mod problem;
mod recursion;
mod solve;
mod tile;
mod tiling;

pub use dialect::Dialect;
pub use fault::{Fault, FaultKind};
pub use geometry::Cell;
pub use problem::Problem;
pub use tiling::Tiling;

pub(crate) use fault::{Faults, count_noun};
pub(crate) use geometry::{Quadrant, Region};
pub(crate) use grid::{Grid, Label, Names, is_same_label, number};
pub(crate) use recursion::Call;
pub(crate) use tile::{Shape, Tile};
