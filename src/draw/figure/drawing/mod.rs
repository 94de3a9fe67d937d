//! Drawing one board on the canvas.

mod badges;
mod board;
mod bridges;
mod dividers;
mod fault_marks;
mod ground;
mod guides;
mod label_sizes;
mod labels;
mod lattice;
mod layer;
mod tiles;

pub(super) use board::Drawing;
pub(super) use label_sizes::LabelSizes;
pub(super) use lattice::{Lattice, MIN_OUTLINED_CELL};
